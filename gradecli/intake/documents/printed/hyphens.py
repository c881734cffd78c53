"""Whether a hyphen at the end of a printed line is the student's or the typesetter's."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gradecli.intake.documents.printed.english import is_word

BREAK = re.compile(r"\S[-‐\u00ad]$")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’"


class Hyphenation:
    """Goes by how the document spells the word elsewhere, then by the dictionary. In doubt the hyphen stays."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._written = {word.strip(_PUNCTUATION).lower() for line in lines for word in line.split()}
        breaks = (_halves(line, next_line) for line, next_line in pairwise(lines) if BREAK.search(line))
        self._is_typeset = any(self._is_one_word(head, tail) and not _is_compound(head, tail) for head, tail in breaks)

    def line_end(self, line: str, next_line: str) -> str:
        """`line` as it should be joined to the next."""
        head, tail = _halves(line, next_line)
        if line.endswith("\u00ad"):
            return line[:-1]
        if f"{head}-{tail}".lower() in self._written or not (tail[:1].islower() or (head + tail).isupper()):
            return line
        # Where other words were split to fit, halves that are no words are a misspelt word that was split too.
        split = self._is_one_word(head, tail) or (self._is_typeset and not _is_compound(head, tail))
        return line[:-1] if split else line

    def _is_one_word(self, head: str, tail: str) -> bool:
        joined = (head.rpartition("-")[2] + tail.partition("-")[0]).lower()
        return joined in self._written or is_word(joined)


def _halves(line: str, next_line: str) -> tuple[str, str]:
    return line[:-1].split()[-1].strip(_PUNCTUATION), (next_line.split() or [""])[0].strip(_PUNCTUATION)


def _is_compound(head: str, tail: str) -> bool:
    halves = (head.rpartition("-")[2], tail.partition("-")[0])
    return all(not half.isalpha() or is_word(half) for half in halves)
