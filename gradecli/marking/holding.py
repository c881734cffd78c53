"""Whose mark is held back. Export, the Review sheet and the feedback pages all ask here, so that they agree."""

from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.records import Result, Status
from gradecli.core.rubrics import Rubric


@dataclass(frozen=True)
class Hold:
    reason: str
    option: str = ""  # that would let the mark through


def hold(result: Result, rubric: Rubric, *, release_flagged: bool = False) -> Hold | None:
    """Why this student's mark may not go out yet, if it may not."""
    if result.disputed:
        return Hold(_dispute(result, rubric))
    if result.status is not Status.SCORED and not result.teacher_marks:
        cause = f" {result.reason}" * (result.status is Status.UNREADABLE)
        return Hold(f"{wording.STATUSES[result.status]}, so there is no mark.{cause}".rstrip())
    if lacking := _left_to_mark(result, rubric):
        return Hold(lacking)
    if not release_flagged and (doubtful := [flag.criterion for flag in result.open_flags if flag.criterion]):
        which = f" for {', '.join(dict.fromkeys(doubtful))}" * rubric.is_quiz
        return Hold(f"Doubtful, with no mark of yours{which}.", "--release-flagged")
    concerns = [wording.FLAGS[flag.code].lower() for flag in result.flags]
    concerns += ["changed since you marked it"] * bool(result.stale_marks)
    # A mark of the teacher's that counts toward the total shows that they have read the work.
    counted = [criterion for criterion in rubric.criteria if criterion.weight] or [rubric.lead]
    if concerns and not release_flagged and not any(each.name in result.teacher_marks for each in counted):
        return Hold(f"Flagged ({', '.join(dict.fromkeys(concerns))}), with no mark of yours.", "--release-flagged")
    return None


def needs_a_look(result: Result, rubric: Rubric) -> bool:
    """Whether it belongs on the Review sheet. Labels go into no gradebook, so none is held back from one."""
    return result.review or (not rubric.lead.labels and hold(result, rubric) is not None)


def review_reasons(result: Result, rubric: Rubric) -> str:
    reasons = [_dispute(result, rubric), *wording.concerns(result), wording.stale_note(result, rubric)]
    if result.status is Status.SCORED or result.teacher_marks:
        reasons.append(_left_to_mark(result, rubric))
    return " ".join(filter(None, reasons)) or "Among the least certain marks in this class."


def _dispute(result: Result, rubric: Rubric) -> str:
    marks = wording.markers_note(result, rubric)
    return f"Its markers are too far apart. {marks} Type the mark that they agree on." if result.disputed else ""


def _left_to_mark(result: Result, rubric: Rubric) -> str:
    final = result.final_marks()
    lacking = [criterion.title for criterion in rubric.criteria if criterion.weight and criterion.name not in final]
    return f"The total needs your mark for {', '.join(lacking)}." if lacking else ""
