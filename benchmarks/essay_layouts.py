"""One essay as the source of a laid-out document, for LibreOffice, LaTeX and a browser to print."""

import html
import re
from collections.abc import Sequence

NAME_BLOCK = ["Ada Okafor", "Ms. Rivera", "English 10", "3 March 2025"]
TITLE = "What We Owe the Town"
TITLE_PAGE = ["Example Valley High School", TITLE, "by", "Ada Okafor", "Submitted to Ms. Rivera", "Spring 2025"]
HEADINGS = ["Where the trouble starts", "A second look", "What follows from it"]
SOURCES = ["Works Cited", 'Lindqvist, Maren. "A Made-Up Article." Example Review, vol. 4, 2019, pp. 12-19.']
NOTE = (
    "Maren Lindqvist makes the same point in her book about small towns, which is out of print (Example Press, 2019)."
)
CAPTION = "Figure 1: Visitors on each day of the week"

_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:"
_FLAT_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{ns}office:1.0" xmlns:text="{ns}text:1.0" xmlns:style="{ns}style:1.0"
 xmlns:fo="{ns}xsl-fo-compatible:1.0" office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Footnote" style:family="paragraph">
<style:text-properties fo:font-size="10pt"/></style:style></office:styles>
<office:automatic-styles>
<style:style style:name="Body" style:family="paragraph">
<style:paragraph-properties fo:line-height="{spacing}%" {marking} fo:text-align="{align}"/></style:style>
<style:style style:name="Head" style:family="paragraph"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="Right" style:family="paragraph"><style:paragraph-properties fo:text-align="end"/></style:style>
<style:style style:name="Centre" style:family="paragraph">
<style:paragraph-properties fo:text-align="center" fo:margin-top="0.3in"/></style:style>
<style:style style:name="NewPage" style:family="paragraph">
<style:paragraph-properties fo:break-before="page"/></style:style>
<style:style style:name="Entry" style:family="paragraph"><style:paragraph-properties><style:tab-stops>
<style:tab-stop style:position="3in" style:type="right" style:leader-style="dotted" style:leader-text="."/>
</style:tab-stops></style:paragraph-properties></style:style>
<style:page-layout style:name="Page"><style:page-layout-properties fo:margin="0.8in">
<style:columns fo:column-count="{columns}" fo:column-gap="0.3in"/></style:page-layout-properties></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page"><style:header>
<text:p text:style-name="Right">Okafor <text:page-number>1</text:page-number></text:p>
</style:header></style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
_TEX_SPECIALS = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "-": "-{}"}


def with_headings(paragraphs: Sequence[str]) -> list[str]:
    """What should be read from a report: its title, and a heading above each of the first paragraphs."""
    headed = [line for pair in zip(HEADINGS, paragraphs, strict=False) for line in pair]
    return [TITLE, *headed, *paragraphs[len(HEADINGS) :]]


def open_document(paragraphs: Sequence[str], variety: int = 0, *, columns: int = 1, report: bool = False) -> str:
    """`variety` chooses the spacing, alignment and marking of paragraphs.

    A report has a title page, a contents list, headings, footnotes and a caption. An essay has a name block.
    """

    def styled(style: str, *lines: str) -> str:
        return "".join(f'<text:p text:style-name="{style}">{line}</text:p>' for line in lines)

    escaped = [html.escape(paragraph, quote=False) for paragraph in paragraphs]
    body = styled("Body", *NAME_BLOCK, *escaped)
    if report:
        note = f'<text:note text:note-class="footnote"><text:note-body>{styled("Footnote", NOTE)}</text:note-body>'
        noted = [paragraph.replace(". ", f".{note}</text:note> ", 1) for paragraph in escaped]
        body = styled("Centre", *TITLE_PAGE) + styled("NewPage", "Contents")
        body += styled("Entry", *(f"{heading}<text:tab/>2" for heading in HEADINGS[: len(noted)]))
        body += "".join(styled("Head" if line in HEADINGS else "Body", line) for line in with_headings(noted)[1:])
        body += styled("Centre", CAPTION)
    return _FLAT_DOCUMENT.format(
        ns=_OFFICE,
        spacing=(100, 150, 200)[variety % 3],
        align=("start", "justify")[variety % 2],
        marking=('fo:text-indent="0.5in"', 'fo:margin-bottom="8pt"')[variety % 5 // 3],
        columns=columns,
        body=body + styled("Body", *SOURCES),
    )


def latex(paragraphs: Sequence[str], *, columns: int = 1) -> str:
    """A report whose figure floats into the middle of a paragraph."""

    def escaped(text: str) -> str:
        return re.sub(r"[\\~^#$%&_{}-]", lambda found: _TEX_SPECIALS.get(found[0], f"\\{found[0]}"), text)

    lines = [
        rf"\section*{{{line}}}" if line in HEADINGS else escaped(line).replace(". ", rf".\footnote{{{NOTE}}} ", 1)
        for line in with_headings(paragraphs)[1:]
    ]
    figure = rf"\begin{{figure}}[t]\rule{{2in}}{{1in}}\caption{{{CAPTION.partition(': ')[2]}}}\end{{figure}}"
    return "\n\n".join(
        [
            rf"\documentclass[12pt{',twocolumn' * (columns == 2)}]{{article}}\begin{{document}}",
            rf"\title{{{TITLE}}}\author{{by Ada Okafor}}\date{{March 3, 2025}}\maketitle",
            *lines[:2],
            figure,
            *lines[2:],
            rf"\section*{{{SOURCES[0]}}}{SOURCES[1]}\end{{document}}",
        ]
    )


def web_page(paragraphs: Sequence[str], *, columns: int = 1) -> str:
    body = "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in (*NAME_BLOCK, *paragraphs, *SOURCES))
    return f"<!doctype html><meta charset=utf-8><title>Essay</title><body style='columns:{columns}'>{body}"
