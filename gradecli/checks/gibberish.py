"""Finds words that do not make sentences: shuffled, picked at random or mashed on the keyboard.

Each test is a log likelihood ratio of its kind of nonsense against prose, so little knowledge gives little evidence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.segments import Segment, best_segments
from gradecli.checks.statistics import Indices, WordStatistics, letter_triples, word_indices
from gradecli.checks.words import Words, hash_all, look_up

FEWEST_WORDS_READ = 20_000
_SWITCH = 8.0  # the evidence that it costs to start a stretch of nonsense
_FLAG = 14.0
_CERTAIN = 40.0
_STRAY_SHARE = 0.1
_STRAY_FLAG = 12.0


@dataclass(frozen=True)
class Nonsense:
    blocks: list[Segment]
    block_evidence: float
    stray_evidence: float  # that single words were dropped into sentences
    mashed: list[int]


class GibberishDetector:
    def __init__(self, statistics: WordStatistics) -> None:
        self.statistics = statistics
        shares, stand_in = statistics.word_shares, statistics.is_stand_in
        # Someone who picks words at random picks rare ones far more often than a writer does.
        picked = np.where(stand_in, shares, shares**0.25)
        picked = np.where(stand_in, 0.4 / picked[stand_in].sum(), 0.6 / (picked[~stand_in].sum() or 1)) * picked
        self._picked_lift = picked / shares

    def examine(self, words: Words) -> Nonsense:
        if self.statistics.words_read < FEWEST_WORDS_READ or len(words) < 3:
            return Nonsense([], 0, 0, [])
        indices = word_indices(self.statistics.words, words.keys, words.hashes)
        unknown = np.flatnonzero(self.statistics.is_stand_in[indices]).tolist()
        names = [index for index in unknown if not (words.written[index].isalpha() and words.written[index].islower())]
        in_prose = np.append(1, self.statistics.lift(indices[:-1], indices[1:]))
        picked = self._picked_lift[indices]
        picked[names] = 1
        shuffled, salad = -np.log(in_prose), np.log((0.9 * picked + 0.1) / in_prose)
        shuffled[names] = salad[names] = 0
        blocks = max((best_segments(evidence, _SWITCH) for evidence in (shuffled, salad)), key=_total)
        return Nonsense(
            blocks,
            _total(blocks),
            self._stray_evidence(indices, in_prose, picked),
            [index for index in unknown if self._is_mashed(words.keys[index])],
        )

    def _stray_evidence(self, indices: Indices, in_prose: NDArray, picked: NDArray) -> float:
        """A stray word fits neither neighbour, while its neighbours fit each other."""
        odds = self.statistics.lift(indices[:-2], indices[2:]) / (in_prose[1:-1] * in_prose[2:])
        return max(
            float(np.log1p(_STRAY_SHARE * (np.minimum(odds * lift, 200) - 1)).sum()) for lift in (1, picked[1:-1])
        )

    def _is_mashed(self, key: str) -> bool:
        if len(key) < 4 or not key.isalpha():
            return False
        return bool((look_up(self.statistics.letter_triples, hash_all(letter_triples(key))) < 0).mean() >= 0.5)


def _total(segments: list[Segment]) -> float:
    return sum(segment.evidence - _SWITCH for segment in segments)
