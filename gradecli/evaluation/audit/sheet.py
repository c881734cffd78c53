"""Writes the workbook for second marking. The marker's sheet hides both earlier marks, so that neither sways them."""

import json
import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path

from gradecli.errors import GradeError
from gradecli.evaluation.audit import layout
from gradecli.evaluation.audit.suspects import Suspect
from gradecli.evaluation.sheets import Book, Sheet
from gradecli.marking.rubrics import Criterion
from gradecli.reports import wording
from gradecli.reports.destination import atomic_write, refuse_to_replace

_TEXT_WIDTH = 95
_LINES_IN_A_ROW = 26  # a row cannot be taller than 409 points
_LINE_HEIGHT = 15


def write_audit_sheet(path: Path, suspects: Sequence[Suspect], criteria: Sequence[Criterion], model: str = "") -> Path:
    """Write `suspects`, already ranked, and return where. The name gains a number rather than replace anyone's work."""
    path = free_audit_path(path)
    doubted = {suspect.criterion for suspect in suspects}
    listed = [criterion for criterion in criteria if criterion.name in doubted] or list(criteria)
    by_text: dict[str, list[Suspect]] = {}
    for suspect in suspects:
        by_text.setdefault(suspect.text_hash, []).append(suspect)
    with atomic_write(path) as temporary:
        with Book(temporary) as book:
            _write_marking(book.sheet(layout.MARKING_SHEET), list(by_text.values()), listed)
            _write_reasons(book.sheet(layout.REASONS_SHEET), list(by_text.values()), listed)
            _write_about(book.sheet(layout.ABOUT_SHEET), listed, model)
        refuse_to_replace(path)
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
    titles = {criterion.name: criterion.title for criterion in criteria}
    sheet.widths(5, 14, _TEXT_WIDTH, 16, *[13] * len(criteria), 28, 14)
    sheet.title("Second marking")
    sheet.line(
        "Mark each text afresh, from the top, and stop when you like. Leave a cell blank to keep the first mark."
        if texts
        else "Nothing to mark again: the model does not confidently disagree with any mark."
    )
    marks = [layout.mark_header(criterion.title) for criterion in criteria]
    sheet.header(["No.", "ID", "Text", "To mark", *marks, "Note", layout.HASH_HEADER], freeze=True, height=48)
    first_row = sheet.next_row
    for number, suspects in enumerate(texts, 1):
        first, doubted = suspects[0], [suspect.criterion for suspect in suspects]
        for index, (piece, lines) in enumerate(_pieces(first.text)):
            asked = [] if index else doubted
            start = [None, None] if index else [number, first.id]
            inputs = ["input" if criterion.name in asked else "text" for criterion in criteria]
            sheet.row(
                [*start, piece, "\n".join(titles[name] for name in asked), *[None] * len(marks), None, first.text_hash],
                ["whole", "text", "text", "text", *inputs, "text", "faint"],
                height=_LINE_HEIGHT * max(lines, len(asked)) + 8,
            )
    for column, criterion in enumerate(criteria, 4):
        if texts:
            sheet.worksheet.data_validation(first_row, column, sheet.next_row - 1, column, _validation(criterion))


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """The text in pieces that each fit a row, with the number of lines that each takes."""
    width = math.floor(_TEXT_WIDTH * 1.05)
    lines = [
        line + ("\n" if index == len(wrapped) else "")
        for paragraph in text.strip().splitlines()
        for wrapped in [textwrap.wrap(paragraph, width, drop_whitespace=False) or [""]]
        for index, line in enumerate(wrapped, 1)
    ]
    for start in range(0, len(lines) or 1, _LINES_IN_A_ROW):
        piece = lines[start : start + _LINES_IN_A_ROW]
        yield "".join(piece).strip(), len(piece)


def _validation(criterion: Criterion) -> dict[str, object]:
    allowed = wording.shortened(wording.allowed_marks(criterion), 200)
    messages = {"input_message": allowed, "error_message": f"Give {allowed}."}
    if not criterion.labels:
        limits = {"minimum": criterion.scale.low, "maximum": criterion.scale.high}
        return {"validate": "decimal", "criteria": "between", **limits, **messages}
    listed = ",".join(criterion.labels)
    fits_a_list = len(listed) <= 255 and listed.count(",") < len(criterion.labels) and '"' not in listed
    return {"validate": "list" if fits_a_list else "any", "source": list(criterion.labels), **messages}


def _write_reasons(sheet: Sheet, texts: list[list[Suspect]], criteria: list[Criterion]) -> None:
    titles = {criterion.name: criterion.title for criterion in criteria}
    sheet.widths(5, 16, 18, 12, 12, 12, 70)
    sheet.title("Why each text is listed")
    sheet.line("Read this after marking. A listed mark is not thereby wrong: the model makes mistakes too.")
    sheet.header(["No.", "ID", "Criterion", "First mark", "Model's mark", "Suspicion", "Opening"], freeze=True)
    for number, suspects in enumerate(texts, 1):
        for suspect in suspects:
            marks = [suspect.human, suspect.system, suspect.suspicion]
            sheet.row(
                [number, suspect.id, titles[suspect.criterion], *marks, wording.shortened(suspect.text, 70)],
                ["whole", "text", "text", "mark", "mark", "share", "text"],
            )


def _write_about(sheet: Sheet, criteria: list[Criterion], model: str) -> None:
    sheet.widths(18, 110)
    sheet.title("About this workbook")
    for title, value in {
        "Using it": "Save it, then give it to `grade train` with --corrections. Second marks replace the first ones.",
        "Suspicion": "For a label, the model's probability that the first label is wrong. For a mark, the share of "
        "human marks that the model expects to lie nearer to its own.",
        "Model": model,
    }.items():
        sheet.row([title, value], ["bold", "text"], height=32)
    sheet.row([layout.FORMAT_TITLE, str(layout.FORMAT_VERSION)], ["bold", "text"])
    for criterion in criteria:
        stored = {"name": criterion.name, "scale": asdict(criterion.scale), "labels": criterion.labels}
        sheet.row([layout.CRITERION_TITLE, json.dumps(stored)], ["faint", "faint"])
