"""The words that a misspelling may stand for, by letters and by sound, each with the evidence for it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from jellyfish import metaphone
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein

from gradecli.text.lexicon import Lexicon
from gradecli.text.spelling.tables import SpellingTables

UNSEEN_SLIP = 8.0
TIMES_KNOWN = 0  # the column of the evidence that counts how often this very misspelling stood for the word
_MOST = 10
_MADE_REGULAR = 1.0  # the cost of an irregular word's regular form
_LETTERS = "abcdefghijklmnopqrstuvwxyz'"


class Candidates:
    def __init__(self, lexicon: Lexicon, tables: SpellingTables) -> None:
        self._lexicon, self._tables, self._usual = lexicon, tables, frozenset(tables.usual.split())

    def __call__(self, typed: str) -> tuple[list[str], NDArray[np.float32]]:
        """The likeliest few, and a row of evidence for each."""
        sound, known = metaphone(typed), self._tables.known.get(typed, {})
        irregular = set(self._irregular(typed))
        found = {*known, *irregular, *self._one_slip(typed), *self._splits(typed), *self._alike(typed, sound)}
        costs = {word: self._cost(word, typed) for word in found - {typed} if self._is_suitable(word)}
        for british in sorted(costs.keys() & self._lexicon.american.keys()):  # or the two spellings would be rivals
            american = self._lexicon.american[british]
            costs[american] = min(costs.pop(british), costs.get(american, math.inf))
        costs |= dict.fromkeys(irregular, _MADE_REGULAR)

        def promise(word: str) -> tuple[float, str]:
            head_start = 6 * (word in known or word in irregular) + 5 * (metaphone(word) == sound)
            return self._familiarity(word) - costs[word] + head_start, word

        best = sorted(costs, key=promise, reverse=True)[:_MOST]
        rows = [
            [
                known.get(word, 0),
                costs[word] / 8,
                self._familiarity(word) / 4,
                OSA.distance(word, typed),
                OSA.normalized_distance(word, typed) * 4,
                Levenshtein.distance(metaphone(word), sound),
                word[0] == typed[0],
                word[-1] == typed[-1],
                sorted(word) == sorted(typed),
                " " in word,
                word.replace("'", "") == typed,
                word in irregular,
            ]
            for word in best
        ]
        return best, np.array(rows, np.float32).reshape(len(best), 12)

    def _familiarity(self, word: str) -> float:
        counts, american = self._lexicon.counts, self._lexicon.american
        parts = (american.get(part, part) for part in word.split())
        return math.log(min(counts.get(part, 0) + 2 * (part in self._usual) for part in parts) + 0.3)

    def _cost(self, meant: str, typed: str) -> float:
        return sum(self._tables.slips.get(slip, UNSEEN_SLIP * size) for slip, size in slips(meant, typed))

    def _is_suitable(self, word: str) -> bool:
        """A child is never offered an obscenity or a slur."""
        return self._lexicon.valence.get(word, 0) > -2 or self._lexicon.counts.get(word, 0) >= 15 or len(word) > 8

    def _one_slip(self, typed: str) -> frozenset[str]:
        cuts = [(typed[:at], typed[at:]) for at in range(len(typed) + 1)]
        near = [a + b[1:] for a, b in cuts] + [a + b[1:2] + b[:1] + b[2:] for a, b in cuts]
        near += [f"{a}{letter}{rest}" for a, b in cuts for rest in (b, b[1:]) for letter in _LETTERS]
        owned = {f"{typed[:-1]}'s"} if typed.endswith("s") and typed[:-1] in self._lexicon.words else set()
        return self._lexicon.words.intersection(near) | owned

    def _splits(self, typed: str) -> Iterator[str]:
        for halves in ((typed[:at], typed[at:]) for at in range(1, len(typed) - 1)):
            if self._lexicon.words.issuperset(halves) and min(self._lexicon.counts.get(h, 0) for h in halves) >= 100:
                yield " ".join(halves)

    def _alike(self, typed: str, sound: str) -> Iterator[str]:
        """First sounds are seldom wrong, which spares comparing with most words."""
        words, sounds = self._by_first_sound.get(sound[:1], ([], []))
        for choices, query, most in ((words, typed, 2 + (len(typed) > 7)), (sounds, sound, int(len(sound) > 3))):
            for _, _, at in process.extract(query, choices, scorer=OSA.distance, score_cutoff=most, limit=24):
                yield words[at]

    def _irregular(self, typed: str) -> Iterator[str]:
        """Such as "taught" for "teached", which lies nearer to other words."""
        yield from self._lexicon.words & {f"{typed}'t"}
        for ending, forms in (("ed", ("past", "participle")), ("s", ("s",))):
            if typed.endswith(ending):
                stem = typed.removesuffix(ending)
                for base in (stem, f"{stem}e", stem[:-1] * (stem[-1:] == stem[-2:-1])):
                    is_base = base in self._lexicon.counts and not self._tables.inflect(base, "base")
                    yield from (new for form in forms if is_base and (new := self._tables.inflect(base, form)))

    @cached_property
    def _by_first_sound(self) -> dict[str, tuple[list[str], list[str]]]:
        index: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        counts = self._lexicon.counts
        for word in sorted(
            (self._lexicon.words & counts.keys()) | self._usual, key=lambda word: (-counts.get(word, 0), word)
        ):
            words, sounds = index[(sound := metaphone(word))[:1]]
            words.append(word)
            sounds.append(sound)
        return dict(index)


def slips(meant: str, typed: str) -> Iterator[tuple[str, int]]:
    """Each stretch that differs, as "meant>typed", with its size. A doubled or undoubled letter is told apart."""
    start: tuple[int, int] | None = None
    for kind, first, _, typed_first, _ in [*Levenshtein.opcodes(meant, typed), ("equal", len(meant), 0, len(typed), 0)]:
        if kind != "equal":
            start = start or (first, typed_first)
        elif start:
            right, wrong = meant[start[0] : first], typed[start[1] : typed_first]
            size = max(len(right), len(wrong)) - (len(right) == 2 and right == wrong[::-1])
            if (letter := right + wrong) in (meant[start[0] - 1 : start[0]], meant[first : first + 1]):
                right, wrong = right + letter, wrong + letter
            yield f"{right}>{wrong}", size
            start = None
