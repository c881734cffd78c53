"""Canvas's rubric CSV: a row a criterion, with three columns for each rating."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from gradecli.core.levels import Level
from gradecli.core.scale import Scale, common_step, whole
from gradecli.store.grids.cells import Cell, tidied
from gradecli.store.grids.rows import Grid, GridRow, scale_of
from gradecli.tables.headers import key

_RATING = ("ratingname", "ratingdescription", "ratingpoints")
_LONGEST_NAME = 40
_BREAK = re.compile(r"<br ?/?>|</(p|li|div)>", re.IGNORECASE)
_TAG = re.compile(r"</?(p|b|i|u|em|strong|ul|ol|li|span|div)\b[^<>]{0,200}>", re.IGNORECASE)


def canvas_grids(cells: Sequence[Sequence[Cell]]) -> list[Grid]:
    """One for each rubric in the file. None at all where it is not Canvas's."""
    for start, header in enumerate(cells):
        titles = [re.sub(r"\d", "", key(cell.text)).replace("criterion", "criteria") for cell in header]
        if "criterianame" in titles and "ratingpoints" in titles:
            rubrics: dict[str, list[Sequence[Cell]]] = {}
            name = ""
            for row in cells[start + 1 :]:
                if row[0].text == header[0].text or not any(cell.text for cell in row[1:]):
                    continue
                name = _under("rubricname", titles, row) or name
                rubrics.setdefault(name, []).append(row)
            return [_grid(name, titles, rows) for name, rows in rubrics.items()]
    return []


def _grid(title: str, titles: list[str], rows: list[Sequence[Cell]]) -> Grid:
    found, notes = [], []
    for row in rows:
        label = replace(row[titles.index("criterianame")], text=_under("criterianame", titles, row))
        levels = _levels(titles, row)
        if not any(level.points for level in levels):
            notes.append(f'"{label.text}" has no points, and was left out.')
            continue
        if _under("criteriaenablerange", titles, row).casefold() in ("true", "1", "yes"):
            levels = _as_ranges(levels)
        high = levels[0].points
        scale = scale_of(levels, label) if len(levels) > 1 else Scale(0, high, common_step([high, 1]))
        found.append(GridRow(label, scale, _under("criteriadescription", titles, row)))
    return Grid(tuple(found), title, tuple(notes))


def _levels(titles: list[str], row: Sequence[Cell]) -> list[Level]:
    columns = ([cell for title, cell in zip(titles, row, strict=True) if title == part] for part in _RATING)
    names, descriptions, points = columns
    levels = []
    for index, cell in enumerate(points):
        name, descriptor = (_plain(each[index].text) if index < len(each) else "" for each in (names, descriptions))
        if len(name) > _LONGEST_NAME:  # Canvas shows the name in bold, so some teachers put everything there
            name, descriptor = "", tidied(f"{name}\n{descriptor}")
        if name or descriptor or cell.text:
            name = " ".join(name.split()) if any(map(str.isalpha, name)) else ""
            levels.append(Level(name, cell.number("the rating's points"), descriptor))
    return levels


def _as_ranges(levels: list[Level]) -> list[Level]:
    """A rating then runs from just above the one below it, and the lowest from 0."""
    levels = sorted(levels, key=lambda level: level.points)
    step = common_step([1, *(level.points for level in levels)])
    starts = [0, *(whole(round(level.points + step, 6)) for level in levels)]
    return [replace(level, lowest=min(start, level.points)) for level, start in zip(levels, starts, strict=False)]


def _under(title: str, titles: list[str], row: Sequence[Cell]) -> str:
    return _plain(row[titles.index(title)].text) if title in titles else ""


def _plain(text: str) -> str:
    return tidied(html.unescape(_TAG.sub("", _BREAK.sub("\n", text))))
