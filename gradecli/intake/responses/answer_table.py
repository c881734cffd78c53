"""A table of short answers, to one question or to a whole quiz."""

from collections.abc import Sequence
from dataclasses import replace

from gradecli.core.questions import Question
from gradecli.core.records import Flag, FlagCode, Submission
from gradecli.core.settings import Settings
from gradecli.files.limits import Unreadable
from gradecli.intake.responses.question_columns import all_questions, by_question, find_questions
from gradecli.intake.responses.response_table import Responses
from gradecli.intake.trimming.student_words import student_words
from gradecli.tables.columns import NoTextColumn, id_column, possible_work, text_column
from gradecli.tables.exports import recognise_export
from gradecli.tables.table import Row, Table

_QUESTION_WORDS = 4  # a shorter title is seldom a question


class AnswerResponses(Responses):
    """Nothing is trimmed from an answer, since a name or a date may be all of it."""

    def __init__(
        self, table: Table, settings: Settings, questions: Sequence[Question], *, sheet_is_class: bool = False
    ) -> None:
        self._questions, self._is_quiz = questions, questions[0].name != "overall"
        export = recognise_export(table)
        self._no_answer = export.no_answer if export else ""
        table = by_question(table, questions) if self._is_quiz else table
        super().__init__(table, settings, emails=False, sheet_is_class=sheet_is_class, export=export)

    def describe(self) -> str:
        table, taken = self._table, self._columns.values()
        others = [at for at in possible_work(table) if at not in taken and _is_a_question(table.headers[at])]
        unmarked = f" Not in the key, so not marked: {table.titles(others)}." if others and self._is_quiz else ""
        return super().describe() + unmarked

    def _find_text(self, settings: Settings) -> int:
        table, name = self._table, self._questions[0].name
        if self._is_quiz:
            self._columns = all_questions(table, self._questions)
        elif settings.text or not (found := find_questions(table, [replace(self._questions[0], name="")])):
            self._columns = {name: _answer_column(table, settings)}
        else:
            self._columns = {name: found[""]}
        return self._columns[name]

    def _text_titles(self) -> str:
        return self._table.titles(self._columns.values())

    def _cell(self, row: Row, index: int) -> str:
        cell = row.cells[index] + row.overflow * (index == len(row.cells) - 1)
        return "" if cell == self._no_answer else cell

    def _answer(self, row: Row) -> str:
        return "".join(self._cell(row, index) for index in self._columns.values())

    def _with_writing(self, owner: Submission, row: Row) -> Submission:
        responses, flags = {}, list(owner.flags)
        for name, index in self._columns.items():
            try:
                read = student_words(owner, self._document(row, self._cell(row, index), []), emails=False, whole=True)
            except Unreadable as error:
                if not self._is_quiz:
                    raise
                read = replace(owner, flags=(Flag(FlagCode.EXTRACTION, str(error)),))
            responses[name] = read.text
            flags += [
                replace(flag, message=f"{name}: " * self._is_quiz + flag.message, criterion=name) for flag in read.flags
            ]
        lines = [f"{name}: " * self._is_quiz + text for name, text in responses.items() if text]
        return replace(owner, text="\n\n".join(lines), responses=responses, flags=tuple(flags))


def _is_a_question(title: str) -> bool:
    return len(title.split()) >= _QUESTION_WORDS or title.endswith("?")


def _answer_column(table: Table, settings: Settings) -> int:
    """One word can be a whole answer, so the only column that is left will do."""
    try:
        return text_column(table, settings.text)
    except NoTextColumn:
        left = [at for at in possible_work(table) if at != id_column(table, settings.id)]
        if len(left := [at for at in left if _is_a_question(table.headers[at])] or left) != 1:
            raise
        return left[0]
