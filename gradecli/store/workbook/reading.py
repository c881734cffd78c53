"""Opens a workbook that we wrote, after any spreadsheet has saved it."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook

from gradecli.core.errors import GradeError
from gradecli.core.records import Result
from gradecli.core.run_info import RunInfo
from gradecli.files import limits
from gradecli.store.recognition import DATA_SHEET, check_format, is_unedited
from gradecli.store.workbook import layout, record
from gradecli.store.workbook.edits import Changes, Edits
from gradecli.store.workbook.groups import GroupMarks
from gradecli.store.workbook.rows import Cells
from gradecli.tables.workbooks import shown_percentage

MOST_BYTES = 2048 * limits.MEGABYTE  # unpacked
_NEVER_TYPED_ON = (layout.SUMMARY, layout.ESSAYS, layout.TEXTS, layout.ABOUT, layout.LEVELS, layout.RUBRIC, DATA_SHEET)


@dataclass(frozen=True)
class SavedWorkbook:
    info: RunInfo
    records: list[bytes]
    changes: dict[int, Changes]

    def __iter__(self) -> Iterator[Result]:
        for index, packed in enumerate(self.records):
            result = Result.from_json(record.unpack(packed))
            yield self.changes[index].applied_to(result) if index in self.changes else result

    def __len__(self) -> int:
        return len(self.records)

    @property
    def unedited(self) -> "SavedWorkbook":
        return SavedWorkbook(self.info, self.records, {})


def read_workbook(path: Path) -> SavedWorkbook:
    with _opened(path) as book:
        rows = _rows(book[DATA_SHEET])
        info, students = _heading(rows)
        records = [record.from_cells(cells) for cells in rows if any(cells)]
        if len(records) != students:
            raise ValueError("rows are missing from the hidden sheet")
        if is_unedited(path):
            return SavedWorkbook(info, records, {})
        results = (Result.from_json(record.unpack(packed)) for packed in records)
        edits = Edits(info.rubric, results, lambda index: record.unpack(records[index])["text"])
        with path.open("rb") as file, closing(load_workbook(file, read_only=True, keep_links=False)) as formulas:
            groups = GroupMarks(info.rubric, (Result.from_json(record.unpack(packed)) for packed in records))
            # Marks comes last, so that its final marks can be compared with what was typed on the others.
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.title == layout.MARKS):
                if sheet.title not in _NEVER_TYPED_ON:
                    edits.read_sheet(sheet.title, _cells(sheet, formulas[sheet.title]))
                    groups.read_sheet(sheet.title, _cells(sheet, formulas[sheet.title]))
            edits.add_group_marks(groups)
        return SavedWorkbook(info, records, dict(edits.changes))


def read_workbook_info(path: Path) -> RunInfo:
    with _opened(path) as book:
        return _heading(_rows(book[DATA_SHEET]))[0]


@contextmanager
def _opened(path: Path) -> Iterator[Workbook]:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            limits.check_size(sum(part.file_size for part in ZipFile(file).infolist()), MOST_BYTES, "The report")
            with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
                yield book
        except GradeError as error:
            raise GradeError(f"{path.name}: {error}") from error
        # The zip, XML, Base64 and JSON readers each have many ways to fail, and the advice is the same for all.
        except Exception as error:
            raise GradeError(
                f"{path} is damaged, or its hidden sheet {DATA_SHEET} has been changed. Go back to an earlier copy, "
                "or copy your marks into a table with an id column and give that to --marks."
            ) from error


def _heading(rows: Iterator[list[str]]) -> tuple[RunInfo, int]:
    _, version, students, *_ = next(rows)
    check_format(int(version))
    return RunInfo.from_json(record.unpack(record.from_cells(next(rows)))), int(students)


def _rows(sheet: Any) -> Iterator[list[str]]:
    # The size that a sheet states can be wrong, or reach to a stray cell far away.
    sheet.reset_dimensions()
    return ([_as_text(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _cells(sheet: Any, with_formulas: Any) -> Iterator[Cells]:
    """One reading of a workbook gives the values, and only another what was typed."""
    for each in (sheet, with_formulas):
        each.reset_dimensions()
    for cells, typed in zip(sheet.iter_rows(), with_formulas.iter_rows(values_only=True), strict=True):
        values = [shown_percentage(cell.value, cell.number_format) or _as_text(cell.value) for cell in cells]
        yield Cells(values, frozenset(at for at, value in enumerate(typed) if _is_our_formula(value)))


def _is_our_formula(typed: object) -> bool:
    """Some programs store one as an array formula, which has its source in `text`."""
    return str(getattr(typed, "text", typed)).startswith("=IF(")


def _as_text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.10g}" if isinstance(value, float) else str(value).replace("_x000D_", "").strip()
