"""How well labels agree with human labels, and what routing by confidence would give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gradecli.core.rubrics import Criterion
from gradecli.evaluation import metrics
from gradecli.evaluation.cases import SMALLEST_PROMPT, Case, positions_of, scored
from gradecli.evaluation.measures.estimates import Confusion, Estimate

THRESHOLDS = (0.0, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)


@dataclass(frozen=True)
class Routing:
    """What the model would take, leaving to people every label with a confidence under the threshold."""

    threshold: float
    taken: int
    share_taken: float
    accuracy: float
    wrong: int


@dataclass(frozen=True)
class PromptLabels:
    prompt: str
    texts: int
    accuracy: float
    kappa: Estimate
    roc_auc: float


@dataclass(frozen=True)
class RaterLabels:
    """The first two raters against each other, on the texts that both labelled."""

    texts: int
    accuracy: float
    kappa: Estimate
    model_kappa: float  # the mean of the model's kappa with each of the two
    prmse: Estimate | None  # where they gave ratings


@dataclass(frozen=True)
class LabelFigures:
    texts: int
    accuracy: Estimate
    balanced_accuracy: Estimate
    f1: dict[str, Estimate]  # with each label in turn as the positive one
    roc_auc: Estimate
    kappa: Estimate
    correlation: Estimate | None  # of `raw` with the human rating, where there is one
    commonest_label_accuracy: float
    length_roc_auc: float
    confusion: Confusion
    routing: list[Routing]
    prompts: list[PromptLabels]
    raters: RaterLabels | None


def measure_labels(cases: Sequence[Case], criterion: Criterion, threshold: float | None = None) -> LabelFigures:
    """`cases` all have a score."""
    labels, scores = criterion.labels, [score for _, score in scored(cases)]
    human = np.array([labels.index(str(case.human.mark)) for case in cases])
    model = np.array([labels.index(str(score.mark)) for score in scores])
    probabilities = np.array([[(score.probabilities or {}).get(label, 0) for label in labels] for score in scores])
    confidence, raw = np.array([(score.confidence, score.raw) for score in scores]).T
    ratings = [case.human.rating for case in cases if case.human.rating is not None]
    by_length = [metrics.roc_auc(human == index, [case.words for case in cases]) for index in np.unique(human)]
    prompts = positions_of([case.prompt for case in cases])
    return LabelFigures(
        texts=len(cases),
        accuracy=Estimate.of(metrics.accuracy, human, model),
        balanced_accuracy=Estimate.of(metrics.balanced_accuracy, human, model),
        f1={
            label: Estimate.of(partial(metrics.f1_score, positive=index), human, model)
            for index, label in enumerate(labels)
        },
        roc_auc=Estimate.of(_mean_roc_auc, human, probabilities),
        kappa=Estimate.of(metrics.cohen_kappa, human, model),
        correlation=Estimate.of(metrics.correlation, ratings, raw) if ratings else None,
        commonest_label_accuracy=int(np.bincount(human).max()) / len(cases),
        length_roc_auc=metrics.mean([max(area, 1 - area) for area in by_length]),
        confusion=Confusion(list(labels), metrics.confusion_table(human, model, range(len(labels))).tolist()),
        routing=[route(human == model, confidence, each) for each in sorted({*THRESHOLDS, threshold or 0})],
        prompts=[
            PromptLabels(
                prompt,
                len(rows),
                metrics.accuracy(human[rows], model[rows]),
                Estimate.of(metrics.cohen_kappa, human[rows], model[rows]),
                _mean_roc_auc(human[rows], probabilities[rows]),
            )
            for prompt, rows in prompts.items()
            if len(prompts) > 1 and len(rows) >= SMALLEST_PROMPT
        ],
        raters=_rater_agreement(cases, criterion, raw, np.array(labels)[model]),
    )


def route(right: NDArray[np.bool_], confidence: NDArray[np.float64], threshold: float) -> Routing:
    taken = right[confidence >= threshold]
    return Routing(threshold, len(taken), len(taken) / len(right), metrics.mean(taken), int((~taken).sum()))


def _mean_roc_auc(human: NDArray[np.int64], probabilities: NDArray[np.float64]) -> float:
    """Each human label against the rest, averaged. For two labels that is the usual ROC AUC."""
    present = np.unique(human)
    if len(present) < 2:
        return math.nan
    return metrics.mean([metrics.roc_auc(human == index, probabilities[:, index]) for index in present])


def _rater_agreement(
    cases: Sequence[Case], criterion: Criterion, raw: NDArray[np.float64], model: NDArray[np.str_]
) -> RaterLabels | None:
    given = [case.human.raters for case in cases]
    both = [row for row, raters in enumerate(given) if len(raters) > 1 and None not in raters[:2]]
    if len(both) < 2:
        return None
    first, second = (
        [criterion.label_of(value) if isinstance(value := given[row][rater], float) else str(value) for row in both]
        for rater in (0, 1)
    )
    were_rated = cases[0].human.rating is not None
    return RaterLabels(
        texts=len(both),
        accuracy=metrics.accuracy(first, second),
        kappa=Estimate.of(metrics.cohen_kappa, first, second),
        model_kappa=metrics.mean([metrics.cohen_kappa(rater, model[both]) for rater in (first, second)]),
        prmse=Estimate.of(metrics.prmse, np.array(given, dtype=float), raw) if were_rated else None,
    )
