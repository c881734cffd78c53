"""A teacher's marks in a plain table, or typed into a `.csv` report."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks, joined_comments
from gradecli.core.records import Mark, Result, Status
from gradecli.core.rubrics import TRAITS, Criterion, Rubric
from gradecli.files.file import named_file
from gradecli.store.recognition import CHECK_COLUMN, row_check
from gradecli.store.typed_marks import Entry, MarksFile, is_comment_title, parse_mark
from gradecli.students.identity import Identity, identities_of, identity_in_row
from gradecli.tables.columns import People, id_column, is_summary, titled
from gradecli.tables.formula_guard import unguarded
from gradecli.tables.headers import (
    ADDRESSES,
    CLASSES,
    FIRST_NAMES,
    FULL_NAMES,
    IDENTIFIERS,
    LAST_NAMES,
    column_letter,
    key,
)
from gradecli.tables.table import Row, Table, read_tables

_MARK_TITLES = ("mark", "my mark", "marks", "score")
_PLAIN_TITLES = (*_MARK_TITLES, "grade", "label")  # the last two only where nothing else could be the mark
_MARKER_TITLES = ("marker", "marked by", "rater", "grader", "graded by", "assessor")
_RATER_TITLE = re.compile(r"(.+?)(?:r|rater|marker|reader)(\d{1,2})")  # as in Flow R1, or overall_rater2
_NAME_TITLES = (*FULL_NAMES, *FIRST_NAMES, *LAST_NAMES)
# A title with one of these words is about the student, the task or the marking, however much its cells look like marks.
_NOT_CRITERIA = {
    *("id", "name", "student", "class", "period", "group", "set", "table", "seat", "room", "school", "teacher"),
    *("age", "year", "grade", "level", "gender", "sex", "race", "ell", "status", "term", "week", "day", "date"),
    *("prompt", "question", "task", "assignment", "attempt", "version", "late", "count", "pages", "number", "row"),
    *("rater", "marker", "reader", "raters", "overall", "total", "average", "points", "band", "rank", "fold", "split"),
    *("marked", "graded", "grader", "assessor"),
    *("text", "essay", "unnamed", "index", "review", "flags", "reason", "notes"),
}


def read_marks_table(path: Path, rubric: Rubric, sheet: str | None = None) -> MarksFile:
    """Every sheet that has marks or comments is read, unless one has the name `sheet`."""
    tables = _tables(path, sheet)
    entries: list[Entry] = []
    errors, unread = [], []
    for table in tables:
        place = f"{table.name}, sheet {table.sheet}" if len(tables) > 1 else table.name
        columns, comments = _mark_columns(table, rubric), _comment_columns(table)
        about_students = titled(table, (*IDENTIFIERS, *ADDRESSES, *_NAME_TITLES, *CLASSES))
        others = {at for at, title in enumerate(table.headers) if title} - {*comments, *about_students}
        if columns or (comments and not others):
            entries += _entries(replace(table, name=place), columns, comments)
            continue
        wanted = ", ".join(criterion.name for criterion in rubric.criteria)
        errors.append(f"{place} has no column of marks. Title one or more of them {wanted}. It has {table.titles()}.")
        # A sheet of notes, or a bare class list, has nothing to lose.
        unread += errors[-1:] if others and (about_students or (table.headers[0] == "A" and len(others) > 1)) else []
    if len(errors) == len(tables):
        raise GradeError(errors[0])
    return MarksFile(path.name, entries, tuple(f"Not read: {error}" for error in unread))


def other_criteria(path: Path, rubric: Rubric, sheet: str | None = None) -> tuple[Criterion, ...]:
    """The columns of marks for things that the rubric lacks, such as style. They carry no weight."""
    found: dict[str, Criterion] = {}
    traits = {key(trait): trait for trait in TRAITS}
    for table in _tables(path, sheet):
        named = {index for columns in _named_columns(table, rubric).values() for index in columns}
        is_plain = not named and any(table.find(title) is not None for title in _PLAIN_TITLES)
        if CHECK_COLUMN in table.headers or is_plain or not _id_columns(table) + titled(table, _NAME_TITLES):
            continue
        rows = list(table.rows)
        for index, title in enumerate(table.headers):
            if index in named or not _may_be_a_criterion(title):
                continue
            trait = traits.get(key(title))
            criterion = Criterion(trait or title, trait, rubric.lead.scale.without_descriptors())
            filled = [row.cells[index] for row in rows if row.cells[index]]
            # A column with a slip or two in it is still marks, and reading it will name those cells.
            if filled and sum(_is_mark(cell, criterion) for cell in filled) >= 0.8 * len(filled):
                found.setdefault(key(title), criterion)
    return tuple(found.values())


def _tables(path: Path, sheet: str | None) -> list[Table]:
    tables = read_tables(named_file(path))
    # Without its hidden sheet, a report has neither its rubric nor the means to check its rows.
    if any(header.endswith(": My mark") for table in tables for header in table.headers):
        raise GradeError(
            f"{path.name} looks like a report that was saved in another format, or has lost its hidden sheet. "
            "Save the whole workbook as .xlsx, and give that."
        )
    return [table for table in tables if sheet and key(table.sheet) == key(sheet)] or tables


def _entries(table: Table, columns: dict[Criterion, list[int]], comments: list[int]) -> Iterator[Entry]:
    is_report = CHECK_COLUMN in table.headers
    rows = [row for row in table.rows if is_report or not is_summary(row)]
    for row, student in zip(rows, _students(table, rows), strict=True):
        place = f"{table.name}, row {row.number}"
        marker = " ".join(next(filter(None, (_cell(table, row, title) for title in _MARKER_TITLES)), "").split())
        if row.overflow:
            raise GradeError(
                f"Row {row.number} of {table.name} has more cells than there are titles. "
                "If a mark or comment has a comma in it, put it in double quotes."
            )
        comment = joined_comments(unguarded(row.cells[index]) for index in comments)
        stale = _stale_marks(table, row, list(columns)) if is_report else {}
        given = GivenMarks({}, comment, stale, _cell(table, row, "stale_comment") if is_report else "")
        entries = [Entry(student, given, place)]
        for criterion, indexes in columns.items():
            for index in indexes:
                mark, cell = _mark(table, row, criterion, index)
                rater = _rater(table.headers[index], criterion)
                if mark is not None:
                    entries.append(Entry(student, GivenMarks({criterion.name: mark}), cell, rater or marker))
        filled = [entry for entry in entries if entry.given]
        if filled and not (student.who or any(student.aliases)):
            raise GradeError(f"{filled[-1].place} has a mark or comment, but its row has no id or name.")
        yield from filled or entries


def _students(table: Table, rows: list[Row]) -> list[Identity]:
    if CHECK_COLUMN in table.headers:
        return identities_of(_as_written(table, row) for row in rows)
    people, ids = People(table), _id_columns(table)
    if not ids and not titled(table, _NAME_TITLES):
        raise GradeError(
            f'{table.name} needs a column "id" or "name" to say whose marks they are. It has {table.titles()}.'
        )
    # Rows that say the same are about the same student.
    students: dict[object, Identity] = {}
    found = (identity_in_row(row, people, ids) for row in rows)
    return [students.setdefault((each.id, each.name, each.aliases), each) for each in found]


def _id_columns(table: Table) -> list[int]:
    main = table.find("id")
    first = [index for index in [id_column(table, None) if main is None else main] if index is not None]
    return list(dict.fromkeys([*first, *titled(table, (*IDENTIFIERS, *ADDRESSES))]))


def _as_written(table: Table, row: Row) -> Result:
    """As much of a `.csv` report's row as says who it is."""
    id, name, source, notes, text_hash = (
        _cell(table, row, title) for title in ("id", "name", "source", "notes", "text_hash")
    )
    return Result(id=id, name=name, source=source, notes=(notes,), text_hash=text_hash, status=Status.SCORED)


def _stale_marks(table: Table, row: Row, criteria: list[Criterion]) -> dict[str, Mark]:
    listed, place = _cell(table, row, "stale_marks"), f"{table.name}, row {row.number}"
    found = ((each, re.search(rf"(?:^|, ){re.escape(each.title)} ([^,]+)(?:,|$)", listed)) for each in criteria)
    marks = {each.name: parse_mark(match[1], each, place) for each, match in found if match}
    return {name: mark for name, mark in marks.items() if mark is not None}


def _cell(table: Table, row: Row, title: str) -> str:
    index = table.find(title)
    return "" if index is None else unguarded(row.cells[index])


def _comment_columns(table: Table) -> list[int]:
    return [index for index, title in enumerate(table.headers) if is_comment_title(title)]


def _may_be_a_criterion(title: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", title.casefold()))
    if key(title) in (*map(key, _PLAIN_TITLES), *IDENTIFIERS, *CLASSES, "words", "no") or is_comment_title(title):
        return False
    return 0 < len(key(title)) <= 60 and bool(words) and not words & _NOT_CRITERIA


def _is_mark(cell: str, criterion: Criterion) -> bool:
    try:
        return parse_mark(cell, criterion, "") is not None
    except GradeError:
        return False


def _named_columns(table: Table, rubric: Rubric) -> dict[Criterion, list[int]]:
    columns = {}
    for criterion in rubric.criteria:
        names = (criterion.name, criterion.name.replace("ization", "isation"))
        titles = {key(name + ending) for name in names for ending in ("", "mark", "score")}
        found = [index for index, title in enumerate(table.headers) if key(title) in titles]
        if found := found or [index for index, title in enumerate(table.headers) if _rater(title, criterion)]:
            columns[criterion] = found
    return columns


def _rater(title: str, criterion: Criterion) -> str:
    match = _RATER_TITLE.fullmatch(key(title))
    return f"marker {match[2]}" if match and match[1] == key(criterion.name) else ""


def _mark_columns(table: Table, rubric: Rubric) -> dict[Criterion, list[int]]:
    """Where a criterion has several, all are read, and have to agree."""
    columns = _named_columns(table, rubric)
    titles = set(map(key, _MARK_TITLES if columns else _PLAIN_TITLES))
    plain = [index for index, title in enumerate(table.headers) if key(title) in titles]
    # A bare "Mark" can only mean one thing where one criterion makes the total.
    if len(plain) == 1 and [each for each in rubric.criteria if each.weight] == [rubric.lead]:
        columns.setdefault(rubric.lead, plain)
    return columns


def _mark(table: Table, row: Row, criterion: Criterion, column: int) -> tuple[Mark | None, str]:
    def read(index: int) -> tuple[Mark | None, str]:
        place = f"{table.name}, cell {column_letter(index)}{row.number}"
        return parse_mark(row.cells[index], criterion, place), place

    if CHECK_COLUMN not in table.headers:
        return read(column)
    # In our own report the criterion's column repeats the suggested mark, which must not pass for the teacher's.
    my_column = table.column(f"{criterion.name}_teacher")
    (final, place), (mine, my_place) = read(column), read(my_column)
    suggested, _ = read(table.column(f"{criterion.name}_suggested"))
    before = [row.cells[column] if at == my_column else cell for at, cell in enumerate(row.cells)]
    if final in (None, suggested, mine) or row_check(before[:-1]) == before[-1]:  # only their own cell was changed
        return mine, my_place
    if mine is not None:
        raise GradeError(f"{place} and {my_place} give one student different marks. Make them the same.")
    return final, place
