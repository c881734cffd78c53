"""The Summary's charts. Each stores its values too, for viewers that do not follow references."""

from collections.abc import Sequence
from typing import Literal

from gradecli.reports.workbook.sheet import Sheet
from gradecli.reports.workbook.styles import BAR, GREY, INK, RULE
from gradecli.text.printable import printable

ROW_HEIGHT = 19
WIDTH = 440
_FONT = {"name": "Calibri", "size": 10, "color": INK}
_TITLE_FONT = _FONT | {"bold": False, "color": GREY}


def add_chart(
    sheet: Sheet,
    kind: Literal["column", "bar"],
    points: Sequence[tuple[str, float]],
    *,
    first_row: int,
    value_column: int,
    rows: int,
    title: str,
    number_format: str,
    limits: tuple[float, float | None] = (0, None),
) -> None:
    """Chart a table whose names are in the first column, beside it and `rows` high."""
    last_row = first_row + len(points) - 1
    chart = sheet.book.add_chart({"type": kind})
    chart.add_series(
        {
            "categories": [sheet.name, first_row, 0, last_row, 0],
            "categories_data": [printable(name) for name, _ in points],
            "values": [sheet.name, first_row, value_column, last_row, value_column],
            "values_data": [value for _, value in points],
            "fill": {"color": BAR},
            "gap": 45,
            "data_labels": {"value": True, "num_format": number_format, "font": _FONT},
        }
    )
    names = {"num_font": _FONT, "line": {"color": RULE}, "major_tick_mark": "none", "reverse": kind == "bar"}
    values = {"visible": False, "major_gridlines": {"visible": False}, "min": limits[0], "max": limits[1]}
    chart.set_x_axis(names if kind == "column" else values)
    chart.set_y_axis(values if kind == "column" else names)
    chart.set_title({"name": printable(title), "name_font": _TITLE_FONT})
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"none": True}})
    chart.set_size({"width": WIDTH, "height": rows * ROW_HEIGHT * 4 // 3 - 8})
    sheet.worksheet.insert_chart(first_row - 1, 4, chart, {"x_offset": 14, "y_offset": 4, "description": title})
