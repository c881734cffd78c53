"""Finds what a teacher has typed into a workbook. Rows are known by ID and columns by heading, so both may move."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.store.typed_marks import parse_mark
from gradecli.store.workbook import layout
from gradecli.tables.headers import column_letter

Mark = float | str
_HEADER_SEARCH_ROWS = 25


@dataclass(frozen=True, slots=True)
class Written:
    """What the workbook showed for a student when it was written."""

    id: str
    suggested: dict[str, Mark]
    teacher: dict[str, Mark]
    comment: str

    @classmethod
    def of(cls, result: Result) -> "Written":
        suggested = {name: score.mark for name, score in result.scores.items()}
        return cls(result.id, suggested, result.teacher_marks, result.comment)


@dataclass
class Changes:
    """One student's cells that differ from what was written."""

    typed: dict[str, tuple[Mark, str]] = field(default_factory=dict)  # each mark with its cell
    cleared: set[str] = field(default_factory=set)
    comment: str | None = None  # in place of the one on Marks
    more_comments: list[str] = field(default_factory=list)

    def applied_to(self, result: Result) -> Result:
        marks = {name: mark for name, mark in result.teacher_marks.items() if name not in self.cleared}
        marks |= {name: mark for name, (mark, _) in self.typed.items()}
        comments = [result.comment if self.comment is None else self.comment, *self.more_comments]
        return replace(
            result,
            teacher_marks=marks,
            stale_marks={name: mark for name, mark in result.stale_marks.items() if name not in marks},
            scores={name: replace(score, teacher=marks.get(name)) for name, score in result.scores.items()},
            comment="\n".join(dict.fromkeys(filter(None, comments))),
        )


@dataclass(frozen=True)
class _Row:
    place: str  # the file and the sheet
    number: int
    cells: Sequence[str]
    columns: dict[str, int]

    def get(self, header: str) -> str | None:
        """None where the sheet has no such column."""
        index = self.columns.get(_key(header))
        return None if index is None else self.cells[index] if index < len(self.cells) else ""

    def cell(self, header: str) -> str:
        return f"{self.place}{column_letter(self.columns[_key(header)])}{self.number}"


class Edits:
    def __init__(self, rubric: Rubric, written: Sequence[Written]) -> None:
        self._rubric, self._written = rubric, written
        self._by_id: dict[str, list[int]] = defaultdict(list)
        for index, student in enumerate(written):
            self._by_id[_plain(student.id)].append(index)
        self._typed_in = [*map(layout.mine, rubric.criteria), layout.COMMENT]
        self._finals: list[tuple[int, Criterion, str, str]] = []
        self._changes: dict[int, Changes] = defaultdict(Changes)

    def read_sheet(self, name: str, rows: Iterable[Sequence[str]]) -> None:
        """Any sheet with our headings counts, so that one may be renamed or copied."""
        numbered = enumerate(rows, 1)
        columns = self._find_header(name, numbered)
        if not columns:
            return
        # Only Marks shows earlier marks, so only there does an empty cell take one away.
        is_marks = name == layout.MARKS or any(_key(layout.final(each)) in columns for each in self._rubric.criteria)
        above = None
        for number, cells in numbered:
            row = _Row(f"{name}!", number, cells, columns)
            index = self._student(row)
            if index is None and not is_marks and row.get("Essay"):
                index = above  # a long essay's later rows
            if index is not None:
                self._read_row(row, index, is_marks)
            elif stray := next((header for header in self._typed_in if row.get(header)), None):
                raise GradeError(
                    f"{row.cell(stray)} is filled in, but {row.cell(layout.ID)} holds no ID from this report. "
                    "Put the student's ID back, or clear the cell."
                )
            above = index

    def changes(self) -> dict[int, Changes]:
        """By position in the report, once every sheet has been read."""
        for index, criterion, cell, place in self._finals:
            # A final mark that no formula could have given was typed over the formula.
            mark = parse_mark(cell, criterion, place)
            if mark is not None and mark != self._written[index].suggested.get(criterion.name):
                self._add_mark(index, criterion, mark, place)
        return dict(self._changes)

    def _find_header(self, name: str, rows: Iterator[tuple[int, Sequence[str]]]) -> dict[str, int]:
        criteria, expected = self._rubric.criteria, name in (layout.MARK_FIRST, layout.MARKS, layout.REVIEW)
        for number, cells in rows:
            keys = [_key(cell) for cell in cells]
            if _key(layout.ID) in keys and any(_key(layout.mine(each)) in keys for each in criteria):
                self._check_header(name, number, keys)
                return {key: index for index, key in reversed(list(enumerate(keys)))}
            if number == _HEADER_SEARCH_ROWS:
                break
        if expected:
            raise GradeError(
                f'The {name} sheet has lost its headings. It needs "{layout.ID}" and '
                f'"{_plain(layout.mine(self._rubric.lead))}" in one row near the top.'
            )
        return {}

    def _check_header(self, name: str, number: int, keys: list[str]) -> None:
        for criterion in self._rubric.criteria:
            mine = _plain(layout.mine(criterion))
            beside = {_key(layout.suggested(criterion)), _key(layout.final(criterion))}
            if keys.count(_key(mine)) > 1 or (_key(mine) not in keys and beside.intersection(keys)):
                raise GradeError(f'Row {number} of the {name} sheet needs the heading "{mine}" exactly once.')

    def _student(self, row: _Row) -> int | None:
        shown, number = _plain(row.get(layout.ID) or ""), row.get(layout.NUMBER) or ""
        # The number settles ids that look alike, or that a spreadsheet has stripped of their zeros.
        if shown and number.isdecimal() and len(number) < 10 and 0 < int(number) <= len(self._written):
            index = int(number) - 1
            if _plain(self._written[index].id).lstrip("0") == shown.lstrip("0"):
                return index
        matches = self._by_id.get(shown, [])
        return matches[0] if len(matches) == 1 else None

    def _read_row(self, row: _Row, index: int, is_marks: bool) -> None:
        written = self._written[index]
        for criterion in self._rubric.criteria:
            self._check_suggested(row, written, criterion)
            header, earlier = layout.mine(criterion), written.teacher.get(criterion.name)
            cell = row.get(header)
            mark = parse_mark(cell, criterion, row.cell(header)) if cell else None
            if mark is not None and not (is_marks and _shows(cell or "", earlier)):
                self._add_mark(index, criterion, mark, row.cell(header))
            elif is_marks and cell is not None and mark is None and earlier is not None:
                self._changes[index].cleared.add(criterion.name)
            final = row.get(layout.final(criterion))
            if final and not _shows(final, written.suggested.get(criterion.name)) and not _shows(final, earlier):
                self._finals.append((index, criterion, final, row.cell(layout.final(criterion))))
        comment = row.get(layout.COMMENT)
        if is_marks and comment is not None and _plain(comment) != _plain(written.comment):
            self._changes[index].comment = comment
        elif comment and not is_marks:
            self._changes[index].more_comments.append(comment)

    def _check_suggested(self, row: _Row, written: Written, criterion: Criterion) -> None:
        """A changed suggestion was either typed over, or sorted away from its student. Neither is safe to guess at."""
        header, suggested = layout.suggested(criterion), written.suggested.get(criterion.name)
        if (cell := row.get(header)) and not _shows(cell, suggested):
            was = "empty" if suggested is None else wording.mark(suggested)
            raise GradeError(
                f"{row.cell(header)} is the suggested mark for {written.id}, which was {was} and is now "
                f'"{wording.shortened(cell, 20)}". Change it back and give yours under My mark. '
                "If you sorted only some of the columns, undo that first."
            )

    def _add_mark(self, index: int, criterion: Criterion, mark: Mark, place: str) -> None:
        other, other_place = self._changes[index].typed.setdefault(criterion.name, (mark, place))
        if other != mark:
            raise GradeError(
                f"{self._written[index].id} has two marks for {criterion.title}: {wording.mark(other)} in "
                f"{other_place} and {wording.mark(mark)} in {place}. Clear one of them."
            )


def _shows(cell: str, mark: Mark | None) -> bool:
    return mark is not None and _key(cell) == _key(wording.mark(mark))


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    """Text without what a trip through a spreadsheet may change."""
    return " ".join(printable(text).replace("_x005F", "").split())


def _key(text: str) -> str:
    return _plain(text).casefold()
