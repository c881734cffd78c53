"""A gradebook that was exported from a learning management system."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, repeat
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.files.file import COMPOUND_SIGNATURE, ZIP_SIGNATURE, named_file
from gradecli.gradebook.entry import GradebookEntry
from gradecli.gradebook.export_file import SEPARATORS, ExportFile
from gradecli.gradebook.systems import SYSTEMS, System
from gradecli.tables.columns import People
from gradecli.tables.formula_guard import harmless
from gradecli.tables.headers import key
from gradecli.tables.table import Row, Table, parse_number

LARGEST_BYTES = 100 << 20
_HEADER_SEARCH_ROWS = 25
_NOT_A_MARK = {"", "-", "needs grading", "needs marking", "in progress"}
_NAMES = re.compile(r"lett|letra|buchst|notenstufe|symbo|te(x|ks)t", re.IGNORECASE)
_NEITHER = re.compile(r"p[eo]u?rcent|pro[zc]ent|complete", re.IGNORECASE)
_DECIMAL = re.compile(r"\d[\d.,'\s]*([.,])\d\d?")
_BLACKBOARD = ("feedbacktolearner", "feedbackformat", "gradingnotes", "notesformat")
_NO = {
    *("no", "non", "nein", "nee", "nao", "nej", "nei", "ei", "nie", "ne", "nem", "nu", "ez", "hayır", "tidak"),
    *("khong", "нет", "ні", "не", "οχι", "לא", "لا", "否", "いいえ", "아니오"),
}


@dataclass(frozen=True)
class Gradebook:
    system: System
    file: ExportFile
    table: Table  # a row's number is its record's position in the file
    column: int

    @classmethod
    def open(cls, path: Path, title: str | None, *, named: bool = False) -> "Gradebook | None":
        """None where the file is not the export of a system that takes marks back. `named` marks are such as B."""
        data = named_file(path).read(LARGEST_BYTES)
        if data[:4] in (ZIP_SIGNATURE, COMPOUND_SIGNATURE):
            return None
        decoded = ExportFile.decode(data)
        if decoded.text.encode(decoded.encoding) != data:
            raise GradeError(f"{path.name} mixes encodings, so it cannot be copied exactly. Export it again.")
        if found := _recognise(decoded, path.name):
            system, file, table = found
            return cls(system, file, table, _mark_column(system, table, title, named))
        return None

    @property
    def header(self) -> str:
        return self.table.headers[self.column]

    @cached_property
    def entries(self) -> list[GradebookEntry]:
        system, table, people = self.system, self.table, People(self.table)
        ids = [index for title in system.ids if (index := table.find(title)) is not None] or [0]
        maximum = parse_number(_parts(system, self.header).get("maximum") or "", is_round=True)
        limit, lock, group = (table.find(title) for title in ("maximumgrade", "gradecanbechanged", "group"))
        names = table.find("scale") if system.is_worksheet else None
        entries: list[GradebookEntry] = []
        for row in table.rows:
            cell = row.cells[self.column]
            if not any(row.cells[index] for index in ids):
                if system.has_points_row and not entries and parse_number(cell) is not None:
                    maximum = parse_number(cell, is_round=True)
                continue
            entries.append(
                GradebookEntry(
                    row=row.number,
                    name=people.name(row),
                    ids=tuple(row.cells[index] for index in ids),
                    current="" if cell.casefold() in _NOT_A_MARK else cell,
                    maximum=parse_number(row.cells[limit]) if system.is_worksheet and limit else maximum,
                    locked=bool(lock and key(row.cells[lock]) in map(key, _NO)),
                    group=row.cells[group] if system.is_worksheet and group else "",
                    names=tuple(filter(None, map(str.strip, row.cells[names].splitlines()))) if names else (),
                )
            )
        return entries

    @property
    def other_assignments(self) -> list[str]:
        """Those that an upload of the whole file would put back as they were at the download."""
        columns = self.system.mark_columns(self.table) if self.system.imports_every_column else {}
        return [title for at, title in columns.items() if at != self.column]

    @cached_property
    def feedback_columns(self) -> list[int]:
        """This assignment's feedback to the student, then any that the system exports with it."""
        table, name = self.table, self.system.name
        if self.system.is_worksheet:
            return [at for at, title in enumerate(table.meanings) if title in ("feedback", "feedbackcomments")][:1]
        if name == "Moodle":
            title = f"{self.header.rpartition(' (')[0]} (Feedback)"
            return [table.headers.index(title)] if title in table.headers else []
        beside = {key(title): at for at, title in enumerate(table.headers) if 0 < at - self.column <= len(_BLACKBOARD)}
        is_whole = name == "Blackboard" and beside.keys() >= set(_BLACKBOARD[:2])
        return [beside[title] for title in _BLACKBOARD if title in beside] if is_whole else []

    def filled(
        self, marks: Mapping[int, float | str], *, only_column: bool = False, feedback: Mapping[int, str] | None = None
    ) -> bytes:
        """A copy of the file with `marks`, written with the system's decimal sign, and `feedback`, both by row."""
        sign = self.system.decimal_sign or self._decimal_sign()
        written = {
            row: harmless(n) if isinstance(n, str) else wording.mark(n).replace(".", sign) for row, n in marks.items()
        }
        file = self.file.with_cells(self.column, written)
        if feedback:
            for column, cells in zip(self.feedback_columns, (feedback, dict.fromkeys(feedback, "HTML")), strict=False):
                file = file.with_cells(column, cells)
        if only_column and not self.system.is_worksheet:
            file = file.with_only(self._narrowed(self.feedback_columns if feedback else []))
        return file.text.encode(file.encoding)

    def is_earlier_copy(self, path: Path) -> bool:
        """Whether another file differs from this one in nothing but this assignment, or in having no others."""
        try:
            other = replace(ExportFile.decode(named_file(path).read(LARGEST_BYTES)), separator=self.file.separator)
        except GradeError:
            return False
        written, width = {self.column, *self.feedback_columns[:2]}, len(self.table.headers)
        first = self.entries[0].row if self.entries else 0

        def rest(file: ExportFile, columns: Sequence[int]) -> list[tuple[int, int, str]]:
            return [
                (row, at, cell.value)
                for row, record in enumerate(file.records())
                for at, cell in zip(chain(columns, repeat(width)), record, strict=False)
                if cell.value and (row < first or at not in written)
            ]

        layouts = (range(width), self._narrowed([]), self._narrowed(self.feedback_columns))
        return any(rest(self.file.with_only(columns), columns) == rest(other, columns) for columns in layouts)

    def _decimal_sign(self) -> str:
        """From its marks and maximums alone, since a section may be called 9.1 in any language."""
        columns = [*self.system.mark_columns(self.table), *filter(None, [self.table.find("maximumgrade")])]
        stated = [_parts(self.system, self.table.headers[at]).get("maximum", "").strip() for at in columns]
        numbers = chain((row.cells[at] for row in self.table.rows for at in columns), stated)
        signs = (found[1] for number in numbers if len(number) < 20 and (found := _DECIMAL.fullmatch(number)))
        return next(signs, "," if self.file.separator == ";" and not self.system.is_worksheet else ".")

    def _narrowed(self, also: Sequence[int]) -> list[int]:
        """The columns that say who a student is, this one, and any that the system insists on."""
        system, meanings = self.system, self.table.meanings
        first = min(system.mark_columns(self.table))
        end = meanings.index(system.last_identity) + 1 if system.last_identity in meanings[:first] else first
        return sorted({*range(end), self.column, *also, *map(meanings.index, system.signature)})


def assignments_in(path: Path) -> dict[str, str]:
    """The title of each column of marks, by its whole heading. Empty where there is no choice to make."""
    data = named_file(path).read(LARGEST_BYTES)
    found = None if data[:4] in (ZIP_SIGNATURE, COMPOUND_SIGNATURE) else _recognise(ExportFile.decode(data), path.name)
    if not found or found[0].is_worksheet:
        return {}
    system, _, table = found
    return {table.headers[column]: title for column, title in system.mark_columns(table).items()}


def _recognise(decoded: ExportFile, name: str) -> tuple[System, ExportFile, Table] | None:
    for separator in SEPARATORS:
        file = replace(decoded, separator=separator)
        top = [[field.value for field in record] for record in islice(file.records(), 2 * _HEADER_SEARCH_ROWS)]
        for position, headers in enumerate(top[:_HEADER_SEARCH_ROWS]):
            if any(other in headers[0] for other in SEPARATORS) or len(headers) < 2:
                continue
            sample = _table(name, top, position)
            if system := next((system for system in SYSTEMS if system.recognises(sample)), None):
                records = [[field.value for field in record] for record in file.records()]
                return system, file, _table(name, records, position).with_participant_ids()
    return None


def _table(name: str, records: list[list[str]], start: int) -> Table:
    width = len(records[start])
    rows = [
        Row(at, cells + [""] * (width - len(cells))) for at, cells in enumerate(records) if at > start and any(cells)
    ]
    return Table(name, records[start], rows)


def _mark_column(system: System, table: Table, wanted: str | None, named: bool) -> int:
    titles = system.mark_columns(table)
    if system.is_worksheet or wanted is None:
        found = list(titles)
    else:
        found = (
            [index for index in titles if table.headers[index] == wanted.strip()]
            or [index for index, title in titles.items() if title.casefold() == " ".join(wanted.split()).casefold()]
            or [index for index, title in titles.items() if key(wanted) in (key(title), key(table.headers[index]))]
            # Brightspace's words for "Points Grade" follow the title, in the site's language.
            or [
                index
                for index, title in titles.items()
                if title.startswith(f"{wanted} ") and _is_translated(table, index)
            ]
        )
    found = [index for index in found if _takes(system, table, index, named)] or found
    if not found:
        listed = ", ".join(f'"{title}"' for title in dict.fromkeys(titles.values()))
        raise GradeError(
            f'{table.name} has no assignment "{wanted}". Give --column one of {listed}. '
            f"A new assignment must first be made in {system.name}, and the gradebook exported again."
        )
    if len(found) > 1:
        listed = ", ".join(f'"{table.headers[index]}"' for index in found)
        raise GradeError(f"Several columns of {table.name} could take the marks. Give --column one of {listed}.")
    if named and not _takes(system, table, found[0], named):
        raise GradeError(
            f'"{table.headers[found[0]]}" in {table.name} takes points, and this report\'s marks are letters or names. '
            f"Set the assignment to take those in {system.name}, and export it again. Or grade with a scale of points."
        )
    if not _takes(system, table, found[0], named):
        raise GradeError(
            f'"{table.headers[found[0]]}" in {table.name} does not take points. '
            f"Set the assignment to be marked in points in {system.name}, and export it again."
        )
    return found[0]


def _is_translated(table: Table, column: int) -> bool:
    return table.headers[column].endswith(">") and "Points Grade" not in table.headers[column]


def _parts(system: System, header: str) -> dict[str, str]:
    match = system.parse(header)
    return match.groupdict("") if match else {}


def _takes(system: System, table: Table, column: int, named: bool) -> bool:
    """Whether a column takes named marks, or else points. Canvas's file does not say, so there both are allowed."""
    if system.is_worksheet:
        return named == (table.find("scale") == column + 1)
    kind = _parts(system, table.headers[column]).get("kind")
    return kind is None or bool(_NAMES.search(kind) if named else not (_NAMES.search(kind) or _NEITHER.search(kind)))
