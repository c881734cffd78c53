"""The two systems of Ludwig et al. (2021), each reading a prepared text into uncalibrated outputs."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from gradecli.models.classifier_calibration import Outputs
from gradecli.text.cleaning import WORD
from gradecli.text.languages import ENGLISH
from gradecli.text.word_cache import cached_by_word

HEAD_FILE = "head.json"
BAG_FILE = "bag_of_words.json"


class Reader(Protocol):
    """Gives one output for a rating, or one for each label."""

    @property
    def device(self) -> str: ...

    def outputs(self, text: str) -> Outputs: ...


class TransformerReader:
    """A linear head on the encoder's mean state."""

    def __init__(self, folder: Path, device: str) -> None:
        from gradecli.models.encoder import Encoder

        head = json.loads((folder / HEAD_FILE).read_bytes())
        self._weights, self._biases = np.array(head["weights"]), np.array(head["biases"])
        self._encoder = Encoder(folder, head["window"], device)

    @property
    def device(self) -> str:
        return self._encoder.graph.device

    def outputs(self, text: str) -> Outputs:
        return self._weights @ self._encoder.read(text).pooled + self._biases


@dataclass(frozen=True)
class BagOfWords:
    """Logistic regression on one sum for each class: how often training saw the text's stems in that class."""

    language: str
    stop_words: list[str]
    counts: dict[str, list[int]]
    weights: list[list[float]]
    biases: list[float]

    device = "cpu"

    @classmethod
    def load(cls, folder: Path) -> "BagOfWords":
        return cls(**json.loads((folder / BAG_FILE).read_bytes()))

    def export(self, folder: Path) -> None:
        (folder / BAG_FILE).write_text(json.dumps(asdict(self), ensure_ascii=False), encoding="utf-8")

    def outputs(self, text: str) -> Outputs:
        weights = np.array(self.weights)
        return weights @ class_sums(stems(text, self.language, self.stop_words), self.counts) + self.biases


def stems(text: str, language: str, stop_words: Collection[str]) -> list[str]:
    return [_stem(word, language) for word in WORD.findall(text.lower()) if word not in stop_words]


def class_sums(found: list[str], counts: dict[str, list[int]]) -> Outputs:
    nothing = np.zeros(len(next(iter(counts.values()))))
    return nothing + np.sum([counts[stem] for stem in found if stem in counts], axis=0)


@cached_by_word
def _stem(word: str, language: str) -> str:
    import snowballstemmer

    algorithm = "porter" if language == ENGLISH else language.lower()
    if algorithm not in snowballstemmer.algorithms():
        return word
    return snowballstemmer.stemmer(algorithm).stemWord(word)  # a stemmer keeps state, so threads cannot share one
