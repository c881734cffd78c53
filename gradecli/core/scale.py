"""A range of marks."""

import math
import re
from dataclasses import dataclass

from gradecli.core.errors import GradeError

MOST_MARKS = 10_000
_NUMBER = r"(-?\d+(?:[.,]\d+)?)"
_WRITTEN = re.compile(rf"\s*{_NUMBER}\s*(?:-|–|—|to|\.\.|:)\s*{_NUMBER}\s*(?:/\s*{_NUMBER}\s*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Scale:
    """The marks from `low` to `high`, `step` apart."""

    # With `int` named, a whole number that is read from a file stays whole.
    low: int | float
    high: int | float
    step: int | float = 1

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise GradeError(f"The scale {self.low:g}-{self.high:g} must give its lowest mark first, as in 0-20.")
        steps = self.span / self.step if self.step > 0 else math.inf
        if steps > MOST_MARKS:
            raise GradeError(f"The scale {self} has more than {MOST_MARKS:,} marks. Use a coarser one, such as 0-100.")
        if not math.isclose(steps, round(steps)):
            raise GradeError(f"Steps of {self.step:g} do not lead from {self.low:g} to {self.high:g}. Try 1-5/0.5.")

    @classmethod
    def parse(cls, written: str) -> "Scale":
        """Read `0-20`, or `1-5/0.5` for half marks."""
        match = _WRITTEN.fullmatch(written)
        if not match:
            raise GradeError(f"'{written}' is not a scale. Give the lowest and highest marks, as in 0-20 or 1-5/0.5.")
        return cls(*(float(number.replace(",", ".")) for number in match.groups() if number))

    def __str__(self) -> str:
        return f"{self.low:g}-{self.high:g}" + ("" if self.step == 1 else f"/{self.step:g}")

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def marks(self) -> list[float]:
        return [self.nearest(self.low + index * self.step) for index in range(round(self.span / self.step) + 1)]

    def clip(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def nearest(self, value: float) -> float:
        """The closest mark, halves going up. Whole marks come back as `int`, so that they print as 4 and not 4.0."""
        mark = round(self.low + math.floor((self.clip(value) - self.low) / self.step + 0.5 + 1e-9) * self.step, 6)
        return int(mark) if mark == int(mark) else mark

    def fraction(self, mark: float) -> float:
        """Where a mark lies, from 0 at the bottom to 1 at the top."""
        return (mark - self.low) / self.span

    def at(self, fraction: float) -> float:
        return self.low + fraction * self.span
