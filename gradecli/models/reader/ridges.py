"""A reader's last step, from an essay's evidence to its predictions. `grade train --from` replaces only this."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RIDGES_FILE = "ridges.npz"


@dataclass(frozen=True, eq=False)
class RidgeWeights:
    """Each ends in a column for each piece of evidence: the named ones, the state, and others after it."""

    weights: NDArray[np.float32]  # by prediction and output
    lead: NDArray[np.float32]  # the overall mark's, in marks
    spread: NDArray[np.float32]  # by which the evidence was divided

    @classmethod
    def load(cls, folder: Path) -> "RidgeWeights":
        with np.load(folder / RIDGES_FILE) as stored:
            return cls(**stored)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / RIDGES_FILE, **vars(self))


def predict(evidence: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """By prediction and output, for one essay or a row for each of many.

    The first two predictions learnt from arguments alone, and underrate whatever tells what happened. The evidence's
    last column is how far the essay does that, and so how far they give way to the two that learnt from stories too.
    """
    quality = np.tensordot(evidence, weights, (-1, 2))
    quality[..., :2, :] += evidence[..., -1, None, None] * (quality[..., 2:, :] - quality[..., :2, :])
    return quality


def novelty(named: np.ndarray) -> np.ndarray:
    """How far the named evidence lies from the training essays', in standard deviations."""
    return np.sqrt(np.square(named).mean(-1))
