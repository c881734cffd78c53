"""Essays as numbers, worked out once and kept for resuming."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from torch import Tensor

from gradecli.models.essay_network import Stream, network_inputs, tag_stream, with_words, without_sentences
from gradecli.text.counts.essay import Analyser
from gradecli.text.counts.features import all_features, paper_features
from trainer.checkpoints import load_tensors, save_tensors
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.messages import console, say


@dataclass(frozen=True, eq=False)
class Examples:
    """A row of everything for each essay."""

    rows: dict[MarkedEssay, int]
    streams: list[Stream]
    feature_names: list[str]
    features: np.ndarray
    vocabulary: Sequence[str] = ()  # where the streams hold words, not tags

    def positions(self, essays: Sequence[MarkedEssay]) -> list[int]:
        return [self.rows[essay] for essay in essays]

    def feature(self, name: str, essays: Sequence[MarkedEssay]) -> np.ndarray:
        return self.features[self.positions(essays), self.feature_names.index(name)]

    def sentence_counts(self, essays: Sequence[MarkedEssay]) -> list[int]:
        return [int(self.streams[row][1][-1]) + 1 for row in self.positions(essays)]

    def inputs(self, essays: Sequence[MarkedEssay], device: torch.device) -> dict[str, Tensor]:
        rows = self.positions(essays)
        arrays = network_inputs([self.streams[row] for row in rows], self.features[rows])
        return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}

    def with_paper_features(self) -> "Examples":
        names = list(paper_features(Analyser(None)("A")))
        return replace(self, feature_names=names, features=self.features[:, list(map(self.feature_names.index, names))])

    def with_words(self, vocabulary: Sequence[str], words: Sequence[np.ndarray]) -> "Examples":
        return replace(self, vocabulary=vocabulary, streams=list(map(with_words, self.streams, words)))

    def without_sentences(self) -> "Examples":
        return replace(self, streams=list(map(without_sentences, self.streams)))

    def scaled_within_prompts(self) -> "Examples":
        """The paper's normalisation: each feature from 0 to 1 over all of a prompt's essays, the test prompt's too."""
        scaled = self.features.copy()
        for essays in grouped(self.rows, lambda essay: (essay.corpus, essay.prompt)).values():
            values = self.features[rows := self.positions(essays)]
            scaled[rows] = (values - values.min(0)) / np.maximum(np.ptp(values, axis=0), 1e-9)
        return replace(self, features=scaled)


def make_examples(essays: list[MarkedEssay], analyser: Analyser, cache: Path) -> Examples:
    if not cache.exists():
        say(f"Working out the features of {len(essays):,} essays.")
        streams, features = [], []
        for essay in track(essays, "Features", console=console, transient=True):
            analysed = analyser(essay.text)
            streams.append(np.stack(tag_stream(analysed)).astype(np.int32))
            features.append(list((named := all_features(analysed)).values()))
        tensors = {"streams": np.concatenate(streams, 1), "features": np.array(features, np.float32)}
        state = {"lengths": [stream.shape[1] for stream in streams], "names": list(named)}
        save_tensors(cache, {name: torch.from_numpy(array) for name, array in tensors.items()}, state)
    stored, state = load_tensors(cache)
    parts = np.split(stored["streams"].numpy(), np.cumsum(state["lengths"][:-1], dtype=int), 1)
    rows = {essay: row for row, essay in enumerate(essays)}
    return Examples(
        rows,
        [(tags, slots.astype(np.int64)) for tags, slots in parts],
        state["names"],
        stored["features"].numpy(),
    )
