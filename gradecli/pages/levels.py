"""The part of a page that quotes the teacher's grid: the descriptor reached, and the next one up."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

from gradecli.core.printable import printable
from gradecli.core.reached import Reached, levels_reached
from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.feedback.traits import AREAS

HEADING = "Where you are on the rubric"
_BY_COMPUTER = "* A computer suggested this level from your writing in general. It did not check each point described."


@dataclass(frozen=True)
class Standing:
    criterion: str
    reached: Reached


@dataclass(frozen=True)
class Standings:
    rows: tuple[Standing, ...] = ()
    footnote: str = ""

    def lines(self) -> Iterator[str]:
        for row in self.rows:
            level, descriptor, next_level, next_descriptor = (" ".join(each.split()) for each in astuple(row.reached))
            yield f"{row.criterion}: {level}. {descriptor}".strip()
            if next_descriptor:
                yield f"  To reach {next_level}: {next_descriptor}"
        yield from filter(None, [self.footnote])


NO_STANDINGS = Standings()


def standings(result: Result, rubric: Rubric, shown: Sequence[Criterion]) -> Standings:
    """For the criteria whose marks are `shown`. What an accommodation sets aside is not put to the student."""
    reached, rows, is_suggested = levels_reached(rubric, result.final_marks()), [], False
    for criterion in (each for each in shown if each.name in reached):
        place = Reached(*map(printable, astuple(reached[criterion.name])))
        is_set_aside = result.accommodation and AREAS.get(criterion.trait or "") == "accuracy"
        if (place.descriptor or place.next_descriptor) and not is_set_aside:
            is_models = criterion.name not in result.teacher_marks
            rows.append(Standing(printable(criterion.title) + "*" * is_models, place))
            is_suggested |= is_models
    return Standings(tuple(rows), _BY_COMPUTER * is_suggested)
