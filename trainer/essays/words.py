"""Words in place of tags, for the paper's two baselines that read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from torch import Tensor

from gradecli.core.errors import GradeError
from gradecli.models.essay_network import FIRST_WORD, UNKNOWN_WORD
from gradecli.text.counts.essay import Analyser
from trainer.corpora.corpus import MarkedEssay
from trainer.messages import console, say


@dataclass(frozen=True, eq=False)
class Words:
    """Each essay's lower-cased tokens, as positions in `spellings`."""

    spellings: list[str]
    essays: dict[MarkedEssay, np.ndarray]

    @classmethod
    def of(cls, essays: Sequence[MarkedEssay], analyser: Analyser) -> "Words":
        known: dict[str, int] = {}
        numbered = {
            essay: np.array([known.setdefault(token.lower(), len(known)) for token in analyser(essay.text).tokens])
            for essay in track(essays, "Words", console=console, transient=True)
        }
        return cls(list(known), numbered)

    def commonest(self, training: Sequence[MarkedEssay], size: int) -> tuple[list[str], list[np.ndarray]]:
        """A vocabulary from the training essays alone, and every essay in its symbols."""
        counts = np.bincount(np.concatenate([self.essays[essay] for essay in training]))
        kept = np.argsort(-counts, kind="stable")[: min(size, np.count_nonzero(counts))]
        symbols = np.full(len(self.spellings), UNKNOWN_WORD)
        symbols[kept] = FIRST_WORD + np.arange(len(kept))
        return [self.spellings[word] for word in kept], [symbols[words] for words in self.essays.values()]


def read_vectors(path: Path, wanted: Sequence[str]) -> dict[str, Tensor]:
    """GloVe's text format: on each line a word, then its numbers."""
    words = set(wanted)
    vectors: dict[str, Tensor] = {}
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            word, *values = line.split() or [""]
            # Some of GloVe's own entries hold a space, and word2vec's files open with two counts.
            if word in words and len(values) > 1 and values[0].strip("-+").replace(".", "")[:1].isdigit():
                try:
                    vectors.setdefault(word, torch.tensor([float(value) for value in values]))
                except ValueError as error:
                    raise GradeError(f"Line {number} of {path} is not a word followed by numbers.") from error
    if len({len(vector) for vector in vectors.values()}) != 1 or not torch.stack([*vectors.values()]).isfinite().all():
        raise GradeError(
            f"{path} has no usable vectors for these essays' words. Give --vectors an unpacked file in GloVe's "
            "format: on each line a lower-case word and the same count of numbers."
        )
    say(f"{path.name} has vectors for {len(vectors):,} of the essays' {len(words):,} words.")
    return vectors
