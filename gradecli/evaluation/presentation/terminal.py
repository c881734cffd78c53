"""Prints an evaluation."""

from pathlib import Path

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gradecli.core.commands import typed_path
from gradecli.evaluation.figures import Evaluation, counted_work
from gradecli.evaluation.measures.label_agreement import Routing
from gradecli.evaluation.presentation.figure_table import FigureTable
from gradecli.evaluation.presentation.label_tables import chart_floor
from gradecli.evaluation.presentation.outline import ROUTING, introduction, sections
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.printing import plain, show, show_step

_CHART_WIDTH = 61
_CHART_HEIGHT = 11


def print_evaluation(evaluation: Evaluation, console: Console) -> None:
    headline, *lines = introduction(evaluation)
    show(console, plain(headline, "bold"))
    show(console, plain("\n".join(lines) + "\n"))
    held_back = False
    for name, tables in sections(evaluation).items():
        for table in tables:
            held_back |= table.detail
            if not table.detail:
                _print_table(table, console)
        if name == ROUTING and (labels := evaluation.criteria[0].labels):
            show(console, plain(routing_chart(labels.routing, evaluation.info.confidence_threshold) + "\n"), wrap=False)
    if held_back:
        show(console, plain("The file that -o writes has these tables for every criterion.\n"))


def print_warnings(evaluation: Evaluation, console: Console) -> None:
    for note in evaluation.info.notes:
        show(console, plain(f"Note: {note}"))
    for warning in evaluation.warnings:
        show(console, plain(f"Warning: {warning}", "bold yellow"))


def print_files(evaluation: Evaluation, figures: Path | None, audit: Path | None, console: Console) -> None:
    doubted = len({suspect.text_hash for suspect in evaluation.suspects})
    listed = counted_work(doubted, evaluation.info)
    if figures:
        show(console, plain(f"Figures: {typed_path(figures)}"), wrap=False)
    if audit:
        show(console, plain(f"Audit: {typed_path(audit)} lists {listed}."), wrap=False)
    if doubted and audit:
        advice = (
            "Mark the audit's first sheet and save. To train on the second marks, add --corrections to grade train."
        )
        show_step(console, Step(advice))
    elif doubted:
        advice = f"The model firmly disagrees on {listed}. For a sheet to mark them again, add --audit audit.xlsx"
        show_step(console, Step(advice))


def routing_chart(routing: list[Routing], threshold: float | None) -> str:
    """Accuracy against the share taken, in characters that any terminal has."""
    points = sorted((each.share_taken, each.accuracy, each.threshold) for each in routing if each.taken)
    shares, accuracies, _ = zip(*points, strict=True)
    floor = chart_floor(min(accuracies))
    grid = [[" "] * _CHART_WIDTH for _ in range(_CHART_HEIGHT)]

    def plot(share: float, accuracy: float, sign: str) -> None:
        grid[round((1 - accuracy) / (1 - floor) * (_CHART_HEIGHT - 1))][round(share * (_CHART_WIDTH - 1))] = sign

    for share in np.linspace(shares[0], 1, 2 * _CHART_WIDTH):
        plot(share, float(np.interp(share, shares, accuracies)), ".")
    for share, accuracy, each in sorted(points, key=lambda point: point[2] == threshold):
        plot(share, accuracy, "X" if each == threshold else "o")
    ticks = np.linspace(1, floor, _CHART_HEIGHT)
    lines = [
        f"{'' if row % 2 else f'{ticks[row]:.0%}':>5} |{''.join(cells)}".rstrip() for row, cells in enumerate(grid)
    ]
    quarter = _CHART_WIDTH // 4
    return "\n".join(
        [
            "Accuracy (o: a threshold above, X: this run's)",
            *lines,
            f"{'':5} +{'-' * _CHART_WIDTH}",
            f"{'':6}" + "".join(f"{f'{share}%':<{quarter}}" for share in range(0, 100, 25)) + "100% taken",
        ]
    )


def _print_table(table: FigureTable, console: Console) -> None:
    header, *rows = table.as_text()
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), border_style="dim")
    grid.add_column(plain(header[0]), overflow="fold")
    for index, title in enumerate(header[1:], 1):
        # Only the names give way in a narrow terminal: a figure that is cut or folded would be misread.
        width = max(len(word) for word in [*title.split(), *(row[index] for row in rows)])
        grid.add_column(plain(title), justify="right", width=width)
    for row in rows:
        grid.add_row(*map(plain, row))
    show(console, plain(table.title, "bold"))
    show(console, grid)
    if table.note:
        show(console, plain(table.note, "dim"))
    show(console, Text())
