"""Sorts the inputs into tables of responses and students' files, and sets aside what is neither."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.core.settings import Settings
from gradecli.files.file import File
from gradecli.files.limits import Unreadable
from gradecli.intake.lms.hand_ins import claim_listed_uploads, gather
from gradecli.intake.lms.layouts import Placed, place_files
from gradecli.intake.lms.loose_files import gather_loose
from gradecli.intake.responses.answer_table import AnswerResponses
from gradecli.intake.responses.response_table import Responses
from gradecli.intake.walking import Walker, is_clutter
from gradecli.intake.wording import listed
from gradecli.students.identity import Source
from gradecli.students.roster import Roster
from gradecli.tables.columns import NoTextColumn
from gradecli.tables.headers import TEXT, count_known, key
from gradecli.tables.table import NoSuchColumn, Table, is_table, read_tables
from gradecli.tables.workbooks import sheet_names

_REPORT = re.compile(r"\.graded[^/]*\.(xlsx|csv|jsonl)$|\.feedback/", re.IGNORECASE)
_REPORT_SHEET = "grade-data"


class Sorter:
    def __init__(
        self, settings: Settings, roster: Roster | None, walker: Walker, *, emails: bool, questions: Sequence[Question]
    ) -> None:
        self._settings, self._roster, self._walker, self._emails = settings, roster, walker, emails
        self._questions = questions
        self.notes: list[str] = []

    def sources(self, inputs: Sequence[Path]) -> list[Source]:
        """In the order of the inputs, and of the files within each."""
        files = self._files(inputs)
        if len(files) == 1 and files[0].problem and len(files[0].parts) == 1:
            raise GradeError(f"{files[0].label}: {files[0].problem}")
        items, added = place_files(files)
        items = claim_listed_uploads(items)
        placed = [item for item in items if isinstance(item, Placed)]
        self._note("Read as a download from", sorted({item.layout.name for item in placed}))
        if placed and not self._roster:
            self.notes.append("Give your gradebook to --roster for full names, and to see who handed nothing in.")
        self._note("Ignored the system's own files:", [file.label for file in added])
        found: dict[File, Sequence[Source]] = {}
        loose = []
        downloads = {item.file.parts[0] for item in placed}
        for file in (item for item in items if isinstance(item, File)):
            if not is_table(file.name) and not self._is_table_in_text(file, alone=len(files) == 1):
                loose.append(file)
            elif file.parts[0] in downloads:
                self._note("Ignored a table among the students' files:", [file.label])
            else:
                try:
                    found[file] = self._responses(file)
                except GradeError as error:
                    loose += self._set_aside(file, error, alone=len(files) == 1)
        position = {file.parts: index for index, file in enumerate(files)}
        hand_ins = gather(placed, self._settings.assignment)
        others = {item["name"] for item in placed if item.layout.mixes_assignments and not item["id"]}
        others -= {hand_in.identity.name for hand_in in hand_ins}
        self._note("Handed in other assignments, but not this one:", sorted(others))
        for hand_in in (*hand_ins, *gather_loose(loose, self._roster)):
            found[hand_in.uploads[0].file] = [replace(hand_in, emails=self._emails)]
        return [source for file in sorted(found, key=lambda file: position[file.parts]) for source in found[file]]

    def _files(self, inputs: Sequence[Path]) -> list[File]:
        files: list[File] = []
        reports: list[File] = []
        for path in {path.resolve(): path for path in inputs}.values():
            if len(inputs) > 1 and is_clutter(path.name):
                continue
            own = self._option_files(path)
            for file in self._walker.files(path):
                if file.parts[1:] in own and (len(file.parts) > 1 or len(inputs) > 1):
                    continue
                chosen = len(inputs) == 1 and len(file.parts) == 1
                is_report = _is_report_workbook(file) or (not chosen and _REPORT.search(file.label))
                if is_report and chosen:
                    raise GradeError(f"{file.name} is a report. Grade the essays, and pass the report with --marks.")
                (reports if is_report else files).append(file)
        self._note("Ignored earlier reports:", [file.label for file in reports])
        pages = {(*file.parts[:-1], file.name.rpartition(".")[0]) for file in files if file.suffix in (".html", ".htm")}
        saved_with_pages = {(*page[:-1], f"{page[-1]}_files") for page in pages}  # pictures and style sheets
        return [file for file in files if file.parts[:-1] not in saved_with_pages]

    def _option_files(self, folder: Path) -> set[tuple[str, ...]]:
        """The roster, prompt, rubric and marks may be kept beside the essays."""
        settings, inside = self._settings, set()
        for option in settings.other_files:
            with suppress(OSError, ValueError):  # it lies elsewhere, or is no path at all
                inside.add(Path(option).resolve(strict=True).relative_to(folder.resolve()).parts)
        return inside

    def _is_table_in_text(self, file: File, *, alone: bool) -> bool:
        """Excel saves tab-separated text as .txt."""
        if file.suffix == ".txt" and alone:
            with suppress(Unreadable):
                table = read_tables(file)[0]
                has_text = any(TEXT.fullmatch(key(header)) for header in table.headers)
                return has_text and count_known(table.headers) > 1 and next(iter(table.rows), None) is not None
        return False

    def _responses(self, file: File) -> list[Responses]:
        """Every sheet that holds writing. Where there are several, each is taken to be a class."""
        tables = read_tables(file, self._settings.sheet)
        usable, errors = [], []
        for table in tables:
            try:
                usable.append((table, self._reader(table)))
            except (NoTextColumn, NoSuchColumn) as error:
                errors.append(error)
        if not usable:
            raise errors[0]
        # A sheet of instructions has prose too, but nobody's name or id.
        usable = [pair for pair in usable if any(who.official or who.name for who in pair[1].identities)] or usable
        sheets = [table.sheet for table, _ in usable]
        responses = [found for _, found in usable]
        if len(usable) > 1:
            responses = [self._reader(table, sheet_is_class=True) for table, _ in usable]
            self.notes.append(f"Read {len(sheets)} sheets of {file.label}. To grade one, name it with --sheet.")
        self._note(f"Sheets of {file.label} not read:", [table.sheet for table in tables if table.sheet not in sheets])
        self.notes += [found.describe() for found in responses]
        return responses

    def _reader(self, table: Table, *, sheet_is_class: bool = False) -> Responses:
        if self._questions:
            return AnswerResponses(table, self._settings, self._questions, sheet_is_class=sheet_is_class)
        return Responses(table, self._settings, emails=self._emails, sheet_is_class=sheet_is_class)

    def _set_aside(self, file: File, error: GradeError, *, alone: bool) -> list[File]:
        """A table that cannot be graded stops the run only if it is all there is, or an option would mend it."""
        if alone or (len(file.parts) == 1 and not isinstance(error, Unreadable | NoTextColumn)):
            raise error
        if isinstance(error, NoTextColumn):
            self._note("Ignored a table with no writing in it:", [file.label])
            return []
        return [replace(file, problem=str(error).removeprefix(f"{file.label}: "))]

    def _note(self, opening: str, names: Sequence[str]) -> None:
        if names:
            self.notes.append(f"{opening} {listed(names)}.")


def _is_report_workbook(file: File) -> bool:
    with suppress(Unreadable):
        return file.suffix == ".xlsx" and not file.problem and _REPORT_SHEET in sheet_names(file)
    return False
