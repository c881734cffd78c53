"""What to do after a run, with commands that can be pasted."""

from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.core.commands import command_line, typed_path
from gradecli.reports.overview import Overview
from gradecli.reports.selection import to_mark_first
from gradecli.store.workbook import layout


@dataclass(frozen=True)
class Step:
    advice: str
    command: str = ""
    sheet: str = ""  # where it is done


def next_steps(overview: Overview, report: Path) -> list[Step]:
    """The browser comes first wherever there is something to type into the workbook."""
    first, *others = steps = _by_command(overview, report)
    if not any(step.sheet for step in steps):
        return steps
    browser = Step("Do the rest in your browser:", command_line(["grade", "review", typed_path(report)]))
    return [browser, replace(first, advice=f"Or use the workbook. {first.advice}"), *others]


def _by_command(overview: Overview, report: Path) -> list[Step]:
    info, name, suffix = overview.info, typed_path(report), report.suffix.lower()
    if not overview.scored:
        return [Step("Nothing could be scored. Put right what is listed for each student, and run again.")]
    if suffix == ".csv":
        column = f"{info.rubric.lead.name}_teacher"
        advice = f"To use your own marks, type them under {column}, save, and run again with another -o and:"
        return [Step(advice, command_line(["--marks", name]))]
    again = command_line(["grade", *(typed_path(Path(path)) for path in info.inputs), *info.options, "--marks", name])
    feedback = command_line(["grade", "feedback", name, *["--with-marks"] * info.rubric.is_grid])
    if suffix == ".jsonl" or (info.rubric.lead.labels and not overview.to_review):
        return [Step("Write a page for each student:", feedback)]
    if info.rubric.lead.labels:
        advice = "Decide the ones on the Review sheet and save. To bring the summary up to date:"
        return [Step(advice, again, layout.REVIEW), Step("Then write a page for each student:", feedback)]
    if overview.doubtful:
        advice = "Mark the orange rows on the Answers sheet, look over the rest, and save. To learn from your marks:"
        return [Step(advice, again, layout.ANSWERS), *_to_finish(feedback, report, "When none is left, write")]
    if info.questions:
        return _to_finish(feedback, report, "Look over the Answers sheet and save. Then write", layout.ANSWERS)
    if info.scale_kind != "teacher":
        sheet = layout.MARK_FIRST if to_mark_first(overview.students) else layout.MARKS
        return [Step(f"Mark the essays on the {sheet} sheet and save. Then run:", again, sheet)]
    last = _to_finish(feedback, report, "Check the Review sheet and save. Then write", layout.REVIEW)
    return [*_left_for_the_teacher(overview), *last]


def _to_finish(feedback: str, report: Path, opening: str, sheet: str = "") -> list[Step]:
    return [
        Step(f"{opening} a page for each student:", feedback, sheet),
        Step("Fill in a copy of your gradebook, giving its file and the column's title:", export_command(report)),
    ]


def export_command(report: Path) -> str:
    options = ["--into", "GRADEBOOK.csv", "--column", "TITLE", "--only-column", "-o", "upload.csv"]
    return command_line(["grade", "export", typed_path(report), *options])


def _left_for_the_teacher(overview: Overview) -> list[Step]:
    waiting = [
        criterion.title
        for criterion in overview.rubric.criteria
        if criterion.weight and overview.marks[criterion.name].total() < overview.scored
    ]
    advice = f"Mark {', '.join(waiting)} on the Marks sheet. A student has no total until you do."
    return [Step(advice, sheet=layout.MARKS)] if waiting else []
