"""Runs an essay bundle's networks: text in, opinions of each trait out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.models.bundle import Bundle
from gradecli.models.session import device_of, open_session
from gradecli.text.essay import Essay
from gradecli.text.lexicon import Lexicon

NETWORK_FILE = "network.onnx"
# Empty positions after each sentence, so that a convolution of width 5 never sees two sentences at once.
GAP = 2


@dataclass(frozen=True, eq=False)
class Opinions:
    """`quality` has a row for each of the network's opinions and a column for each output."""

    quality: NDArray[np.float32]
    novelty: float  # how far the features lie from the training essays', in standard deviations
    token_effects: NDArray[np.float32] | None = None
    token_starts: NDArray[np.int64] | None = None


def tag_stream(essay: Essay) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The essay as one row of tags, with 0 in the gaps, and the sentence that each position belongs to."""
    lengths = np.diff([*essay.pieces, len(essay.tags)])
    sentences = np.repeat(np.arange(len(lengths)), lengths + GAP)
    tags = np.zeros(len(sentences), dtype=np.int64)
    tags[np.arange(len(essay.tags)) + GAP * np.repeat(np.arange(len(lengths)), lengths)] = essay.tags + 1
    return tags, sentences


def network_inputs(
    streams: Sequence[tuple[NDArray[np.int64], NDArray[np.int64]]], features: np.ndarray, states: np.ndarray
) -> dict[str, np.ndarray]:
    """A batch as the network takes it: every essay's tags end to end, and for each its slot among the sentences."""
    counts = np.array([sentences[-1] + 1 for _, sentences in streams])
    return {
        "tags": np.concatenate([tags for tags, _ in streams]).astype(np.int64),
        "slots": np.concatenate([sentences + row * counts.max() for row, (_, sentences) in enumerate(streams)]),
        "present": (np.arange(counts.max()) < counts[:, None]).astype(np.float32),
        "features": features.astype(np.float32),
        "state": states.astype(np.float32),
    }


class EssayNetwork:
    def __init__(self, bundle: Bundle, device: str, lexicon: Lexicon | None) -> None:
        settings = bundle.manifest["network"]
        self.feature_names: list[str] = settings["features"]
        self.encoder = None
        if settings["window"]:
            from gradecli.models.encoder import Encoder

            self.encoder = Encoder(bundle.folder, settings["window"], device, lexicon)
            self.evidence = np.array(settings["evidence"], dtype=np.float32)
        # Beside an encoder this network is too small to be worth a trip to the GPU.
        self.session = open_session(bundle.folder / NETWORK_FILE, "cpu" if self.encoder else device)
        self.device = self.encoder.device if self.encoder else device_of(self.session)
        self.inputs = [entry.name for entry in self.session.get_inputs()]

    def __call__(self, essays: Sequence[Essay], features: Sequence[dict[str, float]]) -> list[Opinions]:
        encoded = self.encoder.read_many([essay.text for essay in essays]) if self.encoder else [None] * len(essays)
        opinions = []
        for essay, named, read in zip(essays, features, encoded, strict=True):
            values = np.array([[named[name] for name in self.feature_names]])
            inputs = network_inputs([tag_stream(essay)], values, read.pooled[None] if read else np.zeros((1, 0)))
            quality, novelty = self.session.run(["quality", "novelty"], {name: inputs[name] for name in self.inputs})
            # The state is a mean over tokens, so each token's part in the mark can be read off directly.
            effects = (read.states - read.pooled) @ self.evidence / max(len(read.states), 1) if read else None
            opinions.append(Opinions(quality[0], float(novelty[0]), effects, read.starts if read else None))
        return opinions
