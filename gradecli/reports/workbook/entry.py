"""The yellow cells of Mark first and Review, and how the Marks sheet's formulas find them."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_col_to_name

from gradecli.core.rubrics import Criterion
from gradecli.reports.spreadsheet.sheet import Column
from gradecli.store.workbook import layout


@dataclass(frozen=True)
class Entry:
    """A sheet's students, by number, and its columns, of which the first holds those numbers."""

    sheet: str
    students: frozenset[int]
    columns: Sequence[Column]

    def column_of(self, criterion: Criterion) -> int | None:
        headers = [column.header for column in self.columns]
        return headers.index(layout.mine(criterion)) if layout.mine(criterion) in headers else None

    def formula(self, criterion: Criterion, number_cell: str, otherwise: str) -> str:
        """The mark typed here, found by the student's number so that either sheet can be sorted, else `otherwise`."""
        column = self.column_of(criterion)
        if column is None:
            return otherwise
        letter = xl_col_to_name(column)
        typed = f"INDEX('{self.sheet}'!${letter}:${letter},MATCH({number_cell},'{self.sheet}'!$A:$A,0))"
        return f'IF(IFERROR({typed}<>"",FALSE),{typed},{otherwise})'


def mark_width(criterion: Criterion) -> float:
    """Wide enough for the longest word of its heading, and for its labels."""
    levels = [criterion.scale.show(level.points) for level in criterion.scale.levels]
    longest = max(map(len, [*f"{criterion.title}:".split(), *criterion.labels, *levels, "Suggested"]))
    return min(longest, 24) + 1.5


def range_width(criterion: Criterion) -> float:
    names = sorted(len(level.name) for level in criterion.scale.levels if criterion.scale.named)
    return max(sum(names[-2:]) + 4, 11)


def my_mark_column(criterion: Criterion) -> Column:
    return Column(layout.mine(criterion), mark_width(criterion), "header-typed centre")


def header_height(criteria: Sequence[Criterion]) -> float:
    """Room for the longest title, the word under it, and the filter's button."""
    lines = max(-(-(len(criterion.title) + 1) // int(mark_width(criterion))) for criterion in criteria)
    return 14 * min(lines, 6) + 30
