"""Whether a hyphen at the end of a printed line is the student's or the typesetter's."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gradecli.text.lexicon import LEXICON_FILE, Lexicon

_PUNCTUATION = ".,;:!?()[]\"'“”‘’"


class Hyphenation:
    """Goes by how the document spells the word elsewhere, then by the dictionary. In doubt the hyphen stays."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._written = {word.strip(_PUNCTUATION).lower() for line in lines for word in line.split()}

    def line_end(self, line: str, next_line: str) -> str:
        """`line` as it should be joined to the next."""
        if line.endswith("\u00ad"):
            return line[:-1]
        head, tail = (words.strip(_PUNCTUATION) for words in (line[:-1].split()[-1], (next_line.split() or [""])[0]))
        if not tail[:1].islower() and not (head + tail).isupper():
            return line
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._written:
            return line
        joined = head.rpartition("-")[2] + tail.partition("-")[0]
        return line[:-1] if joined in self._written or _is_word(joined) else line


def _is_word(word: str) -> bool:
    lexicon = _english()
    return lexicon is not None and lexicon.is_spelled_right(word)


@cache
def _english() -> Lexicon | None:
    """The word list that comes with the models, which lie inside an installed package and beside a checkout's."""
    roots = Path(__file__).resolve().parents[2:4]
    found = [path for root in roots for path in sorted(root.glob(f"bundled_models/*/{LEXICON_FILE}"))]
    return Lexicon.load(found[0].parent) if found else None
