"""Turns the chances of earning each share of a question's marks into a mark."""

import numpy as np

from gradecli.core.records import Score
from gradecli.core.scale import Scale
from gradecli.marking.uncertainty import steps_counted_right

_LIKELY = (0.05, 0.95)


def likeliest(chances: np.ndarray) -> int:
    """The median, so that "right" needs better than even odds. A toss-up of wrong and right is not partly right."""
    median = int(np.searchsorted(np.cumsum(chances)[:-1], 0.5))
    return 0 if len(chances) == 3 and median == 1 and chances[1] < chances[0] else median


def score_of(chances: np.ndarray, scale: Scale) -> Score:
    """Only a whole answer gets the top mark."""
    fractions = np.linspace(0, 1, len(chances))
    places = np.minimum(np.floor(fractions * scale.steps + 0.5), scale.steps - (fractions < 1))
    low, high = places[np.searchsorted(np.cumsum(chances)[:-1], _LIKELY)]
    middle = places[likeliest(chances)]
    mean = float(chances @ fractions)
    return Score(
        mark=scale.nearest(scale.at(middle / scale.steps)),
        raw=round(scale.at(mean), 3),
        low=scale.nearest(scale.at(low / scale.steps)),
        high=scale.nearest(scale.at(high / scale.steps)),
        confidence=round(min(float(chances[abs(places - middle) <= steps_counted_right(scale)].sum()), 0.99), 3),
        error=round(float(np.sqrt(chances @ (fractions - mean) ** 2)) * scale.span, 3),
    )
