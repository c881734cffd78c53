"""A class list, for systems such as Google Classroom and Teams, where marks are typed or pasted in."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.gradebook.entry import GradebookEntry
from gradecli.gradebook.systems import SYSTEMS
from gradecli.tables import headers
from gradecli.tables.columns import People, titled
from gradecli.tables.formula_guard import harmless
from gradecli.tables.table import parse_number, read_table

_HEADER = ("Student", "ID", "Mark", "Note")
_NOT_STUDENTS = {"date", "duedate", "points", "classaverage"}  # rows of Classroom's export


@dataclass(frozen=True)
class Roster:
    entries: list[GradebookEntry]

    @classmethod
    def open(cls, path: Path, title: str | None) -> "Roster":
        """Where it has a column `title`, the marks and the maximum in that count."""
        table = read_table(path)
        if system := next((system for system in SYSTEMS if system.recognises(table)), None):
            raise GradeError(
                f"{path.name} looks like a {system.name} gradebook that was saved as a workbook. "
                f"Export it from {system.name} as CSV, and give that file."
            )
        people, ids = People(table), titled(table, [*headers.IDENTIFIERS, *headers.ADDRESSES])
        column = table.find(title) if title else None
        entries: list[GradebookEntry] = []
        maximum = None
        for row in table.rows:
            cell = "" if column is None else row.cells[column]
            if not entries and headers.key(row.cells[0]) in _NOT_STUDENTS:
                maximum = parse_number(cell) if headers.key(row.cells[0]) == "points" else maximum
            elif people.name(row) or any(row.cells[index] for index in ids):
                identifiers = tuple(row.cells[index] for index in ids)
                entries.append(
                    GradebookEntry(
                        row=row.number, name=people.name(row), ids=identifiers, current=cell, maximum=maximum
                    )
                )
        if not entries:
            raise GradeError(
                f"{path.name} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace, "
                'nor a class list with a column such as "Name", "Email" or "ID". '
                f"Its columns are {table.titles()}."
            )
        return cls(entries)

    def listed(self, marks: Mapping[int, float | str], notes: Mapping[int, str]) -> bytes:
        """A row for every student, with a mark or not, so that the column can be pasted as it is."""
        text = io.StringIO()
        rows = (
            (entry.name, next(filter(None, entry.ids), ""), marks.get(entry.row, entry.current), notes.get(entry.row))
            for entry in self.entries
        )
        csv.writer(text).writerows([_HEADER, *(map(harmless, row) for row in rows)])
        return text.getvalue().encode("utf-8-sig")

    def is_earlier_copy(self, path: Path) -> bool:
        with path.open("rb") as file:
            return file.readline(100).strip() == ",".join(_HEADER).encode("utf-8-sig")
