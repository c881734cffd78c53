"""The order of the evening: a dozen marked blind, then the flagged ones, then the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gradecli.core.records import Result
from gradecli.core.run_info import Graded
from gradecli.reports.overview import Overview
from gradecli.reports.selection import TO_MARK_FIRST, to_mark_first


@dataclass(frozen=True)
class Stage:
    title: str
    positions: Sequence[int]  # in the report


def stages_of(report: Graded, *, has_first: bool) -> tuple[Stage, Stage, Stage]:
    """From the report as it was opened, so that the order does not shift under the teacher's hands."""
    overview, first = Overview.of(report), []
    if has_first:
        # The same dozen as on the Mark first sheet, some of which may have been marked there.
        dozen = to_mark_first([replace(student, marked=False) for student in overview.students])
        first = [number - 1 for number in dozen if not overview.students[number - 1].marked]
        first = first[: max(TO_MARK_FIRST - overview.marked, 0)]
    flagged = {at: result for at, result in enumerate(report) if at not in first and _is_flagged(result)}
    urgent = sorted(flagged, key=lambda at: (not flagged[at].text.strip(), -flagged[at].urgency))
    taken = {*first, *urgent}
    return (
        Stage("Mark first", first),
        Stage("For you to decide" if report.info.rubric.lead.labels else "Flagged", urgent),
        Stage("The rest", [position for position in range(len(report)) if position not in taken]),
    )


def _is_flagged(result: Result) -> bool:
    return bool(result.review or result.open_flags or result.stale_marks or result.disputed)
