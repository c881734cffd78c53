"""Reads the second marks back out of an audit workbook."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from python_calamine import CalamineError, CalamineWorkbook

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.audit import layout
from gradecli.store.typed_marks import parse_mark
from gradecli.text.fingerprint import text_hash

Rows = list[list[Any]]


def read_corrections(path: Path) -> dict[str, dict[str, float | str]]:
    """The second marks that were filled in, by the text's hash and then by criterion."""
    if not path.is_file():
        raise GradeError(f"{path} does not exist. Give the workbook that --audit wrote.")
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            about, marking = (
                workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in (layout.ABOUT_SHEET, layout.MARKING_SHEET)
            )
        criteria = _criteria(about, path)
    except (CalamineError, msgspec.DecodeError, OSError, ValueError, KeyError, TypeError, IndexError) as error:
        raise GradeError(
            f"{path} is not a second-marking workbook with its '{layout.MARKING_SHEET}' and '{layout.ABOUT_SHEET}' "
            "sheets. Fill in the one that --audit wrote, and save it as .xlsx."
        ) from error
    corrections: dict[str, dict[str, float | str]] = {}
    for text, criterion, cell, place in _filled_cells(marking, criteria, path):
        mark = parse_mark(cell, criterion, place)
        if mark is not None and corrections.setdefault(text, {}).setdefault(criterion.name, mark) != mark:
            raise GradeError(f"{place} gives a text another mark than an earlier row does. Keep one of them.")
    return corrections


def _criteria(about: Rows, path: Path) -> list[Criterion]:
    facts = [(row[0], row[1]) for row in about]
    if float(dict(facts)[layout.FORMAT_TITLE]) > layout.FORMAT_VERSION:
        raise GradeError(f"{path} was written by a newer version of grade. Upgrade grade to read it.")
    written = (value for title, value in facts if title == layout.CRITERION_TITLE)
    stored = (msgspec.json.decode(value, type=layout.StoredCriterion) for value in written)
    return [Criterion(each.name, None, each.scale, labels=each.labels) for each in stored]


def _check_rows(rows: Rows, headers: list[Any], path: Path) -> None:
    """A second mark is for the text beside it, which sorting only some columns would part from its hash."""
    if layout.TEXT_HEADER not in headers:
        return
    texts: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        texts[str(row[headers.index(layout.HASH_HEADER)]).strip()].append(str(row[headers.index(layout.TEXT_HEADER)]))
    for stated, parts in texts.items():
        found = {text_hash(text) for text in ("".join(parts), *parts) if text}
        if stated and stated not in found and found & texts.keys():
            raise GradeError(
                f"In {path}, the text beside the {layout.HASH_HEADER.lower()} {stated} belongs to another row. "
                "If you sorted only some of the columns, undo that first."
            )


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
    _check_rows(rows[top + 1 :], headers, path)
    for number, row in enumerate(rows[top + 1 :], top + 2):
        for column, criterion in columns.items():
            cell = f"{row[column]:.10g}" if isinstance(row[column], float) else str(row[column]).strip()
            place = f"Row {number} of '{layout.MARKING_SHEET}' in {path}"
            stated = str(row[headers.index(layout.HASH_HEADER)]).strip()
            if cell and not stated:
                raise GradeError(f"{place} has a mark but no {layout.HASH_HEADER.lower()}. Put it beside its text.")
            if cell:
                yield stated, criterion, cell, place
