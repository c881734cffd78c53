"""A question's answers as the teacher marks them: by group, the doubtful first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gradecli.core.records import Result


@dataclass(frozen=True)
class Wording:
    number: int
    results: list[Result]


@dataclass(frozen=True)
class Group:
    number: int
    wordings: list[Wording]
    is_open: bool  # one of its answers is doubtful, and has no mark of the teacher's

    @property
    def results(self) -> list[Result]:
        return [result for wording in self.wordings for result in wording.results]


def groups_of(results: Iterable[Result], question: str) -> list[Group]:
    found: dict[int, dict[int, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        if answer := result.answers.get(question):
            found[answer.group][answer.wording].append(result)
    groups = [
        Group(
            number,
            [Wording(*entry) for entry in sorted(wordings.items())],
            any(flag.criterion == question for same in wordings.values() for each in same for flag in each.open_flags),
        )
        for number, wordings in found.items()
    ]
    return sorted(groups, key=lambda group: (not group.is_open, group.number))
