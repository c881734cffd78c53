"""How well a classifier does on texts that it has not seen."""

import math
from collections.abc import Sequence

import numpy as np

from gradecli.core.records import Score
from gradecli.core.rubrics import Criterion
from gradecli.evaluation import metrics
from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import Outputs
from gradecli.pipeline.markers.label_scorer import DEFAULT_THRESHOLD
from trainer.politeness.rated import RatedText

# By protocol, then by measure.
Figures = dict[str, dict[str, float]]

KAPPA, ACCURACY = "Kappa", "Accuracy"
TAKEN, RIGHT = f"Share taken at confidence {DEFAULT_THRESHOLD}", "Right among those taken"


def held_out_figures(classifier: Classifier, texts: Sequence[RatedText]) -> tuple[dict[str, float], list[Score]]:
    criterion = classifier.criterion
    outputs = [classifier.outputs(text.text) for text in texts]
    scores = [classifier.calibration.score(each, criterion) for each in outputs]
    weighted = metrics.cohen_kappa([text.label for text in texts], [_uncalibrated(o, criterion) for o in outputs])
    return agreement(texts, scores, criterion) | {"Kappa before calibration": weighted}, scores


def agreement(texts: Sequence[RatedText], scores: Sequence[Score], criterion: Criterion) -> dict[str, float]:
    human, system = np.array([text.label for text in texts]), np.array([score.mark for score in scores])
    taken = np.array([score.confidence >= DEFAULT_THRESHOLD for score in scores])
    areas = [
        metrics.roc_auc(human == label, [(score.probabilities or {})[label] for score in scores])
        for label in criterion.labels
    ]
    return _rating_agreement(texts, scores) | {
        KAPPA: metrics.cohen_kappa(human, system),
        TAKEN: metrics.mean(taken),
        RIGHT: metrics.accuracy(human[taken], system[taken]),
        ACCURACY: metrics.accuracy(human, system),
        "Mean confidence": metrics.mean([score.confidence for score in scores]),
        **{f"F1 for {label}": metrics.f1_score(human, system, label) for label in criterion.labels},
        "ROC AUC": metrics.mean([area for area in areas if not math.isnan(area)]),
        "Balanced accuracy": metrics.balanced_accuracy(human, system),
    }


def _rating_agreement(texts: Sequence[RatedText], scores: Sequence[Score]) -> dict[str, float]:
    ratings = [text.rating for text in texts if text.rating is not None]
    if not ratings:
        return {}
    held = [score.low <= rating <= score.high for rating, score in zip(ratings, scores, strict=True)]
    return {
        "Pearson r": metrics.correlation(ratings, [score.raw for score in scores]),
        "Ratings between low and high": metrics.mean(held),
    }


def _uncalibrated(outputs: Outputs, criterion: Criterion) -> str:
    """The label that the class weights alone would give, which is what the paper reports."""
    return criterion.label_of(outputs[0]) if len(outputs) == 1 else criterion.labels[outputs.argmax()]
