"""How well a classifier does on texts that it has not seen."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Score
from gradecli.core.rubrics import Criterion
from gradecli.evaluation import metrics
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import Outputs
from gradecli.pipeline.markers.label_scorer import DEFAULT_THRESHOLD
from trainer.cards.findings import share
from trainer.politeness.rated import RatedText, groups_of, label_indices

Measures = dict[str, float | Estimate]
Figures = dict[str, Measures]  # by protocol

PEARSON, KAPPA, ACCURACY = "Pearson r", "Kappa", "Accuracy"
TAKEN, RIGHT = f"Share taken at confidence {DEFAULT_THRESHOLD}", "Right among those taken"
HEADLINE = (PEARSON, KAPPA, TAKEN, RIGHT)


def value_of(figure: float | Estimate) -> float:
    return figure.value if isinstance(figure, Estimate) else figure


def held_out_figures(classifier: Classifier, texts: Sequence[RatedText]) -> tuple[Measures, list[Score]]:
    criterion = classifier.criterion
    outputs = [classifier.outputs(text.text) for text in texts]
    scores = [classifier.calibration.score(each, criterion) for each in outputs]
    weighted = metrics.cohen_kappa([text.label for text in texts], [_uncalibrated(o, criterion) for o in outputs])
    return agreement(texts, scores, criterion) | {"Kappa before calibration": weighted}, scores


def agreement(texts: Sequence[RatedText], scores: Sequence[Score], criterion: Criterion) -> Measures:
    human, system = label_indices(texts, criterion), np.array([criterion.labels.index(str(s.mark)) for s in scores])
    taken = np.array([score.confidence >= DEFAULT_THRESHOLD for score in scores])
    areas = [
        metrics.roc_auc(human == index, [(score.probabilities or {})[label] for score in scores])
        for index, label in enumerate(criterion.labels)
    ]
    return _rating_agreement(texts, scores) | {
        KAPPA: _by_group(metrics.cohen_kappa, texts, human, system),
        TAKEN: share(taken),
        RIGHT: share((human == system)[taken]),
        ACCURACY: metrics.accuracy(human, system),
        "Mean confidence": metrics.mean([score.confidence for score in scores]),
        **{f"F1 for {label}": metrics.f1_score(human, system, index) for index, label in enumerate(criterion.labels)},
        "ROC AUC": metrics.mean([area for area in areas if not math.isnan(area)]),
        "Balanced accuracy": metrics.balanced_accuracy(human, system),
    }


def across_seeds(runs: Sequence[Measures]) -> Measures:
    found: Measures = {}
    for measure in (measure for measure in (*HEADLINE, ACCURACY) if measure in runs[0]):
        values = [value_of(run[measure]) for run in runs]
        found[f"{measure}: mean"] = metrics.mean(values)
        found[f"{measure}: standard deviation"] = float(np.std(values, ddof=1))
    return found


def _rating_agreement(texts: Sequence[RatedText], scores: Sequence[Score]) -> Measures:
    ratings = [text.rating for text in texts if text.rating is not None]
    if not ratings:
        return {}
    held = [score.low <= rating <= score.high for rating, score in zip(ratings, scores, strict=True)]
    return {
        PEARSON: _by_group(metrics.correlation, texts, np.array(ratings), np.array([score.raw for score in scores])),
        "Ratings between low and high": metrics.mean(held),
    }


def _by_group(statistic: Callable[..., float], texts: Sequence[RatedText], *columns: NDArray) -> Estimate:
    """Whole groups are resampled, since an email and its rewrites err together."""
    groups = groups_of(texts)
    numbers = {text: number for number, group in enumerate(groups) for text in group}
    membership = np.array([numbers[text] for text in texts])

    def of_groups(drawn: NDArray[np.int64]) -> float:
        times = np.bincount(drawn, minlength=len(groups))[membership]
        return statistic(*(column.repeat(times) for column in columns))

    return Estimate.of(of_groups, np.arange(len(groups)))


def _uncalibrated(outputs: Outputs, criterion: Criterion) -> str:
    """The label that the class weights alone would give, which is what the paper reports."""
    return criterion.label_of(outputs[0]) if len(outputs) == 1 else criterion.labels[outputs.argmax()]
