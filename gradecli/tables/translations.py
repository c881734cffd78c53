"""Finds the columns of an LMS's export by their order and contents, since each site has the titles in its own language.

Each function is given the titles and the first rows, and returns the usual titles that columns stand for.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from gradecli.tables.headers import ADDRESSES, FIRST_NAMES, IDENTIFIERS, LAST_NAMES, is_known, key, meaning

Columns = Sequence[Sequence[str]]  # the filled cells of each
Roles = dict[int, str]

PARTICIPANT_ID = re.compile(r"[^\W\d][^\d@]{2,30}?(\d+)")
_POINTS = re.compile(r"\d+([.,]\d+)?")
_TIME = re.compile(r".{0,20}\d.{0,40}\d[:.h ]{1,3}\d\d.{0,15}|-")
_STATUS = {"status", "statut", "estado", "estat", "stato", "egoera", "tila", "stan", "stav", "durum", "статус"}
_BRIGHTSPACE_QUESTIONS = {"WR", "LA", "MC", "TF", "T/F", "M-S", "MS", "SA", "MSA", "FIB", "MAT", "ORD", "2+2", "x10"}


def column_meanings(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """The usual title of each column, as `headers.key` gives it."""
    meanings = [meaning(title) for title in titles]
    columns = [[cell for row in rows if at < len(row) and (cell := row[at].strip())] for at in range(len(titles))]
    roles = next(filter(None, (layout(titles, columns) for layout in _LAYOUTS)), {}) if len(titles) > 2 else {}
    addresses = [at for at, cells in enumerate(columns) if _all(cells, r"\S+@\S+") and at not in roles]
    if roles and addresses and not is_known(meanings[addresses[0]]):
        roles[addresses[0]] = "emailaddress"
    return [roles.get(at, written) for at, written in enumerate(meanings)]


def _all(cells: Sequence[str], pattern: str | re.Pattern[str]) -> bool:
    return bool(cells) and all(len(cell) < 200 and re.fullmatch(pattern, cell) for cell in cells)


def _names(titles: Sequence[str], first: int, last: int) -> Roles:
    """Where a system usually has the first and last names, unless the titles show them the other way round."""
    if meaning(titles[first]) in LAST_NAMES or meaning(titles[last]) in (*FIRST_NAMES, "nombre", "nome"):
        first, last = last, first
    is_other = any(meaning(titles[at]) in (*IDENTIFIERS, *ADDRESSES, "fullname") for at in (first, last))
    return {} if is_other else {first: "firstname", last: "lastname"}


def _moodle_worksheet(titles: Sequence[str], columns: Columns) -> Roles:
    """Id, [name, ...], status, [group], grade, maximum, [workflow], can be changed, last modified (...), ..."""
    if not _all(columns[0], PARTICIPANT_ID) or len({cell.rstrip("0123456789") for cell in columns[0]}) > 1:
        return {}
    modified = [at for at, title in enumerate(titles) if at > 4 and title.endswith((")", "）"))]
    end = modified[0] if modified else len(titles)
    scales = [at for at in range(3, end - 1) if at > end - 4 and len(set(columns[at])) == 1]
    limit = next((at for at in reversed(scales) if _all(columns[at], _POINTS) or "\n" in columns[at][0]), None)
    status = next((at for at, title in enumerate(titles) if key(title) in _STATUS), None)
    if limit is None or not _all(columns[end - 1], r"[^\W\d]{1,6}") or len(set(columns[end - 1])) > 2:
        return {}
    if not (_all(columns[end], _TIME) if modified else status and _all(columns[limit], r"\d+[.,]\d\d")):
        return {}
    roles = {0: "identifier", limit - 1: "grade", end - 1: "gradecanbechanged"}
    roles[limit] = "maximumgrade" if _all(columns[limit], _POINTS) else "scale"
    if status is None:  # all share a few statuses, but each has a name of their own
        status = next((at for at in range(1, limit - 1) if len(set(columns[at])) < len(columns[at])), limit - 2)
    roles |= {1: "fullname"} | {status: "status"} | ({status + 1: "group"} if status + 2 < limit else {})
    roles |= dict.fromkeys(modified, "lastmodified") | {at + 1: "feedback" for at in modified[-1:]}
    return roles | ({modified[0] + 1: "onlinetext"} if modified and modified[-1] - modified[0] > 1 else {})


def _moodle_quiz(titles: Sequence[str], columns: Columns) -> Roles:
    """Names, ..., state, started, completed, time taken, grade/10, then [question], response, [right answer]."""
    grade = next((at for at, title in enumerate(titles) if at > 5 and re.fullmatch(r"\D+/[\d.,]+", title)), None)
    if grade is None or not _all(columns[grade - 3], _TIME):
        return {}
    roles = _names(titles, 1, 0)
    roles |= dict(enumerate(("state", "startedon", "completed", "timetaken", "grade"), grade - 4))
    questions = defaultdict(list)
    for at in range(grade + 1, len(titles)):
        if number := re.fullmatch(r"\D+(\d+)", titles[at]):
            questions[number[1]].append(at)
    for written, places in questions.items():
        # An essay has no right answer.
        has_question = len(places) == 3 or (len(places) == 2 and set(columns[places[1]]) - {"-"})
        parts = ("question", "response", "rightanswer")[not has_question :]
        roles |= {at: part + written for at, part in zip(places, parts, strict=False)}
    return roles if questions else {}


def _moodle_gradebook(titles: Sequence[str], columns: Columns) -> Roles:
    """Names, id number, ..., each item with (how it is shown), and the time of the download."""
    if not (_all(columns[-1], r"\d{10}") and len(set(columns[-1])) == 1 and any(t.endswith(")") for t in titles)):
        return {}
    roles = _names(titles, 0, 1)
    if not (titles[2].endswith(")") or is_known(meaning(titles[2])) or _all(columns[2], r"\S+@\S+")):
        roles[2] = "idnumber"
    return roles | {len(titles) - 1: "lastdownloadedfromthiscourse"}


def _blackboard(titles: Sequence[str], columns: Columns) -> Roles:
    """Four columns about the student come first, and each column of marks ends in its number."""
    first = next((at for at, title in enumerate(titles) if re.search(r"\|\d+$", title)), 0)
    usual = ("lastname", "firstname", "username", "studentid")[:first]
    return dict(enumerate(usual)) if first > 2 and "username" not in map(key, titles) else {}


def _brightspace_grades(titles: Sequence[str], columns: Columns) -> Roles:
    """Ids start with #, and so each row ends."""
    if not _all(columns[-1], "#"):
        return {}
    ids = [at for at, cells in enumerate(columns[:-1]) if _all(cells, "#.*")]
    roles = dict(zip(ids, ("orgdefinedid", "username"), strict=False))
    roles = {at: role for at, role in roles.items() if not is_known(meaning(titles[at]))}
    after = max(ids, default=len(titles)) + 1
    if after + 3 < len(titles) and all(_all(cells, r"[^\d@]+") for cells in columns[after : after + 2]):
        roles |= _names(titles, after + 1, after)
    return roles | {len(titles) - 1: "endoflineindicator"}


def _brightspace_quiz(titles: Sequence[str], columns: Columns) -> Roles:
    """A row for each answer, with the question's type as a code."""
    kind = next((at for at, cells in enumerate(columns) if cells and set(cells) <= _BRIGHTSPACE_QUESTIONS), 0)
    if kind != 9 or len(titles) < 15:
        return {}
    people = ("orgdefinedid", "username", "firstname", "lastname", "attempt", "attemptstart", "attemptend")
    return dict(enumerate(people)) | {7: "quizsection", 8: "q", 9: "qtype", 10: "title", 11: "question", 14: "answer"}


def _canvas_quiz(titles: Sequence[str], columns: Columns) -> Roles:
    """Name, id, ..., submitted, [attempt], each "id: question" with its points, right, wrong and score."""
    asked = [
        at for at, title in enumerate(titles[:-1]) if re.match(r"\d+: ", title) and _POINTS.fullmatch(titles[at + 1])
    ]
    if not asked or asked[0] < 5 or not _all(columns[1], r"\d+"):
        return {}
    last = asked[0] - 1
    times = {last - 1: "submitted", last: "attempt"} if _all(columns[last], r"\d+") else {last: "submitted"}
    return {0: "name", 1: "id", len(titles) - 3: "ncorrect"} | times


def _microsoft_forms(titles: Sequence[str], columns: Columns) -> Roles:
    """A counter, two times, an address and a name."""
    if len(titles) < 6 or key(titles[0]) != "id" or not all(_all(columns[at], _TIME) for at in (1, 2)):
        return {}
    is_form = _all(columns[3], r"\S+@\S+|[Aa]non\w+")
    return {1: "starttime", 2: "completiontime", 3: "email", 4: "name"} if is_form else {}


_LAYOUTS: tuple[Callable[[Sequence[str], Columns], Roles], ...] = (
    *(_moodle_worksheet, _moodle_quiz, _moodle_gradebook, _blackboard),
    *(_brightspace_grades, _brightspace_quiz, _canvas_quiz, _microsoft_forms),
)
