"""The Review sheet: who needs a look, most urgent first, then a few spot checks."""

from collections.abc import Collection

from gradecli.core import wording
from gradecli.core.records import Result
from gradecli.marking.holding import needs_a_look, review_reasons
from gradecli.reports.overview import Overview
from gradecli.reports.selection import spot_checks
from gradecli.reports.spreadsheet.levels import shown
from gradecli.reports.spreadsheet.sheet import Cell, Column, Link, Sheet
from gradecli.reports.workbook.entry import Entry, header_height, mark_width, my_mark_column, range_width
from gradecli.store.workbook import layout

SPOT_CHECK = "Spot check. Nothing was flagged, but such marks can be wrong too."


class ReviewSheet:
    """Rows are gathered as the essays go by, without their text, and written at the end in order of urgency."""

    def __init__(self, sheet: Sheet, overview: Overview, marked_first: Collection[int]) -> None:
        self._sheet, self._overview, self._rubric = sheet, overview, overview.rubric
        self._criteria = layout.asked(self._rubric)
        self._lead = self._rubric.lead
        listed = [student.number for student in overview.to_review] + spot_checks(overview.students, marked_first)
        self._order = {number: order for order, number in enumerate(listed, 1)}
        self._rows: dict[int, list[Cell]] = {}
        self.entry = Entry(sheet.name, frozenset(listed), self._columns())

    def add(self, number: int, result: Result, link: Link | None) -> None:
        if number not in self._order:
            return
        is_listed = needs_a_look(result, self._rubric)
        why = review_reasons(result, self._rubric) if is_listed else SPOT_CHECK
        if result.teacher_marks:
            why += f" You have marked it: {wording.marks_by_name(result.teacher_marks, self._rubric)}."
        cells: list[Cell] = [(number, "row centre grey"), (self._order[number], "row centre bold")]
        cells.append((result.id, "text row wrap"))
        if self._overview.has_names:
            cells.append((result.name, "row wrap"))
        cells += [(why, "row wrap" if is_listed else "row wrap pale"), (link, "row centre")]
        score = result.scores.get(self._lead.name)
        if self._lead.labels or self._rubric.marks_answers:
            cells.append((wording.shortened(result.text, 500), "row wrap small"))
        for criterion in self._criteria:
            if self._overview.suggests(criterion):
                suggested = result.scores.get(criterion.name)
                cells.append((shown(suggested.mark, criterion.scale) if suggested else None, "row centre edge"))
            cells.append((None, "row centre typed bold"))
        if not self._lead.labels:
            cells.append((wording.likely_range(score, self._lead.scale) if score else None, "row centre grey"))
        self._rows[number] = [*cells, (None, "text row wrap typed"), (result.text_hash, "text row small grey")]

    def finish(self) -> None:
        sheet, columns = self._sheet, self.entry.columns
        sheet.set_widths([column.width for column in columns])
        sheet.worksheet.set_landscape()
        sheet.add_line(self._instruction(), "wrap middle pale")
        header_row = sheet.row
        sheet.add_header(columns, frozen_columns=3, height=header_height(self._criteria))
        for number in self._order:
            sheet.add_row(self._rows[number])
        for criterion in self._criteria:
            sheet.validate(criterion, self.entry.column_of(criterion) or 0, header_row + 1)
        sheet.add_filter(header_row)

    def _columns(self) -> list[Column]:
        columns = [
            Column(layout.NUMBER, 6, "header centre"),
            Column("Order", 7, "header centre"),
            Column(layout.ID, self._overview.id_width),
        ]
        if self._overview.has_names:
            columns.append(Column(layout.NAME, 22))
        is_short = self._lead.labels or self._rubric.marks_answers
        columns += [Column(layout.WHY, 32 if is_short else 64), Column("Text", 7, "header centre")]
        if is_short:
            columns.append(Column("What it says", 56))
        for criterion in self._criteria:
            if self._overview.suggests(criterion):
                columns.append(Column(layout.suggested(criterion), mark_width(criterion), "header centre"))
            columns.append(my_mark_column(criterion))
        if not self._lead.labels:
            columns.append(
                Column(
                    f"{self._lead.title}:\n{layout.RANGE}",
                    max(mark_width(self._lead) + 2, range_width(self._lead)),
                    "header centre",
                )
            )
        return [*columns, Column(layout.COMMENT, 36, "header-typed"), Column(layout.TEXT_HASH, 14)]

    def _instruction(self) -> str:
        if not self._order:
            return "Nothing is listed for review. That does not make every mark right: read a few."
        held = (
            ""
            if self._lead.labels
            else " Flagged or unscored work gets no mark on a page or in the gradebook until then."
        )
        return (
            "Most urgent first. Read each one and give your mark in the yellow cell, even where you agree: "
            f"that is how it counts as checked.{held}"
        )
