"""Puts the sheets together. Rows go to disk as they are written, so memory does not grow with the essays."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import walk_tb
from zipfile import ZipFile

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from gradecli.core import wording
from gradecli.core.records import Result, Status
from gradecli.core.run_info import Graded
from gradecli.feedback.weaknesses import common_weaknesses
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.sheet import Sheet
from gradecli.reports.spreadsheet.styles import BLUE, Styles
from gradecli.reports.workbook.about import write_about
from gradecli.reports.workbook.answers import AnswersSheet
from gradecli.reports.workbook.essays import EssaysSheet
from gradecli.reports.workbook.grid import write_grid, write_levels
from gradecli.reports.workbook.mark_first import MarkFirstSheet
from gradecli.reports.workbook.marks import MarksSheet
from gradecli.reports.workbook.progress import write_progress
from gradecli.reports.workbook.review import ReviewSheet
from gradecli.reports.workbook.summary import MOST_NAMED, write_summary
from gradecli.store.recognition import DATA_SHEET, FORMAT, add_checksum
from gradecli.store.workbook import layout, record


def write_workbook(graded: Graded, path: Path, known_as: Path) -> None:
    """Write to `path`. The commands on the Summary name `known_as`, where the file will end up."""
    with TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as scratch, path.open("wb") as file:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            _fill(book, graded, known_as)
            book.close()
        except BaseException as error:
            cause = error.args[0] if isinstance(error, FileCreateError) else error
            _abandon(book, cause)
            raise cause from None
    add_checksum(path)


def _abandon(book: Workbook, error: BaseException) -> None:
    """Close what XlsxWriter leaves open when it fails.

    Windows could not delete the sheets' scratch files, and the half-written zip would print a traceback on exit.
    """
    variables = (value for frame, _ in walk_tb(error.__traceback__) for value in frame.f_locals.values())
    archives = [value for value in variables if isinstance(value, ZipFile)]
    for opened in (*archives, *(worksheet.row_data_fh for worksheet in book.worksheets())):
        with suppress(OSError, ValueError):
            opened.close()


def _fill(book: Workbook, graded: Graded, known_as: Path) -> None:
    overview, rubric = Overview.of(graded), graded.info.rubric
    sheets = _add_sheets(book, overview, has_progress=any(result.earlier for result in graded))
    # Labels are not aligned to the teacher, so there is nothing to mark first.
    first = MarkFirstSheet(sheets[layout.MARK_FIRST], overview) if layout.MARK_FIRST in sheets else None
    review = None if rubric.is_quiz else ReviewSheet(sheets[layout.REVIEW], overview, first.students if first else ())
    marks = MarksSheet(sheets[layout.MARKS], overview, [sheet.entry for sheet in (review, first) if sheet])
    texts = sheets[layout.texts_sheet(rubric)]
    essays = AnswersSheet(texts, overview, list(graded)) if rubric.marks_answers else EssaysSheet(texts, overview)
    data = sheets[DATA_SHEET]
    data.add_row([(record.HEADING, ""), (FORMAT, ""), (len(overview.students), "")])
    data.add_row([(cell, "") for cell in record.to_cells(graded.info.to_json())])

    to_mark: dict[int, Result] = {}
    unscored: dict[Status, list[str]] = defaultdict(list)
    for number, result in enumerate(graded, 1):
        link = essays.add(result)
        marks.add(number, result, link)
        if review:
            review.add(number, result, link)
        data.add_row([(cell, "") for cell in record.to_cells(result.to_json())])
        if first and number in first.entry.students:
            to_mark[number] = result
        if result.status is not Status.SCORED and len(unscored[result.status]) < MOST_NAMED:
            unscored[result.status].append(wording.shortened(result.name or result.id, 40))

    if first:
        first.write(to_mark)
    for sheet in filter(None, (marks, review, essays)):
        sheet.finish()
    weaknesses = [] if rubric.lead.labels or rubric.marks_answers else common_weaknesses(graded)
    write_summary(sheets[layout.SUMMARY], overview, known_as, unscored, weaknesses)
    if layout.PROGRESS in sheets:
        write_progress(sheets[layout.PROGRESS], graded, overview)
    if rubric.is_grid:
        write_grid(sheets[layout.RUBRIC], overview)
        write_levels(sheets[layout.LEVELS], graded, overview)
    for criterion in (each for each in rubric.criteria if each.scale.has_names):
        sheets[layout.CHOICES].add_choices(criterion)
    write_about(sheets[layout.ABOUT], overview)


def _add_sheets(book: Workbook, overview: Overview, *, has_progress: bool) -> dict[str, Sheet]:
    names = [layout.SUMMARY, *layout.TYPED_ON, layout.texts_sheet(overview.rubric), layout.ABOUT, DATA_SHEET]
    if overview.rubric.lead.labels:
        names.remove(layout.MARK_FIRST)
    if overview.rubric.marks_answers:
        # A quiz is reviewed by question, and not by student.
        review = [] if overview.rubric.is_quiz else [layout.REVIEW]
        names = [layout.SUMMARY, layout.ANSWERS, layout.MARKS, *review, layout.ABOUT, DATA_SHEET]
    if has_progress:
        names.insert(names.index(layout.ESSAYS), layout.PROGRESS)
    if overview.rubric.is_grid:
        at = names.index(layout.REVIEW) + 1
        names[at:at] = layout.RUBRIC, layout.LEVELS
    names += [layout.CHOICES] * any(criterion.scale.has_names for criterion in overview.rubric.criteria)
    styles = Styles(book)
    sheets = {name: Sheet(book, styles, name) for name in names}
    for name, sheet in sheets.items():
        sheet.worksheet.set_tab_color("#F5DF7B" if name in (*layout.TYPED_ON, layout.ANSWERS) else BLUE)
        if name in (DATA_SHEET, layout.CHOICES):
            sheet.worksheet.hide()
    book.set_size(2400, 1400)
    return sheets
