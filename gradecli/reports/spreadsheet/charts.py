"""The Summary's charts. Each stores its values too, for viewers that do not follow references."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gradecli.core.printable import printable
from gradecli.reports.spreadsheet.sheet import Sheet
from gradecli.reports.spreadsheet.styles import BAR, GREY, INK, RULE

ROW_HEIGHT = 19
WIDTH = 440
_FONT = {"name": "Calibri", "size": 10, "color": INK}
_TITLE_FONT = _FONT | {"bold": False, "color": GREY}


@dataclass(frozen=True)
class Chart:
    kind: Literal["column", "bar"]
    title: str
    points: Sequence[tuple[str, float]]
    number_format: str
    value_column: int = 1
    lowest: float = 0
    highest: float | None = None


def add_chart(sheet: Sheet, shown: Chart, first_row: int, rows: int) -> None:
    """Chart a table whose names are in the first column, beside it and `rows` high."""
    kind, title = shown.kind, printable(shown.title)
    last_row = first_row + len(shown.points) - 1
    chart = sheet.book.add_chart({"type": kind})
    chart.add_series(
        {
            "categories": [sheet.name, first_row, 0, last_row, 0],
            "categories_data": [printable(name) for name, _ in shown.points],
            "values": [sheet.name, first_row, shown.value_column, last_row, shown.value_column],
            "values_data": [value for _, value in shown.points],
            "fill": {"color": BAR},
            "gap": 45,
            "data_labels": {"value": True, "num_format": shown.number_format, "font": _FONT},
        }
    )
    names = {"num_font": _FONT, "line": {"color": RULE}, "major_tick_mark": "none", "reverse": kind == "bar"}
    values = {"visible": False, "major_gridlines": {"visible": False}, "min": shown.lowest, "max": shown.highest}
    chart.set_x_axis(names if kind == "column" else values)
    chart.set_y_axis(values if kind == "column" else names)
    chart.set_title({"name": title, "name_font": _TITLE_FONT})
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"none": True}})
    chart.set_size({"width": WIDTH, "height": rows * ROW_HEIGHT * 4 // 3 - 8})
    sheet.worksheet.insert_chart(first_row - 1, 4, chart, {"x_offset": 14, "y_offset": 4, "description": title})
