"""`grade feedback`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    report: Annotated[Path, Argument(metavar="REPORT", help="The report, with your marks and comments saved in it.")],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A folder, or one .html or .docx file of all the pages to print.  [default: REPORT.feedback]",
        ),
    ] = None,
    for_upload: Annotated[
        Path | None,
        Option(
            metavar="DOWNLOAD",
            help="The work that you graded. With -o FILE.zip, write what Canvas, Moodle or Brightspace takes back. "
            "A student's .docx gets comments in its margin.",
        ),
    ] = None,
    with_marks: Annotated[bool, Option("--with-marks", help="Show each student's final marks.")] = False,
    release_flagged: Annotated[
        bool, Option("--release-flagged", help="Show marks on flagged work that you have not marked, too.")
    ] = False,
) -> None:
    """Write a page for each student: a strength, their argument, next steps, errors to mend and your comment.

    \b
    Example: grade feedback essays.graded.xlsx --with-marks
    """
    from gradecli.cli.progress import progress_bar
    from gradecli.pages.returning.upload import write_upload
    from gradecli.pages.terminal import print_outcome, print_upload
    from gradecli.pages.writing import PageWriter
    from gradecli.reports.terminal.consoles import stderr, stdout
    from gradecli.reports.terminal.printing import plain, show
    from gradecli.store.report import newer_reports, read_report

    saved, with_marks = read_report(report), with_marks or release_flagged
    own_folder = report.with_suffix(".feedback")
    writer = PageWriter(saved, own_folder, with_marks=with_marks, release_flagged=release_flagged)
    warnings = [f"{newer.name} is a newer report of the same work." for newer in newer_reports(report)[:1]]
    if (
        with_marks
        and saved.info.scale_kind != "teacher"
        and not (saved.info.questions or saved.info.rubric.lead.labels)
    ):
        warnings.append(
            "The suggested marks are not aligned to yours. Grade again with --marks before handing them out."
        )
    if saved.info.rubric.is_grid and not with_marks:
        warnings.append("A descriptor gives away its level, so pages quote your rubric only with --with-marks.")
    for warning in warnings:
        show(stderr(), plain(f"Warning: {warning}", "yellow"))
    if for_upload:
        destination = output or report.with_suffix(".feedback.zip")
        with progress_bar("Writing feedback") as on_progress:
            upload = write_upload(saved, writer.pages(on_progress), for_upload, destination, own_folder)
        print_upload(upload, writer.outcome, destination, with_marks, stdout())
        return
    destination = output or own_folder
    with progress_bar("Writing pages") as on_progress:
        outcome = writer.write(destination, on_progress)
    print_outcome(outcome, report, destination, with_marks, stdout())
