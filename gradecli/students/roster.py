"""A class list or gradebook export, and which of its students each piece of work belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.files import limits
from gradecli.files.file import File, decode, named_file
from gradecli.students.identity import Identity
from gradecli.tables import headers
from gradecli.tables.columns import People, id_column, titled
from gradecli.tables.headers import key
from gradecli.tables.table import Table, read_table

_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}
_DECORATION = re.compile(r"^(#|Participant ?(?=\d+$))")  # Brightspace's and Moodle's
_NAME = re.compile(r"[^\d,;\t@|]{1,60}(,[^\d,;\t@|]{1,60})?")
_WORD_BREAK = re.compile(r"[\W_]+")
_LONGEST_NAME_WORDS = 5


@dataclass(frozen=True, eq=False)
class Student:
    id: str
    name: str
    class_name: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Match:
    """The students whom a piece of work could belong to. Only one is a match."""

    candidates: tuple[Student, ...] = ()
    by_id: bool = False

    @property
    def student(self) -> Student | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


class Roster:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._by_id = {student.id: student for student in students if student.id != student.name}
        self._by_alias: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            for alias in {_id_key(alias) for alias in student.aliases}:
                self._by_alias[alias].append(student)
            for spelling in _spellings(student.name):
                self._by_name[spelling].append(student)

    @classmethod
    def read(cls, path: str | Path) -> "Roster":
        students = _bare_names(named_file(path)) or _students(read_table(path))
        if not students:
            raise GradeError(f"The roster {named_file(path).name} lists no students.")
        return cls(students)

    def match(self, identity: Identity) -> Match:
        """By id, else by full name, else by a name or id within the file's name."""
        if identity.official and identity.id in self._by_id:
            return Match((self._by_id[identity.id],), by_id=True)
        for alias in (*([identity.id] if identity.official else []), *identity.aliases):
            if found := self._by_alias.get(_id_key(alias)):
                return Match(tuple(found), by_id=True)
        if found := self._by_name.get(key(identity.name or identity.id)):
            return Match(tuple(found))
        return self._mentioned(identity.clue)

    def match_all(self, identities: Sequence[Identity]) -> list[Match]:
        """A name alone is no match where another piece of work has as good a claim, or a better one."""
        matches = [self.match(identity) for identity in identities]
        claims = Counter(match.student for match in matches)
        certain = {match.student for match in matches if match.by_id}
        return [
            match if match.by_id or claims[match.student] == 1 or not match.student else _contested(match, certain)
            for match in matches
        ]

    def named(self, line: str) -> Match:
        return Match(tuple(self._by_name.get(key(line), ())))

    def _mentioned(self, clue: str) -> Match:
        words = [word for word in _WORD_BREAK.split(clue) if word]
        ids = [self._by_alias.get(_id_key(word), []) for word in words if len(word) > 2 and not word.isalpha()]
        for length in range(_LONGEST_NAME_WORDS, 0, -1):
            runs = (key("".join(words[start : start + length])) for start in range(len(words) - length + 1))
            if named := list(dict.fromkeys(student for run in runs for student in self._by_name.get(run, ()))):
                return Match(tuple([student for student in named if [student] in ids] or named))
        return Match(tuple(dict.fromkeys(student for found in ids for student in found)))


def _contested(match: Match, certain: set[Student | None]) -> Match:
    return Match() if match.student in certain else Match(match.candidates * 2)


def bare_id(cell: str) -> str:
    return _DECORATION.sub("", cell)


def _bare_names(file: File) -> list[Student]:
    """A typed list, with a name on each line and no header."""
    if file.suffix not in (".txt", ".csv") or file.size > limits.MEGABYTE:
        return []
    lines = [name for line in decode(file.read(limits.MEGABYTE)).splitlines() if (name := line.strip(' \t",;'))]
    if all(_NAME.fullmatch(line) and not line.islower() and not headers.count_known(line.split(",")) for line in lines):
        return [Student(line, line) for line in lines]
    return []


def _students(table: Table) -> list[Student]:
    if table.headers in (["A"], ["A", "B"]):  # it has no header, so it starts with ids
        table = replace(table, headers=["id", "name"][: len(table.headers)])
    people = People(table)
    alias_columns = titled(table, (*headers.IDENTIFIERS, *headers.ADDRESSES))
    named = titled(table, (*headers.FULL_NAMES, *headers.FIRST_NAMES, *headers.LAST_NAMES))
    # Blackboard knows students by their username, although its export has a Student ID as well.
    blackboard = any(re.search(r"\|\d+$", header) for header in table.headers) and table.find("username") is not None
    main = table.column("username") if blackboard else id_column(table, None)
    if main is None and not named:
        raise GradeError(
            f'The roster {table.name} needs a column titled "id" or "name". Its columns are {table.titles()}.'
        )
    students: dict[object, Student] = {}
    for row in table.rows:
        name = people.name(row) + (row.overflow if len(table.headers) == 1 else "")
        identifier = "" if main is None or main in named else bare_id(row.cells[main])
        aliases = tuple(filter(None, (identifier, *(bare_id(row.cells[index]) for index in alias_columns))))
        if (identifier or name) and key(name) not in _NOT_STUDENTS:
            student = Student(identifier or name, name, people.class_name(row), aliases)
            students.setdefault((identifier, name) if identifier else row.number, student)
    return list(students.values())


def _id_key(identifier: str) -> str:
    """A spreadsheet may have dropped the leading zeros on one side."""
    return identifier.lstrip("0") if identifier.isdigit() else identifier.casefold()


def _spellings(name: str) -> set[str]:
    """The name run together, starting from each of its words: Canvas writes Ada Okafor as okaforada."""
    words = [key(word) for word in re.split(r"[\s,]+", name)]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - {""}
