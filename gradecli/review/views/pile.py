"""One group of short answers to a question, with every wording in it."""

import re
from dataclasses import dataclass, replace

from gradecli.core.questions import Question
from gradecli.core.records import Result
from gradecli.review.marking import Marking
from gradecli.review.piles import WHOLE, Pile
from gradecli.review.views import grid


@dataclass(frozen=True)
class Wording:
    text: str
    students: dict[int, str]  # names by number
    row: grid.Row


@dataclass(frozen=True)
class QuestionLink:
    title: str
    address: str
    done: int
    piles: int


@dataclass(frozen=True)
class PileView:
    title: str
    question: Question
    answers: int
    concerns: list[str]
    wordings: list[Wording]
    rows: list[grid.Row]  # the one for the whole group
    questions: list[QuestionLink]


def address_of(index: int) -> str:
    return f"g{index + 1}"


def pile_view(marking: Marking, index: int) -> PileView:
    pile, results = marking.piles[index], marking.ledger.results
    name, members = pile.criterion.name, [results[position] for position in pile.rows[WHOLE]]
    siblings = [other for other in marking.piles if other.criterion.name == name]
    label = pile.criterion.title if marking.info.rubric.is_quiz else "Answers"
    return PileView(
        title=f"{label}: group {siblings.index(pile) + 1} of {len(siblings)}",
        question=pile.question,
        answers=len(members),
        concerns=_concerns(members, name),
        wordings=[
            Wording(
                results[positions[0]].answers[name].text,
                {position + 1: results[position].name or results[position].id for position in positions},
                _row(marking, pile, row),
            )
            for row, positions in pile.rows.items()
            if row != WHOLE
        ],
        rows=[_row(marking, pile, WHOLE)],
        questions=_links(marking),
    )


def _concerns(members: list[Result], name: str) -> list[str]:
    """One of those that differ only in their figures."""
    said = [flag.message.removeprefix(f"{name}: ") for each in members for flag in each.flags if flag.criterion == name]
    return list({re.sub(r"\d+%", "", message): message for message in said}.values())


def _row(marking: Marking, pile: Pile, row: str) -> grid.Row:
    """A suggestion or a reason is given for several answers only where it is the same for all."""
    name, members = pile.criterion.name, [marking.current(position) for position in pile.rows[row]]
    given, scores = pile.mark(row, marking.ledger.results), [each.scores.get(name) for each in members]
    is_one = all(scores) and len({score.mark for score in scores if score}) == 1
    reasons = {each.reasons.get(name, "") for each in members}
    shared = replace(
        members[0],
        teacher_marks={} if given is None else {name: given},
        scores=members[0].scores if is_one else {},
        reasons={name: reasons.pop()} if len(reasons) == 1 else {},
    )
    return replace(grid.row_for(shared, pile.criterion, is_asked=row == WHOLE), name=row)


def _links(marking: Marking) -> list[QuestionLink]:
    links = []
    for criterion in marking.info.rubric.criteria:
        own = [index for index, pile in enumerate(marking.piles) if pile.criterion.name == criterion.name]
        waiting = [index for index in own if not marking.is_pile_marked(index)]
        if own:
            links.append(
                QuestionLink(criterion.title, address_of((waiting or own)[0]), len(own) - len(waiting), len(own))
            )
    return links
