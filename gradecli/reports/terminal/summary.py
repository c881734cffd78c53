"""The summary that a scoring run prints."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from gradecli.core import wording
from gradecli.core.commands import typed_path
from gradecli.core.records import Status
from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import Graded, RunInfo
from gradecli.marking.holding import review_reasons
from gradecli.reports import markers
from gradecli.reports.next_steps import next_steps
from gradecli.reports.overview import Overview, bars
from gradecli.reports.terminal.printing import new_table, plain, show, show_step

MOST_LISTED = 10
BAR_WIDTH = 30


def print_summary(graded: Graded, path: Path, console: Console, warnings_console: Console | None = None) -> None:
    """Print the tables, the class's warnings (on `warnings_console`, if given) and the next command."""
    overview = Overview.of(graded)
    drawing = not console.options.ascii_only and not console.legacy_windows
    for part in _parts(graded, overview, drawing):
        show(console, part)
        console.print()
    if graded.info.warnings:
        warnings = plain("\n\n".join(graded.info.warnings))
        panel = Panel(warnings, title="Read this first", title_align="left", border_style="bold yellow")
        show(warnings_console or console, panel)
        console.print()
    show(console, Text.assemble(("Report: ", "bold"), plain(typed_path(path))), wrap=False)
    for step in next_steps(overview, path):
        show_step(console, step)


def _parts(graded: Graded, overview: Overview, drawing: bool) -> Iterator[RenderableType]:
    info = graded.info
    yield Text.assemble(
        (f"Scored {overview.scored:,} of {len(overview.students):,}", "bold"),
        plain(f" with the {info.rubric.name} rubric ({wording.scale_of_run(info)}).\n"),
        plain(f"Model: {info.model}   Device: {info.device}", "dim"),
    )
    yield _who_was_scored(overview)
    if overview.scored:
        yield _spread(overview, drawing)
        if overview.routing():
            yield plain(overview.routing())
        if len(info.rubric.criteria) > 1:
            yield _criteria(overview, drawing)
    if info.agreement:
        yield _agreement(info)
    if info.markers:
        yield _markers(info)
    if overview.to_review and not info.rubric.is_quiz:
        yield _needs_a_look(graded, overview)
    if info.notes:
        more = [f"{len(info.notes) - MOST_LISTED:,} more are in the workbook."] if info.notes[MOST_LISTED:] else []
        yield _list("About the input", [*info.notes[:MOST_LISTED], *more])
    if overview.scored:
        yield _list("What the marks mean", [*info.meaning, wording.not_checked(info.rubric)])


def _who_was_scored(overview: Overview) -> Table:
    table = new_table("Who was scored", "Work", ">Students")
    for status, title in wording.STATUSES.items():
        if overview.statuses[status] or status is Status.SCORED:
            style = "" if status is Status.SCORED else "yellow"
            table.add_row(title, f"{overview.statuses[status]:,}", style=style)
    table.add_section()
    besides = {"Late": overview.late, "Marked by you": overview.marked, "With a stale mark": overview.stale}
    for title, number in besides.items():
        if number:
            table.add_row(title, f"{number:,}")
    return table


def _spread(overview: Overview, drawing: bool) -> Table:
    spread = overview.spread()
    table = new_table("Spread of marks", f">{spread.title}", ">Students", ">Share", "")
    most, everyone = max(number for _, number in spread.bars) or 1, sum(number for _, number in spread.bars) or 1
    for name, number in reversed(spread.bars):
        bar = ("█" if drawing else "#") * max(round(BAR_WIDTH * number / most), bool(number))
        table.add_row(plain(name), f"{number:,}", f"{number / everyone:.0%}", Text(bar, "cyan", no_wrap=True))
    return table


def _criteria(overview: Overview, drawing: bool) -> Table:
    word = overview.criterion_word
    table = new_table(f"Each {word}", word.capitalize(), "Scale", ">Average", ">Lowest", ">Highest", "Low to high")
    for criterion in overview.rubric.criteria:
        counts, average = overview.marks[criterion.name], overview.average(criterion)
        figures = ["", "", ""]
        if average is not None:
            figures = [
                wording.average(average, criterion.scale),
                *map(criterion.scale.show, (min(counts), max(counts))),
            ]
        if criterion.labels or average is not None:
            shape = _shape(counts, criterion, drawing)
        else:
            shape = Text("for you to mark", "yellow")
        table.add_row(plain(criterion.title), plain(wording.allowed_marks(criterion)), *map(plain, figures), shape)
    return table


def _shape(counts: Counter[float | str], criterion: Criterion, drawing: bool) -> Text:
    if criterion.labels:
        return plain(", ".join(f"{counts[label]:,} {label}" for label in criterion.labels))
    levels = "·▁▂▃▄▅▆▇" if drawing else "_.:-=+*#"
    heights = [number for _, number in bars(counts, criterion.scale)]
    width = 2 if len(heights) <= 7 else 1
    return Text("".join(levels[-(-7 * height // max(heights))] * width for height in heights), "cyan")


def _agreement(info: RunInfo) -> Table:
    table = new_table("Agreement with your marks", "Criterion", ">Marks", "Verdict")
    titles = {criterion.name: criterion.title for criterion in info.rubric.criteria}
    for name, agreement in info.agreement.items():
        table.add_row(plain(titles.get(name, name)), f"{agreement.marks:,}", plain(agreement.said))
    table.caption, table.caption_justify = plain(info.outlook) if info.outlook else None, "left"
    return table


def _markers(info: RunInfo) -> Table:
    table = new_table(markers.TITLE, "Criterion", "Marker", ">Marks", "Verdict")
    for title, figures, verdict in markers.marker_rows(info):
        table.add_row(plain(title), plain(figures.marker), f"{figures.marks:,}", plain(verdict))
    table.caption, table.caption_justify = plain(markers.marker_caption(info)), "left"
    return table


def _needs_a_look(graded: Graded, overview: Overview) -> Table:
    queue, rubric = overview.to_review, overview.rubric
    listed = [student.number for student in queue[:MOST_LISTED]]
    results = {number: result for number, result in enumerate(islice(graded, max(listed)), 1) if number in listed}
    title = f"Needs a look: {len(queue):,}" + (
        f", of which the {MOST_LISTED} most urgent" if queue[MOST_LISTED:] else ""
    )
    table = new_table(title, "Student", f">{rubric.lead.title}", "Why")
    for result in map(results.__getitem__, listed):
        mark = result.final_marks().get(rubric.lead.name, "none")
        why = wording.shortened(review_reasons(result, rubric), 240)
        table.add_row(
            plain(wording.shortened(wording.who(result), 40)), plain(rubric.lead.scale.show(mark)), plain(why)
        )
    return table


def _list(title: str, sentences: list[str]) -> Table:
    table = Table(title=Text(title, "bold"), title_justify="left", box=None, show_header=False, pad_edge=False)
    table.add_column()
    table.add_column(overflow="fold", min_width=len(title))
    for sentence in sentences:
        table.add_row("-", plain(sentence))
    return table
