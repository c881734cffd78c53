"""Whose a file is when no system named it, as in a teacher's own folder or a Google Classroom download."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from gradecli.files.file import File
from gradecli.files.limits import Unreadable
from gradecli.intake.documents import read_document
from gradecli.intake.lms.hand_ins import HandIn, Upload
from gradecli.intake.trimming.cuts import filled_lines
from gradecli.students.identity import Identity
from gradecli.students.matching import Evidence
from gradecli.students.roster import Roster, Student

_CLASSROOM_COPY = re.compile(r"(?P<name>[^\d_]+? [^\d_]+?) - (?P<title>.+?)( ?\(\d+\))?")
_NAME_LABEL = re.compile(r"^(student name|name|student|by)\b:?", re.IGNORECASE)
_NAME_LINES = 4


def gather_loose(files: Sequence[File], roster: Roster | None) -> list[HandIn]:
    """Each file is a student of its own, unless the roster shows that several belong to one."""
    students: dict[Student | File, HandIn] = {}
    for file, identifier, name in zip(files, _ids(files), _classroom_names(files), strict=True):
        identity = Identity(identifier, name, clue=file.label.removesuffix(file.suffix))
        student = None
        if roster:
            identity = _helped_by_roster(identity, file, roster)
            student = roster.match(identity).student
        students.setdefault(student or file, HandIn(identity)).uploads.append(Upload(file, order=file.modified))
    return list(students.values())


def _stem(file: File) -> str:
    return file.name[: len(file.name) - len(file.suffix)]


_ID_CHOICES: tuple[Callable[[File], str], ...] = (
    _stem,
    lambda file: file.parts[-2].removesuffix(".zip") if len(file.parts) > 2 else _stem(file),
    lambda file: file.label[: len(file.label) - len(file.suffix)],
    lambda file: file.label,
)


def _ids(files: Sequence[File]) -> list[str]:
    """The file's name. Where several share it, their folders' names, or as much of the path as tells them apart."""
    alike = defaultdict(list)
    for file in files:
        alike[_stem(file)].append(file)
    ids: dict[File, str] = {}
    for group in alike.values():
        choice = next((way for way in _ID_CHOICES if len(set(map(way, group))) == len(group)), _ID_CHOICES[-1])
        ids |= {file: choice(file) for file in group}
    return [ids[file] for file in files]


def _classroom_names(files: Sequence[File]) -> list[str]:
    """Classroom calls each student's copy "Name - Title". A title that recurs shows which part is the name."""
    copies = [_CLASSROOM_COPY.fullmatch(_stem(file)[:200]) for file in files]
    titles = Counter(title for _, title in {copy.group("name", "title") for copy in copies if copy})
    return [copy["name"] if copy and titles[copy["title"]] > 1 else "" for copy in copies]


def _helped_by_roster(identity: Identity, file: File, roster: Roster) -> Identity:
    """Unless the file's name is an id, the top of the page may give the name, or another than the file's."""
    match = roster.match(identity)
    if match.by is not Evidence.ID and not identity.name:
        with suppress(Unreadable):
            lines = filled_lines(read_document(file).text[:500])[:_NAME_LINES]
            named = [student for line in lines for student in roster.named(_NAME_LABEL.sub("", line.text))]
            if len({student.name for student in named}) == 1 and match.student not in named:
                return replace(identity, name=named[0].name)
    return identity
