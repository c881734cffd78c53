"""Marks and comments as people type them, and as they are read from a file."""

import re
from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.levels import name_key
from gradecli.core.records import Mark
from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import Graded
from gradecli.core.scale import Scale, whole
from gradecli.students.identity import Identity
from gradecli.tables.headers import key
from gradecli.tables.table import parse_number

_NO_MARK = {"", "-", "–", "—", "n/a", "na"}
_OUT_OF = re.compile(r"/|out of", re.IGNORECASE)
_LETTER = re.compile(r"[A-F][+-]?", re.IGNORECASE)
_NAME_FIRST = re.compile(r"(?P<name>.{1,200}?)[ :,(]+(?P<points>\d[\d.,]*)\)?")
_POINTS_FIRST = re.compile(r"(?P<points>\d[\d.,]*)[ :(–-]+(?P<name>.{1,200}?)\)?")
_COMMENT_TITLE = re.compile(r"(my|teachers?|markers?|more|extra|further|overall)?(comments?|feedback)\d*")


@dataclass(frozen=True)
class Entry:
    """A cell or row of a table, or a student of a report, before anyone has said which student of this run that is."""

    student: Identity
    given: GivenMarks
    place: str
    marker: str = ""  # where a column names them
    inherited: frozenset[str] = frozenset()  # the criteria whose marks were in the report when it was written


@dataclass(frozen=True)
class MarksFile:
    name: str
    entries: list[Entry]
    warnings: tuple[str, ...] = ()
    report: Graded | None = None  # where it is one that holds the texts


def is_comment_title(title: str) -> bool:
    return bool(_COMMENT_TITLE.fullmatch(key(title)))


def parse_mark(cell: str, criterion: Criterion, place: str) -> Mark | None:
    """The mark in a cell, or None where it is empty. Anything else is refused, naming `place`."""
    typed = " ".join(cell.split())
    for label in criterion.labels:
        if typed.casefold() == " ".join(label.split()).casefold():
            return label
    scale = criterion.scale
    if (points := _level_mark(typed, scale)) is not None:
        return points
    if typed.casefold() in _NO_MARK:
        return None
    earned, *possible = map(parse_number, _OUT_OF.split(re.sub(r"%$", "/100", typed)))
    if scale.high == 100 and earned and 0 < earned < 1 and not possible and scale.nearest(earned) != earned:
        raise GradeError(f"{place} has {typed}, out of 100. If that stands for {earned:.0%}, type {earned * 100:g}.")
    takes_numbers = not criterion.labels and not scale.named
    if not takes_numbers or earned is None or possible not in ([], [scale.high]) or scale.clip(earned) != earned:
        raise GradeError(
            f'{place} has "{wording.shortened(typed, 40)}", which is not a mark for {criterion.title}. '
            f"Give {wording.how_to_mark(criterion)}, or leave the cell empty."
            + " For letters, grade with --scale A-F, or A+-F."
            * bool(not criterion.labels and _LETTER.fullmatch(typed))
        )
    return whole(earned)


def _level_mark(typed: str, scale: Scale) -> float | None:
    """A level's name alone earns all its points. With points beside it, as we show it, the two must agree."""
    if not scale.levels:
        return None
    for level in scale.levels:
        if level is scale.level_named(typed) or (level.name and name_key(typed) == name_key(scale.heading(level))):
            return level.points
    both = None if scale.named else _NAME_FIRST.fullmatch(typed) or _POINTS_FIRST.fullmatch(typed)
    points = parse_number(both["points"]) if both else None
    if both and points is not None and points <= scale.high and (reached := scale.level_of(points)):
        return whole(points) if reached.name and name_key(reached.name) == name_key(both["name"]) else None
    return None
