"""Prints what an export did, and accounts for every student."""

from collections import Counter

from rich.console import Console

from gradecli.core import wording
from gradecli.core.commands import typed_path
from gradecli.core.scale import Scale
from gradecli.gradebook.export import Export
from gradecli.gradebook.lms import Gradebook
from gradecli.gradebook.plan import Plan
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.printing import new_table, plain, show, show_step

_REMEDIES = {
    "--release-flagged": "Mark the flagged work in the report, save and export again, or add --release-flagged.",
    "--overwrite": "To replace the marks that the gradebook has already, add --overwrite.",
}


def print_export(export: Export, scale: Scale, console: Console) -> None:
    plan, name = export.plan, typed_path(export.path)
    headline, counts = export_summary(export, name, scale)
    show(console, plain(headline, "bold"))
    show(console, plain(counts + "\n"))
    if plan.held:
        held = new_table(f"Held back: {len(plan.held):,}", "Student", "Why")
        for each in plan.held:
            held.add_row(plain(wording.shortened(each.who, 50)), plain(each.reason))
        show(console, held)
        options = Counter(each.option for each in plan.held)
        remedies = [remedy for option, remedy in _REMEDIES.items() if options[option]]
        show(console, plain("\n".join(["Their marks are as they were. None was given zero.", *remedies, ""])))
    for title, lines in export_lists(plan).items():
        if lines:
            show(console, plain(f"{title}: {len(lines):,}", "bold"))
            show(console, plain("".join(f"- {wording.shortened(line, 150)}\n" for line in lines)))
    for warning in plan.warnings:
        show(console, plain(f"Warning: {warning}\n", "yellow"))
    show_step(console, Step(upload_step(export, name)))


def export_summary(export: Export, name: str, scale: Scale) -> tuple[str, str]:
    target, marks = export.target, wording.counted(len(export.plan.marks), "mark")
    if isinstance(target, Gradebook):
        headline = f'Wrote {marks} under "{target.header}" in {name}, a copy of your {target.system.name} gradebook.'
    else:
        headline = f"Wrote {marks} to {name}, a list in the order of your roster."
    return headline, " ".join([_sources(export.plan), _maximum(export, scale)]).strip()


def export_lists(plan: Plan) -> dict[str, list[str]]:
    return {
        "Matched by name, so please check": plan.matched_by_name,
        "In the gradebook, with no work matched": [entry.who for entry in plan.without_work],
    }


def upload_step(export: Export, name: str) -> str:
    if not (export.plan.marks or export.plan.feedback):
        return "There is nothing new to upload."
    if isinstance(export.target, Gradebook):
        return f"Upload {name} to {export.target.system.name}: {export.target.system.upload}."
    return f"Sort your gradebook in the same order, then copy the marks from {name}, checking the names."


def _sources(plan: Plan) -> str:
    counts = {
        "Yours": plan.from_teacher,
        "Suggested": len(plan.marks) - plan.from_teacher,
        "Replacing an earlier mark": plan.replaced,
        "In the gradebook already": plan.already_there,
        "Students given feedback": len(plan.feedback),
    }
    return " ".join(f"{title}: {number:,}." for title, number in counts.items() if number)


def _maximum(export: Export, scale: Scale) -> str:
    if scale.named:
        return f"They run from {scale}: before you enter them, check that the assignment is set to take those grades."
    theirs = next((entry.maximum for entry in export.target.entries if entry.maximum is not None), None)
    if theirs is None:
        return (
            f"The file states no maximum, so nothing was rescaled: check that the assignment is out of {scale.high:g}."
        )
    if theirs == scale.high:
        return f"They are out of {theirs:g}."
    return f"They were rescaled in proportion, from out of {scale.high:g} to out of {theirs:g}."
