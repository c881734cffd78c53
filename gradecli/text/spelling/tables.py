"""What a bundle knows about how English words are misspelled and inflected."""

import gzip
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

SPELLING_FILE = "spelling.json.gz"
# The columns of a paradigm.
FORMS = ("base", "s", "past", "participle", "ing", "adverb")


class Ranker(msgspec.Struct, frozen=True):
    """A network with one hidden layer, which scores each reading of a doubtful word."""

    hidden: list[list[float]]
    bias: list[float]
    output: list[float]


class SpellingTables(msgspec.Struct, frozen=True, dict=True):
    slips: dict[str, float]  # the cost of typing some letters for others, by "meant>typed"
    known: dict[str, dict[str, int]]  # how often each misspelling stood for each word
    paradigms: list[str]  # each a word's FORMS between commas, empty where it has none
    usual: str  # words that any reader knows, though the lexicon's students did not write them
    rare: bytes  # sorted hashes of words too rare for the lexicon
    ranker: Ranker | None = None
    accepted: frozenset[str] = frozenset()  # words that the lexicon lacks, and correctors let stand

    @staticmethod
    @lru_cache(maxsize=2)
    def load(folder: Path) -> "SpellingTables":
        return msgspec.json.decode(gzip.decompress((folder / SPELLING_FILE).read_bytes()), type=SpellingTables)

    def save(self, folder: Path) -> None:
        (folder / SPELLING_FILE).write_bytes(gzip.compress(msgspec.json.encode(self, order="sorted"), mtime=0))

    @property
    def rare_hashes(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.rare, "<u4")

    def inflect(self, word: str, form: str) -> str | None:
        """That form of a word in lower case, where it has one that differs."""
        column = FORMS.index(form)
        return next((new for forms in self._paradigms.get(word, ()) if (new := forms[column]) and new != word), None)

    @cached_property
    def _paradigms(self) -> dict[str, list[list[str]]]:
        found: dict[str, list[list[str]]] = {}
        for forms in (paradigm.split(",") for paradigm in self.paradigms):
            for word in set(forms) - {""}:
                found.setdefault(word, []).append(forms)
        return found
