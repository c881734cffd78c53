"""The kind of writing that a scale was made for, and how to tell when an essay or a class is not of that kind."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gradecli.core.records import Flag, FlagCode

# What it means when a class lies far below, or far above, the training classes on each feature that a model has.
DESCRIBED = {
    "words": ("far shorter", "far longer"),
    "syllables_per_word": ("far simpler in its words, as by younger writers", "far more academic in its words"),
    "word_length": ("far simpler in its words, as by younger writers", "far more academic in its words"),
    "tag VBD": ("", "mostly in the past tense, as stories are"),
    "rate past": ("", "mostly in the past tense, as stories are"),
    "rate first_person": ("", "far more personal, as stories and letters are"),
    "novelty": ("", "of another style"),
}
_FEWEST_FOR_A_CLASS = 5
_USUAL_SHORTEST = 20


@dataclass(frozen=True)
class Population:
    """`medians` has, for each described feature, the least and greatest median that a like class could have."""

    description: str
    fewest_words: int  # these two leave out one essay in 200 at each end
    most_words: int
    medians: dict[str, tuple[float, float]]

    @property
    def shortest_scored(self) -> int:
        return max(min(_USUAL_SHORTEST, self.fewest_words // 2), 1)

    def length_flags(self, words: int) -> tuple[Flag, ...]:
        if self.fewest_words * 2 / 3 <= words <= self.most_words * 1.2:
            return ()
        comparison = "shorter" if words < self.fewest_words else "longer"
        message = f"At {words:,} words this is {comparison} than the work that the scale was made for."
        return (Flag(FlagCode.UNUSUAL_LENGTH, message),)

    def is_usual_length(self, words: np.ndarray) -> bool:
        return len(words) < _FEWEST_FOR_A_CLASS or not self.length_flags(int(np.median(words)))

    def warning(self, described: Mapping[str, np.ndarray]) -> str:
        """One sentence where the class as a whole is unlike the population, else nothing."""
        differences = []
        for name, (low, high) in self.medians.items():
            values = described[name]
            if len(values) >= _FEWEST_FOR_A_CLASS:
                median, luck = np.median(values), np.std(values) / np.sqrt(len(values))
                differences.append(
                    DESCRIBED[name][0] if median + luck < low else DESCRIBED[name][1] if median - luck > high else ""
                )
        if not any(differences):
            return ""
        return (
            f"This class's writing is unlike the {self.description} that the scale was made for: it is "
            f"{', and '.join(filter(None, differences))}. Trust the marks and their ranges less than usual."
        )
