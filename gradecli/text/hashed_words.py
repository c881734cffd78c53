"""A text as a sequence of hashed words, which is all that the checks compare."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from gradecli.core.printable import without_piled_marks
from gradecli.text.sentences import sentence_spans
from gradecli.text.word_cache import cached_by_word

Hashes = NDArray[np.uint64]
Stretch = tuple[int, int]  # the index of a first word, and one past the last

STEM_LETTERS = 5  # cutting words short is a stemmer for any language, and forgives most misspellings
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"  # accents and vowel signs, which \w leaves out
_INSIDE = "'’‘´`\u00ad\u200b\u200c\u200d\u2060"
_LETTERS = rf"[^\W{UNSPACED}]"
_WORD = re.compile(rf"({_LETTERS}++(?:[{MARKS}]++{_LETTERS}*+|[{_INSIDE}]{_LETTERS}++)*+|[{UNSPACED}])")
_WITHOUT_INSIDE = str.maketrans("", "", _INSIDE)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Words:
    """`keys` ignore case, apostrophes and typography. Places in the text are only worked out when asked for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces: list[str] = _WORD.split(text)  # gaps and words in turn
        self.written = self._pieces[1::2]
        self.keys = list(map(_key, self.written))

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def hashes(self) -> Hashes:
        return hash_all(self.keys)

    @cached_property
    def stems(self) -> Hashes:
        return np.fromiter(map(_stem_hash, self.keys), np.uint64, len(self))

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        ends = list(accumulate(map(len, self._pieces)))
        return list(zip(ends[:-1:2], ends[1::2], strict=True))

    @cached_property
    def after_punctuation(self) -> NDArray[np.bool_]:
        return np.fromiter(map(bool, map(str.strip, self._pieces[:-1:2])), bool, len(self))

    @cached_property
    def sentences(self) -> list[Stretch]:
        starts = [start for start, _ in self.spans]
        edges = np.searchsorted(starts, [end for _, end in sentence_spans(self.text)]).tolist()
        return [(first, last) for first, last in zip([0, *edges], [*edges, len(self)], strict=True) if first < last]

    @cached_property
    def sentence_edges(self) -> frozenset[int]:
        return frozenset(edge for sentence in self.sentences for edge in sentence)

    def phrases(self, length: int) -> Hashes:
        """A hash of every run of `length` words, in order."""
        count = max(len(self) - length + 1, 0)
        mixed = np.zeros(count, dtype=np.uint64)
        for offset in range(length):
            mixed = (mixed + self.hashes[offset : offset + count]) * _MIXER
        return mixed

    def opening(self, stretch: Stretch, length: int = 8) -> str:
        """The first words of a stretch in quotation marks, so that a teacher can find it."""
        first, last = stretch[0], min(stretch[0] + length, stretch[1])
        quoted = " ".join(self.text[self.spans[first][0] : self.spans[last - 1][1]].split())[:80]
        return f"“{quoted}{'…' if last < stretch[1] else ''}”"


def hash_all(keys: Iterable[str]) -> Hashes:
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint64)


def look_up(table: NDArray[np.unsignedinteger], wanted: NDArray[np.unsignedinteger]) -> NDArray[np.intp]:
    """Where each wanted value stands in a sorted table, or -1."""
    if not len(table):
        return np.full(len(wanted), -1)
    wanted = wanted.astype(table.dtype, copy=False)
    places = np.minimum(np.searchsorted(table, wanted), len(table) - 1)
    return np.where(table[places] == wanted, places, -1)


def stretches(marked: NDArray[np.bool_], bridge: int = 0) -> list[Stretch]:
    """The runs of marked words, joined across gaps of up to `bridge` words."""
    places = np.flatnonzero(marked)
    if not len(places):
        return []
    breaks = np.flatnonzero(np.diff(places) > bridge + 1)
    firsts, lasts = places[np.append(0, breaks + 1)], places[np.append(breaks, -1)] + 1
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


def covered(opens_phrase: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """Which words lie in a marked phrase, given the words at which such phrases open."""
    return np.convolve(opens_phrase, np.ones(length)) > 0 if len(opens_phrase) else opens_phrase


def size(found: Iterable[Stretch]) -> int:
    return sum(last - first for first, last in found)


@cached_by_word
def _key(word: str) -> str:
    return unicodedata.normalize("NFKC", without_piled_marks(word.translate(_WITHOUT_INSIDE))).casefold()


@cached_by_word
def _stem_hash(key: str) -> int:
    return crc32((key.removesuffix("s") if len(key) > 3 else key)[:STEM_LETTERS].encode())
