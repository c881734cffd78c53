"""`grade export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    report: Annotated[Path, Argument(metavar="REPORT", help="The report, with your own marks saved in it.")],
    into: Annotated[
        Path,
        Option(
            metavar="GRADEBOOK", help="Your export from Canvas, Moodle, Blackboard or Brightspace, or a class list."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The copy to write and upload.")],
    column: Annotated[
        str | None, Option(metavar="TITLE", help="The assignment's title, without the id or points after it.")
    ] = None,
    only_column: Annotated[
        bool, Option("--only-column", help="Leave out other assignments, so that the upload cannot undo newer marks.")
    ] = False,
    comments: Annotated[
        bool, Option("--comments", help="Also fill Moodle's or Blackboard's feedback column: your comment and advice.")
    ] = False,
    release_flagged: Annotated[
        bool, Option("--release-flagged", help="Include flagged work that you have not marked.")
    ] = False,
    accept_suggested: Annotated[
        bool, Option("--accept-suggested", help="Use suggested marks that were not aligned to yours.")
    ] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace marks and feedback that are there already.")
    ] = False,
    rescale: Annotated[bool, Option("--rescale", help="Convert marks in proportion to the column's maximum.")] = False,
) -> None:
    """Fill in one column of a copy of your gradebook with a report's final marks.

    \b
    Example: grade export essays.graded.xlsx --into grades.csv --column "Essay 1" --only-column -o upload.csv
    """
    from gradecli.gradebook.export import export_marks
    from gradecli.gradebook.plan import Permissions
    from gradecli.gradebook.terminal import print_export
    from gradecli.pages.text_page import brief_lines
    from gradecli.pages.writing import PageWriter
    from gradecli.reports.terminal.consoles import stderr, stdout
    from gradecli.reports.terminal.printing import plain, show
    from gradecli.store.report import newer_reports, read_report

    saved = read_report(report)
    if newer := newer_reports(report):
        warning = f"Warning: {newer[0].name} is a newer report of the same work. Export that, unless you mean this one."
        show(stderr(), plain(warning, "yellow"))
    permissions = Permissions(
        release_flagged=release_flagged, accept_suggested=accept_suggested, overwrite=overwrite, rescale=rescale
    )
    feedback = {result.id: brief_lines(page) for result, page in PageWriter(saved).pages()} if comments else None
    export = export_marks(saved, into, column, output, permissions, only_column=only_column, feedback=feedback)
    print_export(export, saved.info.rubric.scale, stdout())
