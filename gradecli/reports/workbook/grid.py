"""The Rubric and Levels sheets: the teacher's grid with the class counted in it, and each student's descriptors."""

from collections import Counter
from dataclasses import astuple

from gradecli.core import wording
from gradecli.core.reached import levels_reached
from gradecli.core.run_info import Graded
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.levels import shown
from gradecli.reports.spreadsheet.sheet import LAST_ROW, Cell, Column, Sheet
from gradecli.store.workbook import layout

_AS_GRADED = "After typing marks, grade again with --marks to bring this sheet up to date."


def write_grid(sheet: Sheet, overview: Overview) -> None:
    rubric = overview.rubric
    columns = max(len(criterion.scale.levels) for criterion in rubric.criteria)
    sheet.set_widths([26, *[max(130 / columns, 20)] * columns])
    sheet.worksheet.set_landscape()
    sheet.add_line(wording.shortened(rubric.name, 70), "title", 30)
    sheet.add_line(
        f"Your grid as it was read, with the students at each level. {wording.TRAIT_ONLY} {_AS_GRADED}",
        "wrap middle pale",
    )
    for criterion in rubric.criteria:
        scale, levels = criterion.scale, criterion.scale.levels[::-1]
        students = Counter(scale.level_of(mark) for mark in overview.marks[criterion.name].elements())
        source = wording.measured_by(criterion, learnt=overview.suggests(criterion))
        about = "\n".join(filter(None, [criterion.description, f"Measured by: {source}"]))
        sheet.add_gap(8)
        headings = [scale.heading(level) for level in levels] or [wording.ends(scale)]
        sheet.add_row([(title, "header wrap") for title in (criterion.title, *headings)])
        sheet.add_row(
            [(about, "small grey wrap top"), *((level.descriptor, "wrap top edge indent") for level in levels)]
        )
        counts = [wording.counted(students[level], "student") for level in levels]
        sheet.add_row([(None, "row pale"), *((count, "row pale small bold edge indent") for count in counts)])


def write_levels(sheet: Sheet, graded: Graded, overview: Overview) -> None:
    who = [Column(layout.ID, overview.id_width), *[Column(layout.NAME, 22)] * overview.has_names]
    columns = [*who, Column("Criterion", 22), Column("Level", 18), Column("Given by", 11)]
    columns += [Column("Descriptor reached", 52), Column("Next level", 16), Column("Its descriptor", 52)]
    sheet.set_widths([column.width for column in columns])
    sheet.worksheet.set_landscape()
    sheet.add_line(
        f"The descriptor that each final mark reaches, and the next one up. {_AS_GRADED}", "wrap middle pale"
    )
    sheet.add_header(columns, frozen_columns=len(who), height=22)
    criteria = {criterion.name: criterion for criterion in overview.rubric.criteria}
    for result in graded:
        marks = result.final_marks()
        if sheet.row + len(criteria) > LAST_ROW:
            break
        for index, (name, reached) in enumerate(levels_reached(overview.rubric, marks).items()):
            source = "You" if name in result.teacher_marks else "Suggested"
            values = [*(result.id, result.name)[: len(who)], criteria[name].title]
            values += [str(shown(marks[name], criteria[name].scale)), source, *astuple(reached)[1:]]
            cells: list[Cell] = [(value, "text row wrap top" + " opening" * (not index)) for value in values]
            sheet.add_row(cells)
    sheet.add_filter(1)
