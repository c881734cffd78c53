"""Splits a text into the stretches that evidence speaks for and those that it speaks against."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.text.hashed_words import Stretch


@dataclass(frozen=True)
class Segment:
    stretch: Stretch
    evidence: float


def best_segments(evidence: NDArray[np.floating], cost: float) -> list[Segment]:
    """The stretches with the greatest total evidence when each has a cost: the Viterbi path of two states."""
    sums = np.append(0, np.cumsum(evidence))
    if (sums - np.minimum.accumulate(sums)).max() <= cost:
        return []
    found = []
    totals = sums.tolist()
    low = high = 0
    for place, total in enumerate(totals):
        if total > totals[high]:
            high = place
        elif totals[high] - totals[low] > cost and totals[high] - total > cost:
            found.append((low, high))
            low = high = place
        elif total <= totals[low]:
            low = high = place
    if totals[high] - totals[low] > cost:
        found.append((low, high))
    return [Segment((first, last), totals[last] - totals[first]) for first, last in found]
