"""Puts columns in reading order. Most programs draw one after the other, but some draw straight across the page."""

from dataclasses import replace
from itertools import groupby, pairwise

from gradecli.intake.documents.printed.line import PrintedLine, by_page

_FEWEST_ROWS = 4
_MOST_COLUMNS = 4


def in_reading_order(lines: list[PrintedLine]) -> list[PrintedLine]:
    return [line for page in by_page(lines) for line in _untangled(page, _MOST_COLUMNS)]


def _untangled(lines: list[PrintedLine], most: int) -> list[PrintedLine]:
    edge = _column_edge(lines)
    if edge is None or most == 1:
        return lines
    ordered = []
    for crosses, run in groupby(lines, lambda line: _crosses(line, edge)):
        rows = list(run)
        left, right = ([part for row in rows if (part := _side(row, edge, side))] for side in (False, True))
        if crosses or not (_is_prose(left) and _is_prose(right)):
            ordered += rows
        else:
            ordered += _untangled(left, most - 1) + _untangled(right, most - 1)
    return ordered


def _column_edge(lines: list[PrintedLine]) -> float | None:
    """Where text starts again and again beside the text that was drawn just before it."""
    starts = [
        round(word.left)
        for line in lines
        for before, word in pairwise(line.words)
        if word.left - before.right > 0.8 * line.size
    ]
    starts += [
        round(line.left)
        for before, line in pairwise(lines)
        if line.left > before.right and abs(line.baseline - before.baseline) < 2 * line.size
    ]
    edge = max((list(same) for _, same in groupby(sorted(starts))), key=len, default=[])
    return edge[0] - 1 if len(edge) >= _FEWEST_ROWS else None


def _crosses(line: PrintedLine, edge: float) -> bool:
    return any(word.left < edge < word.right + line.size / 2 for word in line.words)


def _side(line: PrintedLine, edge: float, right: bool) -> PrintedLine | None:
    words = tuple(word for word in line.words if (word.left > edge) == right)
    return replace(line, words=words) if words else None


def _is_prose(column: list[PrintedLine]) -> bool:
    """The rows of a table stay rows."""
    running = sum(len(above.words) > 3 and above.runs_into(below) for above, below in pairwise(column))
    return running * 3 >= max(len(column), _FEWEST_ROWS)
