"""One submission for every student, whatever mixture of tables, folders and archives holds the work."""

import weakref
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.core.records import Flag, FlagCode, Status, Submission
from gradecli.core.settings import Settings
from gradecli.files.file import reading
from gradecli.intake.sources import Sorter
from gradecli.intake.walking import Walker
from gradecli.intake.wording import listed
from gradecli.students.groups import GROUP_NOTE, MEMBERS_UNKNOWN, Group, find_groups
from gradecli.students.identity import Identity, numbered_note
from gradecli.students.ids import unique_ids
from gradecli.students.matching import Match
from gradecli.students.roster import Roster, Student

# A gradebook could not tell such pieces of work apart, so they are held back until someone has looked.
_TWICE = Flag(FlagCode.EXTRACTION, "Other work has the same id and name. Check whose each is, and which one counts.")
_IN_A_GROUP = "The download has one file for each group, and does not say which is this student's. Give them its mark."


class Intake:
    """Iterate once. Who handed in what is settled at the start; the texts are read one at a time."""

    def __init__(
        self, inputs: Sequence[Path], settings: Settings, *, emails: bool, questions: Sequence[Question] = ()
    ) -> None:
        self._roster = Roster.read(settings.roster) if settings.roster else None
        walker = Walker()
        self._close = weakref.finalize(self, walker.close)
        sorter = Sorter(settings, self._roster, walker, emails=emails, questions=questions)
        self._sources = sorter.sources(inputs)
        self.notes: list[str] = sorter.notes
        self._identities = identities = [identity for source in self._sources for identity in source.identities]
        if not identities:
            places = listed([str(path) for path in inputs])
            raise GradeError(" ".join([f"There is no work to grade in {places}.", *self.notes]))
        self._groups, self._matches = _match(identities, self._roster)
        present = {match.student for match in self._matches}
        present |= {member for group in self._groups.values() for member in group.members}
        self._are_members_unknown = any(not group.is_whole for group in self._groups.values())
        self.notes += [MEMBERS_UNKNOWN] * self._are_members_unknown
        self._absent = [student for student in self._roster.students if student not in present] if self._roster else []
        self._wanted_ids = [
            *map(self._best_id, identities, self._matches),
            *(student.shown for student in self._absent),
        ]
        self._ids = unique_ids(self._wanted_ids)
        self._people = [(wanted, identity.name) for wanted, identity in zip(self._wanted_ids, identities, strict=False)]
        self._pieces = Counter(self._people)
        self.expected: int | None = len(self._ids)
        if repeated := [wanted for wanted, given in zip(self._wanted_ids, self._ids, strict=True) if wanted != given]:
            self.notes.append(f'Ids that occur more than once were numbered, as in "{repeated[0]} (2)": ')
            self.notes[-1] += f"{listed(list(dict.fromkeys(repeated)))}."

    def __iter__(self) -> Iterator[Submission]:
        unmatched = []
        possibly_theirs = defaultdict(list)
        try:
            for index, work in enumerate(work for source in self._sources for work in source.read()):
                match, identity = self._matches[index], self._identities[index]
                if identity in self._groups:
                    yield self._numbered(_of_group(work, self._groups[identity]), index)
                    continue
                if self._roster and not match.student:
                    unmatched.append(work.source)
                    for student in set(match.candidates):
                        possibly_theirs[student].append(work.source)
                work = replace(work, has_own_id=identity.official, aliases=identity.aliases)
                if (identity.official or identity.name) and self._pieces[self._people[index]] > 1:
                    work = replace(work, flags=(*work.flags, _TWICE))
                yield self._numbered(_with_roster(work, match) if self._roster else work, index)
        finally:
            self._close()
        if unmatched:
            self.notes.append(f"Not matched to a student on the roster: {listed(unmatched)}.")
        for index, student in enumerate(self._absent, len(self._matches)):
            missing = _missing(student, possibly_theirs[student])
            if self._are_members_unknown:
                missing = replace(missing, status=Status.UNREADABLE, reason=_IN_A_GROUP)
            yield self._numbered(missing, index)

    def _best_id(self, identity: Identity, match: Match[Student]) -> str:
        """The roster's id replaces a stand-in, but never a real id, and a name does not replace a number."""
        if identity in self._groups and self._groups[identity].is_whole:
            return identity.name  # Moodle numbers groups and students alike
        return match.student.shown if match.student and not identity.official else identity.id

    def _numbered(self, work: Submission, index: int) -> Submission:
        wanted, given = self._wanted_ids[index], self._ids[index]
        notes = () if wanted == given else (numbered_note(wanted, given),)
        return replace(work, id=given, notes=(*work.notes, *notes))


def read_submissions(
    inputs: Sequence[Path], settings: Settings, *, emails: bool = False, questions: Sequence[Question] = ()
) -> Intake:
    """With `emails`, quoted replies are left out, instead of name blocks and lists of sources.

    With `questions`, a table's cells are short answers to them.
    """
    paths = [Path(path) for path in inputs]
    for path in paths:
        with reading():
            if not path.exists():
                raise GradeError(f"There is no file or folder {path}. Check its name.")
    return Intake(paths, settings, emails=emails, questions=questions)


def _match(
    identities: list[Identity], roster: Roster | None
) -> tuple[dict[Identity, Group[Student]], list[Match[Student]]]:
    if not roster:
        return {}, [Match()] * len(identities)
    groups = find_groups(identities, {student: student.group for student in roster.students})
    matches = iter(roster.match_all([identity for identity in identities if identity not in groups]))
    return groups, [Match() if identity in groups else next(matches) for identity in identities]


def _of_group(work: Submission, group: Group[Student]) -> Submission:
    members = ", ".join(member.who for member in group.members) + ("" if group.is_whole else " and others")
    return replace(work, notes=(*work.notes, f"{GROUP_NOTE} {members}."), has_own_id=not group.is_whole)


def _with_roster(work: Submission, match: Match[Student]) -> Submission:
    if not (student := match.student):
        if not match.problem:
            return replace(work, notes=(*work.notes, "Not on the roster."))
        note = f"Not matched to the roster. {match.problem}"
        return replace(work, notes=(*work.notes, note), flags=(*work.flags, Flag(FlagCode.EXTRACTION, note)))
    # Where the two have an id for different people, the roster's other ids are no safe way to this work.
    overruled = (f"Matched to the roster by name. {match.problem}",) if match.problem else ()
    file_name = work.id if work.id == Path(work.source).stem else ""
    return replace(
        work,
        name=student.name or work.name,
        class_name=work.class_name or student.class_name,
        notes=(*work.notes, *overruled),
        has_own_id=work.has_own_id or student.official,
        aliases=work.aliases if overruled else (student.id, *student.aliases, *work.aliases, file_name),
    )


def _missing(student: Student, possibly_theirs: list[str]) -> Submission:
    reason = "On the roster, but nothing was handed in."
    if possibly_theirs:
        reason = f"No work is certainly this student's. Check {listed(possibly_theirs)}, and add the id to it."
    return Submission(
        id=student.shown,
        name=student.name,
        class_name=student.class_name,
        status=Status.MISSING,
        reason=reason,
        has_own_id=student.official,
        aliases=(student.id, *student.aliases),
    )
