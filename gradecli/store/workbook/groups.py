"""The marks that a teacher has typed for whole groups of answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gradecli.core.errors import GradeError
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.store.typed_marks import parse_mark
from gradecli.store.workbook import layout
from gradecli.store.workbook.rows import Cells, plain
from gradecli.tables.headers import column_letter

_TITLES = (layout.GROUP, layout.ANSWER, layout.GROUP_MARK)


class GroupMarks:
    def __init__(self, rubric: Rubric, results: Iterable[Result]) -> None:
        self._members: dict[str, tuple[Criterion, list[int]]] = {}  # by place, each group before its wordings
        self._texts: dict[str, set[str]] = defaultdict(set)
        self._typed: dict[str, tuple[Mark, str]] = {}
        for index, result in enumerate(results if rubric.marks_answers else ()):
            for criterion in (criterion for criterion in rubric.criteria if criterion.name in result.answers):
                answer = result.answers[criterion.name]
                for place in (plain(answer.place(criterion.name, exactly=exactly)) for exactly in (False, True)):
                    self._members.setdefault(place, (criterion, []))[1].append(index)
                    self._texts[place].add(plain(layout.answer_shown(answer.text)))

    def __iter__(self) -> Iterator[tuple[int, str, Mark]]:
        """A student's position, the question and the mark. A wording's comes after its group's, and so wins."""
        for place, (criterion, members) in self._members.items():
            if place in self._typed:
                yield from ((index, criterion.name, self._typed[place][0]) for index in members)

    def read_sheet(self, sheet: str, cells: Iterable[Cells]) -> None:
        """Any sheet with these headings counts, so that it may be renamed or copied."""
        rows, columns = enumerate(cells if self._members else (), 1), []
        for _, row in rows:
            titles = [plain(value).casefold() for value in row.values]
            if all(title.casefold() in titles for title in _TITLES):
                columns = [titles.index(title.casefold()) for title in _TITLES]
                break
        if not columns and self._members and sheet == layout.ANSWERS:
            raise GradeError(f"The {sheet} sheet has lost its headings. It needs {', '.join(_TITLES)} in one row.")
        for number, row in rows:
            place, text, typed = (plain(row.values[at]) if at < len(row.values) else "" for at in columns)
            if typed:
                self._read_mark(place, text, typed, f"{sheet}!{column_letter(columns[-1])}{number}")

    def _read_mark(self, place: str, text: str, typed: str, cell: str) -> None:
        if place not in self._members:
            raise GradeError(f"{cell} is filled in, but its row names no group. Put that back, or clear the cell.")
        if text not in self._texts[place] and any(text in texts for texts in self._texts.values()):
            raise GradeError(
                f"{cell} is in the row of {place}, beside another group's answer, so the mark could go to the wrong "
                "students. If you sorted only some of the columns, undo that first."
            )
        if (mark := parse_mark(typed, self._members[place][0], cell)) is not None:
            other, other_cell = self._typed.setdefault(place, (mark, cell))
            if other != mark:
                raise GradeError(f"{place} has two marks, in {other_cell} and {cell}. Clear one of them.")
