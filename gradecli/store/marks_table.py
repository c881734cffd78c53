"""A teacher's marks in a plain table, or typed into a `.csv` report."""

import re
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.rubrics import TRAITS, Criterion, Rubric
from gradecli.store.recognition import CHECK_COLUMN
from gradecli.store.typed_marks import parse_mark
from gradecli.tables.columns import id_column
from gradecli.tables.formula_guard import unguarded
from gradecli.tables.headers import CLASSES, IDENTIFIERS, column_letter, key
from gradecli.tables.table import Row, Table, read_table

_PLAIN_TITLES = ("mark", "my mark", "marks", "score", "grade", "label")
_COMMENT_TITLES = ("comment", "comments", "feedback")
# A title with one of these words is about the student, the task or the marking, however much its cells look like marks.
_NOT_CRITERIA = {
    *("id", "name", "student", "class", "period", "group", "set", "table", "seat", "room", "school", "teacher"),
    *("age", "year", "grade", "level", "gender", "sex", "race", "ell", "status", "term", "week", "day", "date"),
    *("prompt", "question", "task", "assignment", "attempt", "version", "late", "count", "pages", "number", "row"),
    *("rater", "marker", "reader", "raters", "overall", "total", "average", "points", "band", "rank", "fold", "split"),
    *("text", "essay", "unnamed", "index", "review", "flags", "reason", "notes"),
}


def read_marks_table(path: Path, rubric: Rubric) -> dict[str, GivenMarks]:
    table = _read(path)
    identity = table.find("id")
    if identity is None and (identity := id_column(table, None)) is None:
        raise GradeError(f'{table.name} needs a column "id" to say whose marks they are. It has {table.titles()}.')
    columns = _mark_columns(table, rubric)
    comments = next((index for title in _COMMENT_TITLES if (index := table.find(title)) is not None), None)
    hashes = table.find("text_hash") if CHECK_COLUMN in table.headers else None
    given: dict[str, GivenMarks] = {}
    places: dict[tuple[str, str], str] = {}
    for row in table.rows:
        if row.overflow:
            raise GradeError(
                f"Row {row.number} of {table.name} has more cells than there are titles. "
                "If a mark or comment has a comma in it, put it in double quotes."
            )
        student = unguarded(row.cells[identity])
        entry = given.get(student) or GivenMarks(text_hash="" if hashes is None else row.cells[hashes])
        for criterion, column in columns.items():
            mark, place = _mark(table, row, criterion, column)
            if mark is None:
                continue
            if not student:
                raise GradeError(f"{place} has a mark, but its row has no id.")
            if entry.marks.setdefault(criterion.name, mark) != mark:
                earlier = places[student, criterion.name]
                raise GradeError(f"{earlier} and {place} give {student} different marks. Remove one of them.")
            places[student, criterion.name] = place
        if comments is not None and row.cells[comments]:
            entry = replace(entry, comment=unguarded(row.cells[comments]))
        if student and (entry.marks or entry.comment):
            given[student] = entry
    return given


def other_criteria(path: Path, rubric: Rubric) -> tuple[Criterion, ...]:
    """The table's columns of marks for things that the rubric lacks, such as style. They carry no weight."""
    table = _read(path)
    named = set(_named_columns(table, rubric).values())
    if CHECK_COLUMN in table.headers or (not named and any(table.find(title) is not None for title in _PLAIN_TITLES)):
        return ()
    rows, traits = list(table.rows), {key(trait): trait for trait in TRAITS}
    found = []
    for index, title in enumerate(table.headers):
        if index in named or table.find(title) != index or not _may_be_a_criterion(title):
            continue
        trait = traits.get(key(title))
        criterion = Criterion(trait or title, trait, rubric.lead.scale)
        filled = [row.cells[index] for row in rows if row.cells[index]]
        # A column with a slip or two in it is still marks, and reading it will name those cells.
        if filled and sum(_is_mark(cell, criterion) for cell in filled) >= 0.8 * len(filled):
            found.append(criterion)
    return tuple(found)


def _read(path: Path) -> Table:
    table = read_table(path)
    # One sheet of it would give only some of the teacher's marks, and none of its rubric.
    if any(header.endswith(": My mark") for header in table.headers):
        raise GradeError(
            f"{table.name} looks like a report that was saved in another format, or has lost its hidden sheet. "
            "Save the whole workbook as .xlsx, and give that."
        )
    return table


def _may_be_a_criterion(title: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", title.casefold()))
    if key(title) in (*_PLAIN_TITLES, *_COMMENT_TITLES, *IDENTIFIERS, *CLASSES, "words", "no"):
        return False
    return 0 < len(key(title)) <= 60 and bool(words) and not words & _NOT_CRITERIA


def _is_mark(cell: str, criterion: Criterion) -> bool:
    try:
        return parse_mark(cell, criterion, "") is not None
    except GradeError:
        return False


def _named_columns(table: Table, rubric: Rubric) -> dict[Criterion, int]:
    columns = {}
    for criterion in rubric.criteria:
        titles = (
            criterion.name,
            criterion.name.replace("ization", "isation"),
            f"{criterion.name} mark",
            f"{criterion.name} score",
        )
        if found := [index for title in titles if (index := table.find(title)) is not None]:
            columns[criterion] = found[0]
    return columns


def _mark_columns(table: Table, rubric: Rubric) -> dict[Criterion, int]:
    columns = _named_columns(table, rubric)
    for title in (table.headers[column] for column in columns.values()):
        if table.headers.count(title) > 1:
            raise GradeError(f'{table.name} has more than one column "{title}". Keep one.')
    plain = [index for title in _PLAIN_TITLES if (index := table.find(title)) is not None]
    # A bare "Mark" can only mean one thing where one criterion makes the total.
    if not columns and len(plain) == 1 and [each for each in rubric.criteria if each.weight] == [rubric.lead]:
        return {rubric.lead: plain[0]}
    if not columns:
        wanted = ", ".join(criterion.name for criterion in rubric.criteria)
        raise GradeError(
            f"{table.name} has no column of marks. Title one or more of them {wanted}. It has {table.titles()}."
        )
    return columns


def _mark(table: Table, row: Row, criterion: Criterion, column: int) -> tuple[float | str | None, str]:
    def read(index: int) -> tuple[float | str | None, str]:
        place = f"{table.name}, cell {column_letter(index)}{row.number}"
        return parse_mark(row.cells[index], criterion, place), place

    if CHECK_COLUMN not in table.headers:
        return read(column)
    # In our own report the criterion's column repeats the suggested mark, which must not pass for the teacher's.
    final, place = read(column)
    mine, my_place = read(table.column(f"{criterion.name}_teacher"))
    suggested, _ = read(table.column(f"{criterion.name}_suggested"))
    if mine is None and final != suggested:
        return final, place
    return mine, my_place
