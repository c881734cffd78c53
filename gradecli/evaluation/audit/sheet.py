"""Writes the workbook for second marking. The marker's sheet hides both earlier marks, so that neither sways them."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

import msgspec
from xlsxwriter.utility import xl_range_abs

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.audit import layout
from gradecli.evaluation.audit.suspects import Suspect
from gradecli.reports.spreadsheet.blocks import blocks
from gradecli.reports.spreadsheet.levels import labels_name, shown
from gradecli.reports.spreadsheet.sheet import Cell, Column, Sheet, Value
from gradecli.reports.spreadsheet.small_workbook import new_workbook
from gradecli.store.destination import refuse_to_replace

_TEXT_WIDTH = 95
_LONGEST_CELL = 1200  # a row cannot be taller than 409 points


def write_audit_sheet(path: Path, suspects: Sequence[Suspect], criteria: Sequence[Criterion], model: str = "") -> Path:
    """Write `suspects`, already ranked, and return where. The name gains a number rather than replace anyone's work."""
    path = free_audit_path(path)
    doubted = {suspect.criterion for suspect in suspects}
    listed = [criterion for criterion in criteria if criterion.name in doubted] or list(criteria)
    by_text: dict[str, list[Suspect]] = {}
    for suspect in suspects:
        by_text.setdefault(suspect.text_hash, []).append(suspect)
    with new_workbook(path) as add_sheet:
        _write_marking(add_sheet(layout.MARKING_SHEET), list(by_text.values()), listed)
        _write_reasons(add_sheet(layout.REASONS_SHEET), list(by_text.values()), listed)
        _write_about(add_sheet(layout.ABOUT_SHEET), listed, model)
    return path


def free_audit_path(path: Path) -> Path:
    names = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(filter(_is_free, names))


def _is_free(path: Path) -> bool:
    try:
        refuse_to_replace(path)
    except GradeError:
        return False
    return True


def _write_marking(sheet: Sheet, texts: list[list[Suspect]], criteria: list[Criterion]) -> None:
    about = [Column("No.", 5), Column("ID", 15), Column(layout.TEXT_HEADER, _TEXT_WIDTH), Column("To mark", 16)]
    marks = [Column(layout.mark_header(criterion.title), 12.5, "header-typed centre") for criterion in criteria]
    advice = "Mark each text afresh, from the top, and stop when you like. Leave a cell blank to keep the first mark."
    _start(
        sheet,
        "Second marking",
        advice if texts else "Nothing to mark again: the model does not confidently disagree with any mark.",
        [*about, *marks, Column("Note", 24, "header-typed"), Column(layout.HASH_HEADER, 14)],
    )
    first_row = sheet.row
    for number, suspects in enumerate(texts, 1):
        first, doubted = suspects[0], {suspect.criterion for suspect in suspects}
        for index, (start, end) in enumerate(blocks(first.text, _LONGEST_CELL) or [(0, 0)]):
            asked = [criterion for criterion in criteria if criterion.name in doubted and not index]
            look = "top wrap left" if index else "top wrap left opening"
            values: list[Value] = [None if index else number, None if index else first.id, first.text[start:end]]
            cells: list[Cell] = [(value, look) for value in (*values, "\n".join(each.title for each in asked))]
            cells += [(None, f"{look} centre typed" if criterion in asked else look) for criterion in criteria]
            cells += [(None, look), (first.text_hash, f"{look} small grey")]
            sheet.add_spans([(1, *cell) for cell in cells])
    for column, criterion in enumerate(criteria, len(about)):
        sheet.validate(criterion, column, first_row)
    sheet.keep_ids_as_text()


def _start(sheet: Sheet, title: str, advice: str, columns: list[Column]) -> None:
    sheet.worksheet.set_landscape()
    sheet.set_widths([column.width for column in columns])
    sheet.add_row([(title, "title")], 30)
    sheet.add_row([(advice, "top")], 22)
    sheet.add_header(columns)


def _write_reasons(sheet: Sheet, texts: list[list[Suspect]], criteria: list[Criterion]) -> None:
    known = {criterion.name: criterion for criterion in criteria}
    widths = {"No.": 5, "ID": 16, "Criterion": 18, "First mark": 12, "Model's mark": 12, "Suspicion": 11, "Opening": 70}
    advice = "Read this after marking. A listed mark is not thereby wrong: the model makes mistakes too."
    _start(sheet, "Why each text is listed", advice, [Column(*each) for each in widths.items()])
    for number, suspects in enumerate(texts, 1):
        for suspect in suspects:
            criterion = known[suspect.criterion]
            marks = (shown(mark, criterion.scale) for mark in (suspect.human, suspect.system))
            values: list[Value] = [number, suspect.id, criterion.title, *marks]
            cells: list[Cell] = [(value, "row left") for value in values]
            opening = wording.shortened(suspect.text, 70)
            sheet.add_row([*cells, (round(suspect.suspicion, 3), "row left"), (opening, "row grey")])
    sheet.keep_ids_as_text()


def _write_about(sheet: Sheet, criteria: list[Criterion], model: str) -> None:
    sheet.set_widths([18, 110])
    sheet.add_row([("About this workbook", "title")], 30)
    for title, value in {
        "Using it": "Save it, then give it to `grade train` with --corrections. Second marks replace the first ones.",
        "Suspicion": "For a label, the model's probability that the first label is wrong. For a mark, the share of "
        "human marks that the model expects to lie nearer to its own.",
        "Model": model,
        layout.FORMAT_TITLE: str(layout.FORMAT_VERSION),
    }.items():
        sheet.add_spans([(1, title, "top bold"), (1, value, "top wrap")])
    for criterion in criteria:
        stored = msgspec.json.encode(
            layout.StoredCriterion(criterion.name, criterion.scale.without_descriptors(), criterion.labels)
        ).decode()
        sheet.add_row([(value, "small grey") for value in (layout.CRITERION_TITLE, stored, *criterion.labels)])
        if criterion.labels:
            labels = xl_range_abs(sheet.row - 1, 2, sheet.row - 1, len(criterion.labels) + 1)
            sheet.book.define_name(labels_name(criterion), f"={layout.ABOUT_SHEET}!{labels}")
        elif criterion.scale.has_names:
            sheet.add_choices(criterion)
