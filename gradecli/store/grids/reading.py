"""Makes a rubric of the grid in a file's sheets or tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Rubric
from gradecli.store.grids.canvas import canvas_grids
from gradecli.store.grids.cells import Cell, tidied
from gradecli.store.grids.layout import find_grid
from gradecli.store.grids.rows import MOST_CRITERIA, Grid, criteria_of, total_of
from gradecli.tables.headers import column_letter

_MOST_ROWS, _MOST_COLUMNS = 500, 100
_LONGEST_TITLE = 60


def read_grid(path: Path, sheets: Mapping[str, list[list[str]]], traits: Sequence[str]) -> Rubric | None:
    """None where the file has no grid. A document's tables are parts of one rubric, and a workbook's sheets are not."""
    is_document = path.suffix.lower() == ".docx"
    grids: dict[str, Grid] = {}
    for name, rows in sheets.items():
        cells = _cells(rows, f"{path.name}, {name}, cell " if is_document else place_in(path.name, name))
        for grid in canvas_grids(cells) or filter(None, [find_grid(cells) if cells else None]):
            if all(_said(grid) != _said(other) for other in grids.values()):  # there may be a copy for each student
                grids[f"{name} {grid.title}".strip() if not name or is_document else name] = grid
    if not grids:
        return None
    if len(grids) > 1 and not is_document:
        raise GradeError(
            f"{path.name} holds {len(grids)} rubrics: {wording.shortened(', '.join(grids), 200)}. "
            "Save a copy that has only the one you want."
        )
    first, *others = grids.values()
    for other in others:
        first = replace(first, rows=first.rows + other.rows, notes=first.notes + other.notes, stated_total=None)
    return _rubric(first, path, traits)


def place_in(file: str, sheet: str) -> str:
    """What comes before a cell's address."""
    return f"{file}, {sheet}!" if sheet else f"{file}, cell "


def _cells(rows: list[list[str]], place: str) -> list[list[Cell]]:
    filled = [(number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row))]
    columns = sorted({column for _, row in filled for column, text in enumerate(row) if text.strip()})
    if len(filled) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        return []
    return [
        [Cell(tidied(row[at]) if at < len(row) else "", f"{place}{column_letter(at)}{number}") for at in columns]
        for number, row in filled
    ]


def _said(grid: Grid) -> list[object]:
    return [(row.label.text, row.scale, [level.descriptor for level in row.scale.levels]) for row in grid.rows]


def _rubric(grid: Grid, path: Path, traits: Sequence[str]) -> Rubric:
    if not 0 < len(grid.rows) <= MOST_CRITERIA:
        raise GradeError(f"{path.name} has {len(grid.rows):,} criteria. A rubric has from 1 to {MOST_CRITERIA}.")
    criteria = criteria_of(grid.rows, traits)
    scale, notes = total_of(criteria), list(grid.notes)
    if grid.stated_total not in (None, scale.high) and not scale.named:
        notes.append(f"The grid gives a total of {grid.stated_total:g}, but its criteria add up to {scale.high:g}.")
    elif all(row.weight and row.weight.is_percent for row in grid.rows) and abs(scale.high - 100) > 0.5:
        notes.append(f"The grid's percentages add up to {scale.high:g}, so that is what the total is out of.")
    is_name = 0 < len(grid.title) <= _LONGEST_TITLE and "__" not in grid.title and not grid.title.endswith(":")
    return Rubric(grid.title if is_name else path.stem, criteria, scale, notes=tuple(notes))
