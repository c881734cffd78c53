"""A gradebook that was exported from a learning management system."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.files.file import COMPOUND_SIGNATURE, ZIP_SIGNATURE, named_file
from gradecli.gradebook.entry import GradebookEntry
from gradecli.gradebook.export_file import SEPARATORS, ExportFile
from gradecli.gradebook.systems import SYSTEMS, System
from gradecli.tables.columns import People
from gradecli.tables.headers import key
from gradecli.tables.table import Row, Table, parse_number

LARGEST_BYTES = 100 << 20
_HEADER_SEARCH_ROWS = 25
_NOT_A_MARK = {"", "-", "needs grading", "needs marking", "in progress"}
_NOT_POINTS = re.compile(r"percent|letter|symbol|text|complete", re.IGNORECASE)
_DECIMAL = re.compile(r"\d+([.,])\d\d?")


@dataclass(frozen=True)
class Gradebook:
    system: System
    file: ExportFile
    table: Table  # a row's number is its record's position in the file
    column: int

    @classmethod
    def open(cls, path: Path, title: str | None) -> "Gradebook | None":
        """None where the file is not the export of a system that takes marks back."""
        data = named_file(path).read(LARGEST_BYTES)
        if data[:4] in (ZIP_SIGNATURE, COMPOUND_SIGNATURE):
            return None
        decoded = ExportFile.decode(data)
        if decoded.text.encode(decoded.encoding) != data:
            raise GradeError(f"{path.name} mixes encodings, so it cannot be copied exactly. Export it again.")
        if found := _recognise(decoded, path.name):
            system, file, table = found
            return cls(system, file, table, _mark_column(system, table, title))
        return None

    @property
    def header(self) -> str:
        return self.table.headers[self.column]

    @cached_property
    def entries(self) -> list[GradebookEntry]:
        system, table, people = self.system, self.table, People(self.table)
        ids = [index for title in system.ids if (index := table.find(title)) is not None]
        ids = ids or list(range(min(self.column, 4) or 1))  # the titles are translated
        maximum = parse_number(_parts(system, self.header).get("maximum") or "")
        entries: list[GradebookEntry] = []
        for row in table.rows:
            cell = row.cells[self.column]
            if not any(row.cells[index] for index in ids):
                if system.has_points_row and not entries and parse_number(cell) is not None:
                    maximum = parse_number(cell)
                continue
            limit, changeable = [*row.cells[self.column + 1 :], "", ""][:2] if system.is_worksheet else ("", "")
            entries.append(
                GradebookEntry(
                    row=row.number,
                    name=people.name(row) or (row.cells[1] if system.is_worksheet else ""),
                    ids=tuple(row.cells[index] for index in ids),
                    current="" if cell.casefold() in _NOT_A_MARK else cell,
                    maximum=parse_number(limit) if system.is_worksheet else maximum,
                    locked=key(changeable) in ("no", "non", "nein", "nee", "nao"),
                )
            )
        return entries

    def filled(self, marks: Mapping[int, float]) -> bytes:
        """A copy of the file with `marks`, by row, written with the file's own decimal sign."""
        numbers = (match[1] for row in self.table.rows for cell in row.cells if (match := _DECIMAL.fullmatch(cell)))
        sign = next(numbers, "," if self.file.separator == ";" else ".")
        return self.file.with_cells(self.column, {row: wording.mark(n).replace(".", sign) for row, n in marks.items()})

    def is_earlier_copy(self, path: Path) -> bool:
        """Whether another file differs from this one in nothing but the column of marks."""
        try:
            other = replace(ExportFile.decode(named_file(path).read(LARGEST_BYTES)), separator=self.file.separator)
        except (GradeError, UnicodeError):
            return False
        blanked = {entry.row: "" for entry in self.entries}
        ours, theirs = (file.with_cells(self.column, blanked).replace(b'"', b"") for file in (self.file, other))
        return ours == theirs


def _recognise(decoded: ExportFile, name: str) -> tuple[System, ExportFile, Table] | None:
    for separator in SEPARATORS:
        file = replace(decoded, separator=separator)
        top = list(islice(file.records(), _HEADER_SEARCH_ROWS))
        for position, (record, below) in enumerate(zip(top, [*top[1:], top[-1]], strict=True)):
            headers = [field.value for field in record]
            if any(other in header for other in SEPARATORS for header in headers[:1]) or len(headers) < 2:
                continue
            if system := next((system for system in SYSTEMS if system.recognises(headers, below[0].value)), None):
                rows = [
                    Row(number, [field.value for field in fields] + [""] * (len(headers) - len(fields)))
                    for number, fields in enumerate(file.records())
                    if number > position
                ]
                return system, file, Table(name, headers, rows)
    return None


def _mark_column(system: System, table: Table, wanted: str | None) -> int:
    titles = {index: parts["title"] for index, header in enumerate(table.headers) if (parts := _parts(system, header))}
    if system.one_assignment or wanted is None:
        found = list(titles)
    else:
        found = (
            [index for index in titles if table.headers[index] == wanted.strip()]
            or [index for index, title in titles.items() if title.casefold() == " ".join(wanted.split()).casefold()]
            or [index for index, title in titles.items() if key(wanted) in (key(title), key(table.headers[index]))]
        )
    found = [index for index in found if _takes_points(system, table.headers[index])] or found
    if not found:
        listed = ", ".join(f'"{title}"' for title in dict.fromkeys(titles.values()))
        raise GradeError(
            f'{table.name} has no assignment "{wanted}". Give --column one of {listed}. '
            f"A new assignment must first be made in {system.name}, and the gradebook exported again."
        )
    if len(found) > 1:
        listed = ", ".join(f'"{table.headers[index]}"' for index in found)
        raise GradeError(f"Several columns of {table.name} could take the marks. Give --column one of {listed}.")
    uses_named_scale = system.is_worksheet and table.find("scale") == found[0] + 1
    if uses_named_scale or not _takes_points(system, table.headers[found[0]]):
        raise GradeError(
            f'"{table.headers[found[0]]}" in {table.name} does not take points. '
            f"Set the assignment to be marked in points in {system.name}, and export it again."
        )
    return found[0]


def _parts(system: System, header: str) -> dict[str, str]:
    match = system.parse(header)
    return match.groupdict("") if match else {}


def _takes_points(system: System, header: str) -> bool:
    return not _NOT_POINTS.search(_parts(system, header).get("kind", ""))
