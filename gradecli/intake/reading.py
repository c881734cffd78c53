"""One submission for every student, whatever mixture of tables, folders and archives holds the work."""

import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Status, Submission
from gradecli.core.settings import Settings
from gradecli.files.file import reading
from gradecli.intake.sources import Sorter
from gradecli.intake.walking import Walker
from gradecli.intake.wording import listed
from gradecli.students.identity import Identity, unique_ids
from gradecli.students.roster import Match, Roster, Student


class Intake:
    """Iterate once. Who handed in what is settled at the start; the texts are read one at a time."""

    def __init__(self, inputs: Sequence[Path], settings: Settings, *, emails: bool) -> None:
        self._roster = Roster.read(settings.roster) if settings.roster else None
        walker = Walker()
        self._close = weakref.finalize(self, walker.close)
        sorter = Sorter(settings, self._roster, walker, emails=emails)
        self._sources = sorter.sources(inputs)
        self.notes: list[str] = sorter.notes
        identities = [identity for source in self._sources for identity in source.identities]
        if not identities:
            places = listed([str(path) for path in inputs])
            raise GradeError(" ".join([f"There is no work to grade in {places}.", *self.notes]))
        self._matches = self._roster.match_all(identities) if self._roster else [Match()] * len(identities)
        present = {match.student for match in self._matches}
        self._absent = [student for student in self._roster.students if student not in present] if self._roster else []
        self._wanted_ids = [*map(_best_id, identities, self._matches), *(student.id for student in self._absent)]
        self._ids = unique_ids(self._wanted_ids)
        self.expected: int | None = len(self._ids)
        if repeated := [wanted for wanted, given in zip(self._wanted_ids, self._ids, strict=True) if wanted != given]:
            self.notes.append(f'Ids that occur more than once were numbered, as in "{repeated[0]} (2)": ')
            self.notes[-1] += f"{listed(list(dict.fromkeys(repeated)))}."

    def __iter__(self) -> Iterator[Submission]:
        unmatched = []
        possibly_theirs = defaultdict(list)
        try:
            for index, work in enumerate(work for source in self._sources for work in source.read()):
                match = self._matches[index]
                if self._roster and not match.student:
                    unmatched.append(work.source)
                    for student in set(match.candidates):
                        possibly_theirs[student].append(work.source)
                yield self._numbered(_with_roster(work, match) if self._roster else work, index)
        finally:
            self._close()
        if unmatched:
            self.notes.append(f"Not matched to a student on the roster: {listed(unmatched)}.")
        for index, student in enumerate(self._absent, len(self._matches)):
            yield self._numbered(_missing(student, possibly_theirs[student]), index)

    def _numbered(self, work: Submission, index: int) -> Submission:
        wanted, given = self._wanted_ids[index], self._ids[index]
        notes = () if wanted == given else (f"An earlier row has the id {wanted} too, so this one is {given}.",)
        return replace(work, id=given, notes=(*work.notes, *notes))


def read_submissions(inputs: Sequence[Path], settings: Settings, *, emails: bool = False) -> Intake:
    """With `emails`, quoted replies are left out, instead of name blocks and lists of sources."""
    paths = [Path(path) for path in inputs]
    for path in paths:
        with reading():
            if not path.exists():
                raise GradeError(f"There is no file or folder {path}. Check its name.")
    return Intake(paths, settings, emails=emails)


def _best_id(identity: Identity, match: Match) -> str:
    """The roster's id replaces a stand-in, but never a real id, and a name does not replace a number."""
    student = match.student
    return student.id if student and not identity.official else identity.id


def _with_roster(work: Submission, match: Match) -> Submission:
    if student := match.student:
        return replace(work, name=student.name or work.name, class_name=work.class_name or student.class_name)
    note = "Not on the roster."
    if match.candidates:
        names = [f"{student.name} ({student.id})" for student in dict.fromkeys(match.candidates)]
        why = "It could be the work of" if len(names) > 1 else "Other work also has the name of"
        note = f"Not matched to the roster. {why} {' or '.join(names[:5])}."
    return replace(work, notes=(*work.notes, note))


def _missing(student: Student, possibly_theirs: list[str]) -> Submission:
    reason = "On the roster, but nothing was handed in."
    if possibly_theirs:
        reason = f"No work is certainly this student's. Check {listed(possibly_theirs)}, and add the id to it."
    return Submission(
        id=student.id, name=student.name, class_name=student.class_name, status=Status.MISSING, reason=reason
    )
