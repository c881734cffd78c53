"""Turns an estimate and its error into a mark, a range and a confidence."""

import math

from gradecli.core.records import Score
from gradecli.core.scale import Scale

# A little over nine in ten, because a new prompt is a little harder than those the errors were measured on.
_AIM, _LEAST = 0.915, 0.85
_TOLERANCE = 0.1


def steps_counted_right(scale: Scale) -> int:
    """Confidence is the chance that a person's mark is at most this many steps away."""
    return math.floor(_TOLERANCE * scale.steps + 1e-9)


def score_with_uncertainty(fraction: float, centre: float, error: float, scale: Scale) -> Score:
    """All three are fractions of the scale. A human's mark lies around `centre`, with `error` including its rounding.

    The two differ because marks are stretched to be as spread out as a human's, while the best guess is not.
    """
    steps = scale.steps
    raw = scale.clip(scale.at(fraction))
    mark = scale.nearest(raw)
    index, middle = round(scale.fraction(mark) * steps), centre * steps
    deviation = math.sqrt(max((error * steps) ** 2 - 1 / 12, 0.25 * (error * steps) ** 2, 1e-6))

    def chance(low: int, high: int) -> float:
        top = 1.0 if high >= steps else math.erf((high + 0.5 - middle) / deviation / math.sqrt(2))
        bottom = -1.0 if low <= 0 else math.erf((low - 0.5 - middle) / deviation / math.sqrt(2))
        return (top - bottom) / 2

    low = max(min(math.ceil(middle - 1.5 * deviation + 0.5), index), 0)
    high = min(max(math.floor(middle + 1.5 * deviation - 0.5), index), steps)
    while (held := chance(low, high)) < _AIM:
        options = [(low - 1, high)] * (low > 0) + [(low, high + 1)] * (high < steps)
        wider = max(options, key=lambda ends: chance(*ends))
        if held >= _LEAST and chance(*wider) - _AIM > _AIM - held:
            break
        low, high = wider
    near = steps_counted_right(scale)
    return Score(
        mark=mark,
        raw=round(raw, 3),
        low=min(scale.nearest(scale.at(low / steps)), mark),
        high=max(scale.nearest(scale.at(high / steps)), mark),
        confidence=round(min(chance(index - near, index + near), 0.99), 3),
        error=round(error * scale.span, 3),
    )
