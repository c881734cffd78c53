"""The About sheet: the rubric, and what is needed to reproduce a mark on appeal."""

from xlsxwriter.utility import xl_range_abs

from gradecli.core import wording
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import RunInfo
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.blocks import blocks
from gradecli.reports.spreadsheet.levels import labels_name
from gradecli.reports.spreadsheet.sheet import Sheet

WIDTHS = (24, 20, 16, 9, 62)
LONGEST_BLOCK = 1_800


def write_about(sheet: Sheet, overview: Overview) -> None:
    info = overview.info
    sheet.set_widths(WIDTHS)
    _run(sheet, info)
    _criteria(sheet, overview)
    _bands(sheet, info.rubric)
    _labels(sheet, info.rubric)
    if info.notes:
        sheet.add_line("Notes on the input", "heading", 32)
        for note in info.notes:
            sheet.add_line(note, "row wrap")


def _run(sheet: Sheet, info: RunInfo) -> None:
    sheet.add_line("How these marks were made", "heading", 26)
    facts = {
        "Program": f"grade {info.version}",
        "Written": info.created,
        "Input": "\n".join(info.inputs),
        "Options": " ".join(info.options),
        "Model": info.model,
        "Model checksum": info.model_checksum,
        "Device": info.device,
        "Rubric": info.rubric.name,
        "Scale": wording.scale_of_run(info),
        "Confidence threshold": "" if info.confidence_threshold is None else f"{info.confidence_threshold:g}",
        "Assignment": info.prompt,
        "On appeal": "Grade the same input with --marks and this file, which passes on the rubric, scale, model and "
        "assignment. The model's checksum and the student's Text hash, on the Marks sheet, should match. "
        "A curved scale also needs the same class, and an aligned one the same marks of yours.",
    }
    for name, fact in facts.items():
        for index, (start, end) in enumerate(blocks(fact, LONGEST_BLOCK)):
            sheet.add_spans([(1, "" if index else name, "row bold"), (len(WIDTHS) - 1, fact[start:end], "row wrap")])


def _criteria(sheet: Sheet, overview: Overview) -> None:
    sheet.add_line("Criteria", "heading", 32)
    sheet.add_row([(title, "header") for title in ("Criterion", "Measured by", "Marks", "Weight", "Description")])
    for criterion in overview.rubric.criteria:
        source = wording.measured_by(criterion, learnt=overview.suggests(criterion))
        facts = (criterion.title, source, wording.allowed_marks(criterion), criterion.weight)
        sheet.add_row([(fact, "row wrap left") for fact in (*facts, criterion.description)])


def _bands(sheet: Sheet, rubric: Rubric) -> None:
    """Lowest first, as the Marks sheet's LOOKUP needs them."""
    if not rubric.bands:
        return
    sheet.add_line("Bands", "heading", 32)
    sheet.add_spans([(1, "Band", "header"), (1, "From a total of", "header"), (3, "Description", "header")])
    first_row = sheet.row
    for band in sorted(rubric.bands, key=lambda band: band.lowest):
        sheet.add_spans([(1, band.label, "row bold"), (1, band.lowest, "row left"), (3, band.description, "row wrap")])
    _name_cells(sheet, "band_label", first_row, 0)
    _name_cells(sheet, "band_lowest", first_row, 1)


def _labels(sheet: Sheet, rubric: Rubric) -> None:
    for criterion in rubric.criteria:
        if criterion.labels:
            sheet.add_line(f"Labels for {criterion.title.lower()}", "heading", 32)
            first_row = sheet.row
            for label in criterion.labels:
                sheet.add_row([(label, "row")])
            _name_cells(sheet, labels_name(criterion), first_row, 0)


def _name_cells(sheet: Sheet, name: str, first_row: int, column: int) -> None:
    sheet.book.define_name(name, f"={sheet.name}!{xl_range_abs(first_row, column, sheet.row - 1, column)}")
