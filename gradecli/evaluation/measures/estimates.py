"""Small records that the measures of marks and of labels share."""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from gradecli.evaluation.metrics import bootstrap_interval


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, statistic: Callable[..., float], *columns: ArrayLike) -> "Estimate":
        return cls(statistic(*columns), *bootstrap_interval(statistic, *columns))


@dataclass(frozen=True)
class Confusion:
    """`counts` has a row for each human category and a column for each of the model's."""

    categories: list[str]
    counts: list[list[int]]
