"""Whether the model's confidence, ranges and flags mean what they claim."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gradecli.core.records import FlagCode
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.cases import Case, scored
from gradecli.evaluation.measures.closeness import Closeness
from gradecli.evaluation.metrics import mean

_SLACK = 1e-9


@dataclass(frozen=True)
class Uncertainty:
    mean_confidence: float
    share_right: float
    range_coverage: float  # nan for labels that came with no rating
    range_width: float
    share_low_confidence: float
    wrong_when_flagged: float
    wrong_otherwise: float
    times_as_often_wrong: float


def measure_uncertainty(cases: Sequence[Case], criterion: Criterion) -> Uncertainty:
    pairs = scored(cases)
    flagged = np.array([FlagCode.LOW_CONFIDENCE in case.flags for case, _ in pairs], dtype=bool)
    ranges = [(score.low, case.human.rating, score.high) for case, score in pairs if case.human.rating is not None]
    if criterion.labels:
        right = np.array([case.human.mark == score.mark for case, score in pairs], dtype=float)
        in_range = np.array([low - _SLACK <= rating <= high + _SLACK for low, rating, high in ranges], dtype=float)
    else:
        closeness = Closeness.of(cases, criterion.scale)
        right, in_range = closeness.right, closeness.in_range
    when_flagged, otherwise = 1 - mean(right[flagged]), 1 - mean(right[~flagged])
    return Uncertainty(
        mean_confidence=mean([score.confidence for _, score in pairs]),
        share_right=mean(right),
        range_coverage=mean(in_range),
        range_width=mean([high - low for low, _, high in ranges]),
        share_low_confidence=mean(flagged),
        wrong_when_flagged=when_flagged,
        wrong_otherwise=otherwise,
        times_as_often_wrong=when_flagged / otherwise if otherwise else math.nan,
    )
