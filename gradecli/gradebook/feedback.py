"""Decides what goes into a gradebook's column of feedback, which both Moodle and Blackboard show as HTML."""

import html
from collections.abc import Mapping, Sequence

from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.core.run_info import Graded
from gradecli.gradebook.lms import Gradebook
from gradecli.gradebook.plan import Permissions, Plan
from gradecli.gradebook.roster import Roster
from gradecli.intake.wording import listed

_REMEDIES = {
    "Moodle": "Turn on Feedback comments in the assignment's settings, and download its grading worksheet again.",
    "Blackboard": "Download this one column again, with Include Comments for this Column ticked.",
}
_OTHERWISE = "Only Moodle and Blackboard import comments. Leave out --comments, and see grade feedback --for-upload."


def with_feedback_column(target: Gradebook | Roster, name: str) -> Gradebook:
    if isinstance(target, Gradebook) and target.feedback_columns:
        return target
    remedy = _REMEDIES.get(target.system.name, _OTHERWISE) if isinstance(target, Gradebook) else _OTHERWISE
    raise GradeError(f"{name} has no column for feedback. {remedy}")


def plan_feedback(
    plan: Plan, report: Graded, book: Gradebook, feedback: Mapping[str, Sequence[str]], permissions: Permissions
) -> None:
    """`feedback` has each student's lines, by id. Whoever is held back gets only what the teacher wrote."""
    held, kept = {each.row for each in plan.held}, []
    comments = {result.id: result.comment.splitlines() for result in report}
    cells = {row.number: row.cells[book.feedback_columns[0]] for row in book.table.rows}
    for entry in (entry for entry in book.entries if entry.row in plan.students and not entry.locked):
        cell = _html((comments if entry.row in held else feedback)[plan.students[entry.row]], book.file.encoding)
        if not cell or cell == cells[entry.row]:
            continue
        if cells[entry.row] and not permissions.overwrite:
            kept.append(entry.who)
        else:
            plan.feedback[entry.row] = cell
    if kept:
        plan.warnings.append(f"The gradebook's own feedback stays for {listed(kept)}. To replace it, add --overwrite.")


def _html(lines: Sequence[str], encoding: str) -> str:
    """It opens with a tag, so no spreadsheet takes it for a formula."""
    paragraphs = (" ".join(printable(line).split()) for line in lines)
    markup = "".join(f"<p>{html.escape(paragraph, quote=False)}</p>" for paragraph in paragraphs if paragraph)
    # A file that happens to be plain ASCII does not say in what encoding it will be read.
    return markup.encode("utf-8" if encoding.startswith("utf") else "ascii", "xmlcharrefreplace").decode()
