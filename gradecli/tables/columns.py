"""Finds the columns that hold the work and say whose it is."""

import re
from collections.abc import Iterable
from itertools import islice

import ftfy

from gradecli.core.errors import GradeError
from gradecli.tables import headers
from gradecli.tables.exports import recognise_export
from gradecli.tables.headers import column_letter, key
from gradecli.tables.table import Row, Table

_SAMPLE_ROWS = 300
_ESSAY_WORDS = 20
_SENTENCE_WORDS = 3
_LETTERS = re.compile(r"[^\W\d_]")
_NOT_WORK = re.compile(
    r"(essay|writing)?(prompt|question|assignment|task|topic|title|subject|instructions?|rubric|passage|source)s?(text)?\d*"
    r"|(teachers?|markers?|graders?|quiz|feedback|private)?(feedback|comments?|notes?|remarks?)\d*"
    r"|(right|model|correct|sample)answer\d*|timestamp|submitted|started(on)?|completed|timetaken|duration|state|status"
    r"|lastmodified.*|date|school|teacher|institution|department"
)
_BESIDE_ANSWER = re.compile(r"^(Points|Feedback) - |\[(Score|Feedback)\]$")
_ABOUT_PERSON = {*headers.IDENTIFIERS, *headers.FULL_NAMES, *headers.FIRST_NAMES, *headers.LAST_NAMES, *headers.CLASSES}
_OTHER_ID = re.compile(r"(?i:(^|[\s_-])id)$|[a-z]I[Dd]$")
_SUMMARY = re.compile(r"((grand|overall|class|group) )?(total|average|mean)s?:?|points possible|```", re.IGNORECASE)
_NOT_A_STUDENT = re.compile(r"prompt|question|class|section|course|school|teacher|rater|group|set|task|assign|topic")


class NoTextColumn(GradeError):
    """The table holds no writing at all, as a class list does not."""


def text_column(table: Table, wanted: str | None) -> int:
    """The column of essays. Titles and contents decide together: the longest column may well be the prompt."""
    if wanted is not None:
        return chosen_column(table, wanted)
    if (export := recognise_export(table)) and export.text and export.text in table.meanings:
        return table.meanings.index(export.text)
    sample = list(islice(table.rows, _SAMPLE_ROWS))
    columns = {index: [row.cells[index] for row in sample if row.cells[index]] for index in possible_work(table)}
    words = {index: _typical_words(cells) for index, cells in columns.items()}
    named = [index for index in columns if headers.TEXT.fullmatch(table.meanings[index])]
    plain = [index for index in named if key(table.headers[index]) == "text"]
    varied = [index for index, cells in columns.items() if len(cells) < 3 or len(set(cells)) > 1]
    candidates = (
        [index for index in named if words[index] >= _ESSAY_WORDS]
        or plain
        or [index for index in varied if words[index] >= (_SENTENCE_WORDS if index in named else _ESSAY_WORDS)]
        or [index for index in varied if words[index] >= _SENTENCE_WORDS]
        or [index for index in named if key(table.headers[index]) != "email"]
    )
    if not candidates:
        raise NoTextColumn(
            f"No column of {table.name} seems to hold writing. Name it with --text. The columns are {table.titles()}."
        )
    if len(candidates) > 1:
        raise GradeError(_choice(table, candidates, "could hold the writing", "--text"))
    return candidates[0]


def id_column(table: Table, wanted: str | None) -> int | None:
    """The column that tells students apart: an id, else an email address, else a name."""
    if wanted is not None:
        return chosen_column(table, wanted)
    export = recognise_export(table)
    sample = list(islice(table.rows, _SAMPLE_ROWS))
    usable = [
        index
        for index, header in enumerate(table.headers)
        if not (export and key(header) == export.counter) and _identifies(index, sample)
    ]
    if known := titled(table, headers.IDENTIFIERS, usable):
        return known[0]
    others = [
        index
        for index in usable
        if _OTHER_ID.search(table.headers[index]) and not _NOT_A_STUDENT.search(key(table.headers[index]))
    ]
    if len(others) > 1:
        raise GradeError(_choice(table, others, "could be the id", "--id"))
    addresses = [index for index in titled(table, headers.ADDRESSES, usable) if _holds_addresses(index, sample)]
    names = [] if titled(table, headers.FIRST_NAMES) else titled(table, headers.FULL_NAMES, usable)
    untitled = [0] if table.headers[:2] == ["A", "B"] and 0 in usable else []
    return next(iter(others + addresses + names + untitled), None)


def chosen_column(table: Table, wanted: str) -> int:
    """A column that the user named: by its title, its letter, or a part of a long title such as a question."""
    if (index := table.find(wanted)) is not None:
        return index
    letters = [column_letter(index) for index in range(len(table.headers))]
    if wanted in letters:
        return letters.index(wanted)
    part = key(wanted)
    matches = [
        index
        for index, header in enumerate(table.headers)
        if len(part) > 3 and len(header.split()) > 3 and part in key(header) and not _BESIDE_ANSWER.search(header)
    ]
    return matches[0] if len(matches) == 1 else table.column(wanted)


def titled(table: Table, titles: Iterable[str], among: Iterable[int] | None = None) -> list[int]:
    """The columns that have one of these titles, in the order of the titles."""
    keys = {index: table.meanings[index] for index in (range(len(table.headers)) if among is None else among)}
    return [index for title in titles for index in keys if keys[index] == title]


class People:
    """Reads a student's name and class from a row."""

    def __init__(self, table: Table) -> None:
        self._full = titled(table, headers.FULL_NAMES)
        self._first = titled(table, headers.FIRST_NAMES)
        self._last = titled(table, headers.LAST_NAMES)
        self._classes = titled(table, headers.CLASSES)

    def name(self, row: Row) -> str:
        first, last, full = (_first_filled(row, columns) for columns in (self._first, self._last, self._full))
        # Beside a first name, "Name" is the surname unless it holds the first name too.
        name = f"{first} {last or full}".strip() if first and first not in full else full or last
        return name if name.isascii() else ftfy.fix_encoding(name)  # ZoÃ«, as where two tables were merged

    def class_name(self, row: Row) -> str:
        return _first_filled(row, self._classes)


def is_summary(row: Row) -> bool:
    """Whether it is a row of totals or the like, and no student's."""
    return bool(_SUMMARY.fullmatch(next(filter(None, row.cells), "")))


def is_anonymous(cell: str) -> bool:
    return cell.casefold() in ("", "anonymous")


def _first_filled(row: Row, columns: list[int]) -> str:
    return next((" ".join(row.cells[index].split()) for index in columns if not is_anonymous(row.cells[index])), "")


def possible_work(table: Table) -> list[int]:
    return [
        index
        for index, (header, title) in enumerate(zip(table.headers, table.meanings, strict=True))
        if not (_NOT_WORK.fullmatch(title) or title in _ABOUT_PERSON or _BESIDE_ANSWER.search(header))
    ]


def _typical_words(cells: list[str]) -> int:
    """The upper quartile, so that a few blank or short answers do not hide a column of essays."""
    counts = sorted(sum(bool(_LETTERS.search(word)) for word in cell[:400].split()) for cell in cells)
    return counts[len(counts) * 3 // 4] if counts else 0


def _identifies(index: int, sample: list[Row]) -> bool:
    cells = [row.cells[index] for row in sample if not is_anonymous(row.cells[index])]
    return not sample or any(len(cell) < 100 for cell in cells)


def _holds_addresses(index: int, sample: list[Row]) -> bool:
    """A column called Email may hold the emails themselves."""
    return sum("@" in row.cells[index] and " " not in row.cells[index] for row in sample) * 3 > len(sample)


def _choice(table: Table, candidates: list[int], problem: str, option: str) -> str:
    listed = ", ".join(f"{table.titles([index])} (column {column_letter(index)})".strip() for index in candidates)
    first = table.headers[candidates[0]]
    example = f'"{first}"' if 0 < len(first) <= 30 and table.headers.count(first) == 1 else column_letter(candidates[0])
    return f"Several columns of {table.name} {problem}: {listed}. Choose one with {option}, as in {option} {example}."
