"""Essays with human marks, whatever they were read from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gradecli.core.scale import Scale


@dataclass(frozen=True)
class Corpus:
    name: str
    credit: str
    description: str  # completes "the scale was made for ..."
    one_rubric: bool  # whether a mark means the same on every prompt
    development_prompts: frozenset[str] = frozenset()
    test_prompts: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class MarkedEssay:
    """`marks` and `scales` are keyed by the network's outputs; a trait that was not marked is absent."""

    id: str
    corpus: Corpus
    prompt: str
    text: str
    marks: dict[str, float]
    scales: dict[str, Scale]
    short_answer: bool = False
    groups: dict[str, str] = field(default_factory=dict)  # for fairness tables, never for the network

    def fraction(self, output: str) -> float:
        return self.scales[output].fraction(self.marks[output])

    @property
    def standard(self) -> tuple[str, str]:
        """Essays with the same standard were marked to the same rubric."""
        return self.corpus.name, "" if self.corpus.one_rubric else self.prompt


def outputs_of(essays: Iterable[MarkedEssay]) -> list[str]:
    """Every marked trait, in the order first met."""
    return list(dict.fromkeys(output for essay in essays for output in essay.marks))
