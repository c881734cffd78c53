"""Runs a network over tags and counts: the paper's systems, and version 1 of `essay`, which adds an encoder."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Passage
from gradecli.models.bundle import Bundle
from gradecli.models.encoder import Encoded, Encoder
from gradecli.models.manifest import NetworkLayout
from gradecli.models.population import DESCRIBED
from gradecli.models.reading import Reading
from gradecli.models.session import Graph
from gradecli.text.counts.essay import Analyser, Essay
from gradecli.text.counts.features import all_features
from gradecli.text.sentences import sentence_spans

NETWORK_FILE = "network.onnx"
# Empty positions after each sentence, so that a convolution of width 5 never sees two sentences at once.
GAP = 2
# The symbols of a network that reads words. 0 is a gap.
UNKNOWN_WORD, FIRST_WORD = 1, 2

Stream = tuple[NDArray[np.int64], NDArray[np.int64]]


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


def network_inputs(streams: Sequence[Stream], features: np.ndarray) -> dict[str, np.ndarray]:
    """A batch as the network takes it: every essay's tags end to end, and for each its slot among the sentences."""
    counts = np.array([sentences[-1] + 1 for _, sentences in streams])
    return {
        "tags": np.concatenate([tags for tags, _ in streams]).astype(np.int64),
        "slots": np.concatenate([sentences + row * counts.max() for row, (_, sentences) in enumerate(streams)]),
        "present": (np.arange(counts.max()) < counts[:, None]).astype(np.float32),
        "features": features.astype(np.float32),
    }


class EssayNetwork:
    def __init__(self, bundle: Bundle, layout: NetworkLayout, device: str) -> None:
        self.layout, self.analyser = layout, Analyser(bundle.folder)
        self.vocabulary = {word: symbol for symbol, word in enumerate(layout.vocabulary, FIRST_WORD)}
        self.encoder = Encoder(bundle.folder, layout.window, device, self.analyser.lexicon) if layout.window else None
        # Beside an encoder this network is too small to be worth a trip to the GPU.
        self.graph = Graph(bundle.folder / NETWORK_FILE, "cpu" if self.encoder else device)
        self.inputs = [entry.name for entry in self.graph.session.get_inputs()]

    @property
    def device(self) -> str:
        return (self.encoder or self).graph.device

    def read(self, texts: Sequence[str]) -> list[Reading]:
        essays = list(map(self.analyser, texts))
        encoded = self.encoder.read_many([essay.text for essay in essays]) if self.encoder else [None] * len(essays)
        readings = []
        for text, essay, read in zip(texts, essays, encoded, strict=True):
            features = all_features(essay)
            inputs = self._inputs(essay, features, read.pooled if read else np.zeros(0))
            quality, novelty = self.graph.run(inputs, ["quality", "novelty"])
            features["novelty"] = novelty[0]
            described = {name: float(features[name]) for name in DESCRIBED if name in features}
            readings.append(Reading(quality[0], described, self._passages(text, essay, read) if read else ()))
        return readings

    @property
    def attends(self) -> bool:
        return any(output.name == "attention" for output in self.graph.session.get_outputs())

    def attention(self, text: str) -> NDArray[np.float32]:
        """How much each output, a row, draws on each of the others."""
        essay = self.analyser(text)
        state = self.encoder.read(essay.text).pooled if self.encoder else np.zeros(0)
        return self.graph.run(self._inputs(essay, all_features(essay), state), ["attention"])[0][0]

    def _passages(self, text: str, essay: Essay, read: Encoded) -> tuple[Passage, ...]:
        """The neutral text has the same sentences as the student's, nearly always."""
        spans = sentence_spans(text, paragraphs=False)
        if not spans or len(spans) != len(essay.spans):
            return ()
        # The state is a mean over tokens, so each token's part in the mark can be read off directly.
        by_token = (read.states - read.pooled) @ np.array(self.layout.evidence, np.float32) / max(len(read.states), 1)
        sentences = np.searchsorted([end for _, end in essay.spans[:-1]], read.starts, "right")
        effects = np.bincount(sentences, by_token, len(spans)).tolist()
        return tuple(Passage(*span, round(effect, 4)) for span, effect in zip(spans, effects, strict=True))

    def _inputs(self, essay: Essay, features: dict[str, float], state: np.ndarray) -> dict[str, np.ndarray]:
        stream = tag_stream(essay)
        if self.vocabulary:
            stream = with_words(stream, np.array([self.vocabulary.get(t.lower(), UNKNOWN_WORD) for t in essay.tokens]))
        if not self.layout.by_sentence:
            stream = without_sentences(stream)
        inputs = network_inputs([stream], np.array([[features[name] for name in self.layout.features]]))
        inputs["state"] = state[None].astype(np.float32)
        return {name: inputs[name] for name in self.inputs}
