"""Finds words that do not make sentences: shuffled, picked at random or mashed on the keyboard.

Each test is a log likelihood ratio of its kind of nonsense against prose, so little knowledge gives little evidence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.segments import Segment, best_segments
from gradecli.text.counts.statistics import WordStatistics, letter_triples, word_indices
from gradecli.text.hashed_words import Stretch, Words, hash_all, look_up, size

FEWEST_WORDS_READ = 20_000
_STRETCH_COST = 8.0
_CERTAIN_SALAD = 25.0
_MASHED_LETTERS, _MASHED_SHARE = 30, 0.03


@dataclass(frozen=True)
class _BlockTest:
    """`rarity` caps what a rare word can count for, so that a rich vocabulary is not taken for a random one."""

    rarity: float
    benefit_of_doubt: float  # taken off each word's evidence
    threshold: float


@dataclass(frozen=True)
class _StrayTest:
    rarity: float
    share: float  # of words that are strays
    strongest: float  # the odds that one word can give
    threshold: float


_SHUFFLED, _SALAD = _BlockTest(1, 0.3, 12), _BlockTest(4, 0.4, 11)
_STRAYS = (_StrayTest(1, 0.4, 15, 10), _StrayTest(6, 0.3, 15, 5), _StrayTest(10, 0.2, 30, 25))


@dataclass(frozen=True)
class Nonsense:
    stretches: list[Stretch]  # empty where stray words are spread through the sentences
    salad: list[Stretch]  # beyond doubt no part of the answer


class GibberishDetector:
    def __init__(self, statistics: WordStatistics) -> None:
        self._statistics = statistics
        shares, stand_in = statistics.word_shares, statistics.is_stand_in
        # Someone who picks words at random picks rare ones far more often than a writer does.
        picked = np.where(stand_in, shares, shares**0.25)
        picked = np.where(stand_in, 0.4 / picked[stand_in].sum(), 0.6 / (picked[~stand_in].sum() or 1)) * picked
        self._rarity = picked / shares

    def find(self, words: Words) -> Nonsense | None:
        statistics = self._statistics
        if statistics.words_read < FEWEST_WORDS_READ or not len(words):
            return None
        indices = word_indices(statistics.words, words.keys, words.hashes)
        unknown = np.flatnonzero(statistics.is_stand_in[indices]).tolist()
        # Names and numbers say nothing either way, and lists and new sentences may put any two words together.
        is_name = np.zeros(len(words), dtype=bool)
        is_name[[index for index in unknown if _is_name(words.written[index])]] = True
        lift = np.append(1, statistics.lift(indices[:-1], indices[1:]))
        lift = np.where(words.after_punctuation, np.maximum(lift, 1), lift)
        lift[is_name | np.roll(is_name, 1)] = 1
        rarity = np.where(is_name, 1, self._rarity[indices])
        shuffled, salad = (_blocks(lift, rarity, test) for test in (_SHUFFLED, _SALAD))
        salad = [] if all(_may_be_technical(segment, rarity) for segment in salad) else salad
        if found := max(shuffled, salad, key=lambda segments: size(segment.stretch for segment in segments)):
            certain = [segment.stretch for segment in salad if _is_certain(segment, rarity)]
            return Nonsense([segment.stretch for segment in found], certain)
        if mashed := self._mashed(words, [index for index in unknown if words.written[index].isalpha()]):
            return Nonsense(mashed, [])
        # A stray word fits neither neighbour, while its neighbours fit each other.
        odds = statistics.lift(indices[:-2], indices[2:]) / (lift[1:-1] * lift[2:])
        judged = ~(words.after_punctuation[1:-1] | words.after_punctuation[2:] | is_name[1:-1])
        if any(_has_strays(odds[judged], rarity[1:-1][judged], test) for test in _STRAYS):
            return Nonsense([], [])
        return None

    def _mashed(self, words: Words, unknown: list[int]) -> list[Stretch]:
        """Words made largely of letter triples that the language lacks. A repeated one is a name or a term."""
        first_uses = {words.keys[index]: index for index in reversed(unknown) if len(words.keys[index]) >= 4}
        fewest = max(_MASHED_LETTERS, _MASHED_SHARE * len(words.text))
        if sum(map(len, first_uses)) < fewest:
            return []
        triples = hash_all(triple for key in first_uses for triple in letter_triples(key))
        lengths = np.array([len(key) for key in first_uses])
        impossible = np.add.reduceat(
            look_up(self._statistics.letter_triples, triples) < 0, lengths.cumsum() - lengths, dtype=int
        )
        is_mashed = impossible >= 0.5 * lengths
        if lengths[is_mashed].sum() < fewest:
            return []
        return sorted(
            (index, index + 1) for index, mashed in zip(first_uses.values(), is_mashed, strict=True) if mashed
        )


def _is_name(unknown_word: str) -> bool:
    return not unknown_word.isalpha() or unknown_word[0].isupper()


def _is_certain(segment: Segment, rarity: NDArray) -> bool:
    """Hardly a common word in it, which is true of no one's sentences, however weak."""
    return segment.evidence >= _CERTAIN_SALAD and _common_share(segment, rarity) < 0.15


def _may_be_technical(segment: Segment, rarity: NDArray) -> bool:
    """Sentences full of a subject's terms still need common words to join them. Words picked at random do not."""
    return segment.evidence < _CERTAIN_SALAD and _common_share(segment, rarity) >= 0.2


def _common_share(segment: Segment, rarity: NDArray) -> float:
    return float((rarity[slice(*segment.stretch)] < 1).mean())


def _blocks(lift: NDArray, rarity: NDArray, test: _BlockTest) -> list[Segment]:
    evidence = np.log(np.clip(rarity, 1 / test.rarity, test.rarity) / lift) - test.benefit_of_doubt
    segments = best_segments(evidence, _STRETCH_COST)
    return segments if sum(segment.evidence - _STRETCH_COST for segment in segments) > test.threshold else []


def _has_strays(odds: NDArray, rarity: NDArray, test: _StrayTest) -> bool:
    odds = odds * np.clip(rarity, 1 / test.rarity, test.rarity) / test.rarity**0.3
    return np.log1p(test.share * (np.minimum(odds, test.strongest) - 1)).sum() > test.threshold
