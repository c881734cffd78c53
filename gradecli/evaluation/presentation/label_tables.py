"""The tables for labels."""

import math
from collections.abc import Iterator

from gradecli.core import wording
from gradecli.evaluation.measures.label_agreement import LabelFigures
from gradecli.evaluation.presentation.figure_table import Cell, Column, FigureTable

_MEASURES = (Column("Measure", "text"), Column("Value", interval=True))


def agreement_tables(labels: LabelFigures) -> Iterator[FigureTable]:
    measures: dict[str, Cell] = {
        "Accuracy": labels.accuracy,
        "Kappa": labels.kappa,
        **{f"F1 for {label}": estimate for label, estimate in labels.f1.items()},
        "ROC AUC, from probabilities": labels.roc_auc,
        "Balanced accuracy": labels.balanced_accuracy,
        "Correlation with the rating": labels.correlation,
        "Baseline: accuracy of the commonest label": labels.commonest_label_accuracy,
        "Baseline: ROC AUC of length alone": labels.length_roc_auc,
    }
    note = "Accuracy and F1 flatter a model when one label is rare. Kappa does not: 1 is perfect and 0 is chance."
    yield FigureTable("Agreement with the human labels", _MEASURES, _rows(measures), note)
    if raters := labels.raters:
        measures = {
            "Share with the same label": raters.accuracy,
            "Raters' kappa": raters.kappa,
            "Model's kappa with one rater": raters.model_kappa,
            "PRMSE of the model's rating": raters.prmse,
        }
        yield FigureTable(f"The raters against each other, on {raters.texts:,}", _MEASURES, _rows(measures))


def routing_table(labels: LabelFigures, threshold: float | None) -> FigureTable:
    columns = [
        *(Column("Confidence", "text"), Column("Taken", "whole"), Column("Share taken", "share")),
        *(Column("Accuracy", "share"), Column("Wrong", "whole"), Column("Left for people", "whole")),
    ]
    rows: list[list[Cell]] = [
        [
            (f"{each.threshold:g} or more" if each.threshold else "any")
            + " (this run)" * (each.threshold == threshold),
            *(each.taken, each.share_taken, each.accuracy, each.wrong, labels.texts - each.taken),
        ]
        for each in labels.routing
    ]
    return FigureTable("Accuracy against the share taken", columns, rows, "Choose a threshold with --confidence.")


def chart_floor(lowest_accuracy: float) -> float:
    return min(math.floor(lowest_accuracy * 10) / 10, 0.9)


def prompt_tables(labels: LabelFigures) -> Iterator[FigureTable]:
    columns = [Column("Prompt", "text"), Column("N", "whole"), Column("Accuracy")]
    rows: list[list[Cell]] = [
        [wording.shortened(each.prompt, 60), each.texts, each.accuracy, each.kappa, each.roc_auc]
        for each in labels.prompts
    ]
    if rows:
        yield FigureTable("By prompt", [*columns, Column("Kappa", interval=True), Column("ROC AUC")], rows)


def _rows(measures: dict[str, Cell]) -> list[list[Cell]]:
    return [[title, value] for title, value in measures.items() if value is not None]
