"""How a student's marks have moved since their earlier work, and whether by more than marking's own error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion, Rubric

FEWEST_FOR_A_CLASS = 5


@dataclass(frozen=True)
class Change:
    """In marks on the criterion's present scale."""

    before: float
    now: float
    error: float  # the standard deviation of the difference between two marks
    like_for_like: float | None  # between the teacher's two marks, else between both texts as this run marks them

    @property
    def size(self) -> float:
        return round(self.now - self.before, 2)

    @property
    def direction(self) -> int:
        """1 or -1 where the change is real. A mark can also move with the scale, the model or the marker."""
        moves = (self.size, self.like_for_like or 0)
        return (min(moves) > self.error) - (max(moves) < -self.error)


@dataclass(frozen=True)
class ClassChange:
    mean: float
    margin: float | None  # half of the mean's 95% interval

    @classmethod
    def of(cls, moves: Sequence[float]) -> "ClassChange":
        if len(moves) < FEWEST_FOR_A_CLASS:
            return cls(fmean(moves), None)
        freedom = len(moves) - 1
        quantile = 1.96 + 2.37 / freedom + 3.5 / freedom**2  # Student's t, to within 0.01
        return cls(fmean(moves), quantile * stdev(moves) / math.sqrt(len(moves)))

    @property
    def direction(self) -> int:
        return 0 if self.margin is None else (self.mean > self.margin) - (self.mean < -self.margin)


def changes(result: Result, rubric: Rubric) -> dict[str, Change]:
    """For each criterion that has a mark both times."""
    found = {criterion.name: _change(result, criterion) for criterion in rubric.criteria}
    return {name: change for name, change in found.items() if change}


def _change(result: Result, criterion: Criterion) -> Change | None:
    name, earlier, now = criterion.name, result.earlier, result.final_marks().get(criterion.name)
    if not earlier or name not in earlier.fractions or not isinstance(now, int | float):
        return None
    before = round(criterion.scale.at(earlier.fractions[name]), 2)
    score, again = result.scores.get(name), earlier.scores.get(name)
    errors = [each.error for each in (score, again) if each and each.error]
    # Where only the teacher marks, the error is unknown, and at least one step of the scale.
    error = math.hypot(errors[0], errors[-1]) if errors else criterion.scale.step
    if name in earlier.by_teacher and name in result.teacher_marks:
        return Change(before, now, error, now - before)
    return Change(before, now, error, score.raw - again.raw if score and again else None)
