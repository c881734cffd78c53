"""Gathers what earlier reports and the teacher's list say of each student in a run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Accommodation, Earlier, Mark, Result, Submission
from gradecli.core.run_info import Graded
from gradecli.feedback.coach import Coach
from gradecli.feedback.writing import lacks_paragraphs
from gradecli.intake.wording import listed
from gradecli.pipeline.history.pairing import earlier_work, pair_with_earlier
from gradecli.pipeline.plan import Plan
from gradecli.store.accommodations import Listed, widest
from gradecli.students.identity import Identity, identities_of
from gradecli.students.matching import Matcher


@dataclass
class History:
    """By each student's id in this run."""

    accommodations: dict[str, Accommodation | None] = field(default_factory=dict)
    previous: dict[str, dict[str, Mark]] = field(default_factory=dict)
    earlier: dict[str, Earlier | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def added_to(self, submissions: Iterable[Submission]) -> Iterator[Submission]:
        for work in submissions:
            yield replace(
                work,
                accommodation=self.accommodations.get(work.id, work.accommodation),
                previous=self.previous.get(work.id, {}),
                earlier=self.earlier.get(work.id),
            )


def find_history(plan: Plan, submissions: Iterable[Submission]) -> History:
    """The latest word holds: the list over a report of this work, and that over a report of earlier work."""
    history, students = History(), identities_of(submissions)
    matcher = Matcher(students)
    if plan.previous:
        _add_earlier_work(history, plan, plan.previous, matcher, submissions)
    regraded: dict[str, Accommodation | None] = {}
    for report in (file.report for file in plan.marks if file.report):
        for student, result in _same_work(history, report, matcher):
            regraded[student] = widest(result.accommodation, regraded.get(student))
            if plan.previous is None and (result.previous or result.earlier):
                history.previous[student], history.earlier[student] = result.previous, result.earlier
    # A report that was made without the list has not ended anyone's accommodation.
    history.accommodations |= {student: each for student, each in regraded.items() if each}
    history.accommodations |= _listed_students(history, plan.accommodations, matcher)
    for kind in Accommodation:
        if names := [student.who for student in students if history.accommodations.get(student.shown) == kind]:
            history.notes.append(f"Marked without regard to {kind}: {listed(names)}.")
    return history


def _add_earlier_work(
    history: History, plan: Plan, report: Graded, matcher: Matcher[Identity], submissions: Iterable[Submission]
) -> None:
    doubts, paired = [], set()
    coach = Coach(report.info.genre, paragraphs_kept=not lacks_paragraphs(report))
    for result, match in zip(report, pair_with_earlier(report, matcher, submissions), strict=True):
        if match.student:
            paired.add(student := match.student.shown)
            history.accommodations[student] = result.accommodation
            history.previous[student] = report.info.rubric.stored(result.final_marks())
            history.earlier[student] = earlier_work(result, report.info, plan.rubric, coach)
        elif match.candidates or match.problem:
            doubts.append(wording.who(result))
            history.warnings += _lost_accommodation(result)
    if doubts:
        history.warnings.append(
            f"It is not certain who these students of the earlier report are now, so their work was not compared: "
            f"{listed(doubts)}. Give each student the same id both times."
        )
    elif not paired:
        history.warnings.append("Nobody in the earlier report is in this class. Check the file given to --previous.")
    if paired and (new := [student.who for student in matcher.known if student.shown not in paired]):
        history.notes.append(f"No earlier work was found for {listed(new)}.")


def _same_work(history: History, report: Graded, matcher: Matcher[Identity]) -> Iterator[tuple[str, Result]]:
    if not any(result.accommodation or result.previous for result in report):
        return
    for result, match in zip(report, matcher.match_all(identities_of(report)), strict=True):
        if match.student:
            yield match.student.shown, result
        elif match.candidates:
            history.warnings += _lost_accommodation(result)


def _lost_accommodation(result: Result) -> list[str]:
    advice = "so their accommodation was not passed on. Give it to --accommodations."
    return [f"It is not certain which work is {wording.who(result)}'s, {advice}"] if result.accommodation else []


def _listed_students(
    history: History, rows: Sequence[Listed], matcher: Matcher[Identity]
) -> dict[str, Accommodation | None]:
    """A list may be the whole school's, so a stranger in it is no error. Any doubt is."""
    # A student may have a row for each of several accommodations.
    people = {_as_written(row.student): row.student for row in rows}
    matches = dict(zip(people, matcher.match_all(list(people.values()), one_each=False), strict=True))
    found: dict[str, Accommodation | None] = {}
    doubts, strangers = [], []
    for row in rows:
        student, match = row.student, matches[_as_written(row.student)]
        if match.candidates or (match.problem and matcher.with_id(student.id)):
            doubts.append(f"{row.place}: it is not certain who {student.who} is. {match.problem}")
        elif match.student:
            found[match.student.shown] = widest(row.accommodation, found.get(match.student.shown))
        elif row.accommodation:
            strangers.append(student.who or next(filter(None, student.aliases)))
    if doubts:
        raise GradeError("\n".join([*doubts[:40], "Correct those rows. Students who share a name each need an id."]))
    if strangers:
        history.warnings.append(
            f"These are in the list of accommodations, but no work here has their id or name: {listed(strangers)}. "
            "If one is in this class, write them as the report does, and grade again."
        )
    return found


def _as_written(student: Identity) -> tuple[str, ...]:
    return student.id, student.name, *student.aliases
