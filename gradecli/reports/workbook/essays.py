"""The Essays sheet: what was scored, highlighted, and what was left out."""

from collections.abc import Iterable

from gradecli.core import wording
from gradecli.core.records import AnnotationKind, LeftOut, Result
from gradecli.core.remarks import Verdict
from gradecli.feedback.annotations import KINDS
from gradecli.feedback.remarks import without_overruled
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.blocks import blocks
from gradecli.reports.spreadsheet.sheet import LAST_ROW, Column, Link, Runs, Sheet
from gradecli.reports.workbook import highlights

LONGEST_BLOCK = 1_300
_ROWS_IN_RESERVE = 5_000


class EssaysSheet:
    def __init__(self, sheet: Sheet, overview: Overview) -> None:
        self._sheet, self._rubric = sheet, overview.rubric
        columns = Column("ID", max(overview.id_width, 28)), Column("What was scored", 92), Column("Notes", 52)
        sheet.set_widths([column.width for column in columns])
        sheet.worksheet.set_landscape()
        sheet.add_header(columns, height=18)
        self._add_legend(overview.annotation_kinds)

    def add(self, result: Result) -> Link | None:
        """Write one student's work, and give the way to it. Once the sheet is full, only the hidden record has it."""
        sheet = self._sheet
        if sheet.row > LAST_ROW - _ROWS_IN_RESERVE:
            return None
        first, result = sheet.row + 1, without_overruled(result)
        self._add_heading(result)
        self._add_left_out(part for part in result.left_out if part.position == 0)
        for start, end in blocks(result.text, LONGEST_BLOCK):
            text = highlights.highlighted(result.text, start, end, result.annotations)
            notes = highlights.margin_notes(result.text, start, end, result.annotations)
            parts = highlights.outline(result.text, start, end, result.parts)
            sheet.add_row([(parts, "small wrap top"), (text, "wrap top"), (notes, "small wrap top indent")])
        self._add_left_out(part for part in result.left_out if part.position != 0)
        self._add_remarks(result)
        # A link to the whole block brings it into view; one to its first cell would leave that at the screen's foot.
        return Link(f"'{sheet.name}'!A{first}:A{sheet.row}", "Read")

    def finish(self) -> None:
        if self._sheet.row > LAST_ROW - _ROWS_IN_RESERVE:
            self._sheet.add_row([(None, ""), ("This sheet is full. A .jsonl report holds every text.", "bold")])
        self._sheet.keep_ids_as_text()

    def _add_legend(self, kinds: set[AnnotationKind]) -> None:
        for index, kind in enumerate(kind for kind in KINDS if kind in kinds):
            line: Runs = [(highlights.title(kind), highlights.font(kind)), (f": {KINDS[kind]}", "")]
            self._sheet.add_row([("" if index else "Legend", "bold top"), (line, "wrap top")])
        if kinds:
            self._sheet.add_gap()

    def _add_heading(self, result: Result) -> None:
        who = ", ".join(filter(None, (result.name, result.class_name)))
        heading: Runs = [(who and f"{who}\n", "bold blue"), (self._marks(result), "small")]
        about = [wording.counted(result.words, "word"), "late" if result.late else "", result.source]
        details = "\n".join([", ".join(filter(None, about)), *result.notes])
        self._sheet.add_row(
            [
                (result.id, "text opening pale bold blue wrap top"),
                (heading, "opening pale wrap top"),
                (wording.shortened(details, 600), "opening pale small grey wrap top indent"),
            ]
        )
        if reasons := self._reasons(result):
            self._sheet.add_row([("Why", "pale small bold top"), (reasons, "pale small wrap top"), (None, "pale")])
        if concerns := " ".join(filter(None, [*wording.concerns(result), wording.stale_note(result, self._rubric)])):
            self._sheet.add_row([("Check", "flagged bold top"), (concerns, "flagged wrap top"), (None, "flagged")])

    def _reasons(self, result: Result) -> Runs:
        runs: Runs = []
        for criterion in (criterion for criterion in self._rubric.criteria if criterion.name in result.reasons):
            runs += [
                ("\n" * bool(runs) + criterion.title, "small bold"),
                (f": {result.reasons[criterion.name]}", "small"),
            ]
        return runs

    def _marks(self, result: Result) -> str:
        suggested = [
            f"{score.mark} (rated {score.raw:.1f})"
            if criterion.labels
            else f"{criterion.title} {wording.with_range(score, criterion.scale)}"
            for criterion in self._rubric.criteria
            if (score := result.scores.get(criterion.name))
        ]
        line = f"Suggested: {', '.join(suggested)}" if suggested else f"{wording.STATUSES[result.status]}: no mark"
        return line + (
            f"\nYours: {wording.marks_by_name(result.teacher_marks, self._rubric)}" if result.teacher_marks else ""
        )

    def _add_remarks(self, result: Result) -> None:
        for remark in result.remarks:
            label = "You wrote" if remark.verdict is Verdict.WRITTEN else f"You {remark.verdict}"
            said = ": ".join(filter(None, (remark.title, remark.text)))
            about = remark.quotation and f"On “{wording.shortened(remark.quotation, 160)}”"
            self._sheet.add_row(
                [(label, "small bold top"), (said, "small wrap top"), (about, "small grey wrap top indent")]
            )

    def _add_left_out(self, parts: Iterable[LeftOut]) -> None:
        for part in parts:
            for start, end in blocks(part.text, LONGEST_BLOCK):
                self._sheet.add_row(
                    [
                        ("Left out", "small grey top"),
                        (part.text[start:end], "small grey wrap top unscored"),
                        (f"Not scored: {part.kind}", "small grey wrap top indent"),
                    ]
                )
