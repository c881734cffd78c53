"""Everything that a teacher has typed, in reports and in tables, and the student whom each piece is for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.rubrics import Rubric
from gradecli.store.markers import Vote, marker_key, pool, votes_in
from gradecli.store.marks_table import read_marks_table
from gradecli.store.report import SavedReport, is_report, read_report
from gradecli.store.typed_marks import Entry, MarksFile
from gradecli.students.identity import Identity, identities_of
from gradecli.students.matching import Evidence, Match, Matcher

_MOST_LISTED = 8
_BEFORE_COPYING = "the earlier marks"
STALE_WARNING = "These have changed since you marked them, so your marks and comments are stale"


def read_marks(path: Path, rubric: Rubric, sheet: str | None = None) -> MarksFile:
    """From an edited report, or a table of students and criteria."""
    if path.suffix.lower() == ".csv" or not is_report(path):
        return read_marks_table(path, rubric, sheet)
    report = read_report(path)
    entries = [
        Entry(student, given, path.name, inherited=frozenset(name for name, _ in given.marks.items() & written.items()))
        for student, given, written in zip(
            identities_of(report), map(GivenMarks.of, report), report.marks_as_written(), strict=True
        )
    ]
    _check_marks_fit(
        report, {name for entry in entries for name in (*entry.given.marks, *entry.given.by_marker)}, rubric
    )
    return MarksFile(path.name, entries, report=report)


def place_marks(
    files: Sequence[MarksFile], students: Sequence[Identity], rubric: Rubric
) -> tuple[dict[str, GivenMarks], list[str]]:
    """What was typed for each student of a run, by id, and any warnings. Anything in doubt is refused, by name."""
    matcher = Matcher(students)
    given: dict[str, GivenMarks] = {}
    votes: list[Vote] = []
    warnings: list[str] = []
    markers: dict[str, str] = {}  # as each name was first typed
    for file, label in zip(files, _labels(files), strict=True):
        matches = _matches(file, matcher)
        warnings += _notes(file, matches)
        is_copy = any(other is not file and _are_copies(file, other) for other in files)
        for entry in file.entries:
            if not entry.given or not (student := matches[entry.student].student):
                continue
            has_changed = entry.student.text_hash not in ("", student.text_hash)
            typed = entry.given.gone_stale() if has_changed else entry.given
            given[student.shown] = given.get(student.shown, GivenMarks()).joined(typed)
            marker = markers.setdefault(marker_key(entry.marker), entry.marker)
            for vote in votes_in(typed, rubric, student, replace(entry, marker=marker), label):
                # What two markers' copies of a report both began with is neither's, and no sign that they agree.
                is_earlier = is_copy and vote.marker == label and vote.criterion.name in entry.inherited
                votes.append(replace(vote, marker=_BEFORE_COPYING) if is_earlier else vote)
    pooled, clashes = pool(votes)
    if clashes:
        advice = (
            "Agree on one and correct the other, or clear it. If they are two people's and both should count, "
            "give them in tables with a column titled Marker."
        )
        raise GradeError(_lines(clashes, advice))
    given |= {id: replace(given[id], marks=own.marks, by_marker=own.by_marker) for id, own in pooled.items()}
    return given, [*warnings, *stale_warnings(given)]


def stale_warnings(given: Mapping[str, GivenMarks]) -> list[str]:
    stale = [id for id, typed in given.items() if (typed.stale_marks and not typed.marks) or _only_stale(typed)]
    return [f"{STALE_WARNING}: {_some(stale)}."] if stale else []


def _labels(files: Sequence[MarksFile]) -> list[str]:
    """A marker who is not named is known by their file, and files in different folders may share a name."""
    names = [file.name for file in files]
    return [f"{name} ({names[:at].count(name) + 1})" if name in names[:at] else name for at, name in enumerate(names)]


def _are_copies(file: MarksFile, other: MarksFile) -> bool:
    if file.report is None or other.report is None:
        return False
    return replace(file.report.info, created="") == replace(other.report.info, created="")


def _only_stale(typed: GivenMarks) -> bool:
    return bool(typed.stale_comment) and not (typed.marks or typed.comment)


def _matches(file: MarksFile, matcher: Matcher[Identity]) -> dict[Identity, Match[Identity]]:
    """For those with a mark or comment. The others are matched too, which keeps their work from anyone else."""
    listed = list(dict.fromkeys(entry.student for entry in file.entries))
    is_table = not any(student.text_hash for student in listed)
    places = {entry.student: entry.place for entry in file.entries if entry.given}
    found = zip(listed, matcher.match_all(listed, one_each=not is_table), strict=True)
    matches = {student: match for student, match in found if student in places}
    numbered = {student.shown for student in matcher.known if student.shown not in (student.id, student.name)}
    doubts = []
    for student, match in matches.items():
        # In a table, an id beside another's name may as well be a slip in the name, or a column sorted alone.
        if match.candidates or (is_table and match.problem and student.name and matcher.with_id(student.id)):
            doubts.append(f"{places[student]}: it is not certain who {student.who} is. {match.problem}")
        elif is_table and not match.student and (student.id or student.name) in numbered:
            raise GradeError(
                f"{places[student]} is for {student.who}, which is no id: a report numbers work that has none by its "
                "row, and that need not be your number. Name the column of ids with --id, or type into the report."
            )
    if doubts:
        advice = "Correct those rows" if is_table else "Clear those cells in a copy, and type them in the new report"
        raise GradeError(_lines(doubts, f"{advice}. Students who share a name, or have none, each need an id."))
    if matches and matcher.known and not any(match.student for match in matches.values()):
        raise GradeError(
            f"None of the ids in {file.name} ({_some([student.who for student in matches])}) is in this class "
            f"({_some([student.who for student in matcher.known])}). Check the id column, or name it with --id. "
            "To carry your scale to another class, keep it with --save-scale."
        )
    return matches


def _notes(file: MarksFile, matches: dict[Identity, Match[Identity]]) -> Iterator[str]:
    yield from file.warnings
    left_out = {student: match for student, match in matches.items() if not match.student}
    if left_out:
        names = _some([student.who for student in left_out])
        why = "".join(f" {match.problem}" for match in list(left_out.values())[:_MOST_LISTED] if match.problem)
        yield f"These have marks or comments in {file.name} but are not in this class, and were left out: {names}.{why}"
    renamed = [
        f"{student.who} is {now.who}"
        for student, match in matches.items()
        if (now := match.student) and student.id and now.id and match.by is not Evidence.ID
        if match.by is Evidence.TEXT or (student.official and student.name and now.official)
        if student.who != now.who
    ]
    if renamed:
        yield f"These have another id in {file.name}. Check that each is one student: {_some(renamed)}."


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + (f" and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED))


def _lines(problems: Sequence[str], advice: str) -> str:
    most = 5 * _MOST_LISTED
    return "\n".join([*problems[:most], *[f"There are {len(problems) - most} more."] * (len(problems) > most), advice])


def _check_marks_fit(report: SavedReport, marked: set[str], rubric: Rubric) -> None:
    now = {criterion.name: criterion for criterion in rubric.criteria}
    for then in report.info.rubric.criteria:
        if then.name not in marked:
            continue
        if then.name not in now:
            raise GradeError(
                f"{report.path.name} has your marks for {then.title}, which the {rubric.name} rubric lacks. "
                "Leave out --rubric to keep the report's own, or clear those marks."
            )
        before, after = (
            wording.how_to_mark(each) if each.scale.named else wording.allowed_marks(each)
            for each in (then, now[then.name])
        )
        if before != after:
            raise GradeError(
                f"Your marks for {then.title} in {report.path.name} are {before}, but this run's "
                f"are {after}. Leave out --scale and --rubric to keep the report's own."
            )
