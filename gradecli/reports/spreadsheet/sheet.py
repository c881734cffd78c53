"""A worksheet that is written from the top down, on which a string is always only text."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.rubrics import Criterion
from gradecli.reports.spreadsheet.levels import choices, labels_name, points_name
from gradecli.reports.spreadsheet.styles import Styles

LAST_ROW = 1_048_575
MOST_LINKS = 65_530
LINE_HEIGHT = 15
TALLEST_ROW = 409
_CAPITALS = string.ascii_uppercase.encode()


@dataclass(frozen=True, slots=True)
class Formula:
    """`value` is stored with it, for viewers that do not compute."""

    source: str
    value: float | str | None


@dataclass(frozen=True, slots=True)
class Link:
    place: str  # such as 'Essays'!A5:C9
    text: str


Runs = list[tuple[str, str]]  # of text, each with its style
Value = str | float | Formula | Link | Runs | None
Cell = tuple[Value, str]


@dataclass(frozen=True)
class Column:
    header: str
    width: float
    style: str = "header"


class Sheet:
    def __init__(self, book: Workbook, styles: Styles, name: str) -> None:
        self.book, self.styles, self.name = book, styles, name
        self.worksheet = book.add_worksheet(name)
        self.row = 0  # the next to be written, from 0
        self._widths: list[float] = []
        self.worksheet.hide_gridlines(2)
        self.worksheet.set_margins(0.5, 0.5, 0.6, 0.7)
        self.worksheet.set_footer("&L&8&F: &A&R&8Page &P of &N")
        self.worksheet.fit_to_pages(1, 0)

    def set_widths(self, widths: Sequence[float]) -> None:
        self._widths = list(widths)
        for index, width in enumerate(widths):
            self.worksheet.set_column(index, index, width)

    def add_header(self, columns: Sequence[Column], *, frozen_columns: int = 0, height: float = 44) -> None:
        """A row that stays in view, and is repeated on every printed page."""
        self.worksheet.repeat_rows(self.row)
        self.add_row([(column.header, column.style) for column in columns], height)
        self.worksheet.freeze_panes(self.row, frozen_columns)

    def add_row(self, cells: Sequence[Cell], height: float | None = None) -> None:
        """A row that needs several lines is given their height, since not every viewer fits rows to their text."""
        lines = max(
            (_lines(value, width, style) for (value, style), width in zip(cells, self._widths, strict=False)), default=1
        )
        if height or lines > 1:
            self.worksheet.set_row(self.row, height or min(LINE_HEIGHT * lines + 4, TALLEST_ROW))
        for column, (value, style) in enumerate(cells):
            self._put(column, value, style)
        self.row += 1

    def add_spans(self, spans: Sequence[tuple[int, Value, str]], height: float | None = None) -> None:
        """A row of cells that each cover some columns."""
        starts = [sum(span[0] for span in spans[:index]) for index in range(len(spans))]
        lines = max(
            _lines(value, sum(self._widths[start : start + columns]), style)
            for start, (columns, value, style) in zip(starts, spans, strict=True)
        )
        self.worksheet.set_row(self.row, height or min(LINE_HEIGHT * lines + 4, TALLEST_ROW))
        for start, (columns, value, style) in zip(starts, spans, strict=True):
            if columns > 1:
                self.worksheet.merge_range(self.row, start, self.row, start + columns - 1, "", self.styles[style])
            self._put(start, value, style)
        self.row += 1

    def add_line(self, value: Value, style: str = "wrap middle", height: float | None = None) -> None:
        self.add_spans([(len(self._widths), value, style)], height)

    def add_gap(self, height: float = 10) -> None:
        self.add_row([(None, "")], height)

    def validate(self, criterion: Criterion, column: int, first_row: int) -> None:
        """Let a column, from `first_row` to the last row written, take only this criterion's marks."""
        if self.row <= first_row:
            return
        scale, allowed = criterion.scale, printable(wording.how_to_mark(criterion))
        rule: dict[str, object] = {
            "validate": "decimal",
            "criteria": "between",
            "minimum": scale.low,
            "maximum": scale.high,
        }
        if criterion.labels or scale.has_names:
            rule = {"validate": "list", "source": f"={labels_name(criterion)}"}
            if 0 < len(",".join(criterion.labels)) <= 255 and all(map(_fits_a_list, criterion.labels)):
                rule["source"] = list(criterion.labels)
        messages = {
            "input_title": wording.shortened(printable(criterion.title), 32),
            "input_message": wording.shortened(f"{allowed}. {printable(criterion.description)}", 250),
            "error_title": "Not a mark on this scale",
            "error_message": wording.shortened(f"Give {allowed}, or leave the cell empty.", 250),
        }
        self.worksheet.data_validation(first_row, column, self.row - 1, column, rule | messages)

    def add_choices(self, criterion: Criterion) -> None:
        """Two rows for `validate` and formulas to refer to: what may be typed, and its points."""
        listed = choices(criterion.scale)
        for name, values in ((labels_name(criterion), listed), (points_name(criterion), listed.values())):
            self.book.define_name(name, f"='{self.name}'!{xl_range_abs(self.row, 0, self.row, len(listed) - 1)}")
            self.add_row([(value, "small grey") for value in values])

    def add_filter(self, header_row: int) -> None:
        last_row, last_column = max(self.row - 1, header_row), len(self._widths) - 1
        self.worksheet.autofilter(header_row, 0, last_row, last_column)
        self.keep_ids_as_text()

    def keep_ids_as_text(self) -> None:
        """Stop Excel from offering to turn 007 into 7."""
        self.worksheet.ignore_errors({"number_stored_as_text": f"A1:{xl_col_to_name(len(self._widths))}{self.row + 1}"})

    def _put(self, column: int, value: Value, style: str) -> None:
        sheet, row, look = self.worksheet, self.row, self.styles[style]
        if value is None or value == "":
            sheet.write_blank(row, column, None, look)
        elif isinstance(value, str):
            sheet.write_string(row, column, printable(value), look)
        elif isinstance(value, Formula):
            stored = printable(value.value) if isinstance(value.value, str) else value.value
            sheet.write_formula(row, column, value.source, look, "" if stored is None else stored)
        elif isinstance(value, Link):
            if sheet.hlink_count < MOST_LINKS:
                sheet.write_url(row, column, f"internal:{value.place}", self.styles[f"{style} link"], value.text)
        elif isinstance(value, list):
            self._put_runs(column, value, style)
        else:
            sheet.write_number(row, column, value, look)

    def _put_runs(self, column: int, runs: Runs, style: str) -> None:
        runs = [(text, font) for text, font in runs if text]
        if len(runs) < 2:
            text, font = runs[0] if runs else ("", "")
            self._put(column, text, f"{style} {font}")
            return
        parts = [part for text, font in runs for part in (self.styles[font], printable(text))]
        self.worksheet.write_rich_string(self.row, column, *parts, self.styles[style])


def _fits_a_list(label: str) -> bool:
    return label.replace(" ", "").replace("-", "").isalnum()


def _lines(value: Value, width: float, style: str) -> int:
    """An estimate that errs toward white space."""
    if not value or "wrap" not in style:
        return 1
    text = "".join(run for run, _ in value) if isinstance(value, list) else value
    if not isinstance(text, str):
        return 1
    # A column's width counts digits. Prose is narrower, and a fixed-width font wider.
    per_line = width * (0.9 if "command" in style else 1.04 if "bold" in style else 1.2 if "small" in style else 1.1)
    # Counting bytes allows for wide scripts; a capital takes half as much again as another letter.
    lines = text.encode(errors="replace").split(b"\n")
    lengths = (1.5 * len(line) - 0.5 * len(line.translate(None, _CAPITALS)) for line in lines)
    return sum(max(1, math.ceil(length / per_line)) for length in lengths)
