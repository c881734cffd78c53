"""Pages as a Word document that a teacher can edit."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.enum.text import WD_UNDERLINE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from gradecli.feedback.advice import OUTLINE
from gradecli.pages import answers, levels
from gradecli.pages.page import NOTES, ORIGIN, Note, Page, Run, Section

_NAVY, _GREY, _RED = "1F3A5F", "555E6B", "A51D1D"
_STYLES = ("Normal", "Title", "Heading 1", "Quote", "Default Paragraph Font", "Normal Table", "No List")
# Later kinds win where they overlap. Each differs by more than its colour.
_LOOKS: dict[str, dict[str, Any]] = {
    "strong": {"bold": True, "colour": "14592A"},
    "step": {"fill": "E1E9F5"},
    "note": {"fill": "FDF3CF", "underline": WD_UNDERLINE.DOTTED},
    "error": {"underline": WD_UNDERLINE.WAVY},
    "repeated": {"strike": True, "colour": "666666"},
    "pasted": {"strike": True, "italic": True, "colour": "666666"},
}


def render_docx(pages: Iterable[Page], title: str) -> bytes:
    document = docx.Document(BytesIO(_template()))
    document.core_properties.title = title[:255]
    for number, page in enumerate(pages):
        document.add_paragraph(page.title, "Title").paragraph_format.page_break_before = number > 0
        _add_teachers_part(document, page)
        for section in page.sections:
            _add_section(document, section)
        _add_advice(document, page)
        (_add_answers if page.answers else _add_writing)(document, page)
    return _saved(document)


@cache
def _template() -> bytes:
    """The library's own template has hundreds of styles, which take most of the time to load and save."""
    document = docx.Document()
    for style in list(document.styles):
        if style.name.removesuffix(" Char") not in _STYLES:
            style.delete()
    for key, relationship in list(document.part.rels.items()):
        if relationship.reltype.endswith(("stylesWithEffects", "customXml", "numbering")):
            del document.part.rels[key]
    document.styles["Normal"].font.name, document.styles["Normal"].font.size = "Calibri", Pt(11)
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    for name, size, before in (("Title", 20, 0), ("Heading 1", 12, 10)):
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(_NAVY)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(3)
    section = document.sections[0]
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(2)
    properties = document.core_properties
    properties.author = properties.last_modified_by = properties.comments = ""
    return _saved(document)


def _saved(document: Document) -> bytes:
    document.save(buffer := BytesIO())
    return buffer.getvalue()


def _add_teachers_part(document: Document, page: Page) -> None:
    if page.subtitle:
        _write(document.add_paragraph(), page.subtitle, colour=_GREY, size=Pt(9.5))
    if page.marks:
        line = document.add_paragraph()
        for index, (name, mark) in enumerate(page.marks):
            _write(line, "  ·  " * bool(index) + f"{name} {mark}".replace(" ", "\u00a0"), bold=not index)
    if page.band:
        document.add_paragraph(page.band)
    if page.comment:
        document.add_heading("From your teacher")
        document.add_paragraph(page.comment, "Quote")
    if page.notes:
        document.add_heading(NOTES)
        for note in page.notes:
            _write(line := _indented(document, 1, hanging=1), f"{note.label}.\t", bold=True)
            _write(line, f"“{note.quotation}”", italic=True)
            line.paragraph_format.keep_with_next = True
            _indented(document, 1, after=6).add_run(note.text)
    if page.standings.rows:
        _add_standings(document, page.standings)
    if page.progress:
        document.add_heading("Since last time")
        for change in page.progress:
            _indented(document, 0.7, hanging=0.7).add_run(f"•\t{change}")


def _add_standings(document: Document, standings: levels.Standings) -> None:
    document.add_heading(levels.HEADING)
    for row in standings.rows:
        _write(line := _indented(document, 0), f"{row.criterion}: {row.reached.level}. ", bold=True)
        line.add_run(row.reached.descriptor)
        if row.reached.next_descriptor:
            _write(line := _indented(document, 0.7, after=4), f"To reach {row.reached.next_level}: ", italic=True)
            line.add_run(row.reached.next_descriptor)
    if standings.footnote:
        _write(document.add_paragraph(), standings.footnote, colour=_GREY, size=Pt(9.5))


def _add_section(document: Document, section: Section) -> None:
    document.add_heading(section.heading)
    if section.lead:
        _indented(document, 0).add_run(section.lead)
    for note in section.notes:
        bullet = f"{note.label}." if note.label else "•"
        _write(line := _indented(document, 0.7, hanging=0.7), f"{bullet}\t{note.title}. ", bold=True)
        _add_quotation(document, note)
        (_indented(document, 0.7) if note.quotation else line).add_run(note.text)
        if note.practice:
            _indented(document, 0.7, after=6).add_run(note.practice)


def _add_advice(document: Document, page: Page) -> None:
    if page.strength:
        document.add_heading("What went well")
        _indented(document, 0).add_run(page.strength.text)
        _add_quotation(document, page.strength)
    if page.outline:
        document.add_heading("Your argument")
        _indented(document, 0).add_run(OUTLINE)
        for part in page.outline:
            line = _indented(document, 4.2, hanging=3.7 if part.nested else 4.2)
            _write(line, f"{part.title}\t", bold=not part.nested, size=Pt(10))
            _write(line, f"“{part.quotation}”", size=Pt(10))
    if page.next_steps:
        document.add_heading("Next steps")
        for step in page.next_steps:
            _write(title := _indented(document, 0.7, hanging=0.7), f"{step.label}.\t{step.title}", bold=True)
            title.paragraph_format.keep_with_next = True
            _add_quotation(document, step)
            _indented(document, 0.7, after=6).add_run(step.text)
    if page.mistakes:
        document.add_heading("Mistakes to fix")
        for mistake in page.mistakes:
            _write(line := _indented(document, 0.7, hanging=0.7), f"{mistake.label}.\t{mistake.title}. ", bold=True)
            line.add_run(mistake.text)
            line.paragraph_format.keep_with_next = True
            _indented(document, 0.7, after=6).add_run(mistake.practice)


def _add_quotation(document: Document, note: Note) -> None:
    if note.quotation:
        _write(_indented(document, 0.7), f"“{note.quotation}”", italic=True)


def _indented(document: Document, centimetres: float, hanging: float = 0, after: int = 2) -> Paragraph:
    paragraph = document.add_paragraph()
    layout = paragraph.paragraph_format
    layout.left_indent, layout.first_line_indent, layout.space_after = Cm(centimetres), Cm(-hanging), Pt(after)
    layout.line_spacing = 1
    return paragraph


def _add_answers(document: Document, page: Page) -> None:
    document.add_heading(answers.HEADING)
    for each in page.answers:
        _write(title := _indented(document, 0), each.question, bold=True)
        title.paragraph_format.keep_with_next, title.paragraph_format.space_before = True, Pt(8)
        _add_quotation(document, Note(quotation=each.answer))
        for remark in ["No answer."] * (not each.answer) + list(each.remarks):
            _indented(document, 0.7).add_run(remark)
    _write(document.add_paragraph(), answers.ORIGIN, colour=_GREY, size=Pt(9))


def _add_writing(document: Document, page: Page) -> None:
    document.add_heading("Your writing")
    if page.notice:
        document.add_paragraph(page.notice)
    if page.legend:
        legend = document.add_paragraph()
        legend.paragraph_format.keep_with_next = True
        _write(legend, "Key:  ", size=Pt(9))
        for kind, label in page.legend.items():
            _write(legend, label.replace(" ", "\u00a0"), size=Pt(9), **_LOOKS[kind])
            _write(legend, "     ", size=Pt(9))
    for runs in page.paragraphs:
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.line_spacing = 1.3
        for run in runs:
            _add_run(paragraph, run)
    if page.next_steps or page.sections:
        _write(document.add_paragraph(), ORIGIN, colour=_GREY, size=Pt(9))


def _add_run(paragraph: Paragraph, run: Run) -> None:
    if run.before:
        _write(paragraph, f"({run.before})\u00a0", colour=_NAVY, fill=_LOOKS["step"]["fill"], bold=True)
    _write(paragraph, run.text, **{key: v for kind in _LOOKS if kind in run.kinds for key, v in _LOOKS[kind].items()})
    if run.suggestion:
        _write(paragraph, f" [{run.suggestion}]", colour=_RED, size=Pt(9))
    if run.after:
        _write(paragraph, run.after, colour=_RED, bold=True, superscript=True)


def _write(paragraph: Paragraph, text: str, colour: str = "", fill: str = "", **font: Any) -> None:
    run = paragraph.add_run(text)
    for name, value in font.items():
        setattr(run.font, name, value)
    if colour:
        run.font.color.rgb = RGBColor.from_string(colour)
    if fill:
        shading = {qn("w:val"): "clear", qn("w:color"): "auto", qn("w:fill"): fill}
        run.element.get_or_add_rPr().append(OxmlElement("w:shd", shading))
