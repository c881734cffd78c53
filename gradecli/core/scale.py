"""A range of marks."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gradecli.core.errors import GradeError
from gradecli.core.levels import Level, letters, name_key, runs_upward

MOST_MARKS = 10_000
MOST_LEVELS = 20
_NUMBER = r"(-?\d+(?:[.,]\d+)?)"
_WRITTEN = re.compile(rf"\s*{_NUMBER}\s*(?:-|–|—|to|\.\.|:)\s*{_NUMBER}\s*(?:/\s*{_NUMBER}\s*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Scale:
    """The marks from `low` to `high`, `step` apart, or those of `levels`. A mark is always a number."""

    # With `int` named, a whole number that is read from a file stays whole.
    low: int | float
    high: int | float
    step: int | float = 1  # the average, between levels that are unevenly spaced
    levels: tuple[Level, ...] = ()  # lowest first
    named: bool = False  # the levels have no points that a teacher knows of, so only their names are shown or typed

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise GradeError(f"The scale {self.low:g}-{self.high:g} must give its lowest mark first, as in 0-20.")
        steps = self.span / self.step if self.step > 0 else math.inf
        if steps > MOST_MARKS:
            raise GradeError(f"The scale {self} has more than {MOST_MARKS:,} marks. Use a coarser one, such as 0-100.")
        if not math.isclose(steps, round(steps)):
            raise GradeError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}. Try 1-5/0.5.")
        ends = [(self.levels[0].start, self.levels[-1].points)] if self.levels else []
        if len(self.levels) == 1 or ends not in ([], [(self.low, self.high)]) or (self.named and not self.levels):
            raise GradeError("A scale's levels must run from its lowest mark to its highest.")
        if any(not lower.start <= lower.points < upper.start for lower, upper in pairwise(self.levels)):
            raise GradeError("Each level must be worth more than the one below it.")

    @classmethod
    def parse(cls, written: str) -> "Scale":
        """Read `0-20`, `1-5/0.5` for half marks, `A-F`, or the names of levels with commas between."""
        if match := _WRITTEN.fullmatch(written):
            low, high, step = (float(number.replace(",", ".")) for number in match.groups("1"))
            return cls(low, high, step if match[3] else 1)
        names = letters(written) or [" ".join(name.split()) for name in re.split("[,;]", written) if name.strip()]
        if len(names) < 2 or not all(any(map(str.isalpha, name)) for name in names):
            raise GradeError(
                f"'{written}' is not a scale. Give the lowest and highest marks, as in 0-20 or 1-5/0.5, letters, as in "
                'A-F, or names from the lowest up, as in "Beginning,Developing,Secure".'
            )
        if len(names) > MOST_LEVELS or len(set(map(name_key, names))) < len(names):
            raise GradeError(f"'{written}' is not a scale. Give up to {MOST_LEVELS} levels, each with its own name.")
        names = names[::-1] if runs_upward(names) is False else names
        return cls.of_levels([Level(name, rank) for rank, name in enumerate(names)], named=True)

    @classmethod
    def of_levels(cls, levels: Sequence[Level], *, named: bool = False) -> "Scale":
        """From two or more, lowest first."""
        low, high = levels[0].start, levels[-1].points
        step = (high - low) / (len(levels) - 1)
        if any(level.start < level.points for level in levels):
            step = common_step([end - low for level in levels for end in (level.start, level.points)] + [1])
        return cls(low, high, whole(step), tuple(levels), named)

    def __str__(self) -> str:
        if self.named:
            return f"{self.levels[0].name} to {self.levels[-1].name}"
        return f"{self.low:g}-{self.high:g}" + ("" if self.step == 1 or self.is_by_level else f"/{self.step:g}")

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def is_by_level(self) -> bool:
        """Whether each level is one mark, rather than a range of them."""
        return bool(self.levels) and all(level.start == level.points for level in self.levels)

    @property
    def marks(self) -> list[float]:
        if self.is_by_level:
            return [level.points for level in self.levels]
        return [self.nearest(self.low + index * self.step) for index in range(round(self.span / self.step) + 1)]

    @property
    def steps(self) -> int:
        """How many lie between the lowest and the highest mark that may be suggested."""
        return len(self._earned) - 1 if self.is_by_level else round(self.span / self.step)

    @property
    def has_names(self) -> bool:
        return any(level.name for level in self.levels)

    def without_descriptors(self) -> "Scale":
        return replace(self, levels=tuple(replace(level, descriptor="") for level in self.levels))

    def clip(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def nearest(self, value: float) -> float:
        """The closest mark, halves going up. Whole marks come back as `int`, so that they print as 4 and not 4.0."""
        if self.is_by_level:
            return min(reversed(self.marks), key=lambda mark: round(abs(mark - value), 9))
        return whole(
            round(self.low + math.floor((self.clip(value) - self.low) / self.step + 0.5 + 1e-9) * self.step, 6)
        )

    def fraction(self, mark: float) -> float:
        """Where a mark lies, from 0 at the bottom to 1 at the top. Levels are evenly spaced, whatever their points."""
        return _along(mark, *self._knots()) if self.levels else (mark - self.low) / self.span

    def at(self, fraction: float) -> float:
        return _along(fraction, *self._knots()[::-1]) if self.levels else self.low + fraction * self.span

    def level_of(self, mark: float | str) -> Level | None:
        """The highest that the mark has reached. None where there are no levels."""
        reached = [level for level in self.levels if not isinstance(mark, str) and level.start <= mark + 1e-9]
        return reached[-1] if reached else None

    def level_above(self, mark: float | str) -> Level | None:
        return next((level for level in self.levels if not isinstance(mark, str) and level.start > mark + 1e-9), None)

    def level_named(self, name: str) -> Level | None:
        found = [level for level in self.levels if level.name and name_key(level.name) == name_key(name)]
        return found[0] if len(found) == 1 else None

    def stored(self, mark: float | str) -> float | str:
        """As a table or a line of JSON has it: `B` on a named scale, and otherwise the number."""
        return self.show(mark) if self.named else mark

    def show(self, mark: float | str) -> str:
        """As a person reads it: `4`, `B` or `Proficient (8)`."""
        if isinstance(mark, str):
            return mark
        level = self.level_of(self.nearest(mark) if self.named else mark)
        if not level or not level.name:
            return f"{mark:.10g}"
        return level.name if self.named else f"{level.name} ({mark:.10g})"

    def heading(self, level: Level) -> str:
        """What stands over a level in the grid: `B`, `Proficient (15-17)` or `3`."""
        return level.name if self.named else f"{level.name} ({level.worth})" if level.name else level.worth

    @property
    def _earned(self) -> tuple[Level, ...]:
        """A level such as Not submitted is the teacher's to give, and no place for a weak essay."""
        return self.levels[1:] if len(self.levels) > 2 and self.levels[0].is_for_missing_work else self.levels

    def _knots(self) -> tuple[list[float], list[float]]:
        """Marks, and their fractions."""
        levels = self._earned
        last = len(levels) - 1
        if self.is_by_level:
            return [level.points for level in levels], [index / last for index in range(last + 1)]
        borders = [level.start - self.step / 2 for level in levels[1:]]
        return [levels[0].start, *borders, self.high], [0, *((index + 0.5) / last for index in range(last)), 1]


def whole(number: float) -> float:
    return int(number) if number == int(number) else number


def common_step(numbers: Sequence[float]) -> float:
    """The largest that divides them all."""
    return whole(math.gcd(*(round(number * 1e6) for number in numbers)) / 1e6)


def _along(value: float, known: Sequence[float], wanted: Sequence[float]) -> float:
    value = min(max(value, known[0]), known[-1])
    upper = min(bisect_right(known, value), len(known) - 1)
    share = (value - known[upper - 1]) / (known[upper] - known[upper - 1])
    return wanted[upper - 1] + share * (wanted[upper] - wanted[upper - 1])
