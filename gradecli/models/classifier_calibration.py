"""Turns a classifier's outputs into a label, a rating and probabilities that agree with one another."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Score
from gradecli.core.rubrics import Criterion

Outputs = NDArray[np.float64]

_TAIL = 0.05  # `low` to `high` leaves this much out at each end
_PLACES = 3
_SUREST = 0.999  # no few hundred development texts can support a claim of certainty


class Calibration(ABC):
    @abstractmethod
    def score(self, outputs: Outputs, criterion: Criterion) -> Score: ...


@dataclass(frozen=True)
class RatingCalibration(Calibration):
    """For a model trained on ratings: the human rating is normal around a line through the model's one output.

    A label's probability is the part of that bell on its side of the cut, so the label always follows `raw`.
    """

    shift: float
    stretch: float
    error: float  # in the middle of the scale
    error_growth: float  # of its logarithm, from the bottom of the scale to the top

    def score(self, outputs: Outputs, criterion: Criterion) -> Score:
        scale = criterion.scale
        raw = round(scale.clip(self.shift + self.stretch * float(outputs[0])), _PLACES)
        human = NormalDist(raw, self.error * math.exp(self.error_growth * (scale.fraction(raw) - 0.5)))
        probabilities = np.diff([0, *map(human.cdf, criterion.cuts), 1])
        low, high = (round(scale.clip(human.inv_cdf(share)), 2) for share in (_TAIL, 1 - _TAIL))
        return _score(criterion, raw, min(low, raw), max(high, raw), probabilities, round(human.stdev, _PLACES))


@dataclass(frozen=True)
class LabelCalibration(Calibration):
    """For a model trained on labels: a temperature, and a shift for each label that undoes the class weights.

    `raw` is where the probabilities balance on the scale, kept within the likeliest label's part of it.
    """

    shifts: list[float]
    stretch: float
    # Keeps the class-weighted label and calibrates only its confidence: a weak model would never give a rare label.
    balanced: bool = False

    def score(self, outputs: Outputs, criterion: Criterion) -> Score:
        probabilities = _softmax(self.stretch * outputs + self.shifts)
        leaning = _softmax(outputs) if self.balanced else probabilities
        edges = [criterion.scale.low, *criterion.cuts, criterion.scale.high]
        best, last = int(leaning.argmax()), len(probabilities) - 1
        balance = np.interp(leaning @ np.arange(last + 1), [0, *(np.arange(last) + 0.5), last], edges)
        step = 10.0**-_PLACES
        raw = round(float(np.clip(balance, edges[best] + (step if best else 0), edges[best + 1])), _PLACES)
        lowest, highest = np.searchsorted(probabilities.cumsum(), [_TAIL, 1 - _TAIL])
        return _score(criterion, raw, edges[min(lowest, best)], edges[max(highest, best) + 1], probabilities, None)


def _softmax(logits: Outputs) -> Outputs:
    return np.exp(logits - np.logaddexp.reduce(logits))


def _score(
    criterion: Criterion, raw: float, low: float, high: float, probabilities: Outputs, error: float | None
) -> Score:
    if probabilities.max() > _SUREST:
        probabilities = np.where(probabilities > _SUREST, _SUREST, (1 - _SUREST) / (len(probabilities) - 1))
    by_label = {label: round(float(chance), 4) for label, chance in zip(criterion.labels, probabilities, strict=True)}
    label = criterion.label_of(raw)
    return Score(label, raw, low, high, by_label[label], error=error, probabilities=by_label)
