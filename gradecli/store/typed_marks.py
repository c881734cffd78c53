"""Marks as people type them."""

import re

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.tables.table import parse_number

_NO_MARK = {"", "-", "–", "—", "n/a", "na"}
_OUT_OF = re.compile(r"/|out of", re.IGNORECASE)


def parse_mark(cell: str, criterion: Criterion, place: str) -> float | str | None:
    """The mark in a cell, or None where it is empty. Anything else is refused, naming `place`."""
    typed = " ".join(cell.split())
    for label in criterion.labels:
        if typed.casefold() == " ".join(label.split()).casefold():
            return label
    if typed.casefold() in _NO_MARK:
        return None
    scale = criterion.scale
    earned, *possible = map(parse_number, _OUT_OF.split(typed))
    if criterion.labels or earned is None or possible not in ([], [scale.high]) or scale.clip(earned) != earned:
        raise GradeError(
            f'{place} has "{wording.shortened(typed, 40)}", which is not a mark for {criterion.title}. '
            f"Give {wording.allowed_marks(criterion)}, or leave the cell empty."
        )
    return int(earned) if earned.is_integer() else earned
