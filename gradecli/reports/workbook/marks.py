"""The Marks sheet: a row a student, with the suggested, the teacher's and the final mark for each criterion."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from xlsxwriter.utility import xl_col_to_name

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.records import Flag, Result, Score, Status
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.marking.holding import needs_a_look, review_reasons
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.levels import as_typed, name_formula, points_formula, shown
from gradecli.reports.spreadsheet.sheet import Column, Formula, Link, Sheet, Value
from gradecli.reports.workbook.answers import group_formula
from gradecli.reports.workbook.entry import Entry, header_height, mark_width, my_mark_column, range_width
from gradecli.store.workbook import layout

CHECK, TOTAL, BAND = "Check", "Total", "Band"
WIDEST_PAGE = 220


@dataclass(frozen=True)
class Row:
    number: int
    result: Result
    link: Link | None
    line: int  # as the spreadsheet counts


@dataclass(frozen=True)
class Field:
    column: Column
    style: str
    value: Callable[[Row], Value]


class MarksSheet:
    def __init__(self, sheet: Sheet, overview: Overview, entries: Sequence[Entry]) -> None:
        self._sheet, self._overview, self._rubric, self._entries = sheet, overview, overview.rubric, entries
        identity = list(self._identity())
        self._fields = [*identity, *self._standing(), *self._marks(), *self._totals(), *self._details()]
        if self._rubric.is_quiz:  # the total would lie pages to the right
            self._fields = [*identity, *self._standing(), *self._totals(), *self._marks(), *self._details()]
        columns = [field.column for field in self._fields]
        # Reversed, so that a column kept from the input cannot take the place of one of ours.
        self._index = {column.header: index for index, column in reversed(list(enumerate(columns)))}
        self._letter = {header: xl_col_to_name(index) for header, index in self._index.items()}
        self._frozen = len(identity)
        sheet.set_widths([column.width for column in columns])
        sheet.add_header(columns, frozen_columns=self._frozen, height=header_height(self._rubric.criteria))

    def add(self, number: int, result: Result, link: Link | None) -> None:
        row, tint = Row(number, result, link, self._sheet.row + 1), _tint(result)
        self._sheet.add_row(
            [
                (field.value(row), field.style if "typed" in field.style else field.style + tint)
                for field in self._fields
            ]
        )

    def finish(self) -> None:
        sheet, last_printed = self._sheet, self._index[layout.COMMENT]
        for criterion in self._rubric.criteria:
            sheet.validate(criterion, self._index[layout.mine(criterion)], 1)
        sheet.add_filter(0)
        width = sum(field.column.width for field in self._fields[: last_printed + 1])
        sheet.worksheet.set_landscape()
        sheet.worksheet.print_area(0, 0, sheet.row - 1, last_printed)
        sheet.worksheet.repeat_columns(0, self._frozen - 1)
        sheet.worksheet.fit_to_pages(1 + int(width // WIDEST_PAGE), 0)

    def _identity(self) -> Iterator[Field]:
        yield Field(Column(layout.NUMBER, 6, "header centre"), "row centre grey", lambda row: row.number)
        yield Field(Column(layout.ID, self._overview.id_width), "text row wrap", lambda row: row.result.id)
        if self._overview.has_names:
            yield Field(Column(layout.NAME, 22), "row wrap", lambda row: row.result.name)

    def _standing(self) -> Iterator[Field]:
        if self._overview.has_classes:
            yield Field(Column("Class", 12), "row wrap", lambda row: row.result.class_name)
        yield Field(Column(CHECK, 22), "row wrap small bold", lambda row: _check(row.result, self._rubric))
        yield Field(Column("Text", 7, "header centre"), "row centre", lambda row: row.link)
        if self._rubric.lead.labels or (self._rubric.marks_answers and not self._rubric.is_quiz):
            yield Field(Column("Opening words", 50), "row small", lambda row: wording.shortened(row.result.text, 55))

    def _marks(self) -> Iterator[Field]:
        for criterion in self._rubric.criteria:
            yield from self._criterion(criterion)
            if criterion == self._rubric.lead and criterion.trait and not self._rubric.is_quiz:
                yield from _uncertainty(criterion)

    def _criterion(self, criterion: Criterion) -> Iterator[Field]:
        name, width, scale = criterion.name, mark_width(criterion), criterion.scale
        if self._overview.suggests(criterion):
            suggested = Column(layout.suggested(criterion), width, "header centre edge")
            yield Field(
                suggested,
                "row centre edge",
                lambda row: shown(getattr(row.result.scores.get(name), "mark", None), scale),
            )
        yield Field(
            my_mark_column(criterion),
            "row centre typed",
            lambda row: as_typed(row.result.teacher_marks.get(name), scale),
        )
        final = Column(layout.final(criterion), width, "header centre")
        yield Field(final, "row centre bold", lambda row: self._final(criterion, row))

    def _final(self, criterion: Criterion, row: Row) -> Formula:
        mine, fallback = self._cell(layout.mine(criterion), row), '""'
        scale, final = criterion.scale, row.result.final_marks().get(criterion.name)
        if score := row.result.scores.get(criterion.name):
            is_worded = scale.has_names and not scale.named  # as "Proficient (8)"
            fallback = wording.mark(score.mark) if is_worded else self._cell(layout.suggested(criterion), row)
        source = f'IF({mine}<>"",{mine},{fallback})'
        if criterion.name in row.result.answers:
            earlier = row.result.teacher_marks.get(criterion.name)
            # A group's new mark replaces an earlier one, but not one that has just been typed here.
            is_new = (
                f'{mine}<>""' if earlier is None else f'AND({mine}<>"",{mine}<>{_literal(as_typed(earlier, scale))})'
            )
            source = f"IF({is_new},{mine},{group_formula(row.result, criterion.name, source)})"
        for entry in self._entries:
            if row.number in entry.students:
                source = entry.formula(criterion, self._cell(layout.NUMBER, row), source)
        if scale.has_names:
            points = points_formula(criterion, source)
            source = (
                f'IF({source}="","",IFERROR({name_formula(criterion, points) if scale.named else points},{source}))'
            )
        return Formula(source, None if final is None else scale.stored(final))

    def _totals(self) -> Iterator[Field]:
        if wording.has_total(self._rubric):
            yield Field(
                Column(TOTAL, mark_width(self._rubric.lead) if self._rubric.scale.named else 9, "header centre edge"),
                "row centre bold edge pale",
                self._total,
            )
        if self._rubric.bands:
            width = min(max(len(band.label) for band in self._rubric.bands), 24) + 7
            yield Field(Column(BAND, width, "header centre"), "row centre bold pale", self._band)

    def _total(self, row: Row) -> Formula:
        """`Rubric.total`, as a formula."""
        scale = self._rubric.scale
        weighted = {self._cell(layout.final(each), row): each for each in self._rubric.criteria if each.weight}
        points = {_points(each, cell): each for cell, each in weighted.items()}
        earned = "+".join(f"{each.weight}*{_share(each, mark)}" for mark, each in points.items())
        fraction = f"({earned})/{sum(each.weight for each in weighted.values())}"
        total = f"ROUND({scale.low}+INT({fraction}*{scale.span}/{scale.step}+0.500000001)*{scale.step},6)"
        if self._rubric.adds_points:
            total = f"ROUND({earned}+0.000000001,2)"
        elif scale.named:
            names = ",".join(_literal(level.name) for level in scale.levels)
            total = f"CHOOSE(1+{total},{names})"
        source = f'IF(COUNT({",".join(points)})={len(points)},{total},"")'
        value = self._rubric.total(row.result.final_marks())
        return Formula(source, None if value is None else scale.stored(value))

    def _band(self, row: Row) -> Formula:
        counted = next((each for each in self._rubric.criteria if each.weight), self._rubric.lead)
        total = self._cell(TOTAL if wording.has_total(self._rubric) else layout.final(counted), row)
        if self._rubric.scale.named:
            total = points_formula(counted, total)
        source = f'IF(ISNUMBER({total}),IFERROR(LOOKUP({total},band_lowest,band_label),""),"")'
        return Formula(source, wording.band_label(self._rubric, row.result.final_marks()))

    def _details(self) -> Iterator[Field]:
        overview = self._overview
        yield Field(Column(layout.COMMENT, 40, "header-typed"), "text row wrap typed", lambda row: row.result.comment)
        yield Field(Column(layout.WHY, 90), "row wrap small", lambda row: self._why(row.result))
        yield Field(Column(layout.WORDS, 8, "header centre"), "row centre count", lambda row: row.result.words)
        if not self._rubric.lead.labels and not self._rubric.marks_answers:
            level = Column("Reading level\n(US grade)", 13, "header centre")
            yield Field(level, "row centre tenths", lambda row: row.result.reading_level)
        if overview.late:
            yield Field(Column("Late", 7, "header centre"), "row centre", lambda row: "Late" * row.result.late)
        yield Field(Column(layout.SOURCE, 44), "row wrap small grey", lambda row: row.result.source)
        if overview.trimmed:
            yield Field(Column("Left out", 60), "row wrap small grey", lambda row: wording.left_out(row.result, 40))
        if overview.with_notes:
            yield Field(
                Column("Notes", 60), "row wrap small grey", lambda row: wording.all_notes(row.result, overview.rubric)
            )
        yield from map(_kept, overview.kept_columns)
        yield Field(Column(layout.TEXT_HASH, 14), "text row small grey", lambda row: row.result.text_hash)

    def _why(self, result: Result) -> str:
        return review_reasons(result, self._rubric) if _check(result, self._rubric) else ""

    def _cell(self, header: str, row: Row) -> str:
        return f"${self._letter[header]}{row.line}"


def _literal(value: float | str | None) -> str:
    return '"{}"'.format(printable(value).replace('"', '""')) if isinstance(value, str) else str(value)


def _points(criterion: Criterion, cell: str) -> str:
    return points_formula(criterion, cell) if criterion.scale.named else cell


def _share(criterion: Criterion, mark: str) -> str:
    """`Criterion.share`, as a formula."""
    scale = criterion.scale
    return f"{mark}/{scale.high}" if scale.levels else f"({mark}-{scale.low})/{scale.span}"


def _uncertainty(criterion: Criterion) -> Iterator[Field]:
    def of_score(part: Callable[[Score], Value]) -> Callable[[Row], Value]:
        return lambda row: part(score) if (score := row.result.scores.get(criterion.name)) else None

    if criterion.labels:
        rating = Column(
            f"Rating,\n{wording.mark(criterion.scale.low)} to {wording.mark(criterion.scale.high)}", 9, "header centre"
        )
        yield Field(rating, "row centre grey tenths", of_score(lambda score: score.raw))
    likely = Column(layout.RANGE, range_width(criterion), "header centre")
    yield Field(likely, "row centre grey", of_score(lambda score: wording.likely_range(score, criterion.scale)))
    yield Field(Column("Confidence", 11, "header centre"), "row centre grey percent", of_score(_confidence))


def _confidence(score: Score) -> float:
    """Rounded down, so that one just under a threshold never seems to reach it."""
    return math.floor(score.confidence * 100 + 1e-9) / 100


def _kept(header: str) -> Field:
    return Field(Column(f"{header}\n(from the input)", 18), "row", lambda row: row.result.columns.get(header))


def _check(result: Result, rubric: Rubric) -> str:
    """In a word or two, what the row's colour means."""
    words = [] if result.status is Status.SCORED else [wording.STATUSES[result.status]]
    words += dict.fromkeys(
        flag.criterion if flag.criterion and rubric.is_quiz else wording.FLAGS[flag.code] for flag in _shown(result)
    )
    if result.stale_marks:
        words.append("Stale mark")
    if result.stale_comment:
        words.append("Stale comment")
    if needs_a_look(result, rubric) and result.status is Status.SCORED:
        return f"Review: {', '.join(words)}" if words else "Review"
    return ", ".join(words)


def _shown(result: Result) -> list[Flag]:
    return [flag for flag in result.flags if not flag.criterion or flag in result.open_flags]


def _tint(result: Result) -> str:
    if result.status is not Status.SCORED:
        return " unscored"
    return " flagged" if _shown(result) or result.review or result.stale_marks else ""
