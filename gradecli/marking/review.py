"""Chooses whom the teacher should look at first."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gradecli.core.errors import GradeError
from gradecli.core.records import Flag, FlagCode, Result, Status

UNSCORED = 10.0
STALE = 5.0
# A mark that may be meaningless comes before one that may be a point out.
_URGENCY = {
    FlagCode.GIBBERISH: 4.0,
    FlagCode.OFF_TOPIC: 4.0,
    FlagCode.EXTRACTION: 3.0,
    FlagCode.NEAR_DUPLICATE: 3.0,
    FlagCode.COPIED_PROMPT: 2.0,
    FlagCode.REPETITION: 2.0,
    FlagCode.PADDING: 2.0,
    FlagCode.UNUSUAL_LENGTH: 1.0,
    FlagCode.LOW_CONFIDENCE: 1.0,
}


@dataclass(frozen=True)
class Budget:
    """How many scored essays the teacher has time for. Those that could not be scored are listed besides."""

    amount: float = 10
    percent: bool = True

    @classmethod
    def parse(cls, written: str | int) -> "Budget":
        match = re.fullmatch(r"\s*(?:(\d{1,9})|(\d{1,3}(?:[.,]\d+)?)\s*%)\s*", str(written))
        budget = cls(float((match[1] or match[2]).replace(",", ".")), not match[1]) if match else None
        if not budget or (budget.percent and budget.amount > 100):
            raise GradeError(
                f"--review takes a number of essays, such as 12, or a share, such as 20%, not '{written}'."
            )
        return budget

    def choose(self, urgencies: Sequence[float | None]) -> set[int]:
        """The most urgent positions. None stands for work that the teacher has already marked."""
        count = math.ceil(round(len(urgencies) * self.amount / 100, 6)) if self.percent else int(self.amount)
        waiting = [(-urgency, position) for position, urgency in enumerate(urgencies) if urgency is not None]
        return {position for _, position in sorted(waiting)[:count]}


def urgency(flags: Iterable[Flag], confidence: float) -> float:
    return max((_URGENCY[flag.code] for flag in flags), default=0.0) + 1 - confidence


def with_urgency(result: Result) -> Result:
    """Once the teacher's marks are in place."""
    if result.status != Status.SCORED:
        return replace(result, urgency=UNSCORED, review=not result.teacher_marks)
    is_unsettled = bool(result.stale_marks or result.disputed)
    return replace(result, urgency=round(result.urgency + STALE * is_unsettled, 3), review=False)


def as_scored(result: Result) -> Result:
    """Undoes `with_urgency`."""
    return replace(result, urgency=result.urgency % STALE)


class Waiting(NamedTuple):
    id: str
    urgency: float | None  # None for work that the teacher has already marked
    flagged: bool

    @classmethod
    def of(cls, result: Result) -> "Waiting | None":
        if result.status != Status.SCORED:
            return None
        is_settled = result.teacher_marks and not result.open_flags
        return cls(result.id, None if is_settled else result.urgency, bool(result.flags))


def to_review(work: Iterable[Waiting | None], budget: Budget | None, has_threshold: bool) -> frozenset[str]:
    """The ids of the scored work to list. For labels, a confidence threshold has already said how many."""
    scored = list(filter(None, work))
    if budget is None and has_threshold:
        return frozenset(each.id for each in scored if each.flagged and each.urgency is not None)
    return frozenset(scored[index].id for index in (budget or Budget()).choose([each.urgency for each in scored]))
