"""Which rows of the input are evaluated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.tables.table import Table, parse_number

_PROMPT_TITLES = ("prompt", "prompt name", "prompt id", "essay set")
_MOST_LISTED = 15


@dataclass(frozen=True)
class Selection:
    """A row is chosen when, in every column named, it has one of the values named."""

    wanted: dict[str, set[str]]

    @classmethod
    def parse(cls, table: Table, conditions: Sequence[str]) -> "Selection":
        """`conditions` holds the values of --only. One that matches no row is taken for a mistake."""
        wanted: dict[str, set[str]] = {}
        values = cache(lambda index: {same_value(cell): cell for cell in {row.cells[index] for row in table.rows}})
        for condition in conditions:
            title, equals, value = condition.partition("=")
            if not equals:
                raise GradeError(f'--only takes a column and a value, as in --only class=9B, not "{condition}".')
            index = table.column(title)
            present = values(index)
            if same_value(value) not in present:
                listed = [f'"{wording.shortened(cell, 50)}"' for cell in sorted(present.values())[:_MOST_LISTED]]
                raise GradeError(
                    f'No row of {table.name} has "{value}" under "{table.headers[index]}". '
                    f"Its values {'include' if len(present) > _MOST_LISTED else 'are'} {', '.join(listed)}."
                )
            wanted.setdefault(table.headers[index], set()).add(same_value(value))
        return cls(wanted)

    def accepts(self, cells: Mapping[str, str]) -> bool:
        return all(same_value(cells[header]) in values for header, values in self.wanted.items())

    def short_cells_of(self, table: Table) -> Table:
        """The chosen rows, held in memory without their essays, so that marks can be looked through many times."""
        rows = [
            replace(row, cells=[cell[:100] for cell in row.cells], overflow="")
            for row in table.rows
            if self.accepts({header: row.cells[table.column(header)] for header in self.wanted})
        ]
        if not rows and self.wanted:
            raise GradeError(f"No row of {table.name} meets every --only at once.")
        return replace(table, rows=rows)


def prompt_header(table: Table, wanted: str | None) -> str | None:
    """The column that says which prompt each text answers. An empty `wanted` says that there is none."""
    if wanted is not None:
        return table.headers[table.column(wanted)] if wanted else None
    return next((table.headers[index] for title in _PROMPT_TITLES if (index := table.find(title)) is not None), None)


def same_value(cell: str) -> str:
    """One spelling for cells that differ only in case, in spacing or as 9 does from 9.0."""
    number = parse_number(cell)
    return " ".join(cell.split()).casefold() if number is None else f"{number:.15g}"
