"""Decides, for each student, whether a mark goes into the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Result, Status
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded
from gradecli.students.gradebook_entry import GradebookEntry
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
    without_work: list[GradebookEntry] = field(default_factory=list)


def plan_export(report: Graded, entries: Sequence[GradebookEntry], permissions: Permissions) -> Plan:
    rubric = report.info.rubric
    _check_report(report, permissions)
    _check_maximum(rubric, entries, permissions)
    matches = match_students(_students(report), entries)
    rows = {match.entry.row for match in matches if match.entry}
    if not rows:
        raise GradeError(
            "No student in the report matches a row of the gradebook, by id or by name. Check that both are for the "
            "same class, or grade again with --id naming a column that the gradebook has too."
        )
    plan = Plan(without_work=[entry for entry in entries if entry.row not in rows])
    for result, match in zip(report, matches, strict=True):
        if match.entry is None:
            plan.held.append(Held(wording.who(result), match.problem))
            continue
        _place(plan, result, match.entry, rubric, permissions)
        if match.by_name:
            plan.matched_by_name.append(f"{wording.who(result)} is {match.entry.who}")
    return plan


def _students(report: Graded) -> list[Student]:
    """A table with no id column gives row numbers as ids, and those mean nothing to a gradebook."""
    are_rows = all(result.source.endswith(f", row {result.id}") for result in report)
    return [Student("" if are_rows else result.id, result.name) for result in report]


def _place(plan: Plan, result: Result, entry: GradebookEntry, rubric: Rubric, permissions: Permissions) -> None:
    total = rubric.total(result.final_marks())
    if total is None:
        plan.held.append(Held(wording.who(result), _why_no_total(result, rubric), entry.row))
        return
    is_rescaled = entry.maximum and entry.maximum != rubric.scale.high
    mark = round(total * (entry.maximum or 0) / rubric.scale.high, 2) if is_rescaled else total
    if parse_number(entry.current) == mark:
        plan.already_there += 1
    elif obstacle := _reason_to_hold_back(result, rubric, permissions) or _obstacle(entry, mark, permissions):
        plan.held.append(Held(wording.who(result), obstacle[0], entry.row, obstacle[1]))
    else:
        plan.marks[entry.row] = mark
        plan.from_teacher += not _unmarked(result, rubric)
        plan.replaced += bool(entry.current)


def _reason_to_hold_back(result: Result, rubric: Rubric, permissions: Permissions) -> tuple[str, str] | None:
    """A mark of the teacher's that counts toward the total shows that they have read the work."""
    was_read = any(criterion.weight and criterion.name in result.teacher_marks for criterion in rubric.criteria)
    concerns = [wording.FLAGS[flag.code].lower() for flag in result.flags]
    concerns += ["changed since you marked it"] * bool(result.stale_marks)
    if concerns and not was_read and not permissions.release_flagged:
        return f"Flagged ({', '.join(dict.fromkeys(concerns))}), with no mark of yours.", "--release-flagged"
    return None


def _obstacle(entry: GradebookEntry, mark: float, permissions: Permissions) -> tuple[str, str] | None:
    if entry.locked:
        return "The gradebook has locked this mark.", ""
    if entry.current.casefold() in _EXCUSED:
        return f"The gradebook has {entry.current}, which is never replaced.", ""
    if entry.current and not permissions.overwrite:
        return f"The gradebook's {entry.current} stays. The report has {wording.mark(mark)}.", "--overwrite"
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


def _check_maximum(rubric: Rubric, entries: Sequence[GradebookEntry], permissions: Permissions) -> None:
    ours = rubric.scale.high
    for theirs in sorted({entry.maximum for entry in entries if entry.maximum is not None} - {ours}):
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
