"""Cuts a text into rows, since a row cannot be taller than about 27 lines."""

import re
from collections.abc import Iterator

_PARAGRAPH = re.compile(r"\S(?:[^\n]*\S)?")
_SHORT = 160
_MOST_LINES = 12


def blocks(text: str, longest: int) -> list[tuple[int, int]]:
    """Spans that cover all but white space: a paragraph each, with long ones cut and short lines gathered."""
    spans: list[tuple[int, int]] = []
    for paragraph in _PARAGRAPH.finditer(text):
        for start, end in _pieces(text, *paragraph.span(), longest):
            if spans and _can_join(text, spans[-1], end, longest):
                spans[-1] = (spans[-1][0], end)
            else:
                spans.append((start, end))
    return spans


def _can_join(text: str, block: tuple[int, int], end: int, longest: int) -> bool:
    start, last_end = block
    last_line = last_end - max(text.rfind("\n", start, last_end), start)
    return last_line < _SHORT and end - start <= longest and text.count("\n", start, end) < _MOST_LINES


def _pieces(text: str, start: int, end: int, longest: int) -> Iterator[tuple[int, int]]:
    while end - start > longest:
        earliest, latest = start + longest // 2, start + longest
        cuts = (text.rfind(ending, earliest, latest) + len(ending) for ending in (". ", " "))
        cut = next((cut for cut in cuts if cut > earliest), latest)
        yield start, cut
        start = cut
    yield start, end
