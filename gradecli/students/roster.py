"""A class list or gradebook export, and which of its students each piece of work belongs to."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.files import limits
from gradecli.files.file import File, decode, named_file
from gradecli.students.identity import Identity
from gradecli.students.ids import bare_id
from gradecli.students.matching import Evidence, Match, Matcher
from gradecli.students.names import MOST_WORDS, is_about_work
from gradecli.tables import headers
from gradecli.tables.columns import People, id_column, is_summary, titled
from gradecli.tables.headers import key
from gradecli.tables.table import Table, read_table

_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}
_NAME = re.compile(r"[^\d,;\t@|]{1,60}(,[^\d,;\t@|]{1,60})?")
_WORD = re.compile(r"(?:[^\W_]|['’\u0300-\u036f])+")


@dataclass(frozen=True, eq=False)
class Student(Identity):
    class_name: str = ""
    group: str = ""


class Roster:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._matcher = Matcher(students)

    @classmethod
    def read(cls, path: str | Path) -> "Roster":
        students = _bare_names(named_file(path)) or _students(read_table(path))
        if not students:
            raise GradeError(f"The roster {named_file(path).name} lists no students.")
        return cls(students)

    def match(self, identity: Identity) -> Match[Student]:
        return self.match_all([identity])[0]

    def match_all(self, identities: Sequence[Identity]) -> list[Match[Student]]:
        """As the matcher has it, once each file's name has been searched for a student's."""
        read = [self._with_clue(identity) for identity in identities]
        matches = iter(self._matcher.match_all([each for each in read if isinstance(each, Identity)], one_each=False))
        return [next(matches) if isinstance(each, Identity) else each for each in read]

    def named(self, written: str) -> tuple[Student, ...]:
        match = self._matcher.match(Identity("", written))
        return (match.student,) if match.student else match.candidates

    def _with_clue(self, identity: Identity) -> Identity | Match[Student]:
        """Whom to look for; or, where the file's name leaves doubt, who it could be."""
        if not identity.clue:
            # A row's number, or a number that one system keeps to itself, is nobody's id.
            return replace(identity, id=identity.id * identity.official)
        match = self._matcher.match(identity)
        if match.by is Evidence.ID or match.candidates:
            return identity
        mentioned, is_sure = self._mentioned(identity.clue)
        if match.student and (match.student in mentioned or not is_sure):
            return identity
        if match.student or len(mentioned) > 1 or not is_sure:
            students = (*filter(None, [match.student]), *mentioned)
            names = " or ".join(student.who for student in students[:5])
            return Match(candidates=students, problem=f"It could be the work of {names}.") if students else identity
        has_namesakes = len(self.named(mentioned[0].name)) != 1
        return Identity(mentioned[0].id * has_namesakes, mentioned[0].name)

    def _mentioned(self, clue: str) -> tuple[list[Student], bool]:
        """Whom a path names, and whether surely: a name of one word, such as Hope, may be part of a title."""
        words = _WORD.findall(clue)
        numbers = (word for word in words if len(word) > 2 and any(map(str.isdigit, word)))
        by_id = list(dict.fromkeys(student for word in numbers for _, student in self._matcher.with_id(word)))
        for length in range(min(MOST_WORDS, len(words)), 0, -1):
            runs = (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
            named = list(dict.fromkeys(student for run in runs for student in self.named(run)))
            if named := [student for student in named if student in by_id] or named:
                sure = [each for each in named if each in by_id or len(each.any_name) > 1 or _stands_alone(each, clue)]
                return (sure, True) if sure else (by_id or named, bool(by_id))
        return by_id, bool(by_id)


def _stands_alone(student: Student, clue: str) -> bool:
    """Whether a folder's or file's name is theirs, with at most such words as "essay" beside it."""
    parts = ([key(word) for word in _WORD.findall(part)] for part in clue.split("/"))
    return any(tuple(word for word in part if not is_about_work(word)) == student.any_name for part in parts)


def _bare_names(file: File) -> list[Student]:
    """A typed list, with a name on each line and no header."""
    if file.suffix not in (".txt", ".csv") or file.size > limits.MEGABYTE:
        return []
    lines = [name for line in decode(file.read(limits.MEGABYTE)).splitlines() if (name := line.strip(' \t",;'))]
    if all(_NAME.fullmatch(line) and not line.islower() and not headers.count_known(line.split(",")) for line in lines):
        return [Student("", line, label=line) for line in lines]
    return []


def _students(table: Table) -> list[Student]:
    if table.headers in (["A"], ["A", "B"]):  # it has no header, so it starts with ids
        table = replace(table, headers=["id", "name"][: len(table.headers)])
    people = People(table)
    alias_columns = titled(table, (*headers.IDENTIFIERS, *headers.ADDRESSES))
    groups = titled(table, ["group"])[:1]
    named = titled(table, (*headers.FULL_NAMES, *headers.FIRST_NAMES, *headers.LAST_NAMES))
    # Blackboard knows students by their username, although its export has a Student ID as well.
    blackboard = any(re.search(r"\|\d+$", header) for header in table.headers) and table.find("username") is not None
    main = table.column("username") if blackboard else id_column(table, None)
    if main is None and not named:
        raise GradeError(
            f'The roster {table.name} needs a column titled "id" or "name". Its columns are {table.titles()}.'
        )
    uses = Counter(map(bare_id, {row.cells[main or 0] for row in table.rows}))
    students: dict[object, Student] = {}
    for row in filterfalse(is_summary, table.rows):
        name = people.name(row) + (row.overflow if len(table.headers) == 1 else "")
        cell = "" if main is None or main in named else row.cells[main]
        identifier = bare_id(cell) if uses[bare_id(cell)] == 1 else cell  # 8 and #8 stay two people
        aliases = tuple(bare_id(row.cells[index]) for index in alias_columns)
        if (identifier or name) and key(name) not in _NOT_STUDENTS:
            label, class_name = identifier or name, people.class_name(row)
            group = "".join(row.cells[index] for index in groups)
            student = Student(
                identifier, name, bool(identifier), aliases, label=label, class_name=class_name, group=group
            )
            students.setdefault((identifier, name) if identifier else row.number, student)
    return list(students.values())
