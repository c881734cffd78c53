"""The lines of a text, and the stretches that are cut from it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'’.-]*"
WORD_COUNT_LINE = re.compile(
    r"[(\[]?((total )?(word count|words) ?[:=-]? ?[\d,]+( words)?|[\d,]+ words)[)\].]?", re.IGNORECASE
)


@dataclass(frozen=True)
class Cut:
    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Line:
    text: str  # with its white space evened out
    start: int
    end: int


def filled_lines(text: str) -> list[Line]:
    lines = (Line(" ".join(found[0].split()), *found.span()) for found in re.finditer(r"[^\n]+\n*", text))
    return [line for line in lines if line.text]


def merged(cuts: Iterable[Cut], text: str) -> list[Cut]:
    """Joins neighbouring cuts of one kind."""
    joined: list[Cut] = []
    for cut in cuts:
        if joined and joined[-1].kind == cut.kind and not text[joined[-1].end : cut.start].strip():
            cut = Cut(cut.kind, joined.pop().start, cut.end)
        joined.append(cut)
    return joined
