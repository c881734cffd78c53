"""A small layer over XlsxWriter for sheets that are written from the top down, in which text stays text."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from gradecli.reports.recognition import seal
from gradecli.text.printable import printable

Value = str | float | None

_RULED = {"valign": "top", "bottom": 1, "bottom_color": "#D9D9D9"}
_HEADER = {"bold": True, "bg_color": "#1F3864", "font_color": "white", "text_wrap": True, "valign": "vcenter"}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14, "font_color": "#1F3864"},
    "line": {"font_color": "#404040"},
    "note": {"font_color": "#404040", "text_wrap": True, "valign": "top"},
    "header": _HEADER,
    "number header": _HEADER | {"align": "right"},
    "text": _RULED | {"text_wrap": True},
    "bold": _RULED | {"text_wrap": True, "bold": True},
    "faint": _RULED | {"font_color": "#767676", "font_size": 9},
    "input": _RULED | {"bg_color": "#FFF2CC", "border": 1, "border_color": "#BF9000", "align": "center"},
    "mark": _RULED | {"align": "left"},
    "whole": _RULED | {"num_format": "#,##0", "align": "right", "indent": 1},
    "figure": _RULED | {"num_format": "0.000", "align": "right"},
    "signed": _RULED | {"num_format": "+0.00;-0.00;0.00", "align": "right"},
    "amount": _RULED | {"num_format": "0.00", "align": "right"},
    "share": _RULED | {"num_format": "0.0%", "align": "right"},
}


class Book:
    """A workbook that is sealed when it is closed, so that a later run can tell whether anyone has edited it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.workbook = Workbook(path, {"in_memory": True})
        self.formats = {name: self.workbook.add_format(style) for name, style in _STYLES.items()}

    def sheet(self, name: str) -> "Sheet":
        return Sheet(self.workbook.add_worksheet(name), self.formats)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error
        seal(self.path)


class Sheet:
    def __init__(self, worksheet: Any, formats: dict[str, Any]) -> None:
        self.worksheet = worksheet
        self.next_row = 0
        self._formats = formats
        worksheet.hide_gridlines(2)
        worksheet.set_landscape()
        worksheet.fit_to_pages(1, 0)

    def widths(self, *widths: float) -> None:
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width)

    def title(self, text: str) -> None:
        self.row([text], ["title"], height=24)

    def line(self, text: str = "") -> None:
        self.row([text], ["line"])

    def header(self, titles: Sequence[str], *, freeze: bool = False, height: float = 32) -> None:
        self.row(titles, ["header"] * len(titles), height=height)
        if freeze:
            self.worksheet.freeze_panes(self.next_row, 0)
            self.worksheet.repeat_rows(self.next_row - 1)

    def row(self, values: Sequence[Value], styles: Sequence[str], *, height: float | None = None) -> None:
        for column, (value, style) in enumerate(zip(values, styles, strict=True)):
            place, format_ = (self.next_row, column), self._formats[style]
            if isinstance(value, str) and value:
                self.worksheet.write_string(*place, printable(value), format_)
            elif isinstance(value, str) or value is None or math.isnan(value):
                self.worksheet.write_blank(*place, None, format_)
            else:
                self.worksheet.write_number(*place, value, format_)
        if height:
            self.worksheet.set_row(self.next_row, height)
        self.next_row += 1
