"""Decides, for each student, whether a mark goes into the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Result, Status
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded
from gradecli.students.gradebook_entry import Seat
from gradecli.students.gradebook_matching import Student, match_students
from gradecli.tables.table import parse_number

_EXCUSED = {"ex", "n/a", "excused", "exempt"}


@dataclass(frozen=True, kw_only=True)
class Permissions:
    """Each field is the command-line option of the same name."""

    release_flagged: bool = False
    accept_suggested: bool = False
    overwrite: bool = False
    rescale: bool = False


@dataclass(frozen=True)
class Held:
    who: str
    reason: str
    row: int | None = None
    option: str = ""  # that would let the mark through


@dataclass
class Plan:
    marks: dict[int, float] = field(default_factory=dict)  # by row
    held: list[Held] = field(default_factory=list)
    from_teacher: int = 0
    replaced: int = 0
    already_there: int = 0
    matched_by_name: list[str] = field(default_factory=list)
    without_work: list[Seat] = field(default_factory=list)


def plan_export(report: Graded, seats: Sequence[Seat], permissions: Permissions) -> Plan:
    rubric = report.info.rubric
    _check_report(report, permissions)
    _check_maximum(rubric, seats, permissions)
    matches = match_students(_students(report), seats)
    rows = {match.seat.row for match in matches if match.seat}
    if not rows:
        raise GradeError(
            "No student in the report matches a row of the gradebook, by id or by name. Check that both are for the "
            "same class, or grade again with --id naming a column that the gradebook has too."
        )
    plan = Plan(without_work=[seat for seat in seats if seat.row not in rows])
    for result, match in zip(report, matches, strict=True):
        if match.seat is None:
            plan.held.append(Held(wording.who(result), match.problem))
            continue
        _place(plan, result, match.seat, rubric, permissions)
        if match.by_name:
            plan.matched_by_name.append(f"{wording.who(result)} is {match.seat.who}")
    return plan


def _students(report: Graded) -> list[Student]:
    """A table with no id column gives row numbers as ids, and those mean nothing to a gradebook."""
    are_rows = all(result.source.endswith(f", row {result.id}") for result in report)
    return [Student("" if are_rows else result.id, result.name) for result in report]


def _place(plan: Plan, result: Result, seat: Seat, rubric: Rubric, permissions: Permissions) -> None:
    total = rubric.total(result.final_marks())
    if total is None:
        plan.held.append(Held(wording.who(result), _why_no_total(result, rubric), seat.row))
        return
    is_rescaled = seat.maximum and seat.maximum != rubric.scale.high
    mark = round(total * (seat.maximum or 0) / rubric.scale.high, 2) if is_rescaled else total
    if parse_number(seat.current) == mark:
        plan.already_there += 1
    elif obstacle := _doubt(result, rubric, permissions) or _obstacle(seat, mark, permissions):
        plan.held.append(Held(wording.who(result), obstacle[0], seat.row, obstacle[1]))
    else:
        plan.marks[seat.row] = mark
        plan.from_teacher += not _unmarked(result, rubric)
        plan.replaced += bool(seat.current)


def _doubt(result: Result, rubric: Rubric, permissions: Permissions) -> tuple[str, str] | None:
    """A mark of the teacher's that counts toward the total shows that they have read the work."""
    was_read = any(criterion.weight and criterion.name in result.teacher_marks for criterion in rubric.criteria)
    doubts = [wording.FLAGS[flag.code].lower() for flag in result.flags]
    doubts += ["changed since you marked it"] * bool(result.stale_marks)
    if doubts and not was_read and not permissions.release_flagged:
        return f"Flagged ({', '.join(dict.fromkeys(doubts))}), with no mark of yours.", "--release-flagged"
    return None


def _obstacle(seat: Seat, mark: float, permissions: Permissions) -> tuple[str, str] | None:
    if seat.locked:
        return "The gradebook has locked this mark.", ""
    if seat.current.casefold() in _EXCUSED:
        return f"The gradebook has {seat.current}, which is never replaced.", ""
    if seat.current and not permissions.overwrite:
        return f"The gradebook's {seat.current} stays. The report has {wording.mark(mark)}.", "--overwrite"
    return None


def _why_no_total(result: Result, rubric: Rubric) -> str:
    if result.status is not Status.SCORED and not result.teacher_marks:
        return f"{wording.STATUSES[result.status]}, so there is no mark."
    final = result.final_marks()
    lacking = [criterion.title for criterion in rubric.criteria if criterion.weight and criterion.name not in final]
    return f"The total needs your mark for {', '.join(lacking)}."


def _unmarked(result: Result, rubric: Rubric) -> list[str]:
    """The criteria that count toward the total and have no mark of the teacher's."""
    return [each.name for each in rubric.criteria if each.weight and each.name not in result.teacher_marks]


def _check_report(report: Graded, permissions: Permissions) -> None:
    rubric = report.info.rubric
    if rubric.lead.labels:
        raise GradeError(
            f"This report gives labels ({wording.allowed_marks(rubric.lead)}), and a gradebook takes points. "
            "Copy the labels from the report's Marks sheet."
        )
    if report.info.scale_kind == "teacher" or permissions.accept_suggested:
        return
    if any(result.scores.keys() & _unmarked(result, rubric) for result in report):
        raise GradeError(
            "No mark of yours has aligned this report, so its suggested marks may not be on your standard. Mark the "
            "essays on its Mark first sheet and grade again with --marks, "
            "or add --accept-suggested to use them as they are."
        )


def _check_maximum(rubric: Rubric, seats: Sequence[Seat], permissions: Permissions) -> None:
    ours = rubric.scale.high
    for theirs in sorted({seat.maximum for seat in seats if seat.maximum is not None} - {ours}):
        if theirs <= 0 or ours <= 0:
            raise GradeError(
                f"The gradebook's column is out of {theirs:g}, and the report's marks are out of {ours:g}. "
                "Give the assignment its points, and export the gradebook again."
            )
        if not permissions.rescale:
            raise GradeError(
                f"The gradebook's column is out of {theirs:g}, but the report's marks are out of {ours:g}. "
                f"Add --rescale to convert them in proportion, "
                f"or grade again with --scale 0-{theirs:g} and your own marks."
            )
