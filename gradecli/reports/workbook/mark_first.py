"""The Mark first sheet: a dozen essays to mark without seeing our marks or the writers' names."""

from collections.abc import Mapping

from gradecli.core import wording
from gradecli.core.records import Result
from gradecli.reports.overview import Overview
from gradecli.reports.selection import TO_MARK_FIRST, to_mark_first
from gradecli.reports.spreadsheet.blocks import blocks
from gradecli.reports.spreadsheet.sheet import Column, Sheet
from gradecli.reports.workbook.entry import Entry, header_height, my_mark_column
from gradecli.store.workbook import layout

LONGEST_BLOCK = 1_500


class MarkFirstSheet:
    def __init__(self, sheet: Sheet, overview: Overview) -> None:
        self._sheet, self._overview = sheet, overview
        self._criteria = layout.asked(overview.rubric)
        self.students = to_mark_first(overview.students)
        columns = [
            Column(layout.NUMBER, 6, "header centre"),
            Column(layout.ID, overview.id_width),
            Column(layout.ESSAY, 100),
            *map(my_mark_column, self._criteria),
            Column(layout.COMMENT, 36, "header-typed"),
        ]
        self.entry = Entry(sheet.name, frozenset(self.students), columns)

    def write(self, results: Mapping[int, Result]) -> None:
        sheet, columns = self._sheet, self.entry.columns
        sheet.set_widths([column.width for column in columns])
        sheet.worksheet.set_landscape()
        sheet.add_line(self._instruction(), "wrap middle pale")
        sheet.add_header(columns, height=header_height(self._criteria) - 14)
        first_row = sheet.row
        for number in self.students:
            self._add_essay(number, results[number])
        for index, criterion in enumerate(self._criteria):
            sheet.validate(criterion, 3 + index, first_row)
        sheet.keep_ids_as_text()

    def _instruction(self) -> str:
        marked, essays = self._overview.marked, wording.counted(len(self.students), "essay")
        done = f"You have marked {marked:,}; those marks are on the Marks sheet. " if marked else ""
        if not self.students:
            return f"{done}There is nothing {'more ' if marked else ''}to mark first."
        scales = {wording.allowed_marks(criterion) for criterion in self._criteria}
        scale = f", from {scales.pop()}," if len(scales) == 1 else ""
        if marked >= TO_MARK_FIRST - 2:
            task = f"To follow you more closely still, mark {essays} more{scale} in the yellow cells."
        else:
            task = f"Mark {essays} from across the class{scale} in the yellow cells."
        if self._overview.rubric.is_grid:
            task += (
                f" Choose a level from the cell's list; the {layout.RUBRIC} sheet has the descriptors."
                if any(criterion.scale.has_names for criterion in self._criteria)
                else ""
            )
        after = "Then save, and run the command on the Summary."
        return f"{done}{task} The suggested marks are left out, so as not to sway you. {after}"

    def _add_essay(self, number: int, result: Result) -> None:
        for index, (start, end) in enumerate(blocks(result.text, LONGEST_BLOCK) or [(0, 0)]):
            text = result.text[start:end]
            if index:
                self._sheet.add_row([(None, ""), (None, ""), (text, "wrap top")])
                continue
            self._sheet.add_row(
                [
                    (number, "opening top centre grey"),
                    (result.id, "text opening top wrap bold"),
                    (text, "opening wrap top"),
                    *[(None, "typed opening top centre bold")] * len(self._criteria),
                    (None, "text typed opening top wrap"),
                ]
            )
