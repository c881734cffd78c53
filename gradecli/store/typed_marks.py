"""Marks and comments as people type them, and as they are read from a file."""

import re
from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Mark
from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import Graded
from gradecli.students.identity import Identity
from gradecli.tables.headers import key
from gradecli.tables.table import parse_number

_NO_MARK = {"", "-", "–", "—", "n/a", "na"}
_OUT_OF = re.compile(r"/|out of", re.IGNORECASE)
_COMMENT_TITLE = re.compile(r"(my|teachers?|markers?|more|extra|further|overall)?(comments?|feedback)\d*")


@dataclass(frozen=True)
class Entry:
    """A cell or row of a table, or a student of a report, before anyone has said which student of this run that is."""

    student: Identity
    given: GivenMarks
    place: str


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
    if typed.casefold() in _NO_MARK:
        return None
    scale = criterion.scale
    earned, *possible = map(parse_number, _OUT_OF.split(re.sub(r"%$", "/100", typed)))
    if scale.high == 100 and earned and 0 < earned < 1 and not possible and scale.nearest(earned) != earned:
        raise GradeError(f"{place} has {typed}, out of 100. If that stands for {earned:.0%}, type {earned * 100:g}.")
    if criterion.labels or earned is None or possible not in ([], [scale.high]) or scale.clip(earned) != earned:
        raise GradeError(
            f'{place} has "{wording.shortened(typed, 40)}", which is not a mark for {criterion.title}. '
            f"Give {wording.allowed_marks(criterion)}, or leave the cell empty."
        )
    return int(earned) if earned.is_integer() else earned
