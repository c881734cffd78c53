"""Whose each row of an edited sheet is, and whether all of its cells are still that student's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Rubric
from gradecli.store.workbook import layout
from gradecli.store.workbook.rows import Row, plain, shows
from gradecli.students.ids import id_key

_UNDO = "If you sorted only some of the columns, undo that first."


@dataclass(frozen=True, slots=True)
class Written:
    """What the workbook showed for a student when it was written."""

    index: int
    id: str
    who: str
    suggested: dict[str, Mark]
    teacher: dict[str, Mark]
    comment: str
    facts: dict[str, str]  # by heading: cells that nobody types in, and that a partial sort would carry off


class Students:
    def __init__(self, rubric: Rubric, results: Iterable[Result], text_of: Callable[[int], str]) -> None:
        self._rubric, self._text_of = rubric, text_of
        self._written = [_written(index, result, rubric) for index, result in enumerate(results)]
        self._by_id: dict[str, list[Written]] = defaultdict(list)
        for student in self._written:
            self._by_id[id_key(plain(student.id))].append(student)
        self._by_fact = {fact: student for student in self._written for fact in student.facts.items() if fact[1]}

    def of_rows(self, rows: Iterable[Row]) -> Iterator[tuple[Row, Written]]:
        above, on_sheet, strange_essays = None, {}, []
        for row in rows:
            student, essay = self._student(row), row.get(layout.ESSAY)
            if student:
                self._check_cells(row, student)
                on_sheet[student.index] = student
            elif essay and not row.get(layout.ID) and not row.shows_earlier:
                student = above  # a long essay's later rows
            if not student and (stray := row.typed_cell()):
                raise GradeError(
                    f"{stray} is filled in, but {row.cell(layout.ID)} holds no ID from this report. "
                    "Put the student's ID back, or clear the cell."
                )
            if student:
                if essay and (row.get(layout.ID) or row.typed_cell()) and not self._wrote(student, essay):
                    strange_essays.append((row, student, essay))
                yield row, student
            above = student
        # An essay that is nobody's has only been corrected, or written on.
        for row, student, essay in strange_essays:
            if writer := next((other for other in on_sheet.values() if self._wrote(other, essay)), None):
                raise _moved(row, layout.ESSAY, student, writer)

    def _student(self, row: Row) -> Written | None:
        shown = plain(row.get(layout.ID) or "")
        alike = self._by_id.get(id_key(shown), []) if shown else []
        # The number decides between ids that look alike, or that a spreadsheet has stripped of their zeros.
        if len(alike) > 1:
            numbered = [student for student in alike if str(student.index + 1) == row.get(layout.NUMBER)]
            alike = numbered or [student for student in alike if plain(student.id) == shown]
        return alike[0] if len(alike) == 1 else None

    def _check_cells(self, row: Row, student: Written) -> None:
        for criterion in self._rubric.criteria:
            header, suggested = layout.suggested(criterion), student.suggested.get(criterion.name)
            if (cell := row.get(header)) and not shows(cell, suggested, criterion.scale):
                raise GradeError(
                    f"{row.cell(header)} is the suggested mark for {student.id}, which was "
                    f"{'empty' if suggested is None else criterion.scale.show(suggested)} and is now "
                    f'"{wording.shortened(cell, 20)}". Change it back and give yours under My mark. {_UNDO}'
                )
        # A cell may be corrected, as a misspelt name is, but not to what another student had.
        for header, own in student.facts.items():
            cell = plain(row.get(header) or "")
            if cell != own and (owner := self._by_fact.get((header, cell))):
                raise _moved(row, header, student, owner)

    def _wrote(self, student: Written, essay: str) -> bool:
        return plain(essay) in plain(self._text_of(student.index))


def _written(index: int, result: Result, rubric: Rubric) -> Written:
    suggested = {name: score.mark for name, score in result.scores.items()}
    lead = result.scores.get(rubric.lead.name)
    facts = {
        layout.NAME: plain(result.name),
        layout.TEXT_HASH: result.text_hash,
        layout.SOURCE: plain(result.source),
        layout.WHY: plain(" ".join(wording.concerns(result))),  # on Review, all that tells a copy from its source
        layout.WORDS: str(result.words),
        layout.RANGE: wording.likely_range(lead, rubric.lead.scale) if lead else "",
    }
    return Written(index, result.id, wording.who(result), suggested, result.teacher_marks, result.comment, facts)


def _moved(row: Row, header: str, student: Written, owner: Written) -> GradeError:
    return GradeError(
        f'{row.cell(header)}, under "{header}", belongs to {owner.who} but is in the row of {student.id}, so the cells '
        f"no longer match their ids and a mark could go to the wrong student. {_UNDO}"
    )
