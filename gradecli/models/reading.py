"""All that an essay model finds in one text, whichever kind of model it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Part, PartKind, Passage
from gradecli.text.cleaning import count_words
from gradecli.text.prose import Prose

EMPTY = 0.8  # the probability from which a sentence is said to say nothing


@dataclass(frozen=True, eq=False)
class WordReadings:
    """An entry for each of the prose's words."""

    wrong: NDArray[np.float32]  # the probability that it needs an edit
    edits: list[str]  # the likeliest one
    confidence: NDArray[np.float32]  # in that edit, if it needs any
    nonsense: NDArray[np.float32]  # the log odds that it stands among words that make no sentence


@dataclass(frozen=True, eq=False)
class Reading:
    """`quality` has a row for each of the model's predictions and a column for each output.

    A model that only counts gives nothing after `passages`.
    """

    quality: NDArray[np.float32]
    described: dict[str, float]  # the features by which a class is compared with the training essays
    passages: tuple[Passage, ...] = ()
    prose: Prose | None = None
    words: WordReadings | None = None
    parts: tuple[Part, ...] = ()
    missing_parts: tuple[PartKind, ...] = ()
    evidence: dict[str, float] = field(default_factory=dict)  # in standard deviations from the training essays' mean
    state: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))  # the mean sentence vector


class EssayModel(Protocol):
    @property
    def device(self) -> str: ...

    def read(self, texts: Sequence[str]) -> list[Reading]: ...


def empty_words(text: str, passages: Sequence[Passage]) -> tuple[int, int]:
    """How many words stand in sentences that say nothing, and how many there are in all."""
    words = [count_words(text[passage.start : passage.end]) for passage in passages]
    return sum(n for n, passage in zip(words, passages, strict=True) if (passage.emptiness or 0) >= EMPTY), sum(words)
