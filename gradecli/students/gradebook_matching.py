"""Finds each student's row. A wrong match gives a child someone else's mark, so any doubt leaves them unmatched."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gradecli.students.gradebook_entry import PARTICIPANT, GradebookEntry
from gradecli.tables.headers import key

_DECORATION = re.compile(rf"^(#|{PARTICIPANT}(?=\d+$))")
_WHOLE_NUMBER = re.compile(r"0*(\d+)(\.0)?")
_FILE_SUFFIX = re.compile(r"\.(docx?|odt|pdf|rtf|txt|md|html?|eml)$", re.IGNORECASE)
_NAMELESS = {"", "participant", "anon", "anonymous"}

Index = dict[str, list[GradebookEntry]]


@dataclass(frozen=True)
class Student:
    id: str
    name: str


@dataclass(frozen=True)
class Match:
    entry: GradebookEntry | None
    by_name: bool = False
    problem: str = ""


def match_students(students: Sequence[Student], entries: Sequence[GradebookEntry]) -> list[Match]:
    """A match for each student: by id, else by a name that is theirs alone on both sides."""
    columns = [
        _index(entries, ([_plain_id(each)] for each in ids))
        for ids in zip(*(entry.ids for entry in entries), strict=True)
    ]
    columns.sort(key=lambda column: -sum(_plain_id(student.id) in column for student in students))
    named = _index(entries, (_spellings(entry.name) for entry in entries))
    by_id = [_by_id(student, columns, named) for student in students]
    taken = {match.entry.row for match in by_id if match.entry}
    matches = [
        match if match.entry else _by_name(student, named, taken, match.problem)
        for student, match in zip(students, by_id, strict=True)
    ]
    claims = Counter(match.entry.row for match in matches if match.entry)
    shared = Match(None, problem="Other work in the report matches the same row.")
    return [shared if match.entry and claims[match.entry.row] > 1 else match for match in matches]


def _by_id(student: Student, columns: list[Index], named: Index) -> Match:
    found = next((column[_plain_id(student.id)] for column in columns if _plain_id(student.id) in column), [])
    if len(found) > 1:
        return Match(None, problem="Several rows have this id.")
    namesakes = _namesakes(student.name, named)
    if found and not (found[0].row in namesakes if namesakes else _could_be_one_person(student.name, found[0].name)):
        return Match(None, problem=f"In the gradebook this id belongs to {found[0].name}.")
    return Match(found[0]) if found else Match(None, problem="No row has this id or name.")


def _by_name(student: Student, named: Index, taken: set[int], problem: str) -> Match:
    found = _namesakes(student.name or _FILE_SUFFIX.sub("", student.id), named)
    if len(found) > 1:
        return Match(None, problem="Several rows have this name, and none has this id.")
    if found.keys() & taken:
        return Match(None, problem="The row with this name belongs, by its id, to other work in the report.")
    return Match(found.popitem()[1], by_name=True) if found else Match(None, problem=problem)


def _namesakes(name: str, named: Index) -> dict[int, GradebookEntry]:
    return {entry.row: entry for spelling in (key(name), _sorted_words(name)) for entry in named.get(spelling, ())}


def _index(entries: Sequence[GradebookEntry], spellings: Iterable[list[str]]) -> Index:
    index = defaultdict(list)
    for entry, theirs in zip(entries, spellings, strict=True):
        for spelling in set(theirs) - _NAMELESS:
            index[spelling].append(entry)
    return index


def _plain_id(identifier: str) -> str:
    """Without what a system puts before it, or the zeros that a spreadsheet drops or adds."""
    plain = _DECORATION.sub("", identifier.strip().casefold())
    number = _WHOLE_NUMBER.fullmatch(plain)
    return number[1] if number else plain


def _spellings(name: str) -> list[str]:
    """A name in any order, and run together from any word on, as Canvas's `okaforada` is."""
    words = _words(name)
    return [_sorted_words(name), *("".join(words[start:] + words[:start]) for start in range(len(words)))]


def _sorted_words(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _words(name: str) -> list[str]:
    return list(filter(None, map(key, re.split(r"[\s,._-]+", name))))


def _could_be_one_person(first: str, second: str) -> bool:
    """Two systems may both number their students from 1. A nickname still leaves the surname in common."""
    if any(key(name).rstrip("0123456789") in _NAMELESS for name in (first, second)):
        return True
    if key(first) in _spellings(second) or key(second) in _spellings(first):
        return True
    return any(len(word) > 1 for word in set(_words(first)) & set(_words(second)))
