"""Weighs each word that is not in the lexicon: is it a misspelling, and of what?"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from gradecli.text.counts.statistics import WordStatistics, letter_triples, load_statistics, word_indices
from gradecli.text.hashed_words import hash_all, look_up
from gradecli.text.lexicon import Lexicon
from gradecli.text.spelling.candidates import TIMES_KNOWN, Candidates
from gradecli.text.spelling.tables import SpellingTables
from gradecli.text.word_cache import cached_by_word

# The readings of a word that come before its candidates.
AS_MEANT, NO_CANDIDATE, FIRST_CANDIDATE = range(3)
_SPELLABLE = re.compile(r"[A-Za-z][a-z]{1,23}(?:'[a-z]{1,2})?")
_DERIVED = re.compile(r"(\w{4,})(?:ers?|less|ness|able|ly|ish|like|s)|(?:un|non|re|pre|anti|multi|over|under)(\w{4,})")
_FOREIGN_PHRASE = 10  # times likelier as meant; the corpora have too few, such as "pak choi", to teach it
_WORTH_READING = 0.25  # how likely the best candidate must be, for a model to read it in the word's place


@dataclass(frozen=True)
class Misspelling:
    probability: float  # that the word is not as it was meant
    likeliest: str  # the word itself, where no candidate is likely
    confidence: float  # in `likeliest`, if it is a misspelling


class Speller:
    def __init__(self, lexicon: Lexicon, tables: SpellingTables, statistics: WordStatistics) -> None:
        self.lexicon, self.tables, self._statistics = lexicon, tables, statistics
        self._candidates = lru_cache(maxsize=4_000)(Candidates(lexicon, tables))
        self._own_evidence = lru_cache(maxsize=4_000)(self._describe)
        self.is_unknown = cached_by_word(self._is_unknown)
        self._layers = [np.array(part, np.float32) for part in astuple(tables.ranker)] if tables.ranker else []

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> "Speller":
        return cls(lexicon, SpellingTables.load(folder), load_statistics(folder))

    def find(self, words: Sequence[str]) -> dict[int, Misspelling]:
        found = {}
        for at in [at for at, unknown in enumerate(map(self.is_unknown, words)) if unknown]:
            candidates, evidence = self.readings(words, at)
            hidden, bias, output = self._layers
            scores = np.maximum(evidence @ hidden + bias, 0) @ output
            odds = np.exp(scores - scores.max(), dtype=float)
            if self._is_in_foreign_phrase(words, at):
                odds[AS_MEANT] *= _FOREIGN_PHRASE
            wrong, best = float(odds[NO_CANDIDATE:].sum()), float(odds[FIRST_CANDIDATE:].max(initial=0))
            meant = words[at]
            if best > _WORTH_READING * odds.sum():
                meant = candidates[int(odds[FIRST_CANDIDATE:].argmax())]
                meant = meant[0].upper() + meant[1:] if words[at][0].isupper() or meant.startswith("i'") else meant
            found[at] = Misspelling(wrong / float(odds.sum()), meant, best / max(wrong, 1e-9) * (meant != words[at]))
        return found

    def readings(
        self, words: Sequence[str], at: int, forget: str = "", *, listed_as_rare: bool = False
    ) -> tuple[list[str], NDArray[np.float32]]:
        """The candidates, and a row of evidence for each reading. The last two arguments are for training."""
        typed = words[at].lower()
        candidates, own = self._candidates(typed)
        own = own.copy()
        own[:, TIMES_KNOWN] = np.log1p(np.maximum(own[:, TIMES_KNOWN] - [word == forget for word in candidates], 0))
        before, after = words[at - 1] if at else ".", words[at + 1] if at + 1 < len(words) else "."
        fits = self._fits(before, [typed, typed, *candidates], after)
        beside_unknown = self.is_unknown(before) or self.is_unknown(after)
        shared = [*self._own_evidence(typed), own[:, TIMES_KNOWN].max(initial=0), beside_unknown, words[at].istitle()]
        shared[0] = shared[0] or listed_as_rare
        behind = own[:, TIMES_KNOWN, None] - own[:, TIMES_KNOWN].max(initial=0)
        rows = np.pad(np.hstack([own, behind]), ((FIRST_CANDIDATE, 0), (0, 0)))
        kinds = np.eye(len(rows), FIRST_CANDIDATE)
        return candidates, np.hstack([kinds, rows, fits, np.tile(shared, (len(rows), 1))], dtype=np.float32)

    def _is_in_foreign_phrase(self, words: Sequence[str], at: int) -> bool:
        new = [
            self.is_unknown(word) and word.lower() not in self.tables.known for word in words[max(at - 1, 0) : at + 2]
        ]
        return new[min(at, 1)] and sum(new) > 1

    def _is_unknown(self, word: str) -> bool:
        lexicon, lower = self.lexicon, word.lower()
        if not _SPELLABLE.fullmatch(word) or lexicon.is_spelled_right(lower) or lower.upper() in lexicon.proper:
            return False
        if lower in self.tables.accepted:
            return False
        stem, _, ending = lower.partition("'")
        return not (ending in ("d", "ll", "ve", "re") and lexicon.is_spelled_right(stem))

    def _describe(self, typed: str) -> list[float]:
        """What speaks for its being a word that the lexicon lacks."""
        words = self.lexicon.words
        derived = _DERIVED.fullmatch(typed)
        return [
            look_up(self.tables.rare_hashes, hash_all([typed]))[0] >= 0,
            math.log1p(self.lexicon.counts.get(typed, 0)) / 2,
            math.log(len(typed) / 7),
            (look_up(self._statistics.letter_triples, hash_all(letter_triples(typed))) < 0).mean() * 4,
            bool(derived and derived[derived.lastindex or 0] in words),
            any(typed[:at] in words and typed[at:] in words for at in range(4, len(typed) - 3)),
        ]

    def _fits(self, before: str, readings: list[str], after: str) -> NDArray[np.floating]:
        """How well each reading follows the word before it, and leads to the word after."""
        ends = [reading.split()[end] for end in (0, -1) for reading in readings]
        keys = [word.lower().replace("'", "") for word in (before, after, *ends)]
        indices = word_indices(self._statistics.words, keys, hash_all(keys))
        firsts, lasts = indices[2:].reshape(2, -1)
        lifts = self._statistics.lift(
            np.append(np.full(len(firsts), indices[0]), lasts), np.append(firsts, np.full(len(lasts), indices[1]))
        )
        return np.log(lifts).reshape(2, -1).T * [before[:1].isalpha(), after[:1].isalpha()] / 2
