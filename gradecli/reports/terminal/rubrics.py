"""What `grade rubric` prints and writes."""

from pathlib import Path

from rich.console import Console

from gradecli.core import wording
from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN, Rubric
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.printing import new_table, plain, show, show_step
from gradecli.store.destination import atomic_write


def print_rubrics(console: Console) -> None:
    table = new_table("Built-in rubrics", "Name", "For", "Marks", "Criteria")
    for rubric in BUILT_IN.values():
        criteria = ", ".join(criterion.name for criterion in rubric.criteria)
        table.add_row(rubric.name, rubric.description, wording.allowed_marks(rubric.lead), criteria)
    show(console, table)
    show_step(console, Step("To make your own, write one out and edit it:", "grade rubric traits -o mine.xlsx"))


def print_rubric(rubric: Rubric, name_or_path: str, console: Console) -> None:
    table = new_table(f"Rubric: {rubric.name}", "Criterion", "Measured by", "Marks", ">Of total", "Description")
    weights = sum(criterion.weight for criterion in rubric.criteria)
    for each in rubric.criteria:
        facts = (each.title, each.trait or "you", wording.allowed_marks(each), f"{each.weight / weights:.0%}")
        table.add_row(*map(plain, (*facts, each.description)))
    show(console, table)
    if not rubric.lead.labels:
        show(console, plain(f"Totals run from {wording.mark(rubric.scale.low)} to {wording.mark(rubric.scale.high)}."))
    if rubric.bands:
        bands = new_table("Bands", "Band", ">From", "Description")
        for band in rubric.bands:
            bands.add_row(plain(band.label), wording.mark(band.lowest), plain(band.description))
        show(console, bands)
    show_step(console, Step("Grade with it:", _grade_with(name_or_path)))


def write_rubric(rubric: Rubric, path: Path) -> None:
    from gradecli.reports.workbook.rubric_book import rubric_workbook

    if rubric.lead.labels:
        raise GradeError(
            f"The {rubric.name} rubric's labels are fixed by its model. For others, see grade train --help."
        )
    if path.suffix.lower() != ".xlsx":
        raise GradeError(f"A rubric is written as a workbook. End the name {path} with .xlsx.")
    if path.exists():
        raise GradeError(f"{path} already exists, and may hold your changes. Choose another name, or delete it first.")
    with atomic_write(path) as temporary:
        temporary.write_bytes(rubric_workbook(rubric))


def print_written(path: Path, console: Console) -> None:
    show(console, plain(f"Wrote {typed_path(path)}"), wrap=False)
    show_step(console, Step("Edit its yellow cells and save. Then grade with it:", _grade_with(typed_path(path))))


def _grade_with(rubric: str) -> str:
    return command_line(["grade", "YOUR_FILE", "--rubric", rubric])
