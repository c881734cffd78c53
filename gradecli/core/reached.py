"""Where a student stands in a rubric's grid."""

from collections.abc import Mapping
from dataclasses import dataclass

from gradecli.core.rubrics import Rubric


@dataclass(frozen=True)
class Reached:
    """A level with its descriptor, and the next one up. Any may be empty, as the next is at the top."""

    level: str = ""
    descriptor: str = ""
    next_level: str = ""
    next_descriptor: str = ""


def levels_reached(rubric: Rubric, marks: Mapping[str, float | str]) -> dict[str, Reached]:
    """By criterion, for each of a grid's that has levels and a mark."""
    found = {}
    for criterion in (each for each in rubric.criteria if each.name in marks and rubric.is_grid):
        scale, mark = criterion.scale, marks[criterion.name]
        if level := scale.level_of(mark):
            above = scale.level_above(mark)
            following = (above.name or above.worth, above.descriptor) if above else ()
            found[criterion.name] = Reached(level.name or level.worth, level.descriptor, *following)
    return found
