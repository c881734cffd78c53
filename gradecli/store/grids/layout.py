"""Reads a grid's criteria from a table's cells, whichever way round it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.levels import Level, name_key, runs_upward
from gradecli.core.scale import Scale, common_step
from gradecli.store.grids.cells import Cell, Stated, Weight, stated_points, stated_weight
from gradecli.store.grids.headings import (
    ABOUT_LEVELS,
    WEIGHT_ROLES,
    Cells,
    Headings,
    direction,
    find_headings,
    opens_with_a_level,
    role_of,
)
from gradecli.store.grids.rows import Grid, GridRow, scale_of
from gradecli.tables.headers import key
from gradecli.tables.table import parse_number

WHOLE = "Overall"  # the criterion of a grid that names none
_TOTAL = re.compile(
    r"(grand|final|overall)?total(points|score|marks?)?(possible|earned|available)?(outof)?\d*(points|pts)?"
)
_NO_CRITERION = re.compile(
    r"sub.?total|(teacher.?s? )?(comments?|feedback|signature) ?(:|$)|(name|date|class|period) ?(:|$)", re.I
)
_NO_LEVEL = {"n/a", "na", "-", "x", "notapplicable"}
_LONGEST_NAME_WORDS = 4


@dataclass(frozen=True)
class _Block:
    """The rows of one criterion."""

    label: Cell
    rows: list[Sequence[Cell]]

    def text(self, columns: Sequence[int | None]) -> str:
        texts = (row[column].text for row in self.rows for column in columns if column is not None)
        return "\n".join(dict.fromkeys(filter(None, texts)))


def find_grid(cells: Cells, *, only_if_headed: bool = False) -> Grid | None:
    """`cells` has no empty row or column, and a merged cell's text in every place that it covers."""
    # Turned round, a title would become a column of criteria.
    body = [row for row in cells if len({cell.text for cell in row} - {""}) > 1 and not _is_footer(row[0].text)]
    turned = [list(column) for column in zip(*body, strict=True) if any(cell.text for cell in column)]
    both = (_with_corner(each) for each in (cells, turned) if each and len(each[0]) > 1)
    readings = [(each, find_headings(each)) for each in both]
    readings.sort(key=lambda reading: not (reading[1].is_sure or _is_list(*reading)))
    mistakes = []
    for each, headings in readings:
        try:
            grid = _grid(each, headings) if headings.rows or not only_if_headed else None
        except GradeError as mistake:
            if headings.is_sure:
                raise
            mistakes.append(mistake)  # the other way round may yet make sense
            continue
        if grid:
            top = [row[0].text for row in cells[:1] if len({cell.text for cell in row} - {""}) == 1]
            return replace(grid, title="".join(top).split("\n")[0])
    if mistakes:
        raise mistakes[0]
    return None


def _with_corner(cells: Cells) -> Cells:
    return [[replace(row[0], text=""), *row] for row in cells] if opens_with_a_level(cells) else cells


def _is_list(cells: Cells, headings: Headings) -> bool:
    """Criteria and what each is worth, which turned round would pass for levels and their points."""
    labels = [row[0].text for row in cells[headings.rows.stop :]]
    return bool(headings.rows) and not headings.levels and runs_upward(labels) is None


def _is_footer(label: str) -> bool:
    return bool(_TOTAL.fullmatch(key(label)) or _NO_CRITERION.match(label))


def _grid(cells: Cells, headings: Headings) -> Grid | None:
    if len(headings.levels) == 1:
        return None
    blocks = _blocks(cells, headings)
    texts = [[block.text(level.columns) for level in headings.levels] for block in blocks]
    stated = [_points_in(row, headings) for row in texts]
    described = [len(set(row) - {"", block.label.text}) > 1 for block, row in zip(blocks, texts, strict=True)]
    is_titled = headings.rows and (any(described) or not headings.levels)
    if not (headings.is_sure or is_titled or any(each and each.words for row in stated for each in row or ())):
        return None
    counted = [
        points
        for points, block, has in zip(stated, blocks, described, strict=True)
        if has and not _is_footer(block.label.text)
    ]
    # Beside points in the headings, a number in one row's cells more likely counts errors or sources.
    trusts_cells = all(counted) or not all(level.points for level in headings.levels)
    rows, notes, total, has_ended = [], [], None, False
    for block, row, points, is_described in zip(blocks, texts, stated, described, strict=True):
        weight, label = _weight(block, headings)
        if _TOTAL.fullmatch(key(block.label.text)):
            total, has_ended = _stated_total(block), True
            continue
        is_prose = is_described and any(len(text.split()) > _LONGEST_NAME_WORDS for text in row)
        if not is_prose and (_is_footer(block.label.text) or role_of(block.label.text) in ABOUT_LEVELS):
            continue
        if points and not trusts_cells and not all(each.is_sure for each in points if each):
            points = None
        if (is_described and (is_prose or not has_ended)) or (headings.levels and not (any(described) or has_ended)):
            scale = _scale(block, row, points, headings, may_stop_short=all(map(any, zip(*texts, strict=True))))
        elif weight and not weight.is_multiple and weight.number and not has_ended and not _is_section(block):
            scale = Scale(0, weight.number, common_step([weight.number, 1]))
        else:
            notes += [f'"{wording.shortened(label.text, 50)}" has no levels, and was left out.'] * (not has_ended)
            continue
        column = headings.column("trait")
        trait = block.rows[0][column] if column is not None and column != _label_column(cells, headings) else None
        description = block.text([headings.column("description")])
        rows.append(GridRow(label, scale, description * (description != block.label.text), weight, trait))
    return Grid(tuple(rows), notes=tuple(notes), stated_total=total) if rows else None


def _label_column(cells: Cells, headings: Headings) -> int:
    """Left of the levels there may also be a number, a standard, or a strand that groups several criteria."""
    body = cells[headings.rows.stop :]
    first = headings.levels[0].columns[0] if headings.levels else len(cells[0])
    left = [column for column, role in headings.roles.items() if column < first or role == "criterion"]
    worded = [column for column in left if any(any(map(str.isalpha, row[column].text)) for row in body)]
    for roles in (("criterion",), ("",), ("trait",)):
        if found := [column for column in worded if headings.roles[column] in roles]:
            return max(found, key=lambda column: len({row[column].text for row in body} - {""}))
    return (worded or [0])[0]


def _blocks(cells: Cells, headings: Headings) -> list[_Block]:
    column, top = _label_column(cells, headings), [cells[at] for at in headings.rows]
    inside = [at for level in headings.levels for at in level.columns]
    blocks: list[_Block] = []
    for row in cells[headings.rows.stop :]:
        label = row[column]
        is_repeat = any(all(row[at].text == above[at].text for at in inside) for above in top)
        if is_repeat and (not label.text or role_of(label.text) or label.text == top[0][column].text):
            continue
        if not label.text and len({cell.text for cell in row} - {""}) == 1:
            label = next(cell for cell in row if cell.text)  # a section's title, or a total, in another column
            if blocks and not _is_footer(label.text) and row.index(label) in inside:
                label = blocks[-1].label
        if blocks and label.text in ("", blocks[-1].label.text):
            blocks[-1].rows.append(row)
        else:
            label = label if label.text or not top else top[0][column]
            blocks.append(_Block(label, [row]))
    # A holistic rubric describes the work as a whole.
    named = [block for block in blocks if not _is_footer(block.label.text)]
    if len(named) == 1 and (not named[0].label.text or role_of(named[0].label.text) in ("description", "criterion")):
        blocks[blocks.index(named[0])] = replace(named[0], label=replace(named[0].label, text=WHOLE))
    return blocks


def _points_in(texts: list[str], headings: Headings) -> list[Stated | None] | None:
    """Each cell's own points, where all have some and they run as the levels do."""
    stated = [stated_points(text) for text in texts]
    for index, (each, level) in enumerate(zip(stated, headings.levels, strict=True)):
        if each and each.name and name_key(each.name) == name_key(level.name):
            stated[index] = replace(each, is_sure=True)
    rises = direction(
        each for each, text in zip(stated, texts, strict=True) if text and name_key(text) not in _NO_LEVEL
    )
    return stated if rises is not None and headings.runs_upward in (None, rises) else None


def _scale(
    block: _Block, texts: list[str], own: list[Stated | None] | None, headings: Headings, *, may_stop_short: bool
) -> Scale:
    names = [level.name for level in headings.levels]
    shared = [level.points for level in headings.levels]
    upward = runs_upward(names)
    if not own and any(shared) and direction(shared) is None:
        raise block.label.mistake("the levels' headings must each have points, rising or falling from one to the next.")
    if not own and not any(shared) and upward is None:
        raise block.label.mistake(
            f"there is no telling which level is best ({wording.shortened(', '.join(filter(None, names)), 60)}). "
            'Put points in each heading or cell, as in "Secure (3)".'
        )
    if not own and upward is not None and direction(shared) not in (None, upward):
        raise block.label.mistake("the best level has the fewest points. Number the levels so that more is better.")
    levels = []
    for rank, (name, text, points) in enumerate(zip(names, texts, own or shared, strict=True)):
        if name_key(text) in _NO_LEVEL or (own and not points):
            continue
        if own and points:
            name, text = _named(points, name)
        text = "" if name_key(text) == name_key(name) else text
        rank = rank if upward else len(names) - 1 - rank
        levels.append(Level(name, points.points, text, points.lowest) if points else Level(name, rank, text))
    if own:  # a cell that is merged across two levels is one level
        levels = list({(level.start, level.points, level.descriptor): level for level in reversed(levels)}.values())
    described = [level.points for level in levels if level.descriptor]
    if may_stop_short and len(described) > 1 and any(shared) and not own:  # of a top level that other rows describe
        levels = [level for level in levels if level.points <= max(described)]
    return scale_of(levels, block.label, named=not own and not any(shared))


def _named(stated: Stated, heading: str) -> tuple[str, str]:
    """A level's name and descriptor, from the words beside a cell's points."""
    if heading and name_key(stated.name) not in ("", name_key(heading)):
        return heading, f"{stated.name} {stated.words}"
    first, _, rest = stated.words.partition("\n")
    is_name = name_key(first) == name_key(heading) if heading else len(first.split()) <= _LONGEST_NAME_WORDS
    if not stated.name and is_name and not first.endswith("."):
        return heading or first, rest
    return heading or stated.name, stated.words


def _weight(block: _Block, headings: Headings) -> tuple[Weight | None, Cell]:
    """From a column of its own, else from the label, which is then given without it."""
    in_label, text = stated_weight(block.label.text)
    label = replace(block.label, text=text)
    for role in WEIGHT_ROLES:
        if (column := headings.column(role)) is None or not (cell := block.text([column]).split("\n")[0]):
            continue
        if cell == block.label.text:
            continue
        number = parse_number(cell)
        if number is not None and number >= 0 and (role != "score" or not headings.levels):
            return Weight(number, is_multiple=role == "weight" and bool(headings.levels)), label
        if weight := stated_weight(cell)[0]:
            return weight, label
        if role == "weight" and not _is_footer(text) and any(map(str.isalnum, cell)):
            raise block.rows[0][column].mistake(f'a weight is a number, such as 2 or 25%, not "{cell[:40]}".')
    return in_label, label


def _is_section(block: _Block) -> bool:
    """A title across the table, such as "Part A (20 points)", whose points are those of the rows under it."""
    return len({cell.text for row in block.rows for cell in row} - {""}) == 1


def _stated_total(block: _Block) -> float | None:
    weights = (stated_weight(cell.text)[0] for cell in block.rows[0])
    return next((weight.number for weight in weights if weight and not weight.is_percent), None)
