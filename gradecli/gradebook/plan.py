"""Decides, for each student, whether a mark goes into the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.levels import name_key
from gradecli.core.records import Result
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded
from gradecli.core.scale import Scale
from gradecli.gradebook.entry import GradebookEntry
from gradecli.marking.holding import Hold, hold
from gradecli.students.groups import MEMBERS_UNKNOWN, find_groups
from gradecli.students.identity import identities_of
from gradecli.students.matching import Evidence, Matcher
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
    marks: dict[int, float | str] = field(default_factory=dict)  # by row
    held: list[Held] = field(default_factory=list)
    from_teacher: int = 0
    replaced: int = 0
    already_there: int = 0
    matched_by_name: list[str] = field(default_factory=list)
    without_work: list[GradebookEntry] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    students: dict[int, str] = field(default_factory=dict)  # the id in the report, by row
    feedback: dict[int, str] = field(default_factory=dict)  # by row


def plan_export(report: Graded, entries: Sequence[GradebookEntry], permissions: Permissions) -> Plan:
    rubric = report.info.rubric
    _check_report(report, permissions)
    if not rubric.scale.named:
        _check_maximum(rubric, entries, permissions)
    by_identity = {entry.identity: entry for entry in entries}
    identities = identities_of(report)
    groups = find_groups(identities, {identity: entry.group for identity, entry in by_identity.items()})
    members = {member for group in groups.values() for member in group.members}
    alone = [identity for identity in identities if identity not in groups]
    matches = Matcher([known for known in by_identity if known not in members]).match_all(alone)
    rows = {by_identity[student].row for student in (*members, *(match.student for match in matches)) if student}
    if not rows:
        example = next((f" {match.problem}" for match in matches if match.problem), "")
        raise GradeError(
            "No student in the report matches a row of the gradebook, by id or by name. Check that both are for the "
            f"same class, or grade again with --id naming a column that the gradebook has too.{example}"
        )
    plan = Plan(without_work=[entry for entry in entries if entry.row not in rows])
    plan.warnings += [MEMBERS_UNKNOWN] * any(not group.is_whole for group in groups.values())
    matched = dict(zip(alone, matches, strict=True))
    for result, identity in zip(report, identities, strict=True):
        if identity in groups:
            for member in groups[identity].members:
                _place(plan, result, by_identity[member], rubric, permissions, f"{member.who}, for {result.name}")
            continue
        if (match := matched[identity]).student is None:
            plan.held.append(Held(wording.who(result), match.problem or "No row has this id or name."))
            continue
        _place(plan, result, by_identity[match.student], rubric, permissions, wording.who(result))
        if match.by is not Evidence.ID:
            plan.matched_by_name.append(f"{wording.who(result)} is {match.student.who}")
    return plan


def _place(
    plan: Plan, result: Result, entry: GradebookEntry, rubric: Rubric, permissions: Permissions, who: str
) -> None:
    plan.students[entry.row] = result.id
    held, total = hold(result, rubric, release_flagged=permissions.release_flagged), rubric.total(result.final_marks())
    if total is None:
        plan.held.append(Held(who, held.reason if held else "The rubric gives no total.", entry.row))
        return
    mark = _mark(total, rubric.scale, entry)
    if name_key(entry.current) == name_key(mark) if isinstance(mark, str) else parse_number(entry.current) == mark:
        plan.already_there += 1
    elif held := held or _obstacle(entry, mark, permissions):
        plan.held.append(Held(who, held.reason, entry.row, held.option))
    else:
        plan.marks[entry.row] = mark
        plan.from_teacher += not _unmarked(result, rubric)
        plan.replaced += bool(entry.current)


def _mark(total: float, scale: Scale, entry: GradebookEntry) -> float | str:
    """A letter is never turned into points: C is half way up A to F, and is not 50%."""
    if scale.named:
        return next((name for name in entry.names if name_key(name) == name_key(scale.show(total))), scale.show(total))
    return round(total * entry.maximum / scale.high, 2) if entry.maximum and entry.maximum != scale.high else total


def _obstacle(entry: GradebookEntry, mark: float | str, permissions: Permissions) -> Hold | None:
    if entry.names and mark not in entry.names:
        return Hold(f"The gradebook's scale has no {mark}.")
    if entry.locked:
        return Hold("The gradebook has locked this mark.")
    if entry.current.casefold() in _EXCUSED:
        return Hold(f"The gradebook has {entry.current}, which is never replaced.")
    if entry.current and not permissions.overwrite:
        return Hold(f"The gradebook's {entry.current} stays. The report has {wording.mark(mark)}.", "--overwrite")
    return None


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
    # The key is the teacher's standard. A mark of theirs shows that they have looked at how it was applied.
    if rubric.marks_answers:
        if any(result.teacher_marks for result in report):
            return
        raise GradeError(
            "This report has no mark of yours. Look over its Answers sheet, mark the orange rows and save, "
            "or add --accept-suggested to use the suggested marks as they are."
        )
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
