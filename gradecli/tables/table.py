"""Any spreadsheet or delimited file as a header and rows of text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.files.file import COMPOUND_SIGNATURE, ZIP_SIGNATURE, File, named_file
from gradecli.files.limits import Unreadable
from gradecli.tables.delimited import DelimitedFile, Mended
from gradecli.tables.headers import column_letter, count_known, find_header, key
from gradecli.tables.translations import PARTICIPANT_ID, column_meanings
from gradecli.tables.workbooks import read_sheets

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".csv.gz", ".tsv.gz")

_HEADER_SEARCH_ROWS = 25
_SAMPLE_ROWS = 50
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<sign>[,.'’\s])\d{3}((?P=sign)\d{3})*(?P<decimals>(?!(?P=sign))[.,]\d+)?")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")


class NoSuchColumn(GradeError):
    """The message lists the columns that there are."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]  # one for each header
    overflow: str = ""  # what stood beyond the last column, as where a comma was not quoted
    mended: bool = False  # its quotation marks did not pair up


@dataclass(frozen=True)
class Table:
    """`rows` can be iterated again and again. It skips empty rows and repeats of the header."""

    name: str
    headers: list[str]
    rows: Iterable[Row]
    sheet: str = ""

    @cached_property
    def meanings(self) -> list[str]:
        """The usual title that each column stands for, also in a translated export."""
        return column_meanings(self.headers, [row.cells for row in islice(self.rows, _SAMPLE_ROWS)])

    def find(self, name: str) -> int | None:
        """The first column of that name, forgiving case, spaces and punctuation."""
        if name in self.headers:
            return self.headers.index(name)
        wanted = key(name)
        for titles in (map(key, self.headers), self.meanings) if wanted else ():
            if (index := next((at for at, title in enumerate(titles) if title == wanted), None)) is not None:
                return index
        return None

    def with_participant_ids(self) -> "Table":
        """Moodle's worksheet has a word before each id. Put in English, it is known wherever ids are compared."""
        if self.meanings[0] != "identifier" or "gradecanbechanged" not in self.meanings:
            return self
        ids = ((row, PARTICIPANT_ID.fullmatch(row.cells[0])) for row in self.rows)
        rows = [replace(row, cells=[f"Participant {id[1]}", *row.cells[1:]]) if id else row for row, id in ids]
        return replace(self, rows=rows)

    def column(self, name: str) -> int:
        index = self.find(name)
        if index is None:
            raise NoSuchColumn(f'{self.name} has no column "{name}". Its columns are {self.titles()}.')
        return index

    def titles(self, indexes: Iterable[int] | None = None) -> str:
        """Columns, listed for a message."""
        headers = self.headers if indexes is None else [self.headers[index] for index in indexes]
        return ", ".join(f'"{header[:57]}..."' if len(header) > 60 else f'"{header}"' for header in headers if header)


def read_table(path: str | Path, *, sheet: str | None = None) -> Table:
    """The table in a file. Of several sheets, the first with usual titles, and those that continue it."""
    tables = read_tables(named_file(path), sheet)
    first = max(tables, key=lambda table: (min(count_known(table.headers), 2), len(table.headers) > 1))
    alike = [table for table in tables if table.headers == first.headers]
    return first if len(alike) == 1 else replace(first, rows=[row for table in alike for row in table.rows])


def read_tables(file: File, sheet: str | None = None) -> list[Table]:
    """A table for each sheet that has anything in it."""
    try:
        sheets = _sheets(file)
    except Unreadable as error:
        raise Unreadable(f"{file.label}: {error}") from error
    if sheet is not None and "" not in sheets:
        chosen = [name for name in sheets if name == sheet] or [name for name in sheets if key(name) == key(sheet)]
        if not chosen:
            raise GradeError(f'{file.label} has no sheet "{sheet}". Its sheets are: {", ".join(sheets)}.')
        sheets = {chosen[0]: sheets[chosen[0]]}
    tables = [table for name, records in sheets.items() if (table := _table(file.label, name, records))]
    if not tables:
        raise Unreadable(f"{file.label} is empty. It needs a row of column titles, and rows below that.")
    return tables


def is_table(name: str) -> bool:
    return name.lower().endswith(TABLE_SUFFIXES)


def parse_number(cell: str, *, is_round: bool = False) -> float | None:
    """The number in a cell, with a decimal point or comma. None where the cell is blank or holds something else.

    "1,000" is one, unless `is_round` says that the number would not be written with zeros after its decimal sign.
    """
    text = cell.strip().lstrip("'").replace("−", "-")
    if (grouped := _GROUPED.fullmatch(text)) and (not _NUMBER.fullmatch(text) or (is_round and text.endswith("0"))):
        text = text.replace(grouped["sign"], "")
    return float(text.replace(",", ".")) if len(text) < 40 and _NUMBER.fullmatch(text) else None


def _sheets(file: File) -> dict[str, Iterable[list[str]]]:
    """Goes by the bytes, since some systems give tab-separated text the suffix .xls."""
    if file.problem:
        raise Unreadable(file.problem)
    if file.signature() in (ZIP_SIGNATURE, COMPOUND_SIGNATURE):
        return dict(read_sheets(file))
    return {"": DelimitedFile.examine(file)}


def _table(name: str, sheet: str, records: Iterable[list[str]]) -> Table | None:
    top = list(islice(_filled(records), _HEADER_SEARCH_ROWS))
    if not top:
        return None
    found = find_header([cells for _, cells in top])
    if found is None:
        start, headers = 0, [column_letter(index) for index in range(max(len(cells) for _, cells in top))]
    else:
        start, headers = top[found][0], [" ".join(cell.split()) for cell in top[found][1]]
    return Table(name, headers, _Rows(name, records, start, headers), sheet).with_participant_ids()


def _value(cell: str) -> str:
    """Some systems write ="007", so that Excel keeps the zeros."""
    cell = cell.strip()
    return cell[2:-1] if cell.startswith('="') and re.fullmatch(r'="[\w-]*"', cell) else cell


def _filled(records: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    return ((number, cells) for number, cells in enumerate(records, 1) if any(map(str.strip, cells)))


@dataclass(frozen=True)
class _Rows:
    name: str
    records: Iterable[list[str]]
    header_number: int
    headers: list[str]

    def __iter__(self) -> Iterator[Row]:
        width, titles = len(self.headers), [header.casefold() for header in self.headers]
        separator = self.records.separator if isinstance(self.records, DelimitedFile) else " "
        try:
            for number, record in _filled(self.records):
                cells = [_value(cell) for cell in record[:width]] + [""] * (width - len(record))
                repeated = all(" ".join(cell.split()).casefold() == titles[at] for at, cell in enumerate(cells))
                if number > self.header_number and not repeated:
                    overflow = separator.join(["", *record[width:]]).rstrip(separator + " ")
                    yield Row(number, cells, overflow, isinstance(record, Mended))
        except Unreadable as error:
            raise Unreadable(f"{self.name}: {error}") from error
