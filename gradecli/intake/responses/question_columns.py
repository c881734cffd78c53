"""Finds each of the key's questions in an export. A question that fits two columns is refused, not guessed."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from gradecli.core import wording
from gradecli.core.questions import Question
from gradecli.tables.columns import chosen_column, id_column, possible_work
from gradecli.tables.headers import key
from gradecli.tables.table import NoSuchColumn, Row, Table

_NUMBERED = re.compile(r"^(?:q(?:uestion)? ?)?\d+[a-z]?[:.)] +", re.IGNORECASE)  # as Canvas and teachers open a title
_ABOUT_ONE_QUESTION = re.compile(r"q|qtype|qtitle|qtext|question\w*|answer\w*|response|text|score|outof|bonus|marks?")
_SHORTEST_PART = 12  # letters


def find_questions(table: Table, questions: Sequence[Question]) -> dict[str, int]:
    """The column of each question that has one, by name."""
    found = {question.name: chosen_column(table, question.column) for question in questions if question.column}
    # "Question 1" holds the answers, unless "Response 1" does.
    numbered = [at for at, title in enumerate(table.meanings) if re.fullmatch(r"question\d+", title)]
    columns = possible_work(table) + numbered * ("response1" not in table.meanings)
    titles = {index: _NUMBERED.sub("", table.headers[index]) for index in columns}
    openings = {index: key(opening[0]) for index in columns if (opening := _NUMBERED.match(table.headers[index]))}
    meanings = dict(enumerate(table.meanings)) | openings
    for fits in _WAYS:
        free = [index for index in titles if index not in found.values()]
        fitting = {q.name: [at for at in free if fits(q, titles[at], meanings[at])] for q in questions}
        fitting = {name: at for name, at in fitting.items() if name not in found}
        claimed = [index for at in fitting.values() for index in at]
        found |= {name: at[0] for name, at in fitting.items() if len(at) == 1 and claimed.count(at[0]) == 1}
    return {question.name: found[question.name] for question in questions if question.name in found}


def all_questions(table: Table, questions: Sequence[Question]) -> dict[str, int]:
    found = find_questions(table, questions)
    if lost := [question for question in questions if question.name not in found]:
        free = [index for index in possible_work(table) if index not in found.values()]
        raise NoSuchColumn(
            f'No one column of {table.name} is for {lost[0].name}, "{wording.shortened(lost[0].text, 60)}". Word the '
            'question as the export does, or give its title or letter in the key, under "column". '
            f"The columns left are {table.titles(free) or 'none'}."
        )
    return found


def _is_numbered(question: Question, title: str, meaning: str) -> bool:
    number = re.sub(r"^q(?=\d)", "", key(question.name))
    # A column that has words of its own is not matched by number to a question that has others.
    is_worded = bool(question.text) and len(title.split()) > 2
    names = (key(question.name), *(f"{word}{number}" for word in ("", "question", "response", "answer")))
    return bool(number) and meaning in names and not is_worded


def _is_part(question: Question, title: str, meaning: str) -> bool:
    shorter, longer = sorted((key(question.text), key(title)), key=len)
    return len(shorter) >= _SHORTEST_PART and shorter in longer


_WAYS: tuple[Callable[[Question, str, str], bool], ...] = (
    lambda question, title, _: title.casefold().split() == _NUMBERED.sub("", question.text).casefold().split() != [],
    lambda question, title, _: key(title) == key(_NUMBERED.sub("", question.text)) != "",
    _is_part,
    _is_numbered,
)


def by_question(table: Table, questions: Sequence[Question]) -> Table:
    """With a column for each question under its own words, where the export has the words in its cells instead."""
    meanings = table.meanings
    # Moodle may shuffle the questions for each student.
    asked = {at: title.replace("question", "response") for at, title in enumerate(meanings) if title[:8] == "question"}
    pairs = [(at, meanings.index(title)) for at, title in asked.items() if title in meanings and title[8:].isdigit()]
    answer = next((at for at, title in enumerate(meanings) if title in ("answer", "response", "text")), None)
    names = [meanings.index(title) for title in ("qtext", "question", "questionid", "q") if title in meanings]
    is_long = not pairs and answer is not None and bool(names)
    if is_long:
        pairs = [(names[0], answer or 0)]
    if not pairs or any(question.column for question in questions):
        return table
    used = {at for pair in pairs for at in pair}
    kept = [at for at, title in enumerate(meanings) if at not in used]
    kept = [at for at in kept if not (is_long and _ABOUT_ONE_QUESTION.fullmatch(meanings[at]))]
    wide = _widened(table, pairs, kept, is_long)
    return wide if len(find_questions(wide, questions)) == len(questions) or is_long else table


def _widened(table: Table, pairs: list[tuple[int, int]], kept: list[int], is_long: bool) -> Table:
    student = id_column(replace(table, headers=[h * (at in kept) for at, h in enumerate(table.headers)]), None)
    owner = kept if student is None else [student, *(at for at in kept if table.meanings[at] == "attempt")]
    firsts: dict[object, Row] = {}
    answers: dict[object, dict[str, str]] = defaultdict(dict)
    for row in table.rows:
        who = tuple(row.cells[at] for at in owner) if is_long else row.number
        firsts.setdefault(who, row)
        for asked, answer in ((" ".join(row.cells[a].split()), row.cells[b]) for a, b in pairs):
            title = f"Q{asked}" if asked[:1].isdigit() and len(asked) < 5 else asked
            answers[who][title] = "\n".join(filter(None, [answers[who].get(title), answer]))
    titles = [title for title in dict.fromkeys(title for each in answers.values() for title in each) if title]
    rows = [
        replace(row, cells=[*(row.cells[at] for at in kept), *(answers[who].get(title, "") for title in titles)])
        for who, row in firsts.items()
    ]
    return replace(table, headers=[*(table.headers[at] for at in kept), *titles], rows=rows)
