"""Short answers, sorted into the piles that are marked at once: one for each group of each question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gradecli.core.questions import Question
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Criterion
from gradecli.reports.answer_groups import groups_of
from gradecli.review.edits import GiveMark
from gradecli.review.fields import MARK
from gradecli.review.ledger import Ledger
from gradecli.store.databases.journal import Change
from gradecli.store.typed_marks import parse_mark

WHOLE = "all"


@dataclass(frozen=True)
class Pile:
    question: Question
    criterion: Criterion
    is_doubtful: bool
    rows: dict[str, list[int]]  # positions in the report: the `WHOLE` group, then each wording by its number

    def mark(self, row: str, results: Sequence[Result]) -> Mark | None:
        """The commonest, once everyone in the row has one."""
        marks = Counter(results[position].teacher_marks.get(self.criterion.name) for position in self.rows[row])
        return None if None in marks else marks.most_common(1)[0][0]

    def changes(self, edit: GiveMark, results: Sequence[Result]) -> Iterator[Change]:
        """A mark for the whole group leaves alone the answers that were marked apart."""
        name, mark = self.criterion.name, parse_mark(edit.typed, self.criterion, "The box")
        members = [results[position] for position in self.rows[edit.criterion]]
        alike = [each for each in members if each.teacher_marks.get(name) in (None, edit.before)]
        if edit.keeps_suggestion:
            members = [each for each in members if name not in each.teacher_marks]
        elif edit.criterion == WHOLE:
            members = alike or members
        for each in members:
            # Within one wording, a mark that differs is one that the page could not show, and is overruled.
            is_known = alike and name in each.teacher_marks
            yield Change(each.id, MARK + name, each.teacher_marks[name] if is_known else edit.before, mark)


def piles_of(ledger: Ledger) -> list[Pile]:
    """Question by question: first those that are doubtful or have no suggestion, and then the rest."""
    info, piles = ledger.written.info, []
    criteria = {criterion.name: criterion for criterion in info.rubric.criteria}
    for question in info.questions:
        for group in groups_of(ledger.written, question.name):
            rows = {WHOLE: group.results} | {str(wording.number): wording.results for wording in group.wordings}
            positions = {row: [ledger.positions[result.id] for result in results] for row, results in rows.items()}
            is_doubtful = group.is_open or any(question.name not in each.final_marks() for each in group.results)
            piles.append(Pile(question, criteria[question.name], is_doubtful, positions))
    return sorted(piles, key=lambda pile: not pile.is_doubtful)
