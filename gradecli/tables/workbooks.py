"""The sheets of an xlsx, xls or ods workbook, with every cell as text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from typing import cast

from gradecli.files import limits
from gradecli.files.file import LOCKED, ZIP_SIGNATURE, File, is_locked_office_file, parsing
from gradecli.files.limits import Unreadable
from gradecli.files.markup import Element, attribute, check_open_document_unlocked, read_part
from gradecli.files.opendocument_text import paragraphs

Sheet = list[list[str]]

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]+)(\d+)["'][^<>]{0,200}(?<!/)>""")
_ERROR_CELL = re.compile(rb"""\st=["']e["']""")
_PADDED_FORMAT = re.compile(r"00+")
_PERCENT_FORMAT = re.compile(r"[0#] ?%")
_BUILT_IN_PERCENT_FORMATS = ("9", "10")
_LINE_END_ESCAPE = re.compile(r"(_x000D_|\r)\n?", re.IGNORECASE)


def read_sheets(file: File, *, fill_merged: bool = False) -> dict[str, Sheet]:
    """The sheets by name, the hidden ones left out. `fill_merged` repeats a merged cell in each place it covers."""
    data = file.read(limits.WORKBOOK_BYTES)
    if is_locked_office_file(data):
        raise Unreadable(LOCKED)
    with parsing():
        if not data.startswith(ZIP_SIGNATURE):
            return _excel_sheets(data, fill_merged)
        package = zipfile.ZipFile(io.BytesIO(data))
        check_open_document_unlocked(package)
        if "content.xml" in package.namelist():
            return _open_document_sheets(package, fill_merged)
        has_errors = _scan_excel_cells(package)
        sheets = _excel_sheets(data, fill_merged)
        if has_errors or _has_telling_formats(package):
            _apply_formats(data, sheets)
        return sheets


def sheet_names(file: File) -> list[str]:
    """Every sheet of an xlsx file, hidden or not, without reading any."""
    with parsing(), file.open() as stream, zipfile.ZipFile(stream) as package:
        return [attribute(sheet, "name") for sheet in read_part(package, "xl/workbook.xml").iter("{*}sheet")]


def shown_percentage(value: object, number_format: str | None) -> str:
    """85% is stored as 0.85, which would pass for a mark. Empty for any other cell."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return f"{cast(float, value) * 100:.10g}%" if is_number and _PERCENT_FORMAT.search(number_format or "") else ""


def _excel_sheets(data: bytes, fill_merged: bool) -> dict[str, Sheet]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError as error:
        raise Unreadable(LOCKED) from error
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=fill_merged)
            last_row, last_column = sheet.end or (0, 0)
            _check_extent(last_row + 1, last_column + 1)
            sheets[about.name] = [[_as_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for (top, left), (bottom, right) in (sheet.merged_cell_ranges or ()) if fill_merged else ():
                _fill(sheets[about.name], top, left, bottom - top + 1, right - left + 1)
    return sheets


def _fill(rows: Sheet, top: int, left: int, height: int, width: int) -> None:
    for row in rows[top : top + height]:
        covered = len(row[left : left + width])
        row[left : left + covered] = rows[top][left : left + 1] * covered


def _as_text(cell: object) -> str:
    if isinstance(cell, str):
        return _LINE_END_ESCAPE.sub("\n", cell)
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return cell.isoformat(" ", "seconds") if isinstance(cell, datetime.datetime) else str(cell)


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > limits.SHEET_CELLS:
        raise Unreadable(
            f"A sheet reaches over {rows:,} rows and {columns:,} columns, past the limit of {limits.SHEET_CELLS:,} "
            "cells. Delete any stray cell far from the table, or save the sheet as csv."
        )


def _scan_excel_cells(package: zipfile.ZipFile) -> bool:
    """Whether a formula has failed. Checks the extent too, since the reader lays out everything up to a stray cell."""
    from openpyxl.utils import column_index_from_string

    limits.check_size(sum(part.file_size for part in package.infolist()), limits.WORKBOOK_BYTES, "The workbook")
    has_errors = False
    for name in package.namelist():
        rows, columns, tail = 0, 0, b""
        with package.open(name) as part:
            while block := part.read(limits.MEGABYTE):
                if cells := _FILLED_CELL.findall(tail + block):
                    rows = max(rows, *(int(row) for _, row in cells))
                    columns = max(columns, *(column_index_from_string(letters.decode()) for letters, _ in cells))
                    _check_extent(rows, columns)
                has_errors |= bool(_ERROR_CELL.search(tail + block))
                tail = block[-500:]
    return has_errors


def _has_telling_formats(package: zipfile.ZipFile) -> bool:
    if "xl/styles.xml" not in package.namelist():
        return False
    styles = read_part(package, "xl/styles.xml")
    codes = [attribute(style, "formatCode") for style in styles.iter("{*}numFmt")]
    used = (attribute(style, "numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return any(_PADDED_FORMAT.fullmatch(code) or _PERCENT_FORMAT.search(code) for code in codes) or any(
        number in _BUILT_IN_PERCENT_FORMATS for number in used
    )


def _apply_formats(data: bytes, sheets: dict[str, Sheet]) -> None:
    """An id that shows as 007 may be stored as 7, with the format 000. Only the slower reader sees that, or #REF!."""
    import warnings

    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for name, rows in sheets.items():
            stored_rows = workbook[name].iter_rows(max_row=len(rows), max_col=max(map(len, rows), default=1))
            for row, stored in zip(rows, stored_rows, strict=False):
                for index, cell in enumerate(stored):
                    if cell.data_type == "n" and row[index].isdigit() and _PADDED_FORMAT.fullmatch(cell.number_format):
                        row[index] = row[index].zfill(len(cell.number_format))
                    elif cell.data_type == "e" and cell.value != "#N/A":  # which says that there is no value
                        row[index] = str(cell.value)
                    row[index] = shown_percentage(cell.value, cell.number_format) or row[index]


def _open_document_sheets(package: zipfile.ZipFile, fill_merged: bool) -> dict[str, Sheet]:
    content = read_part(package, "content.xml", limits.WORKBOOK_BYTES)
    hidden = {
        attribute(style, "name")
        for style in content.iter("{*}style")
        if any(attribute(properties, "display") == "false" for properties in style)
    }
    tables = content.iterfind(".//{*}spreadsheet/{*}table")
    return {
        attribute(table, "name"): _open_document_rows(table, fill_merged)
        for table in tables
        if attribute(table, "style-name") not in hidden
    }


def _open_document_rows(table: Element, fill_merged: bool) -> Sheet:
    """Empty rows and cells are stored as runs up to the sheet's edge, so they count only before something filled."""
    rows: Sheet = []
    position = width = 0
    merged = []
    for row in table.iter("{*}table-row"):
        repeats = int(attribute(row, "number-rows-repeated", "1"))
        if cells := list(_open_document_cells(row)):
            width = max(width, len(cells))
            _check_extent(position + repeats, width)
            rows += [[]] * (position - len(rows)) + [cells] * repeats
            merged += [(position, *span) for span in _open_document_spans(row)] if fill_merged else []
        position += repeats
    rows = [row + [""] * (width - len(row)) for row in rows]
    for span in merged:
        _fill(rows, *span)
    return rows


def _open_document_spans(row: Element) -> Iterator[tuple[int, int, int]]:
    """The column, height and width of each merged cell."""
    column = 0
    for cell in row:
        height, width = (int(attribute(cell, f"number-{way}-spanned", "1")) for way in ("rows", "columns"))
        if height * width > 1:
            yield column, height, width
        column += int(attribute(cell, "number-columns-repeated", "1"))


def _open_document_cells(row: Element) -> Iterator[str]:
    position = filled = 0
    for cell in row:
        repeats = int(attribute(cell, "number-columns-repeated", "1"))
        if text := _open_document_value(cell):
            _check_extent(1, position + repeats)
            yield from [""] * (position - filled) + [text] * repeats
            filled = position + repeats
        position += repeats


def _open_document_value(cell: Element) -> str:
    shown, number = "\n".join(paragraphs(cell)), attribute(cell, "value")
    if not number:
        return attribute(cell, "date-value").replace("T", " ") or shown
    if attribute(cell, "value-type") == "percentage":
        return shown_percentage(float(number), "0%")
    return shown if shown.isdecimal() and int(shown) == float(number) else _as_text(float(number))
