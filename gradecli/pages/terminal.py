"""Tells the teacher what was written, and what to look at before handing it out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.console import Console

from gradecli.core.commands import typed_path
from gradecli.core.wording import counted
from gradecli.pages.returning.systems import SYSTEMS
from gradecli.pages.returning.upload import Upload
from gradecli.pages.writing import Outcome
from gradecli.reports.next_steps import Step, export_command
from gradecli.reports.terminal.printing import plain, show, show_step

_MOST_LISTED = 200


def print_outcome(outcome: Outcome, report: Path, destination: Path, with_marks: bool, console: Console) -> None:
    students, place = counted(outcome.pages, "student"), typed_path(destination)
    if destination.is_dir():
        show(console, plain(f"Pages for {students} are in {place}, each as .html and .docx.", "bold"), wrap=False)
        show(console, plain("To print them all at once, run again with -o pages.html."))
    else:
        show(console, plain(f"Pages for {students} are in {place}.", "bold"), wrap=False)
        show(console, plain("Print it, but do not send it: it holds everyone's work. Each student starts a new page."))
    _print_cautions(outcome, outcome_lists(outcome), with_marks, console)
    show(console, plain(""))
    advice = "Look the pages over. Then fill in a copy of your gradebook, giving its file and the assignment's title:"
    step = Step(advice, export_command(report)) if outcome.has_marks else Step("Look the pages over.")
    show_step(console, step)


def print_upload(upload: Upload, outcome: Outcome, destination: Path, with_marks: bool, console: Console) -> None:
    place = typed_path(destination)
    show(console, plain(f"Feedback for {counted(upload.students, 'student')} is in {place}.", "bold"), wrap=False)
    if upload.in_margins:
        show(console, plain(f"It is in the margin of their own document for {upload.in_margins:,} of them."))
    _print_cautions(outcome, [*upload_lists(upload), *outcome_lists(outcome)], with_marks, console)
    rest = " For a page for anyone left out, run again without --for-upload and -o." * bool(upload.left_out)
    show(console, plain(""))
    show_step(console, Step(return_step(upload) + rest))


def return_step(upload: Upload) -> str:
    if upload.system:
        return f"Look the files over. Then upload the zip to {upload.system}: {SYSTEMS[upload.system].upload}."
    return "Look the files over. Then give each student their own."


def upload_lists(upload: Upload) -> Iterator[tuple[str, list[str]]]:
    yield from ((f"Left out, because {reason}", names) for reason, names in upload.left_out.items())
    yield "Your edits to these pages are not in it, so hand them out yourself", upload.edited


def _print_cautions(
    outcome: Outcome, lists: Iterable[tuple[str, list[str]]], with_marks: bool, console: Console
) -> None:
    if not with_marks:
        show(console, plain("They show no marks. Add --with-marks to show them."))
    for heading, names in lists:
        if names:
            more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
            show(console, plain(f"\n{heading} ({len(names):,}):", "bold"))
            show(console, plain("; ".join(names[:_MOST_LISTED]) + more))
    if outcome.unread or outcome.unread_and_flagged:
        show(console, plain(f"\nWork counts as read once it has your mark or comment. {outcome.not_checked}"))


def outcome_lists(outcome: Outcome) -> Iterator[tuple[str, list[str]]]:
    yield "Edited, so left as they were; delete one to have it written afresh", outcome.kept
    yield "Could not be replaced; close them and run again", outcome.failed
    yield "Removed, since an earlier run wrote them and this report has no such page", outcome.removed
    yield "Also in the folder, but not from this report; they may show old marks, so check them", outcome.left_over
    yield "No suggestions on the page, because the work was not scored or is hard to read", outcome.without_advice
    yield (
        "No mark on the page; give your own, or add --release-flagged for work that is only flagged",
        outcome.without_marks,
    )
    yield "Nobody has read these, and they are flagged, so read them first", outcome.unread_and_flagged
    yield "Nobody has read these", outcome.unread
