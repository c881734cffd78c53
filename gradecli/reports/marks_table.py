"""A teacher's marks in a plain table, or typed into a `.csv` report."""

from dataclasses import replace
from pathlib import Path

from gradecli.errors import GradeError
from gradecli.intake.columns import id_column
from gradecli.intake.headers import column_letter
from gradecli.intake.tables import Row, Table, read_table
from gradecli.marking.given import GivenMarks
from gradecli.marking.rubrics import Criterion, Rubric
from gradecli.reports.csv_report import unguarded
from gradecli.reports.recognition import CHECK_COLUMN
from gradecli.reports.typed_marks import parse_mark

_PLAIN_TITLES = ("mark", "my mark", "marks", "score", "grade", "label")
_COMMENT_TITLES = ("comment", "comments", "feedback")


def read_marks_table(path: Path, rubric: Rubric) -> dict[str, GivenMarks]:
    table = read_table(path)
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


def _mark_columns(table: Table, rubric: Rubric) -> dict[Criterion, int]:
    columns = {each: index for each in rubric.criteria if (index := table.find(each.name)) is not None}
    for index in columns.values():
        if table.headers.count(table.headers[index]) > 1:
            raise GradeError(f'{table.name} has more than one column "{table.headers[index]}". Keep one.')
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
