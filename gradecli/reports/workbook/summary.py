"""The Summary sheet, on which the workbook opens."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from statistics import fmean

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.records import Status
from gradecli.feedback.weaknesses import Section, Weakness
from gradecli.reports import markers
from gradecli.reports.next_steps import next_steps
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.charts import ROW_HEIGHT, Chart, add_chart
from gradecli.reports.spreadsheet.sheet import Cell, Link, Sheet
from gradecli.store.workbook import layout

WIDTHS = (24, 10, 10, 10, 16, 16, 16, 16)
MOST_NAMED = 12
MOST_NOTES = 8
MOST_SECTIONS = 12
CHART_ROWS = 9
_REST = len(WIDTHS) - 1


def write_summary(
    sheet: Sheet, overview: Overview, report: Path, unscored: Mapping[Status, list[str]], weaknesses: Sequence[Section]
) -> None:
    sheet.set_widths(WIDTHS)
    _opening(sheet, overview)
    _next_steps(sheet, overview, report)
    if overview.scored:
        _spread(sheet, overview)
        _criteria(sheet, overview)
        sheet.worksheet.set_h_pagebreaks([sheet.row])  # so that no heading is printed apart from its section
    _every_student(sheet, overview, unscored)
    _agreement(sheet, overview)
    _markers(sheet, overview)
    _weaknesses(sheet, weaknesses)
    _meaning(sheet, overview)


def _heading(sheet: Sheet, title: str) -> None:
    sheet.add_line(title, "heading", 32)
    sheet.add_gap(5)


def _opening(sheet: Sheet, overview: Overview) -> None:
    info, lead = overview.info, overview.rubric.lead
    names = ", ".join(Path(path).name for path in info.inputs)
    sheet.add_line(wording.shortened(f"Marks for {names}" if names else "Marks", 70), "title", 32)
    created = datetime.fromisoformat(info.created)
    sheet.add_line(
        f"The {info.rubric.name} rubric: {wording.scale_of_run(info)}. "
        f"Figures as of {created.day} {created:%B %Y, %H:%M}; they change when you grade again.",
        "wrap middle grey",
    )
    sheet.add_gap(6)
    average = overview.average(lead)
    middle: Cell = (
        "none" if average is None else wording.average(average, lead.scale),
        wording.shortened(f"average, {lead.title.lower()}", 36),
    )
    if overview.rubric.is_quiz and overview.totals:
        mean = fmean(map(float, overview.totals.elements()))
        middle = (wording.average(mean, overview.rubric.scale), "average total")
    if lead.labels:
        middle = (overview.taken, "taken by the machine")
    tiles = [
        (1, f"{overview.scored:,} of {len(overview.students):,}", "scored"),
        (3, *middle),
        (2, len(overview.to_review), "students to review" if overview.rubric.is_quiz else "to review"),
        (2, overview.marked, "marked by you"),
    ]
    sheet.add_spans([(columns, figure, "tile figure") for columns, figure, _ in tiles], 36)
    sheet.add_spans([(columns, caption, "tile top grey") for columns, _, caption in tiles], 22)
    for warning in info.warnings:
        sheet.add_gap(6)
        sheet.add_spans(
            [(1, "Read this first", "flagged bold rust middle centre"), (_REST, warning, "flagged bold wrap middle")]
        )


def _next_steps(sheet: Sheet, overview: Overview, report: Path) -> None:
    _heading(sheet, "What to do next")
    for step in next_steps(overview, report):
        link = Link(f"'{step.sheet}'!A1", f"Go to {step.sheet}") if step.sheet else None
        sheet.add_spans([(_REST, step.advice, "wrap middle"), (1, link, "middle")])
        if step.command:
            sheet.add_line(step.command, "command wrap middle indent")
    sheet.add_line(
        "Run these in this report's folder. Where a file is kept elsewhere, give its path.",
        "wrap middle grey",
    )


def _table_beside_chart(sheet: Sheet, headers: Sequence[str], rows: Sequence[Sequence[Cell]]) -> tuple[int, int]:
    """Write the table, and leave room for a chart. Gives the table's first row of figures, and the rows taken."""
    styles = ["header middle", *["header middle centre"] * (len(headers) - 1)]
    sheet.add_row(list(zip(headers, styles, strict=True)), ROW_HEIGHT)
    first_row = sheet.row
    for cells in rows:
        sheet.add_row(cells, ROW_HEIGHT)
    for _ in range(len(rows) + 1, CHART_ROWS):
        sheet.add_gap(ROW_HEIGHT)
    return first_row, sheet.row - first_row + 1


def _spread(sheet: Sheet, overview: Overview) -> None:
    _heading(sheet, "Spread of marks")
    if overview.routing():
        sheet.add_line(overview.routing())
    spread = overview.spread()
    everyone = sum(number for _, number in spread.bars) or 1
    table: list[list[Cell]] = [
        [(name, "row"), (number, "row centre count"), (number / everyone, "row centre percent")]
        for name, number in spread.bars
    ]
    first_row, rows = _table_beside_chart(sheet, [spread.title, "Students", "Share"], table)
    title = f"{spread.title}: number of students"
    add_chart(sheet, Chart("column", title, spread.bars, "#,##0"), first_row, rows)
    sheet.keep_ids_as_text()


def _criteria(sheet: Sheet, overview: Overview) -> None:
    criteria = overview.rubric.criteria
    averages = {each: average for each in criteria if (average := overview.average(each)) is not None}
    if len(criteria) < 2 or not averages:
        return
    _heading(sheet, f"Each {overview.criterion_word}")
    scale = next(iter(averages)).scale
    # Averages on different scales can only be compared as fractions of them.
    alike = all(criterion.scale == scale for criterion in averages) and not scale.named
    table: list[list[Cell]] = []
    for each, average in averages.items():
        marks, fraction = overview.marks[each.name], each.scale.fraction(average)
        ends: list[Cell] = [(min(marks), "row centre"), (max(marks), "row centre")]
        place: list[Cell] = [(wording.allowed_marks(each), "row centre grey"), (fraction, "row centre percent")]
        cells: list[Cell] = [(average, "row centre tenths"), *(ends if alike else place)]
        if each.scale.named:  # a long name runs on into the next cell
            cells[:2] = (each.scale.show(average), "row indent"), (None, "row")
        table.append([(each.title, "row"), *cells])
    table += [[(each.title, "row"), ("For you to mark", "rust middle")] for each in criteria if each not in averages]
    headers = [
        overview.criterion_word.capitalize(),
        "Average",
        *(("Lowest", "Highest") if alike else ("Scale" * (not scale.named), "Way up")),
    ]
    first_row, rows = _table_beside_chart(sheet, headers, table)
    if alike:
        points = [(each.title, average) for each, average in averages.items()]
        title = f"Average mark, from {wording.allowed_marks(next(iter(averages)))}"
        chart = Chart("bar", title, points, "0.0", lowest=scale.low, highest=scale.high)
    else:
        points = [(each.title, each.scale.fraction(average)) for each, average in averages.items()]
        chart = Chart("bar", "How far up its scale each average is", points, "0%", value_column=3, highest=1)
    add_chart(sheet, chart, first_row, rows)


def _every_student(sheet: Sheet, overview: Overview, unscored: Mapping[Status, list[str]]) -> None:
    def add(title: str, number: int, remark: str, style: str = "") -> None:
        sheet.add_spans(
            [(1, title, f"row {style}"), (1, number, f"row centre count {style}"), (_REST - 1, remark, "row wrap grey")]
        )

    _heading(sheet, "Every student")
    add(wording.STATUSES[Status.SCORED], overview.scored, "")
    for status, named in unscored.items():
        more = overview.statuses[status] - len(named)
        add(wording.STATUSES[status], overview.statuses[status], "; ".join(named) + f" and {more:,} more" * (more > 0))
    add("In all", len(overview.students), "Work that was not scored has no mark, not a zero." * bool(unscored), "bold")
    flagged = sum(bool(student.flags) for student in overview.students)
    kinds = ", ".join(f"{wording.FLAGS[code]} ({number:,})" for code, number in overview.flags.most_common())
    for title, number, remark in (
        ("With a flag", flagged, kinds),
        ("Handed in late", overview.late, "Lateness does not change a mark."),
        (
            "With text left out",
            overview.trimmed,
            f"The {layout.texts_sheet(overview.rubric)} sheet shows what was left out.",
        ),
        (
            "With a stale mark",
            overview.stale,
            "You marked an earlier version. The Marks sheet says what you gave.",
        ),
    ):
        if number:
            add(title, number, remark)
    notes = overview.info.notes
    for note in notes[:MOST_NOTES]:
        sheet.add_line(note, "wrap middle grey")
    if notes[MOST_NOTES:]:
        sheet.add_line(Link(f"'{layout.ABOUT}'!A1", f"{len(notes) - MOST_NOTES:,} more notes on the input"), "middle")


def _agreement(sheet: Sheet, overview: Overview) -> None:
    if not overview.info.agreement:
        return
    _heading(sheet, "Agreement with your marks")
    titles = {criterion.name: criterion.title for criterion in overview.rubric.criteria}
    for name, agreement in overview.info.agreement.items():
        marks = wording.counted(agreement.marks, "mark")
        sheet.add_spans(
            [
                (1, titles.get(name, name), "row wrap"),
                (1, marks, "row centre"),
                (_REST - 1, agreement.said, "row wrap"),
            ]
        )
    if overview.info.outlook:
        sheet.add_line(overview.info.outlook, "wrap middle grey")


def _markers(sheet: Sheet, overview: Overview) -> None:
    if not overview.info.markers:
        return
    _heading(sheet, markers.TITLE)
    for title, figures, verdict in markers.marker_rows(overview.info):
        marks = wording.counted(figures.marks, "mark")
        cells = [
            (1, f"{title}: {figures.marker}", "row wrap"),
            (1, marks, "row centre"),
            (_REST - 1, verdict, "row wrap"),
        ]
        sheet.add_spans(cells)
    sheet.add_line(markers.marker_caption(overview.info), "wrap middle grey")


def _weaknesses(sheet: Sheet, sections: Sequence[Section]) -> None:
    for section in sections[:MOST_SECTIONS]:
        name = wording.shortened(section.name, 50) or "students without a section" * (len(sections) > 1)
        _heading(sheet, f"What to teach next: {name or 'the commonest weaknesses'}")
        for weakness in section.commonest():
            _weakness(sheet, weakness, section.students)
    if sections[MOST_SECTIONS:]:
        more = wording.counted(len(sections) - MOST_SECTIONS, "more section")
        sheet.add_line(f"There is no room here for {more}. Grade a section alone to see it.", "wrap middle grey")


def _weakness(sheet: Sheet, weakness: Weakness, students: int) -> None:
    count = f"{weakness.students:,} of {wording.counted(students, 'student')}"
    sheet.add_line([(weakness.title, "bold"), (f"  ({count})", "grey")], "wrap middle pale")
    sheet.add_line(weakness.advice)
    more = weakness.students - len(weakness.named)
    named = "; ".join(wording.shortened(name, 40) for name in weakness.named) + f" and {more:,} more" * (more > 0)
    sheet.add_spans([(1, "Who needs it", "small bold top indent"), (_REST, named, "text small wrap top")])
    for _, student, example in weakness.examples:
        quoted = wording.shortened(printable(example), 320)
        sheet.add_spans([(1, student, "text small grey wrap top indent"), (_REST, quoted, "italic wrap top")])
    sheet.add_gap(6)


def _meaning(sheet: Sheet, overview: Overview) -> None:
    _heading(sheet, "What the marks mean, and how far to trust them")
    for sentence in overview.info.meaning:
        sheet.add_line(sentence)
    sheet.add_line(
        "On the other sheets, yellow cells are for you. Orange rows need a look and grey rows have no suggested mark; "
        "the Check column says the same in words. Your mark always replaces the suggested one."
    )
    sheet.add_gap(6)
    sheet.add_line(wording.not_checked(overview.rubric), "flagged bold wrap middle")
