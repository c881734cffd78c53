"""Runs an essay bundle's networks: text in, predictions of each trait out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.models.session import device_of, open_session
from gradecli.text.counts.essay import Essay
from gradecli.text.lexicon import Lexicon

NETWORK_FILE = "network.onnx"
# Empty positions after each sentence, so that a convolution of width 5 never sees two sentences at once.
GAP = 2
# The symbols of a network that reads words. 0 is a gap.
UNKNOWN_WORD, FIRST_WORD = 1, 2

Stream = tuple[NDArray[np.int64], NDArray[np.int64]]


@dataclass(frozen=True, eq=False)
class Predictions:
    """`quality` has a row for each of the network's predictions and a column for each output."""

    quality: NDArray[np.float32]
    novelty: float  # how far the features lie from the training essays', in standard deviations
    token_effects: NDArray[np.floating] | None = None
    token_starts: NDArray[np.int64] | None = None


def tag_stream(essay: Essay) -> Stream:
    """The essay as one row of tags, with 0 in the gaps, and the sentence that each position belongs to."""
    lengths = np.diff([*essay.pieces, len(essay.tags)])
    sentences = np.repeat(np.arange(len(lengths)), lengths + GAP)
    tags = np.zeros(len(sentences), dtype=np.int64)
    tags[np.arange(len(essay.tags)) + GAP * np.repeat(np.arange(len(lengths)), lengths)] = essay.tags + 1
    return tags, sentences


def with_words(stream: Stream, words: NDArray[np.int64]) -> Stream:
    symbols = np.zeros_like(stream[0])
    symbols[stream[0] > 0] = words
    return symbols, stream[1]


def without_sentences(stream: Stream) -> Stream:
    """Each token has a slot of its own, and the only gap is at the end."""
    symbols = stream[0][stream[0] > 0]
    return np.pad(symbols, (0, GAP)), np.minimum(np.arange(len(symbols) + GAP), len(symbols) - 1)


def network_inputs(streams: Sequence[Stream], features: np.ndarray, states: np.ndarray) -> dict[str, np.ndarray]:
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
        self.layout = layout = bundle.manifest_as(EssayManifest).network
        self.feature_names = layout.features
        self.vocabulary = {word: symbol for symbol, word in enumerate(layout.vocabulary, FIRST_WORD)}
        self.by_sentence = layout.by_sentence
        self.encoder = None
        if layout.window:
            from gradecli.models.encoder import Encoder

            self.encoder = Encoder(bundle.folder, layout.window, device, lexicon)
            self.evidence = np.array(layout.evidence, dtype=np.float32)
        # Beside an encoder this network is too small to be worth a trip to the GPU.
        self.session = open_session(bundle.folder / NETWORK_FILE, "cpu" if self.encoder else device)
        self.device = self.encoder.device if self.encoder else device_of(self.session)
        self.inputs = [entry.name for entry in self.session.get_inputs()]

    def __call__(self, essays: Sequence[Essay], features: Sequence[dict[str, float]]) -> list[Predictions]:
        encoded = self.encoder.read_many([essay.text for essay in essays]) if self.encoder else [None] * len(essays)
        predictions = []
        for essay, named, read in zip(essays, features, encoded, strict=True):
            inputs = self._inputs(essay, named, read.pooled if read else np.zeros(0))
            quality, novelty = self.session.run(["quality", "novelty"], inputs)
            # The state is a mean over tokens, so each token's part in the mark can be read off directly.
            effects = (read.states - read.pooled) @ self.evidence / max(len(read.states), 1) if read else None
            predictions.append(Predictions(quality[0], float(novelty[0]), effects, read.starts if read else None))
        return predictions

    @property
    def attends(self) -> bool:
        return any(output.name == "attention" for output in self.session.get_outputs())

    def attention(self, essay: Essay, features: dict[str, float]) -> NDArray[np.float32]:
        """How much each output, a row, draws on each of the others."""
        state = self.encoder.read(essay.text).pooled if self.encoder else np.zeros(0)
        return self.session.run(["attention"], self._inputs(essay, features, state))[0][0]

    def _inputs(self, essay: Essay, features: dict[str, float], state: np.ndarray) -> dict[str, np.ndarray]:
        stream = tag_stream(essay)
        if self.vocabulary:
            stream = with_words(stream, np.array([self.vocabulary.get(t.lower(), UNKNOWN_WORD) for t in essay.tokens]))
        if not self.by_sentence:
            stream = without_sentences(stream)
        inputs = network_inputs([stream], np.array([[features[name] for name in self.feature_names]]), state[None])
        return {name: inputs[name] for name in self.inputs}
