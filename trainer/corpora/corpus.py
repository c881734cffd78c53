"""Essays with human marks, whatever they were read from."""

from dataclasses import dataclass, field

from gradecli.scale import Scale


@dataclass(frozen=True, eq=False)
class MarkedEssay:
    """`marks` and `scales` are keyed by the network's outputs; a trait that was not marked is absent."""

    id: str
    corpus: str
    prompt: str
    text: str
    marks: dict[str, float]
    scales: dict[str, Scale]

    def share(self, output: str) -> float:
        return self.scales[output].share(self.marks[output])


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    essays: list[MarkedEssay]
    credit: str
    one_rubric: bool  # whether a mark means the same on every prompt
    notes: list[str] = field(default_factory=list)


def outputs_of(essays: list[MarkedEssay]) -> list[str]:
    """Every marked trait, in the order first met."""
    return list(dict.fromkeys(output for essay in essays for output in essay.marks))
