"""Gives a document one form, whatever saved it: single spaces, and a blank line between paragraphs."""

import re
from itertools import pairwise

from gradecli.intake.documents.document import BULLET, PAGE_BREAK
from gradecli.intake.documents.printed.line import PrintedLine, Word
from gradecli.intake.documents.printed.paragraphs import joined, split_paragraphs

_WRAPPED_WIDTHS = range(30, 135)  # in characters
_SIZE = 2.0  # of type whose characters are one unit wide


def even_paragraphs(text: str) -> str:
    """Lines that an editor or a mail program wrapped are joined. Any other line is a paragraph."""
    lines = _lines(text)
    widths = [above.right for above, below in pairwise(lines) if above.runs_into(below)]
    full = [width for width in widths if width in _WRAPPED_WIDTHS]
    is_wrapped = len(full) >= max(2, len(lines) / 5, 0.7 * len(widths)) and _are_alike(full)
    paragraphs = split_paragraphs(lines) if is_wrapped else [[line] for line in lines]
    return re.sub(rf"(?m)^({PAGE_BREAK}?){BULLET.pattern}", r"\1", joined(paragraphs))


def _are_alike(widths: list[float]) -> bool:
    """The lines of a poem differ more in length than lines that ran into a margin."""
    ordered = sorted(widths)
    return ordered[len(ordered) * 3 // 4] - ordered[len(ordered) // 4] <= 10 and ordered[-1] >= 40


def _lines(text: str) -> list[PrintedLine]:
    lines = []
    for page, written in enumerate(text.split(PAGE_BREAK)):
        for number, line in enumerate(written.expandtabs(4).split("\n")):
            if words := tuple(Word(word[0], *word.span()) for word in re.finditer(r"\S+", line)):
                lines.append(PrintedLine(words, page, number * 1.2 * _SIZE, _SIZE))
    return lines
