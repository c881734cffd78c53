"""Levels in cells: how a mark is shown, what may be typed, and the formulas that turn a name into its points."""

import math
import zlib

from gradecli.core.rubrics import Criterion
from gradecli.core.scale import Scale

_MOST_POINTS_LISTED = 400


def shown(mark: float | str | None, scale: Scale) -> float | str | None:
    return scale.show(mark) if mark is not None and scale.has_names else mark


def as_typed(mark: float | str | None, scale: Scale) -> float | str | None:
    """The level's name where that stands for exactly this mark."""
    level = None if mark is None else scale.level_of(mark)
    return level.name if level and level.points == mark and scale.level_named(level.name) else mark


def choices(scale: Scale) -> dict[float | str, float]:
    """What a cell may hold, best first, with its points. Between two levels a teacher may still give a number."""
    names: dict[float | str, float] = {
        level.name: level.points for level in reversed(scale.levels) if scale.level_named(level.name)
    }
    between = range(math.ceil(scale.low), math.floor(scale.high) + 1)
    numbers = [] if scale.named else sorted({*scale.marks, *between}, reverse=True)
    numbers = numbers if len(numbers) <= _MOST_POINTS_LISTED else [each for each in numbers if each in between]
    return {**names, **{number: number for number in numbers[:_MOST_POINTS_LISTED]}}


def labels_name(criterion: Criterion) -> str:
    """The defined name of the cells that list a criterion's labels or choices."""
    return f"labels_{zlib.crc32(criterion.name.encode()):08x}"


def points_name(criterion: Criterion) -> str:
    return labels_name(criterion).replace("labels", "points")


def points_formula(criterion: Criterion, cell: str) -> str:
    """An error where the cell holds none of the choices. MATCH ignores the case of letters."""
    return f"INDEX({points_name(criterion)},MATCH({cell},{labels_name(criterion)},0))"


def name_formula(criterion: Criterion, points: str) -> str:
    return f"INDEX({labels_name(criterion)},MATCH({points},{points_name(criterion)},0))"
