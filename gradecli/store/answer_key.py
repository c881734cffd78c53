"""Reads a quiz's key: a table with a row for each question."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.core.scale import whole
from gradecli.store.model_answers import split_points, with_key
from gradecli.tables.columns import is_summary
from gradecli.tables.headers import column_letter, key
from gradecli.tables.table import Row, Table, is_table, parse_number, read_table

MOST_QUESTIONS, MOST_WORTH = 200, 100
_TITLES = {
    "name": r"id|no|number|name|label|q|(question|q|item)(id|no|number)",
    "text": r"questions?(text)?|prompt|item",
    "column": r"column|header|heading",
    "answers": r"(model|right|correct|accepted|acceptable|reference|sample|other|alternative|expected)?"
    r"(answers?|references?)(key)?\d*|key|alternatives?\d*|alsoaccept|markscheme",
    "points": r"(key|marking|required)?points?\d*",
    "worth": r"(max|maximum|total)?(marks?|score)(available|possible)?|(max|maximum|total)points"
    r"|points(available|possible)|worth|outof|max|maximum|value|weight|pts",
    "wanted": r"(points|number)?(wanted|needed|required)|any|howmany",
}
_MARKS = re.compile(r"\s*(?:marks?|points?|pts?)$", re.IGNORECASE)
_EXAMPLE = 'It needs a row for each question, under the titles "question", "answer" and, if you like, "marks".'


def read_key(path: Path) -> tuple[Question, ...]:
    """Rows with the same question, or with none, give it further model answers."""
    if not path.is_file() or not is_table(path.name):
        raise GradeError(
            f"{'' if path.is_file() else 'There is no file '}{path}: give --key a .csv or .xlsx. {_EXAMPLE}"
        )
    table = _under_titles(read_table(path))
    columns = _columns(table)
    rows: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    asked: tuple[str, ...] = ()
    for row in table.rows:
        if row.overflow:
            raise GradeError(f"Row {row.number} of {path.name} has more cells than titles. Put its answer in quotes.")
        own = tuple(" ".join(" ".join(_cells([row], columns[part])).split()) for part in ("name", "text", "column"))
        if not is_summary(row) and key("".join(own)) != "totalmarks":
            asked = own if any(own) and not (asked and own[0] == asked[0] and not any(own[1:])) else asked
            rows[asked].append(row)
    if not rows or () in rows or len(rows) > MOST_QUESTIONS:
        problem = (
            f"has over {MOST_QUESTIONS} questions" if len(rows) > MOST_QUESTIONS else "has no question in its first row"
        )
        raise GradeError(f"{path.name} {problem}. {_EXAMPLE}")
    questions = [_question(number, *entry, table, columns) for number, entry in enumerate(rows.items(), 1)]
    names = [key(question.name) for question in questions]
    if twice := [question.name for question in questions if names.count(key(question.name)) > 1]:
        raise GradeError(f"{path.name} has two questions called {twice[0]}. Give each its own number.")
    return tuple(questions)


def _part(title: str) -> str | None:
    bare = key(re.sub(r"\(.*\)", "", title))
    return "name" if title == "#" else next((part for part, form in _TITLES.items() if re.fullmatch(form, bare)), None)


def _under_titles(table: Table) -> Table:
    """The usual search for a header knows the titles of class lists, and not those of a key."""
    rows = [Row(0, table.headers), *table.rows]
    at = next((at for at, row in enumerate(rows[:25]) if len(set(map(_part, row.cells)) - {None}) > 1), 0)
    return replace(table, headers=rows[at].cells, rows=rows[at + 1 :])


def _columns(table: Table) -> dict[str | None, list[int]]:
    columns: dict[str | None, list[int]] = defaultdict(list)
    for index, title in enumerate(table.headers):
        part, cells = _part(title), _cells(list(table.rows), [index])
        # "Points" may be what a question is worth, or what an answer should say. "Question" may be only its number.
        if part == "points" and key(title) == "points" and cells and 2 * sum(map(_is_worth, cells)) >= len(cells):
            part = "worth"
        if part == "text" and cells and all(re.fullmatch(r"(?i)(q|question)? ?\d+[a-z]?\.?", cell) for cell in cells):
            part = "name"
        columns[part].append(index)
    if len(columns["text"]) > 1 and not columns["name"]:  # a short name, and the words
        columns["text"].sort(key=lambda index: -len("".join(_cells(list(table.rows), [index]))))
        columns["name"].append(columns["text"].pop())
    is_named = columns["text"] or columns["name"] or columns["column"]
    if not is_named or not (columns["answers"] or columns["points"]):
        raise GradeError(f"{table.name} is not a key. {_EXAMPLE} It has {table.titles()}.")
    return columns


def _question(
    number: int, asked: tuple[str, ...], rows: list[Row], table: Table, columns: dict[str | None, list[int]]
) -> Question:
    name, text, column = asked
    if numbered := re.fullmatch(r"(?i)(?:q|question)? ?(\d[\d.]*?[a-z]?)\.?", name or str(number)):
        name = f"Q{numbered[1]}"
    points = [point for cell in _cells(rows, columns["points"]) for point in _points(cell)]
    wanted, worth = (_number(rows, columns[part], table) for part in ("wanted", "worth"))
    question = Question(name, text or column, column=column)
    question = with_key(question, _cells(rows, columns["answers"]), points, round(wanted))
    # Three points for two marks: any two.
    is_unsaid = not wanted and question.wanted == len(question.points) and not _says_all(rows)
    if is_unsaid and worth == int(worth) and 0 < worth < question.wanted:
        question = replace(question, wanted=int(worth))
    return replace(question, worth=whole(worth or question.wanted or question.worth))


def _says_all(rows: list[Row]) -> bool:
    return any(re.match(r"(?i)all of|any \w+", cell) for row in rows for cell in row.cells)


def _points(cell: str) -> list[str]:
    return list(split_points(f"{cell};"))  # a point may have commas in it


def _cells(rows: list[Row], columns: list[int]) -> list[str]:
    return [row.cells[index] for row in rows for index in columns if row.cells[index]]


def _is_worth(cell: str) -> bool:
    return parse_number(_MARKS.sub("", cell)) is not None


def _number(rows: list[Row], columns: list[int], table: Table) -> float:
    """0 where none is given."""
    found = set()
    for row, index in ((row, index) for row in rows for index in columns if row.cells[index]):
        found.add(number := parse_number(_MARKS.sub("", row.cells[index])) or 0)
        if not 0 < number <= MOST_WORTH or (2 * number) % 1 or len(found) > 1:
            raise GradeError(
                f'{table.name}, cell {column_letter(index)}{row.number}: under "{table.headers[index]}", give each '
                f"question one number from 0.5 to {MOST_WORTH}, in whole or half marks."
            )
    return next(iter(found), 0)
