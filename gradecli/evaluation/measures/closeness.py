"""How near each suggested mark is to a person's. Exact, adjacent and really right all come from here, so they agree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gradecli.core.scale import Scale
from gradecli.evaluation.cases import Case, scored
from gradecli.marking.uncertainty import steps_counted_right

_SLACK = 1e-6


@dataclass(frozen=True)
class Closeness:
    """For each text, the share of its human marks that the model's mark or range meets."""

    exact: NDArray[np.float64]
    adjacent: NDArray[np.float64]
    right: NDArray[np.float64]
    in_range: NDArray[np.float64]

    @classmethod
    def of(cls, cases: Sequence[Case], scale: Scale) -> "Closeness":
        """Raters count one at a time, since their mean may be a mark that nobody can give."""
        pairs, marks = scored(cases), np.array(scale.marks)
        ratings = [[float(each) for each in case.human.raters if each is not None] for case, _ in pairs]
        # Where raters give whole marks on a scale of halves, it is the scale of their mean.
        one_at_a_time = scale.step >= 1 or scale.is_by_level or any(each % 1 for row in ratings for each in row)
        shares = []
        for (case, score), row in zip(pairs, ratings, strict=True):
            human = float(case.human.mark)
            is_mean = one_at_a_time and row and abs(np.mean(row) - human) < _SLACK
            given = np.array(row if is_mean else [human])
            # A mark midway between two counts half for each.
            places = np.concatenate([positions(given + side, marks) for side in (-_SLACK, _SLACK)])
            apart = np.abs(places - positions(float(score.mark), marks))
            spaced = apart
            if scale.levels and not scale.is_by_level:
                fractions = np.array([scale.fraction(mark) for mark in marks[places]])
                spaced = np.abs(fractions - scale.fraction(float(score.mark))) * scale.steps
            inside = (score.low <= marks[places]) & (marks[places] <= score.high)
            is_right = spaced <= steps_counted_right(scale) + 0.5
            shares.append([(apart == 0).mean(), (apart <= 1).mean(), is_right.mean(), inside.mean()])
        return cls(*np.array(shares).reshape(-1, 4).T)


def positions(values: ArrayLike, marks: NDArray[np.float64]) -> NDArray[np.intp]:
    """Of the nearest marks, so that levels worth 5 and 8 are one apart."""
    return np.searchsorted((marks[:-1] + marks[1:]) / 2, values)
