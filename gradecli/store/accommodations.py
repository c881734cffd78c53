"""A teacher's list of the students for whom spelling, or all conventions, must not count."""

import re
from dataclasses import dataclass
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Accommodation
from gradecli.files.file import named_file
from gradecli.students.identity import Identity, identity_in_row
from gradecli.tables import headers
from gradecli.tables.columns import People, titled
from gradecli.tables.headers import key
from gradecli.tables.table import Row, Table, read_tables

_TITLE = re.compile(r"(whatto|to)?(ignored?|disregard|donotcount|dontcount|accomm?odations?)")
_WORDS = {
    **dict.fromkeys(("spelling", "spellings", "misspellings"), Accommodation.SPELLING),
    **dict.fromkeys(("conventions", "convention", "mechanics", "spag", "all"), Accommodation.CONVENTIONS),
}
_FILLER = {"ignore", "and", "only", "errors", "mistakes"}
_ALL_THREE = {"spelling", "grammar", "punctuation"}
_NOTHING = ("none", "nothing", "no", "na")
_EXAMPLE = 'Give it a column "id" or "name", and a column "ignore" that says spelling or conventions.'


@dataclass(frozen=True)
class Listed:
    """No other column is ever read, so a diagnosis beside the name goes no further than the teacher's file."""

    student: Identity
    accommodation: Accommodation | None  # None ends one that a report would pass on
    place: str


def read_accommodations(path: str | Path) -> list[Listed]:
    """From every sheet that has the column. A row whose cell is empty, as in a whole class list, says nothing."""
    tables = [_with_titles(table) for table in read_tables(named_file(path))]
    usable = [table for table in tables if _column(table) is not None]
    if not usable:
        raise GradeError(f"{tables[0].name} does not say what to ignore. {_EXAMPLE} It has {tables[0].titles()}.")
    listed = []
    for table in usable:
        people, column = People(table), _column(table) or 0
        ids = titled(table, (*headers.IDENTIFIERS, *headers.ADDRESSES))
        for row in (row for row in table.rows if key(row.cells[column])):
            place = f"{table.name}, {f'sheet {table.sheet}, ' * (len(tables) > 1)}row {row.number}"
            student = identity_in_row(row, people, ids)
            if not (student.id or student.name or any(student.aliases)):
                raise GradeError(f"{place} does not say who it is for. {_EXAMPLE} It has {table.titles()}.")
            listed.append(Listed(student, _accommodation(row, column, place), place))
    return listed


def _with_titles(table: Table) -> Table:
    """A list of two columns may have been typed without any."""
    if table.headers == ["A", "B"]:
        return Table(table.name, ["id", "ignore"], table.rows, table.sheet)
    if len(table.headers) == 2 and key(table.headers[1]) in _WORDS and not headers.count_known(table.headers):
        return Table(table.name, ["id", "ignore"], [Row(1, table.headers), *table.rows], table.sheet)
    return table


def _column(table: Table) -> int | None:
    found = [at for at, title in enumerate(table.headers) if _TITLE.fullmatch(key(title))]
    return min(found, key=lambda at: key(table.headers[at]) != "ignore", default=None)


def _accommodation(row: Row, column: int, place: str) -> Accommodation | None:
    cell = row.cells[column] + row.overflow * (column == len(row.cells) - 1)
    words = set(map(key, re.findall(r"\w+", cell))) - _FILLER
    if key(cell) in _NOTHING:
        return None
    if words == _ALL_THREE:
        return Accommodation.CONVENTIONS
    if words and words <= _WORDS.keys():
        return widest(*(_WORDS[word] for word in words))
    raise GradeError(
        f'{place} has "{wording.shortened(cell, 40)}" as what to ignore. '
        "Give spelling, conventions (which is spelling, grammar and punctuation) or none."
    )


def widest(*accommodations: Accommodation | None) -> Accommodation | None:
    return max(filter(None, accommodations), key=lambda each: len(each.ignored), default=None)
