"""Reads the second marks back out of an audit workbook."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.core.scale import Scale
from gradecli.evaluation.audit import layout
from gradecli.tables.table import parse_number

Rows = list[list[Any]]


def read_corrections(path: Path) -> dict[str, dict[str, float | str]]:
    """The second marks that were filled in, by the text's hash and then by criterion."""
    if not path.is_file():
        raise GradeError(f"{path} does not exist. Give the workbook that --audit wrote.")
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            about, marking = (
                workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
                for name in (layout.ABOUT_SHEET, layout.MARKING_SHEET)
            )
        criteria = _criteria(about, path)
    except (CalamineError, OSError, ValueError, KeyError, TypeError, IndexError) as error:
        raise GradeError(
            f"{path} is not a second-marking workbook with its '{layout.MARKING_SHEET}' and '{layout.ABOUT_SHEET}' "
            "sheets. Fill in the one that --audit wrote, and save it as .xlsx."
        ) from error
    corrections: dict[str, dict[str, float | str]] = {}
    for text_hash, criterion, cell, place in _filled_cells(marking, criteria, path):
        mark = _mark(cell, criterion, place)
        if corrections.setdefault(text_hash, {}).setdefault(criterion.name, mark) != mark:
            raise GradeError(f"{place} gives a text another mark than an earlier row does. Keep one of them.")
    return corrections


def _criteria(about: Rows, path: Path) -> list[Criterion]:
    facts = [(row[0], row[1]) for row in about]
    if float(dict(facts)[layout.FORMAT_TITLE]) > layout.FORMAT_VERSION:
        raise GradeError(f"{path} was written by a newer version of grade. Upgrade grade to read it.")
    stored = [json.loads(value) for title, value in facts if title == layout.CRITERION_TITLE]
    return [Criterion(each["name"], None, Scale(**each["scale"]), labels=tuple(each["labels"])) for each in stored]


def _filled_cells(rows: Rows, criteria: list[Criterion], path: Path) -> Iterator[tuple[str, Criterion, str, str]]:
    top = next((index for index, row in enumerate(rows) if layout.HASH_HEADER in row), None)
    if top is None:
        raise GradeError(f"{path} has lost its '{layout.HASH_HEADER}' column, which ties marks to texts. Restore it.")
    headers = rows[top]
    columns = {
        headers.index(header): criterion
        for criterion in criteria
        if (header := layout.mark_header(criterion.title)) in headers
    }
    if not columns:
        raise GradeError(f"{path} has no column headed '{layout.mark_header('...')}'. Restore the headings.")
    for number, row in enumerate(rows[top + 1 :], top + 2):
        for column, criterion in columns.items():
            cell = f"{row[column]:.10g}" if isinstance(row[column], float) else str(row[column]).strip()
            place = f"Row {number} of '{layout.MARKING_SHEET}' in {path}"
            text_hash = str(row[headers.index(layout.HASH_HEADER)]).strip()
            if cell and not text_hash:
                raise GradeError(f"{place} has a mark but no {layout.HASH_HEADER.lower()}. Put it beside its text.")
            if cell:
                yield text_hash, criterion, cell, place


def _mark(cell: str, criterion: Criterion, place: str) -> float | str:
    mark: float | str | None
    if criterion.labels:
        mark = next((label for label in criterion.labels if label.casefold() == cell.casefold()), None)
    else:
        number = parse_number(cell)
        mark = number if number is not None and criterion.scale.clip(number) == number else None
    if mark is None:
        raise GradeError(f"{place} has '{cell}' for {criterion.title}. Give {wording.allowed_marks(criterion)}.")
    return mark
