"""Finds lists of contents, whether a word processor made them or the student typed them."""

import re
from itertools import groupby

from gradecli.intake.trimming.cuts import Line
from gradecli.tables.headers import key

CONTENTS = "contents list"

_HEADING = re.compile(
    r"(tableof)?contents?(page|list)?|(list|table)of(figures|tables|illustrations)|index|inhalt(sverzeichnis)?"
    r"|sommaire|tabledesmatieres|indice|contenidos?|sumario|inhoud(sopgave)?|innehall(sforteckning)?"
)
_PAGE = re.compile(r"(?P<leader>[.·_]{3}|\. \. \.|…)? ?(?<!\w)((?i:p\.|page) ?)?(\d{1,3}([–-]\d{1,3})?|[ivx]{1,4})$")
_SECTION_NUMBER = re.compile(r"^(\d+(\.\d+)*\.?|[IVX]+\.) ")
_LONGEST_ENTRY = 400  # characters, with its dots
_ENTRY_WORDS = 25
_FEWEST_ENTRIES = 3  # in a list that has no heading


def find_contents(lines: list[Line]) -> list[Line]:
    """An entry ends in a page number, or comes again further down as a heading."""
    titles = {line: _title(line.text) for line in lines if _is_short(line.text)}
    last = {title: line.start for line, title in titles.items()}
    recurring = {line for line, title in titles.items() if title and last[title] > line.start}
    pages = {line: page for line in titles if (page := _PAGE.search(line.text)) and titles[line]}
    headings = {line for line in titles if _HEADING.fullmatch(key(line.text))}
    found = []
    for is_listed, run in groupby(lines, lambda line: line in headings or line in pages or line in recurring):
        block = list(run) if is_listed else []
        start = next((index for index, line in enumerate(block) if line in headings), None)
        paged = [line for line in block if line in pages and (pages[line]["leader"] or line in recurring)]
        if start is not None and (len(block) > start + 2 or key(block[start].text).endswith("contents")):
            found += _without_next_heading(block[start:])
        elif len({titles[line] for line in paged}) >= _FEWEST_ENTRIES:
            found += block[block.index(paged[0]) : block.index(paged[-1]) + 1]
    return found


def _is_short(line: str) -> bool:
    return len(line) < _LONGEST_ENTRY and len(line.replace(".", " ").split()) <= _ENTRY_WORDS


def _without_next_heading(block: list[Line]) -> list[Line]:
    """The essay's first heading may itself end in a number, as "Chapter 1" does."""
    is_listed_above = any(key(line.text).startswith(key(block[-1].text)) for line in block[1:-1])
    return block[:-1] if is_listed_above else block


def _title(line: str) -> str:
    return key(_SECTION_NUMBER.sub("", _PAGE.sub("", line)))
