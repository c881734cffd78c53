"""Finds what a teacher has typed into a workbook. Rows are known by ID and columns by heading, so both may move."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks, joined_comments
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.store.typed_marks import parse_mark
from gradecli.store.workbook import layout
from gradecli.store.workbook.rows import Cells, Row, plain, rows_under_headings, shows
from gradecli.store.workbook.students import Students, Written


@dataclass
class Changes:
    """One student's cells that differ from what was written."""

    typed: dict[str, tuple[Mark, str]] = field(default_factory=dict)  # each mark with its cell
    cleared: set[str] = field(default_factory=set)
    comments: list[str] = field(default_factory=list)
    replaces_comment: bool = False

    def applied_to(self, result: Result) -> Result:
        marks = {name: mark for name, mark in result.teacher_marks.items() if name not in self.cleared}
        marks |= {name: mark for name, (mark, _) in self.typed.items()}
        comment = joined_comments(["" if self.replaces_comment else result.comment, *self.comments])
        return replace(GivenMarks.of(result), marks=marks, comment=comment).applied_to(result)


class Edits:
    def __init__(self, rubric: Rubric, results: Iterable[Result], text_of: Callable[[int], str]) -> None:
        self._rubric, self._students = rubric, Students(rubric, results, text_of)
        self.changes: dict[int, Changes] = defaultdict(Changes)  # by position in the report

    def add_group_marks(self, marks: Iterable[tuple[int, str, Mark]]) -> None:
        """Last, since a mark that was typed for one student comes before their group's."""
        for (index, name), mark in {(index, name): mark for index, name, mark in marks}.items():
            self.changes[index].typed.setdefault(name, (mark, ""))

    def read_sheet(self, name: str, cells: Iterable[Cells]) -> None:
        """Any sheet with our headings counts, so that one may be renamed or copied."""
        finals: dict[Criterion, list[tuple[Row, Written]]] = defaultdict(list)
        for row, student in self._students.of_rows(rows_under_headings(name, cells, self._rubric)):
            for criterion in self._rubric.criteria:
                self._read_mark(row, student, criterion)
                if row.get(layout.final(criterion)) is not None:
                    finals[criterion].append((row, student))
            self._read_comments(row, student)
        for criterion, rows in finals.items():
            self._read_finals(rows, criterion)

    def _read_mark(self, row: Row, student: Written, criterion: Criterion) -> None:
        header, earlier = layout.mine(criterion), student.teacher.get(criterion.name)
        cell = row.get(header)
        mark = parse_mark(cell, criterion, row.cell(header)) if cell else None
        if mark is not None and not (row.shows_earlier and shows(cell, earlier, criterion.scale)):
            self._add_mark(student, criterion, mark, row.cell(header))
        elif row.shows_earlier and cell is not None and mark is None and earlier is not None:
            self.changes[student.index].cleared.add(criterion.name)

    def _read_comments(self, row: Row, student: Written) -> None:
        for position, comment in enumerate(row.comments):
            is_own_cell = row.shows_earlier and not position
            if plain(comment) != (plain(student.comment) if is_own_cell else ""):
                self.changes[student.index].replaces_comment |= is_own_cell
                self.changes[student.index].comments.append(comment)

    def _read_finals(self, rows: list[tuple[Row, Written]], criterion: Criterion) -> None:
        """A mark typed over the formula is the teacher's, even where it is the one that the formula gave."""
        header, name, scale = layout.final(criterion), criterion.name, criterion.scale
        typed = [(row, student) for row, student in rows if row.get(header) and not row.has_our_formula(header)]
        if typed and not any(row.has_our_formula(header) for row, _ in rows):
            # Pasting values, as some programs do on saving, leaves the same marks with nobody having read anything.
            unsuggested = [
                (row, each) for row, each in typed if not shows(row.get(header), each.suggested.get(name), scale)
            ]
            new = [(row, each) for row, each in unsuggested if not self._is_known(row.get(header), each, criterion)]
            if not new:
                return
            if 2 * len(unsuggested) < len(typed):
                raise GradeError(
                    f"{new[0][0].cell(header)} has a mark of yours, but that column has lost its formulas, so there "
                    f'is no telling which others are yours. Copy yours to "{plain(layout.mine(criterion))}".'
                )
        for row, student in typed:
            if (mark := parse_mark(row.get(header) or "", criterion, row.cell(header))) is not None:
                self._add_mark(student, criterion, mark, row.cell(header))

    def _is_known(self, cell: str | None, student: Written, criterion: Criterion) -> bool:
        name, scale = criterion.name, criterion.scale
        typed = self.changes[student.index].typed.get(name) if student.index in self.changes else None
        return shows(cell, student.teacher.get(name), scale) or (typed is not None and shows(cell, typed[0], scale))

    def _add_mark(self, student: Written, criterion: Criterion, mark: Mark, place: str) -> None:
        other, other_place = self.changes[student.index].typed.setdefault(criterion.name, (mark, place))
        if other != mark:
            raise GradeError(
                f"{student.who} has two marks for {criterion.title}: {criterion.scale.show(other)} in "
                f"{other_place} and {criterion.scale.show(mark)} in {place}. Clear one of them."
            )
