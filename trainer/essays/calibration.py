"""Fits how far human marks fall from the model's."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import ndtr

from gradecli.core.scale import Scale
from gradecli.marking.uncertainty import score_with_uncertainty
from gradecli.models.traits import Calibration, with_rounding

FLAGGED_SHARE = 0.12
# Keeps a few essays from claiming to know which marks are hard, or that the model's marks run backward.
_PENALTY = 1.0
# Predictions disagree by prompt more than by essay, and a few prompts cannot show what that means for a whole class.
_MOST_FOR_DISAGREEMENT = 0.4


def calibrate(
    fraction: np.ndarray, human: np.ndarray, signals: np.ndarray, scale: Scale, *, held_out: bool
) -> Calibration:
    """Maximum likelihood for a normal judgement that the human rounds to a mark. Marks are fractions of the scale."""
    fraction, half = np.clip(fraction, 0, 1), scale.step / scale.span / 2
    top, bottom = np.where(human + half > 1, np.inf, human + half), np.where(human - half < 0, -np.inf, human - half)

    def misfit(parameters: np.ndarray) -> float:
        centre, deviation = parameters[0] + parameters[1] * fraction, np.exp(signals @ parameters[2:])
        chances = ndtr((top - centre) / deviation) - ndtr((bottom - centre) / deviation)
        penalty = _PENALTY * (np.square(parameters[3:]).sum() + (parameters[1] - 1) ** 2)
        return (penalty - np.log(chances + 1e-3 * half).sum()) / len(fraction)

    start = np.array([0, 1, np.log(np.std(human - fraction) + half), *np.zeros(signals.shape[1] - 1)])
    bounds = [(None, None), (0, 1.5), (-5, 0), (-2, 2), (-2, _MOST_FOR_DISAGREEMENT), (-2, 2)]
    intercept, slope, *spread = minimize(misfit, start, bounds=bounds).x.tolist()
    errors = with_rounding(np.exp(signals @ np.array(spread)), scale)
    calibration = Calibration(intercept, slope, tuple(spread), float(errors.mean()), 0.0, held_out)
    return with_threshold(calibration, fraction, errors, scale)


def with_threshold(calibration: Calibration, fraction: np.ndarray, errors: np.ndarray, scale: Scale) -> Calibration:
    """Sets the confidence under which the least sure of these essays fall."""
    step = max(len(fraction) // 1000, 1)
    centres = calibration.intercept + calibration.slope * np.clip(fraction, 0, 1)
    essays = zip(fraction[::step].tolist(), centres[::step].tolist(), errors[::step].tolist(), strict=True)
    confidences = [score_with_uncertainty(*essay, scale).confidence for essay in essays]
    return replace(calibration, threshold=round(float(np.quantile(confidences, FLAGGED_SHARE)), 4))
