"""Finds the columns of human marks in a table, and checks them before anything is scored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gradecli.core import wording
from gradecli.core.commands import command_line
from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.evaluation.human_marks import MarkColumns, is_blank
from gradecli.tables.headers import key
from gradecli.tables.raters import rater_columns, rater_of, subject_key
from gradecli.tables.table import Table, parse_number

_USUAL_TITLES = ("score", "mark", "rating", "label")
_LAST_RESORT = "grade"  # which may well be the school year


def find_mark_columns(table: Table, rubric: Rubric, named: Sequence[str] = ()) -> list[MarkColumns]:
    """`named` holds the values of --human, each `[CRITERION=]COLUMN[,COLUMN...]`."""
    chosen = dict(_named_columns(table, rubric, written) for written in named)
    found = []
    for criterion in rubric.criteria:
        if criterion.name in chosen:
            found.append(_checked(table, _either_kind(chosen[criterion.name])))
        elif candidates := _candidates(table, criterion, criterion == rubric.lead):
            found.append(_checked(table, candidates))
    if not found:
        lead = rubric.lead.name
        raise GradeError(
            f'{table.name} has no human marks for the {rubric.name} rubric, such as a column "{lead}". '
            f"Name the column with --human, as in --human {lead}=COLUMN, or choose another --rubric. "
            f"The columns are {table.titles()}. {unused_raters(table, found)}".strip()
        )
    return found


def unused_raters(table: Table, found: Sequence[MarkColumns]) -> str:
    """Says which raters' columns belong to no criterion, if any do."""
    used = {header for columns in found for header in columns.headers}
    unused = {header: rater[0] for header in table.headers if header not in used and (rater := rater_of(header))}
    subjects = list(unused.values())
    listed = [header for header, subject in unused.items() if subject and subjects.count(subject) > 1]
    if not listed:
        return ""
    example = command_line(["--human", f"CRITERION={unused[listed[0]]}"])
    return f"These look like raters' marks, but name no criterion: {', '.join(listed)}. To use them, add {example}."


def _named_columns(table: Table, rubric: Rubric, written: str) -> tuple[str, MarkColumns]:
    criterion, listed = rubric.lead, written
    if "=" in written and written not in table.headers:
        name, _, listed = written.partition("=")
        matches = [each for each in rubric.criteria if key(each.name) == key(name)]
        if not matches:
            names = ", ".join(each.name for each in rubric.criteria)
            raise GradeError(f'--human names "{name}", but the criteria of the {rubric.name} rubric are {names}.')
        criterion = matches[0]
    if table.find(listed) is None and key(listed) and (raters := rater_columns(table.headers, listed)):
        return criterion.name, MarkColumns(criterion, None, raters)
    titles = [listed] if table.find(listed) is not None else listed.split(",")
    headers = tuple(table.headers[table.column(title)] for title in titles)
    if len(headers) > 1:
        return criterion.name, MarkColumns(criterion, None, headers)
    return criterion.name, MarkColumns(criterion, headers[0], rater_columns(table.headers, headers[0]))


def _candidates(table: Table, criterion: Criterion, is_lead: bool) -> list[MarkColumns]:
    """The readings of the table that its titles allow, the best first."""
    if own := _titled(table, criterion, criterion.name):
        rated = _titled(table, criterion, *_USUAL_TITLES) if is_lead and criterion.labels else []
        return own + rated
    if not is_lead:
        return []
    usual = _titled(table, criterion, *_USUAL_TITLES)
    rivals = [columns for columns in usual if not columns.holds_labels and _first_fault(table, columns) is None]
    rivals = [columns for columns in rivals if not (criterion.labels and key(columns.headers[0]) == "label")]
    if len(rivals) > 1:
        raise GradeError(
            f"Several columns of {table.name} could hold the human marks: "
            f"{', '.join(columns.headers[0] for columns in rivals)}. "
            f"Choose one, as in --human {rivals[0].headers[0]}."
        )
    unnamed = MarkColumns(criterion, None, rater_columns(table.headers, ""))
    return usual or (_either_kind(unnamed) if unnamed.raters else _titled(table, criterion, _LAST_RESORT))


def _titled(table: Table, criterion: Criterion, *titles: str) -> list[MarkColumns]:
    found = []
    for title in titles:
        alike = (at for at, header in enumerate(table.headers) if subject_key(header) == subject_key(title))
        index = next(alike, None) if table.find(title) is None else table.find(title)
        columns = MarkColumns(
            criterion, None if index is None else table.headers[index], rater_columns(table.headers, title)
        )
        if any(not is_blank(cell) for _, _, cell in _cells(table, columns)):
            found += _either_kind(columns)
    return found


def _either_kind(columns: MarkColumns) -> list[MarkColumns]:
    """A label may be written as itself or as a rating. A 1 could be either, so the title decides the order."""
    if not columns.criterion.labels:
        return [columns]
    kinds = [replace(columns, holds_labels=True), columns]
    return kinds[::-1] if key(columns.headers[0]).startswith(("score", "rating")) else kinds


def _checked(table: Table, candidates: list[MarkColumns]) -> MarkColumns:
    """Of the readings that every cell allows, the one that marks the most rows; labels where that is a tie."""
    sound: dict[str, MarkColumns] = {}
    for columns in candidates:
        if _first_fault(table, columns) is None:
            sound.setdefault(columns.headers[0], columns)
    if not sound:
        nearest = max(candidates, key=lambda columns: _marked_rows(table, columns))
        raise GradeError(_fault_message(table, nearest))
    return max(sound.values(), key=lambda columns: (_marked_rows(table, columns), columns.holds_labels))


def _marked_rows(table: Table, columns: MarkColumns) -> int:
    return len({at for at, _, cell in _cells(table, columns) if columns.value(cell) is not None})


def _cells(table: Table, columns: MarkColumns) -> Iterator[tuple[int, str, str]]:
    indexes = {header: table.column(header) for header in columns.headers}
    for row in table.rows if indexes else ():
        for header, index in indexes.items():
            yield row.number, header, row.cells[index]


def _first_fault(table: Table, columns: MarkColumns) -> tuple[int, str, str] | None:
    return next((at for at in _cells(table, columns) if not is_blank(at[2]) and columns.value(at[2]) is None), None)


def _fault_message(table: Table, columns: MarkColumns) -> str:
    number, header, cell = _first_fault(table, columns) or (0, "", "")
    criterion = columns.criterion
    found = f'Row {number} of {table.name} has "{wording.shortened(cell, 30)}" under "{header}"'
    other = "or name another column with --human."
    if criterion.labels:
        rating = f", or all with ratings from {criterion.scale.low:g} to {criterion.scale.high:g}" * bool(
            criterion.cuts
        )
        return f"{found}. Fill its cells with {wording.allowed_marks(criterion)}{rating}, {other}"
    if criterion.scale.named or (criterion.scale.has_names and parse_number(cell) is None):
        return f"{found}. Fill its cells with {wording.how_to_mark(criterion)}, give another --scale, {other}"
    if parse_number(cell) is None:
        return f"{found}, which is not a number. Correct it, leave it blank, give --scale A-F for letters, {other}"
    numbers = [value for _, _, cell in _cells(table, columns) if (value := parse_number(cell)) is not None]
    return (
        f"{found}, outside this run's scale of {wording.allowed_marks(criterion)}. The human marks run from "
        f"{min(numbers):g} to {max(numbers):g}. Give their scale with --scale, as in "
        f"--scale {min(numbers) // 1:g}-{-(-max(numbers) // 1):g}, {other}"
    )
