"""How well marks on a scale agree with human marks. Agreement uses rounded marks; the other measures use `raw`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.core import wording
from gradecli.core.scale import Scale
from gradecli.evaluation import metrics
from gradecli.evaluation.cases import SMALLEST_PROMPT, Case, positions_of, scored
from gradecli.evaluation.measures.closeness import Closeness, positions
from gradecli.evaluation.measures.estimates import Confusion, Estimate

_MOST_CATEGORIES = 11


@dataclass(frozen=True)
class MarkAgreement:
    texts: int
    qwk: Estimate
    exact: Estimate
    adjacent: Estimate
    correlation: Estimate
    standardized_mean_difference: Estimate
    human_mean: float
    model_mean: float
    length_qwk: float
    human_correlation_with_length: float
    model_correlation_with_length: float
    confusion: Confusion


@dataclass(frozen=True)
class PromptAgreement:
    """The same measures within one prompt. Only QWK has an interval, since prompts may be many."""

    prompt: str
    texts: int
    qwk: Estimate
    exact: float
    adjacent: float
    correlation: float
    standardized_mean_difference: float
    length_qwk: float
    confusion: Confusion


@dataclass(frozen=True)
class RaterAgreement:
    """The first two raters against each other, on the texts that both marked."""

    texts: int
    qwk: Estimate
    exact: float
    adjacent: float
    correlation: float
    model_qwk: float  # the mean of the model's QWK with each of the two
    prmse: Estimate


@dataclass(frozen=True)
class MarkFigures:
    pooled: MarkAgreement
    prompts: list[PromptAgreement]  # empty with a single prompt, and without the smallest
    mean_qwk_within_prompt: float
    mean_length_qwk_within_prompt: float
    raters: RaterAgreement | None


def measure_marks(cases: Sequence[Case], scale: Scale, *, curved: bool = False) -> MarkFigures:
    """`cases` all have a score. With `curved`, length too is given each prompt's own mean and spread."""
    human, mark, raw = np.array([(case.human.mark, score.mark, score.raw) for case, score in scored(cases)], float).T
    length = np.log1p([case.words for case in cases])
    prompts = positions_of([case.prompt for case in cases])
    by_length, closeness = np.empty(len(cases)), Closeness.of(cases, scale)
    for rows in prompts.values() if curved else [slice(None)]:
        by_length[rows] = length_baseline(length[rows], human[rows], scale)
    pooled = MarkAgreement(
        texts=len(cases),
        qwk=Estimate.of(metrics.quadratic_weighted_kappa, human, mark),
        exact=Estimate.of(metrics.mean, closeness.exact),
        adjacent=Estimate.of(metrics.mean, closeness.adjacent),
        correlation=Estimate.of(metrics.correlation, human, raw),
        standardized_mean_difference=Estimate.of(metrics.standardized_mean_difference, human, raw),
        human_mean=metrics.mean(human),
        model_mean=metrics.mean(raw),
        length_qwk=metrics.quadratic_weighted_kappa(human, by_length),
        human_correlation_with_length=metrics.correlation(human, length),
        model_correlation_with_length=metrics.correlation(raw, length),
        confusion=_confusion(human, mark, scale),
    )
    within = [
        PromptAgreement(
            prompt=prompt,
            texts=len(rows),
            qwk=Estimate.of(metrics.quadratic_weighted_kappa, human[rows], mark[rows]),
            exact=metrics.mean(closeness.exact[rows]),
            adjacent=metrics.mean(closeness.adjacent[rows]),
            correlation=metrics.correlation(human[rows], raw[rows]),
            standardized_mean_difference=metrics.standardized_mean_difference(human[rows], raw[rows]),
            length_qwk=metrics.quadratic_weighted_kappa(human[rows], by_length[rows]),
            confusion=_confusion(human[rows], mark[rows], scale),
        )
        for prompt, rows in prompts.items()
        if len(prompts) > 1 and len(rows) >= SMALLEST_PROMPT
    ]
    return MarkFigures(
        pooled,
        within,
        defined_mean([each.qwk.value for each in within]),
        defined_mean([each.length_qwk for each in within]),
        _rater_agreement(cases, mark, raw, scale),
    )


def length_baseline(length: NDArray[np.float64], human: NDArray[np.float64], scale: Scale) -> list[float]:
    """Marks from length alone, moved to the human marks' own mean and spread, which the model is not told."""
    stretch = human.std() / length.std() if np.ptp(length) else 0
    return [scale.nearest(value) for value in human.mean() + stretch * (length - length.mean())]


def defined_mean(values: Sequence[float]) -> float:
    return metrics.mean([value for value in values if not math.isnan(value)])


def _rater_agreement(
    cases: Sequence[Case], mark: NDArray[np.float64], raw: NDArray[np.float64], scale: Scale
) -> RaterAgreement | None:
    ratings = np.array([case.human.raters for case in cases], dtype=float)
    both = ~np.isnan(ratings[:, :2]).any(axis=1)
    if ratings.shape[1] < 2 or both.sum() < 2:
        return None
    first, second = ratings[both, :2].T
    step = scale.step if (ratings[both, :2] % 1).any() else max(scale.step, 1)  # halves may come only from averaging
    places = [
        positions(rater, np.array(scale.marks)) if scale.is_by_level else rater / step for rater in (first, second)
    ]
    return RaterAgreement(
        texts=int(both.sum()),
        qwk=Estimate.of(metrics.quadratic_weighted_kappa, first, second),
        exact=metrics.exact_agreement(places[0], places[1]),
        adjacent=metrics.adjacent_agreement(places[0], places[1]),
        correlation=metrics.correlation(first, second),
        model_qwk=metrics.mean([metrics.quadratic_weighted_kappa(rater, mark[both]) for rater in (first, second)]),
        prmse=Estimate.of(metrics.prmse, ratings, raw),
    )


def _confusion(human: NDArray[np.float64], mark: NDArray[np.float64], scale: Scale) -> Confusion:
    """A long scale is shown in bands, and a raters' mean at the nearest mark."""
    marks = scale.marks
    size = math.ceil(len(marks) / _MOST_CATEGORIES)
    bands = [marks[start : start + size] for start in range(0, len(marks), size)]
    names = ["–".join(dict.fromkeys(map(wording.mark, (band[0], band[-1])))) for band in bands]
    if scale.levels:
        bands = [[mark for mark in marks if scale.level_of(mark) == level] for level in scale.levels]
        names = list(map(scale.heading, scale.levels))
    name_of = {each: name for band, name in zip(bands, names, strict=True) for each in band}
    given, suggested = ([name_of[scale.nearest(value)] for value in values] for values in (human, mark))
    return Confusion(names, metrics.confusion_table(given, suggested, names).tolist())
