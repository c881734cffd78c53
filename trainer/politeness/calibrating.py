"""Fits a calibration on development texts, since class weights leave a model's own probabilities distorted."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from gradecli.core.rubrics import Criterion
from gradecli.models.classifier_calibration import Calibration, LabelCalibration, Outputs, RatingCalibration
from trainer.politeness.rated import RatedText, label_indices

# A model that ranks the development texts backwards has learned nothing, and is not turned round.
_LEAST_STRETCH = 1e-6


def calibrate(outputs: Outputs, development: Sequence[RatedText], criterion: Criterion) -> Calibration:
    """`outputs` has a row for each development text, and a column for each label or one for the rating."""
    if outputs.shape[1] > 1:
        return _for_labels(outputs, label_indices(development, criterion))
    return _for_ratings(outputs[:, 0], np.array([text.rating for text in development]), criterion)


def _for_ratings(outputs: Outputs, ratings: Outputs, criterion: Criterion) -> RatingCalibration:
    """Least squares for the line, then maximum likelihood for the error around it."""
    scale, count = criterion.scale, len(ratings)
    stretch = max(np.cov(outputs, ratings, bias=True)[0, 1] / (outputs.var() + 1e-12), _LEAST_STRETCH)
    shift = ratings.mean() - stretch * outputs.mean()
    raw = np.clip(shift + stretch * outputs, scale.low, scale.high)
    place = (raw - scale.low) / scale.span - 0.5
    # The line was fitted to these very texts, so its error on others is larger, the more so the fewer they are.
    squares = (ratings - raw) ** 2 * (count + 2) / max(count - 2, 1) + (0.01 * scale.span) ** 2

    def loss(parameters: Outputs) -> float:
        log_error = parameters[0] + parameters[1] * place
        return float((log_error + squares / (2 * np.exp(2 * log_error))).sum() + 2 * parameters[1] ** 2)

    log_error, growth = minimize(loss, [np.log(squares.mean()) / 2, 0.0], method="L-BFGS-B").x
    return RatingCalibration(float(shift), float(stretch), float(np.exp(log_error)), float(growth))


def _for_labels(outputs: Outputs, labels: np.ndarray) -> LabelCalibration:
    """Platt scaling, with Platt's softened targets: a few texts all rightly labelled do not prove certainty."""
    classes = outputs.shape[1]
    counts = np.bincount(labels, minlength=classes)[labels, None]
    targets = (np.eye(classes)[labels] * counts + 1) / (counts + classes)
    centre = outputs.mean(axis=0)
    spread = float((outputs - centre).std()) + 1e-9
    standard = (outputs - centre) / spread

    def loss(parameters: Outputs) -> float:
        return float(-(targets * log_softmax(parameters[0] * standard + parameters[1:], axis=1)).sum())

    bounds = [(_LEAST_STRETCH, None), *[(None, None)] * classes]
    stretch, *shifts = minimize(loss, [1.0, *[0.0] * classes], bounds=bounds).x
    return LabelCalibration((shifts - stretch * centre / spread).tolist(), float(stretch / spread))
