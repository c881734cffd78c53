"""The tables for marks on a scale."""

import math
from collections.abc import Iterator

from gradecli.core import wording
from gradecli.evaluation.measures.mark_agreement import MarkFigures, defined_mean
from gradecli.evaluation.presentation.figure_table import Cell, Column, FigureTable, confusion_table

_MOST_PROMPT_ROWS = 60
_AGREEMENT = (
    Column("N", "whole"),
    Column("QWK", interval=True),
    Column("Length QWK"),
    Column("Exact", "share"),
    Column("Adjacent", "share"),
    Column("r"),
    Column("SMD", "signed"),
)


def agreement_tables(figures: dict[str, MarkFigures]) -> Iterator[FigureTable]:
    """`figures` is by the criterion's title, the leading one first."""
    yield _agreement(figures)
    yield _beside_length(figures)
    if any(each.raters for each in figures.values()):
        yield _raters(figures)


def prompt_tables(figures: dict[str, MarkFigures]) -> Iterator[FigureTable]:
    many = sum(len(each.prompts) for each in figures.values()) > _MOST_PROMPT_ROWS
    for index, (title, marks) in enumerate(figures.items()):
        rows: list[list[Cell]] = [
            [
                *(wording.shortened(each.prompt, 60), each.texts, each.qwk, each.length_qwk),
                *(each.exact, each.adjacent, each.correlation, each.standardized_mean_difference),
            ]
            for each in marks.prompts
        ]
        if rows:
            rows.append(_mean_row("Mean", marks.mean_qwk_within_prompt, marks.mean_length_qwk_within_prompt))
            yield FigureTable(
                f"By prompt: {title}", [Column("Prompt", "text"), *_AGREEMENT], rows, detail=many and index > 0
            )


def confusion_tables(figures: dict[str, MarkFigures]) -> Iterator[FigureTable]:
    return (confusion_table(title, marks.pooled.confusion) for title, marks in figures.items())


def _agreement(figures: dict[str, MarkFigures]) -> FigureTable:
    pooled = {title: marks.pooled for title, marks in figures.items()}
    rows: list[list[Cell]] = [
        [
            *(title, each.texts, each.qwk, each.length_qwk),
            *(each.exact, each.adjacent, each.correlation, each.standardized_mean_difference),
        ]
        for title, each in pooled.items()
    ]
    for title, group in _groups(figures).items():
        means = (
            defined_mean([each.pooled.qwk.value for each in group]),
            defined_mean([each.pooled.length_qwk for each in group]),
        )
        rows.append(_mean_row(title, *means))
    note = (
        "QWK is quadratic weighted kappa: 1 is perfect agreement and 0 is chance. Length QWK is what counting words "
        "achieves, when told the human marks' mean and spread. r is the correlation. SMD is the model's mean minus "
        "the humans', in standard deviations."
    )
    if any(marks.raters for marks in figures.values()):
        note += " Where the human mark is the raters' mean, Exact and Adjacent take them one at a time."
    return FigureTable("Agreement with the human marks", [Column("Criterion", "text"), *_AGREEMENT], rows, note)


def _beside_length(figures: dict[str, MarkFigures]) -> FigureTable:
    columns = [
        *(Column("Criterion", "text"), Column("Human mean", "amount"), Column("Model mean", "amount")),
        *(Column("Human r with length"), Column("Model r with length")),
        *(Column("Mean QWK within prompt"), Column("Length QWK within prompt")),
    ]
    rows: list[list[Cell]] = [
        [
            *(title, marks.pooled.human_mean, marks.pooled.model_mean),
            *(marks.pooled.human_correlation_with_length, marks.pooled.model_correlation_with_length),
            *(marks.mean_qwk_within_prompt, marks.mean_length_qwk_within_prompt),
        ]
        for title, marks in figures.items()
    ]
    if all(math.isnan(marks.mean_qwk_within_prompt) for marks in figures.values()):
        return FigureTable("Means and length", columns[:-2], [row[:-2] for row in rows])
    for title, group in _groups(figures).items():
        model = defined_mean([each.mean_qwk_within_prompt for each in group])
        rows.append([title, *[None] * 4, model, defined_mean([each.mean_length_qwk_within_prompt for each in group])])
    return FigureTable("Means, length and prompts", columns, rows)


def _raters(figures: dict[str, MarkFigures]) -> FigureTable:
    columns = [
        *(Column("Criterion", "text"), Column("N", "whole"), Column("Raters' QWK"), Column("Exact", "share")),
        *(Column("Adjacent", "share"), Column("r"), Column("Model's QWK"), Column("PRMSE", interval=True)),
    ]
    rows: list[list[Cell]] = [
        [title, each.texts, each.qwk, each.exact, each.adjacent, each.correlation, each.model_qwk, each.prmse]
        for title, marks in figures.items()
        if (each := marks.raters)
    ]
    note = (
        "The model's QWK is with one rater at a time, so it can be set beside theirs. PRMSE is the share of the "
        "variance in true marks that the model explains, once the raters' own error is taken out."
    )
    return FigureTable("The raters against each other", columns, rows, note)


def _groups(figures: dict[str, MarkFigures]) -> dict[str, list[MarkFigures]]:
    """The sets of criteria that are averaged: published figures sometimes count overall, and sometimes not."""
    groups = {
        "Mean of traits": [marks for title, marks in figures.items() if title != "Overall"] * ("Overall" in figures),
        "Mean of all": list(figures.values()),
    }
    return {title: group for title, group in groups.items() if len(group) > 1}


def _mean_row(title: str, qwk: float, length_qwk: float) -> list[Cell]:
    return [title, None, qwk, length_qwk, None, None, None, None]
