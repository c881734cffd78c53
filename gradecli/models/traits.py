"""What a bundle knows about each trait: its norms, its typical class, and how wrong it tends to be."""

import math
from dataclasses import dataclass

import numpy as np

from gradecli.core.scale import Scale


@dataclass(frozen=True)
class Calibration:
    """A human's mark, as a fraction of the scale, lies normally around `intercept + slope * fraction`.

    The logarithm of its standard deviation, before the human rounds, is `spread` times `uncertainty_signals`.
    """

    intercept: float
    slope: float
    spread: tuple[float, ...]
    typical_error: float
    threshold: float  # a confidence under this is flagged
    held_out: bool  # whether it was fitted on prompts that training never saw, on this very scale


@dataclass(frozen=True)
class TypicalClass:
    """The marks of one class on one prompt, as fractions of the scale, and their correlation with the model's."""

    mean: float
    spread: float
    correlation: float


@dataclass(frozen=True)
class Trait:
    """The fraction of the standard scale is `shift` plus `weights` times the network's predictions of `output`."""

    output: int
    weights: tuple[float, ...]
    shift: float
    scale: Scale
    average: float  # the mean fraction in the population
    population: str
    typical: TypicalClass
    calibration: Calibration

    def fraction(self, quality: np.ndarray) -> np.ndarray:
        """Of one essay, or of a stack of them. It is not clipped, so that a curve can still tell the best apart."""
        return self.shift + quality[..., self.output] @ np.array(self.weights)

    def error(self, quality: np.ndarray, novelty: np.ndarray) -> np.ndarray:
        """The standard deviation of a human's mark, rounding included, as a fraction of the scale."""
        signals = uncertainty_signals(self.fraction(quality), quality[..., self.output], novelty)
        return with_rounding(np.exp(signals @ np.array(self.calibration.spread)), self.scale)


def uncertainty_signals(fraction: np.ndarray, predictions: np.ndarray, novelty: np.ndarray) -> np.ndarray:
    """A constant, the height of the mark, the predictions' disagreement, and the distance from the training essays."""
    signals = (np.ones_like(fraction), np.clip(fraction, 0, 1) - 0.5, np.minimum(predictions.std(-1), 1), novelty - 1)
    return np.stack(signals, -1)


def with_rounding(error: np.ndarray, scale: Scale) -> np.ndarray:
    return np.hypot(error, rounding_error(scale))


def rounding_error(scale: Scale) -> float:
    """The standard deviation that rounding to a mark adds (Sheppard's correction), as a fraction of the scale."""
    return scale.step / scale.span / math.sqrt(12)
