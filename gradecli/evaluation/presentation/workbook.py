"""An evaluation as a workbook: a sheet for each kind of table, with every interval, and the routing chart."""

import math
from pathlib import Path

from gradecli.evaluation.figures import Evaluation
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.presentation.figure_table import Cell, FigureTable
from gradecli.evaluation.presentation.label_tables import chart_floor
from gradecli.evaluation.presentation.outline import ROUTING, introduction, sections
from gradecli.reports.spreadsheet.sheet import Sheet, Value
from gradecli.reports.spreadsheet.small_workbook import new_workbook
from gradecli.reports.spreadsheet.styles import BAR, BLUE, RULE

_STYLES = {
    "text": "row wrap",
    "whole": "row centre count",
    "figure": "row centre thousandths",
    "signed": "row centre signed",
    "amount": "row centre hundredths",
    "share": "row centre fine-percent",
}
_FEWEST_COLUMNS = 8


def write_workbook(evaluation: Evaluation, path: Path) -> None:
    with new_workbook(path) as add_sheet:
        for index, (name, tables) in enumerate(sections(evaluation).items()):
            sheet = add_sheet(name)
            sheet.worksheet.set_landscape()
            columns = max(_FEWEST_COLUMNS, *(len(_flattened(table)) for table in tables))
            sheet.set_widths([40, *[11] * (columns - 1)])
            if not index:
                _write_opening(sheet, evaluation)
            for table in tables:
                first_row = _write_table(sheet, table)
                if name == ROUTING:
                    _add_routing_chart(sheet, table, first_row)


def _write_opening(sheet: Sheet, evaluation: Evaluation) -> None:
    sheet.add_line(f"Evaluation of {Path(evaluation.info.inputs[0]).name}", "title", 32)
    for line in introduction(evaluation):
        sheet.add_line(line)
    for warning in evaluation.warnings:
        sheet.add_line(f"Warning: {warning}", "wrap middle flagged")
    sheet.add_gap()


def _write_table(sheet: Sheet, table: FigureTable) -> int:
    """Returns the first row of figures."""
    columns = _flattened(table)
    sheet.add_line(table.title, "heading", 22)
    sheet.add_row(
        [(title, "header centre" if at else "header") for at, (title, _, _) in enumerate(columns)],
        44 if max(len(each[0]) for each in columns) > 20 else 30,
    )
    first_row = sheet.row
    for index in range(len(table.rows)):
        sheet.add_row([(values[index], style) for _, style, values in columns])
    if table.note:
        sheet.add_line(table.note, "wrap top small grey")
    sheet.add_gap(16)
    return first_row


def _flattened(table: FigureTable) -> list[tuple[str, str, list[Value]]]:
    """Each column's title, style and values. The ends of an interval get columns of their own."""
    flat = []
    for column, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True):
        style = _STYLES[column.kind]
        flat.append((column.title, style, [_part(cell, "value") for cell in cells]))
        if any(isinstance(cell, Estimate) for cell in cells):
            for title, end in (("95% from", "low"), ("95% to", "high")):
                flat.append((title, f"{style} grey", [_part(cell, end) for cell in cells]))
    return flat


def _part(cell: Cell, part: str) -> Value:
    value = getattr(cell, part) if isinstance(cell, Estimate) else cell if part == "value" else None
    return None if isinstance(value, float) and math.isnan(value) else value


def _add_routing_chart(sheet: Sheet, table: FigureTable, first_row: int) -> None:
    titles = [column.title for column in table.columns]
    share, accuracy = titles.index("Share taken"), titles.index("Accuracy")
    rows = [row for row in table.rows if row[share]]
    accuracies = [value for row in rows if isinstance(value := row[accuracy], float)]
    last_row = first_row + len(rows) - 1
    chart = sheet.book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
    # Thresholds that take the same share would print over each other.
    is_apart = [not index or rows[index - 1][share] != row[share] for index, row in enumerate(rows)]
    thresholds = [
        {"value": str(row[0]).split()[0]} if apart else {"delete": True}
        for row, apart in zip(rows, is_apart, strict=True)
    ]
    chart.add_series(
        {
            "categories": [sheet.name, first_row, share, last_row, share],
            "values": [sheet.name, first_row, accuracy, last_row, accuracy],
            "line": {"color": BAR},
            "marker": {"type": "circle", "size": 7, "fill": {"color": BLUE}, "border": {"none": True}},
            "data_labels": {"value": True, "position": "below", "custom": thresholds, "font": {"size": 8}},
        }
    )
    axis = {"num_format": "0%", "max": 1, "major_gridlines": {"visible": True, "line": {"color": RULE}}}
    chart.set_title({"name": "Accuracy at each confidence threshold", "name_font": {"size": 12}})
    chart.set_x_axis(axis | {"name": "Share taken by the model", "min": 0})
    chart.set_y_axis(axis | {"name": "Accuracy among those", "min": chart_floor(min(accuracies))})
    chart.set_legend({"none": True})
    chart.set_size({"width": 760, "height": 360})
    sheet.worksheet.insert_chart(sheet.row, 0, chart, {"description": "Accuracy against the share taken"})
