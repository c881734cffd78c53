"""What `grade rubric` prints and writes."""

from pathlib import Path

from rich.console import Console

from gradecli.core import wording
from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import ANSWER, BUILT_IN, Rubric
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
        facts = (each.title, wording.measured_by(each), wording.allowed_marks(each), f"{each.weight / weights:.0%}")
        table.add_row(*map(plain, (*facts, each.description)))
    for criterion in (criterion for criterion in rubric.criteria if criterion.scale.levels):
        levels = new_table(criterion.title, "Level", "Descriptor")
        for level in reversed(criterion.scale.levels):
            levels.add_row(plain(criterion.scale.heading(level)), plain(level.descriptor))
        show(console, levels)
    show(console, table)
    for note in rubric.notes:
        show(console, plain(note, "yellow"))
    if not rubric.lead.labels:
        show(console, plain(f"Totals run from {wording.ends(rubric.scale)}."))
    if rubric.bands:
        bands = new_table("Bands", "Band", ">From", "Description")
        for band in rubric.bands:
            bands.add_row(plain(band.label), wording.mark(band.lowest), plain(band.description))
        show(console, bands)
    advice = "Grade with it:"
    if any(criterion.is_proposed for criterion in rubric.criteria):
        show(
            console,
            plain(f"Each trait was proposed from the criterion's words. {wording.TRAIT_ONLY} {wording.LEFT_FOR_YOU}"),
        )
        again = command_line(["grade", "rubric", name_or_path, "-o", "mine.xlsx"])
        show_step(console, Step("To confirm or change the traits, write the rubric out:", again))
        advice = "Or grade with it as it stands:"
    show_step(console, Step(advice, _grade_with(name_or_path)))


def write_rubric(rubric: Rubric, path: Path) -> None:
    from gradecli.reports.workbook.rubric_book import rubric_workbook

    if rubric.lead.labels:
        raise GradeError(
            f"The {rubric.name} rubric's labels are fixed by its model. For others, see grade train --help."
        )
    if rubric.marks_answers:
        raise GradeError(
            'Short answers have a key instead: give --key a table titled "question", "answer" and "marks".'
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
    key = ["--prompt", "QUESTION", "--answer", "MODEL_ANSWER"] * (rubric.lower() == ANSWER)
    return command_line(["grade", "YOUR_FILE", "--rubric", rubric, *key])
