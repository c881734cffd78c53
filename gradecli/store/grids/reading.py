"""Makes a rubric of the grid in a file's sheets or tables."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Rubric
from gradecli.store.grids.canvas import canvas_grids
from gradecli.store.grids.cells import Cell, stated_weight, tidied
from gradecli.store.grids.layout import WHOLE, find_grid
from gradecli.store.grids.rows import MOST_CRITERIA, Grid, GridRow, criteria_of, total_of
from gradecli.tables.headers import column_letter

Rows = list[list[str]]

_MOST_ROWS, _MOST_COLUMNS = 500, 100
_LONGEST_TITLE = 60
_RUBRIC = re.compile(r" ?\b((grading|scoring|marking) )?rubric\b( for\b)?", re.IGNORECASE)


def read_sheet_grid(path: Path, sheets: Mapping[str, Rows], traits: Sequence[str]) -> Rubric | None:
    """None where no sheet has a grid."""
    grids: dict[str, Grid] = {}
    for name, rows in sheets.items():
        cells = _cells(rows, place_in(path.name, name))
        for grid in canvas_grids(cells) or filter(None, [find_grid(cells)]):
            if _is_new(grid, grids.values()):
                grids[", ".join(filter(None, [name, grid.title]))] = grid
    if len(grids) > 1:
        raise GradeError(
            f"{path.name} holds {len(grids)} rubrics: {wording.shortened('; '.join(grids), 200)}. "
            "Save a copy that has only the one you want."
        )
    return _rubric(grids.popitem()[1], path, traits) if grids else None


def read_document_grid(path: Path, tables: Sequence[tuple[str, Rows]], traits: Sequence[str]) -> Rubric | None:
    """Each table comes with the line above it. Together they make one rubric."""
    parts: list[tuple[str, list[list[Cell]]]] = []
    for number, (caption, rows) in enumerate(tables, 1):
        cells = _cells(rows, f"{path.name}, table {number}, cell ")
        # After a page break a table may go on without its headings.
        if cells and parts and len(parts[-1][1][0]) == len(cells[0]) and not find_grid(cells, only_if_headed=True):
            parts[-1][1].extend(cells)
        elif cells:
            parts.append((caption, cells))
    grids: list[Grid] = []
    for caption, cells in parts:
        if (grid := find_grid(cells)) and _is_new(grid, grids):
            grids.append(replace(grid, title=grid.title or caption))
    if len(grids) < 2:
        return _rubric(grids[0], path, traits) if grids else None
    rows_of_all = tuple(_named_by(grid.title, row) for grid in grids for row in grid.rows)
    return _rubric(Grid(rows_of_all, notes=tuple(note for grid in grids for note in grid.notes)), path, traits)


def _named_by(title: str, row: GridRow) -> GridRow:
    """Where each criterion has a table of its own, the line above the table names it."""
    if row.label.text != WHOLE or not title:
        return row
    weight, name = stated_weight(title)
    return replace(row, label=replace(row.label, text=name), weight=row.weight or weight)


def _is_new(grid: Grid, others: Iterable[Grid]) -> bool:
    """A file may hold a copy for each student."""
    return all(_said(grid) != _said(other) for other in others)


def place_in(file: str, sheet: str) -> str:
    """What comes before a cell's address."""
    return f"{file}, {sheet}!" if sheet else f"{file}, cell "


def _cells(rows: Rows, place: str) -> list[list[Cell]]:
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
    if any(row.weight and not row.weight.is_multiple and row.scale.named for row in grid.rows):
        notes.append("The levels have no points, so the total is not in points. For that, put some in their headings.")
    title = _RUBRIC.sub("", grid.title).strip(" :,–—-")  # reports say "the ... rubric"
    is_name = 0 < len(title) <= _LONGEST_TITLE and "__" not in title and not grid.title.endswith((":", "."))
    return Rubric(title if is_name else path.stem, criteria, scale, notes=tuple(notes))
