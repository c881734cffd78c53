"""Pages as lines of plain text, for a text file, a margin or a gradebook's feedback column."""

from collections.abc import Iterable, Sequence

from gradecli.feedback.advice import OUTLINE
from gradecli.pages import answers, levels
from gradecli.pages.page import NOTES, ORIGIN, Note, Page, Run


def render_text(pages: Iterable[Page], title: str) -> bytes:
    return "".join(f"{line}\n" for page in pages for line in page_lines(page)).encode("utf-8-sig")


def page_lines(page: Page) -> list[str]:
    mistakes = [f"{each.label}. {each.title}. {each.text} {each.practice}" for each in page.mistakes]
    writing = [line for runs in page.paragraphs for line in ("", "".join(map(_marked, runs)))]
    sections = (
        list(filter(None, [page.title, page.subtitle])),
        opening_lines(page),
        _note_lines(page),
        section_lines(page),
        _strength_lines(page),
        outline_lines(page),
        _step_lines(page),
        _headed("Mistakes to fix", mistakes),
        _headed("Your writing", writing),
        _headed(answers.HEADING, answers.answer_lines(page.answers)),
        closing_lines(page),
    )
    return [line for section in sections if section for line in (*section, "")]


def brief_lines(page: Page) -> list[str]:
    """What makes sense without the essay beside it."""
    mistakes = _headed("Mistakes to look for", [f"{each.title}. {each.text}" for each in page.mistakes])
    advice = [*_strength_lines(page), *_step_lines(page), *mistakes, *answers.answer_lines(page.answers)]
    return [*opening_lines(page), *_note_lines(page), *section_lines(page), *advice, *closing_lines(page)]


def opening_lines(page: Page) -> list[str]:
    marks = " · ".join(f"{name} {mark}" for name, mark in page.marks)
    comment = _headed("From your teacher", page.comment.splitlines())
    comment += _headed(levels.HEADING, list(page.standings.lines()))
    return list(filter(None, [marks, page.band, *comment, *_headed("Since last time", page.progress), page.notice]))


def outline_lines(page: Page) -> list[str]:
    parts = [f"{part.title}: “{part.quotation}”" for part in page.outline]
    return _headed("Your argument", [OUTLINE, *parts] if parts else [])


def closing_lines(page: Page) -> list[str]:
    return [answers.ORIGIN] if page.answers else [ORIGIN] if page.next_steps or page.sections else []


def section_lines(page: Page) -> list[str]:
    def line(note: Note) -> str:
        return (
            f"{note.label}. " * bool(note.label) + f"{note.title}:{_quoted(note)} {note.text} {note.practice}".rstrip()
        )

    sections = ((each.heading, [*filter(None, [each.lead]), *map(line, each.notes)]) for each in page.sections)
    return [said for section in sections for said in _headed(*section)]


def _note_lines(page: Page) -> list[str]:
    return _headed(NOTES, [f"{note.label}.{_quoted(note)} {' '.join(note.text.split())}" for note in page.notes])


def _strength_lines(page: Page) -> list[str]:
    return _headed("What went well", [f"{page.strength.text}{_quoted(page.strength)}"] if page.strength else [])


def _step_lines(page: Page) -> list[str]:
    return _headed(
        "Next steps", [f"{each.label}. {each.title}:{_quoted(each)} {each.text}" for each in page.next_steps]
    )


def _headed(heading: str, lines: Sequence[str]) -> list[str]:
    return [f"{heading}:", *lines] if lines else []


def _quoted(note: Note) -> str:
    return f" “{note.quotation}”" if note.quotation else ""


def _marked(run: Run) -> str:
    after = ": ".join(filter(None, [run.after, run.suggestion]))
    return f"({run.before}) " * bool(run.before) + run.text + f" [{after}]" * bool(after)
