"""`grade rubric`: list the rubrics, show one, or write one out to edit."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def command(
    name: Annotated[
        str | None, Argument(metavar="[NAME|FILE]", help="A built-in rubric, or your own grid or workbook to check it.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write it to this .xlsx file, to edit.")
    ] = None,
) -> None:
    """List the rubrics, show one, or write one out to make your own.

    Example: grade rubric traits -o mine.xlsx
    """
    from gradecli.reports.terminal import rubrics
    from gradecli.reports.terminal.consoles import stdout
    from gradecli.store.rubric_file import load_rubric

    if name is None and output is None:
        rubrics.print_rubrics(stdout())
    elif output is None:
        rubrics.print_rubric(load_rubric(name or "traits"), name or "traits", stdout())
    else:
        rubrics.write_rubric(load_rubric(name or "traits"), output)
        rubrics.print_written(output, stdout())
