"""The next report, the feedback pages and the gradebook, each made by the code of its own command."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.run_info import InMemory
from gradecli.core.wording import counted
from gradecli.gradebook.export import export_marks
from gradecli.gradebook.plan import Permissions
from gradecli.gradebook.terminal import export_lists, export_summary, upload_step
from gradecli.pages.returning.upload import write_upload
from gradecli.pages.terminal import outcome_lists, return_step, upload_lists
from gradecli.pages.text_page import brief_lines
from gradecli.pages.writing import PageWriter
from gradecli.reports.write import write_next_report
from gradecli.review.marking import Marking
from gradecli.store.report import SavedReport, read_report
from gradecli.tables.table import is_table

# The commands' options, as the page's boxes are labelled.
OPTIONS = {
    "with-marks": "Show each student's marks",
    "release-flagged": "Include flagged work that I have not marked",
    "only-column": "Leave out other assignments",
    "comments": "Fill the feedback column too",
    "overwrite": "Replace marks that are there already",
    "rescale": "Convert to the column's maximum",
    "accept-suggested": "Use suggestions that are not aligned to my marks",
}
_IN_THE_PAGES_WORDS = {
    r"Mark the [^.]* sheet and grade again with --marks": "Give more marks here",
    r"in the report, save and export again": "here",
    r"leave the cell empty": "leave it empty",
    r"Leave out --comments, and see grade feedback --for-upload": f"Untick “{OPTIONS['comments']}”",
    r"Give -o another name(, or delete it)?": "Move or rename that file, and try again",
    r"Give -o a folder": "Choose a folder of pages",
    r"Give --column": "As the assignment, choose",
    r"Give --for-upload": "Put beside the report",
    r" Give --model .*": "",
    r", or choose another place with -o": "",
}
_OPTION = re.compile(rf"([Aa]dd) --({'|'.join(OPTIONS)})")


@dataclass(frozen=True)
class Written:
    path: Path
    lines: list[str]
    lists: Iterable[tuple[str, list[str]]] = field(default_factory=list)  # each a heading and its students


def write_report(marking: Marking) -> SavedReport:
    """The report that has every change, which is the one that is open if there have been none."""
    ledger = marking.ledger
    if ledger.problem:
        raise GradeError(ledger.problem)
    if ledger.disputes:
        raise GradeError(f"Settle the {counted(len(ledger.disputes), 'mark')} in doubt first.")
    if marking.has_changes:
        graded = marking.remarker.regraded({}, ledger.results)
        cautions = [marking.caution] * bool(marking.caution)
        info = replace(graded.info, reviewed=True, meaning=tuple(dict.fromkeys([*graded.info.meaning, *cautions])))
        ledger.finish_as(write_next_report(InMemory(info, list(graded)), marking.path))
        marking.refresh()
    return read_report(marking.path, warn=False)


def write_feedback(marking: Marking, form: str, options: set[str]) -> Written:
    """`form` is `folder`, `print` or `upload`."""
    report = write_report(marking)
    folder, releases = report.path.with_suffix(".feedback"), "release-flagged" in options
    writer = PageWriter(report, folder, with_marks="with-marks" in options, release_flagged=releases)
    unaligned = ["The suggested marks on them are not aligned to yours."]
    cautions = unaligned * ("with-marks" in options and report.info.scale_kind != "teacher")
    if form == "upload" and (download := download_of(marking)):
        path = report.path.with_suffix(".feedback.zip")
        upload = write_upload(report, writer.pages(), download, path, folder)
        lines = [f"Feedback for {counted(upload.students, 'student')} is in {path.name}.", return_step(upload)]
        return Written(path, [*lines, *cautions], [*upload_lists(upload), *outcome_lists(writer.outcome)])
    path = report.path.with_suffix(".feedback.html") if form == "print" else folder
    outcome = writer.write(path)
    how = "Print it, but do not send it: it holds everyone's work." if form == "print" else "Each is .html and .docx."
    lines = [f"Pages for {counted(outcome.pages, 'student')} are in {path.name}.", how, *cautions]
    return Written(path, lines, list(outcome_lists(outcome)))


def write_gradebook(marking: Marking, gradebook: Path, column: str | None, options: set[str]) -> Written:
    report = write_report(marking)
    allowed = {name: name.replace("_", "-") in options for name in Permissions.__dataclass_fields__}
    feedback = (
        {each.id: brief_lines(page) for each, page in PageWriter(report).pages()} if "comments" in options else None
    )
    suffix = ".xls" if gradebook.suffix.lower() == ".xls" else ".csv"
    export = export_marks(
        report,
        gradebook,
        column,
        report.path.with_suffix(f".{gradebook.stem}.upload{suffix}"),  # each section may have a gradebook of its own
        Permissions(**allowed),
        only_column="only-column" in options,
        feedback=feedback,
    )
    name, plan = export.path.name, export.plan
    lines = [*export_summary(export, name, report.info.rubric.scale), upload_step(export, name), *plan.warnings]
    held = ("Held back, and not given zero", [f"{each.who}: {each.reason}" for each in plan.held])
    return Written(export.path, lines, [held, *export_lists(plan).items()])


def download_of(marking: Marking) -> Path | None:
    """The students' files, where they are still beside the report."""
    places = [marking.path.parent / name for name in marking.info.inputs]
    return places[0] if len(places) == 1 and places[0].exists() and not is_table(places[0].name) else None


def in_the_pages_words(message: str) -> str:
    """The commands' messages speak of options, sheets and cells."""
    for pattern, ours in _IN_THE_PAGES_WORDS.items():
        message = re.sub(pattern, ours, message)
    return _OPTION.sub(lambda found: f"{'Tick' if found[1] == 'Add' else 'tick'} “{OPTIONS[found[2]]}”", message)
