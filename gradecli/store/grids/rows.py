"""A grid's rows as they were found, and the criteria and total that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import pairwise

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.levels import Level
from gradecli.core.rubrics import BUILT_IN, Criterion
from gradecli.core.scale import MOST_LEVELS, Scale, common_step, whole
from gradecli.store.grids.cells import Cell, Weight
from gradecli.store.grids.proposals import propose_trait
from gradecli.tables.headers import key

MOST_CRITERIA = 40
LONGEST_NAME = 80

_NO_TRAIT = {"", "teacher", "none", "me", "you", "na"}
# Reports have columns of their own with these titles.
_RESERVED = {"id", "name", "class", "status", "total", "band", "comment", "review", "flags", "reason", "words", "late"}
_BUILT_IN_NAMES = {each.title: each.name for rubric in BUILT_IN.values() for each in rubric.criteria}
_NUMBERING = re.compile(r"^(?:(?:criterion|criteria) )?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.):] ", re.IGNORECASE)
_NAME_ENDS = re.compile(r"\n|: | [–—-] |(?<=[a-z]{3})[.?] | (?=\([^()]{25})")


@dataclass(frozen=True)
class GridRow:
    label: Cell  # its name, perhaps with a description after it
    scale: Scale
    description: str = ""
    weight: Weight | None = None
    trait: Cell | None = None  # where the grid has a column for it


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    stated_total: float | None = None


def scale_of(levels: Sequence[Level], row: Cell, *, named: bool = False) -> Scale:
    """From levels in any order. Where ranges share an end, as 6-8 and 8-10 do, it belongs to the higher."""
    ordered = sorted(set(levels), key=lambda level: (level.points, level.start))
    if not 1 < len(ordered) <= MOST_LEVELS:
        raise row.mistake(f"a criterion has from 2 to {MOST_LEVELS} levels, and this has {len(ordered)}.")
    if ordered[-1].points <= 0:
        raise row.mistake("its best level must be worth more than 0.")
    step = common_step([1, *(end for level in ordered for end in (level.start, level.points))])
    for index, (lower, upper) in enumerate(pairwise(list(ordered))):
        if lower.points == upper.start and upper.start < upper.points and lower.start == lower.points:
            ordered[index + 1] = replace(upper, lowest=whole(round(upper.start + step, 6)))
        elif lower.points == upper.start and lower.start < lower.points:
            ordered[index] = replace(ordered[index], points=whole(round(lower.points - step, 6)))
        elif lower.points >= upper.start:
            raise row.mistake(f"two of its levels can earn {upper.start:g}. Give each level points of its own.")
    try:
        tidy = [replace(level, lowest=None) if level.start == level.points else level for level in ordered]
        return Scale.of_levels(tidy, named=named)
    except GradeError as error:
        raise row.mistake(str(error)) from error


def criteria_of(rows: Sequence[GridRow], traits: Sequence[str]) -> tuple[Criterion, ...]:
    criteria: list[Criterion] = []
    for row, weight in zip(rows, _weights(rows), strict=True):
        name, *rest = _NAME_ENDS.split(_NUMBERING.sub("", row.label.text), 1)
        description = " ".join(" ".join([*rest, row.description]).split())
        name = name.rstrip(" :")
        if len(name) > LONGEST_NAME:
            name, description = wording.shortened(name, LONGEST_NAME // 2), f"{name} {description}".strip()
        if key(name) in _RESERVED:
            name = f"{name} criterion"
        if rest and sum(other.label.text.startswith(f"{name}:") for other in rows) > 1:
            name = wording.shortened(row.label.text, LONGEST_NAME)  # as in "Language: grammar", "Language: style"
        descriptors = " ".join([description, *(level.descriptor for level in row.scale.levels)])
        # All or nothing, as Canvas's Full Marks and No Marks are, would give half of a typical class nothing.
        is_all_or_nothing = row.scale.low == 0 and row.scale.steps == 1
        proposed = None if is_all_or_nothing else propose_trait(name, descriptors)
        trait = trait_in(row.trait, traits) if row.trait else proposed if proposed in traits else None
        name = name_in(replace(row.label, text=name), criteria)
        criteria.append(Criterion(name, trait, row.scale, weight, description, is_proposed=not row.trait))
    return tuple(criteria)


def total_of(criteria: Sequence[Criterion]) -> Scale:
    """The points added up. Levels that have none give their average level, or else a percentage."""
    scales = [criterion.scale for criterion in criteria if criterion.weight]
    weights = whole(round(sum(criterion.weight for criterion in criteria), 6))
    if len(set(scales)) == 1 and (scales[0].named or weights == scales[0].high):
        return scales[0].without_descriptors()
    if any(scale.named for scale in scales):
        return Scale(0, 100)
    return Scale(0, weights, max(common_step([weights, 1]), weights / 1000))


def name_in(cell: Cell, earlier: Sequence[Criterion]) -> str:
    if not key(cell.text):
        raise cell.mistake("give the criterion a name, or delete its row.")
    if len(cell.text) > LONGEST_NAME:
        raise cell.mistake(f"a name has at most {LONGEST_NAME} characters. Put the rest under Description.")
    if key(cell.text) in _RESERVED:
        raise cell.mistake(
            f'reports have a "{cell.text}" column of their own. Rename the criterion, or delete its row.'
        )
    if any(key(criterion.name) == key(cell.text) for criterion in earlier):
        raise cell.mistake(f'"{cell.text}" is already a criterion. Give each a name of its own.')
    return _BUILT_IN_NAMES.get(cell.text, cell.text)


def trait_in(cell: Cell, traits: Sequence[str]) -> str | None:
    known = {key(trait): trait for trait in traits}
    typed = key(cell.text)
    if trait := known.get(typed) or known.get(typed.replace("isation", "ization")):
        return trait
    if typed in _NO_TRAIT:
        return None
    guess = "".join(f" Did you mean {known[close]}?" for close in get_close_matches(typed, known, 1, 0.75))
    raise cell.mistake(
        f'"{cell.text[:40]}" is not a trait.{guess} Leave the cell empty to mark this criterion yourself, '
        f"or choose from {', '.join(known.values())}."
    )


def _weights(rows: Sequence[GridRow]) -> list[float]:
    """What each row is worth in the total."""
    if any(row.weight and row.weight.is_percent for row in rows):
        for row in rows:
            if not (row.weight and (row.weight.is_percent or not row.weight.number)):
                raise row.label.mistake("other criteria have a percentage of the total. Give this one its own, or 0%.")
    weights = [
        row.weight.number * (row.scale.high if row.weight.is_multiple else 1) if row.weight else row.scale.high
        for row in rows
    ]
    if not any(weights):
        raise rows[0].label.mistake("every weight is 0. At least one criterion must count toward the total.")
    return [whole(round(weight, 2)) for weight in weights]
