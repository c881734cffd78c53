"""Tables of figures in a form that the terminal and the workbook can both show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gradecli.evaluation.measures.estimates import Confusion, Estimate

Kind = Literal["text", "whole", "figure", "signed", "amount", "share"]
Cell = str | float | Estimate | None

_FORMATS = {"whole": ",.0f", "figure": ".3f", "signed": "+z.2f", "amount": ".2f", "share": ".1%"}


@dataclass(frozen=True)
class Column:
    title: str
    kind: Kind = "figure"
    interval: bool = False  # whether the terminal has room for its intervals; the workbook shows all


@dataclass(frozen=True)
class FigureTable:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    detail: bool = False  # too much for the terminal

    def as_text(self) -> list[list[str]]:
        """The header and the rows."""
        header = [title for column in self.columns for title in (column.title, *["95% interval"] * column.interval)]
        return [
            header,
            *([text for each in zip(self.columns, row, strict=True) for text in _texts(*each)] for row in self.rows),
        ]


def confusion_table(title: str, confusion: Confusion) -> FigureTable:
    columns = [Column("Human \\ Model", "text"), *(Column(name, "whole") for name in confusion.categories)]
    rows: list[list[Cell]] = [
        [name, *counts] for name, counts in zip(confusion.categories, confusion.counts, strict=True)
    ]
    return FigureTable(f"Confusion table: {title}", columns, rows)


def formatted(value: str | float | None, kind: Kind) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return "-" if math.isnan(value) else format(value, _FORMATS[kind])


def _texts(column: Column, cell: Cell) -> list[str]:
    if not isinstance(cell, Estimate):
        return [formatted(cell, column.kind), *[""] * column.interval]
    kind: Kind = "amount" if column.kind == "figure" else column.kind
    interval = "-" if math.isnan(cell.low) else f"{formatted(cell.low, kind)}, {formatted(cell.high, kind)}"
    return [formatted(cell.value, column.kind), *[interval] * column.interval]
