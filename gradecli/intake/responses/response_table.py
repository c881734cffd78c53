"""A table with one student's writing in each row."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from gradecli.core.errors import GradeError
from gradecli.core.records import Submission
from gradecli.core.settings import Settings
from gradecli.files.limits import Unreadable
from gradecli.intake.documents import Document
from gradecli.intake.documents.web import read_html
from gradecli.intake.responses.attempts import Attempt, latest_attempts
from gradecli.intake.responses.quizzes import rows_of_one_question, split_attachments
from gradecli.intake.trimming.student_words import student_words, unreadable
from gradecli.intake.wording import listed
from gradecli.students.identity import Identity
from gradecli.students.ids import bare_id
from gradecli.tables import headers
from gradecli.tables.columns import People, chosen_column, id_column, is_anonymous, is_summary, text_column, titled
from gradecli.tables.exports import Export, recognise_export
from gradecli.tables.table import Row, Table

_HTML = re.compile(r"\s*<(p|div|html|span|h\d)\b[^<>]*>.*</\w+>\s*", re.DOTALL | re.IGNORECASE)
_UPLOAD = re.compile(r"https?://\S+(\s+https?://\S+)*|[^\n/]{1,80}\.(docx?|pdf|odt|rtf|txt|pages)", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|ERROR!|N/A)")
_NOTE_WORDS = 50
_EXCEL_CELL_CHARACTERS = 32_767
_QUOTES = "The quotation marks or separators in this row are uneven, so its text may be cut short. Check the file."


@dataclass(frozen=True, slots=True)
class _Chosen:
    identity: Identity
    notes: tuple[str, ...] = ()


class Responses:
    def __init__(
        self,
        table: Table,
        settings: Settings,
        *,
        emails: bool,
        sheet_is_class: bool = False,
        export: Export | None = None,
    ) -> None:
        self._table, self._emails = table, emails
        self._place = f"{table.name}, {table.sheet}" if sheet_is_class else table.name
        self._class_name = table.sheet if sheet_is_class else ""
        self._text = self._find_text(settings)
        self._id = id_column(table, settings.id)
        if self._id == self._text and settings.id is None:
            self._id = None
        self._kept = {name: chosen_column(table, name) for name in settings.keep}
        self._export = export or recognise_export(table)
        self._people = People(table)
        self._id_is_name = self._id in titled(table, headers.FULL_NAMES)
        counter = table.find(self._export.counter) if self._export else None
        self._aliases = [at for at in titled(table, (*headers.IDENTIFIERS, *headers.ADDRESSES)) if at != counter]
        self._question_rows = rows_of_one_question(table, settings.assignment)
        self._not_students: list[str] = []
        self._chosen = self._choose_rows()
        self.identities = [chosen.identity for chosen in self._chosen.values()]

    def describe(self) -> str:
        table = self._table
        kind = f" ({self._export.name})" if self._export else ""
        ids = "names or row numbers as ids" if self._id is None else f"ids from {table.titles([self._id])}"
        rows = f" Rows with no student and no text: {listed(self._not_students)}." if self._not_students else ""
        return f"{self._place}{kind}: text from {self._text_titles() or 'an untitled column'}, {ids}.{rows}"

    def read(self) -> Iterator[Submission]:
        count = 0
        for position, row in enumerate(self._table.rows):
            if position in self._chosen:
                count += 1
                yield self._submission(row, self._chosen[position])
        if count != len(self._chosen):
            raise GradeError(f"{self._table.name} changed while it was being read. Run the command again.")

    def _find_text(self, settings: Settings) -> int:
        return text_column(self._table, settings.text)

    def _text_titles(self) -> str:
        return self._table.titles([self._text])

    def _choose_rows(self) -> dict[int, _Chosen]:
        """Every row, but for earlier attempts in the export of a form or quiz."""
        chosen = {}
        attempts = defaultdict(list)
        order = titled(self._table, self._export.order) if self._export else []
        skipped = self._label_rows()
        for position, row in enumerate(self._table.rows):
            if position < skipped or (self._question_rows and row.number not in self._question_rows):
                continue
            identity = self._identity(row)
            if not self._answer(row) and self._is_nobody(row, identity):
                self._not_students.append(str(row.number))
                continue
            chosen[position] = _Chosen(identity)
            if order and identity.official:
                attempt = Attempt(position, row.number, identity.name, row.cells[order[0]], bool(self._answer(row)))
                attempts[identity.id.casefold()].append(attempt)
        for latest, earlier, note in latest_attempts(list(attempts.values())):
            chosen[latest.position] = _Chosen(chosen[latest.position].identity, (note,))
            for attempt in earlier:
                del chosen[attempt.position]
        return chosen

    def _is_nobody(self, row: Row, identity: Identity) -> bool:
        """A row of totals, or one with neither id nor name in a table that has ids."""
        if self._id is not None and not (row.cells[self._id] or identity.name or identity.aliases):
            return True
        return is_summary(row)

    def _label_rows(self) -> int:
        """Qualtrics repeats its header as questions, and then as JSON."""
        if not self._export or self._export.name != "Qualtrics":
            return 0
        start = self._table.column("StartDate")
        dated = (at for at, row in enumerate(self._table.rows) if at == 2 or row.cells[start][:1].isdigit())
        return next(dated, 2)

    def _identity(self, row: Row) -> Identity:
        name = self._people.name(row)
        cell = "" if self._id is None else row.cells[self._id]
        if self._export:
            cell = "" if is_anonymous(cell) else bare_id(cell)
        aliases = tuple(row.cells[at] for at in self._aliases if 0 < len(row.cells[at]) < 100)
        stand_in = str(row.number) if self._id is None else f"row {row.number}"
        return Identity(cell or name or stand_in, name, bool(cell) and not self._id_is_name, aliases)

    def _answer(self, row: Row) -> str:
        cell = row.cells[self._text]
        if self._export and cell == self._export.no_answer:
            return ""
        return cell + row.overflow if self._text == len(row.cells) - 1 else cell

    def _submission(self, row: Row, chosen: _Chosen) -> Submission:
        owner = Submission(
            id=chosen.identity.id,
            name=chosen.identity.name,
            class_name=self._people.class_name(row) or self._class_name,
            source=f"{self._place}, row {row.number}",
            notes=chosen.notes,
            columns={name: row.cells[index] for name, index in self._kept.items()},
        )
        try:
            return self._with_writing(owner, row)
        except Unreadable as error:
            return unreadable(owner, error)

    def _with_writing(self, owner: Submission, row: Row) -> Submission:
        answer = self._answer(row)
        text, files = split_attachments(answer) if self._export and self._export.lists_files else (answer, [])
        if files and not text:
            raise Unreadable(f"The work is in an attachment: {listed(files)}. Download the files and grade those.")
        if files:
            owner = replace(owner, notes=(*owner.notes, f"Attached, and not read: {listed(files)}."))
        return student_words(owner, self._document(row, text, files), emails=self._emails)

    def _document(self, row: Row, text: str, files: list[str]) -> Document:
        if len(text) < 2000 and _UPLOAD.fullmatch(text) and (not self._emails or len(text.split()) == 1):
            raise Unreadable("The cell names a file or a link, not the writing. Download the files and grade those.")
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise Unreadable("The spreadsheet took the writing for a formula. Paste it in again as plain text.")
        warnings = [_QUOTES] if row.mended or (row.overflow and self._text < len(row.cells) - 1) else []
        if files and len(text.split()) < _NOTE_WORDS:
            warnings.append(f"The answer is short, and the work may be in its attachment: {listed(files)}.")
        if len(text) == _EXCEL_CELL_CHARACTERS:
            warnings.append("The text fills a whole Excel cell, so its end may have been cut off.")
        if text.startswith('{"parts"'):  # Open edX
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                text = "\n\n".join(part["text"] for part in json.loads(text)["parts"])
        page = read_html(text, mail=self._emails) if _HTML.fullmatch(text) else Document(text)
        return replace(page, warnings=(*warnings, *page.warnings))
