"""The two systems of Ludwig et al. (2021) and a stronger baseline, which read a text into uncalibrated outputs."""

import json
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path
from typing import Protocol

import numpy as np

from gradecli.models.classifier_calibration import Outputs
from gradecli.text.cleaning import WORD
from gradecli.text.languages import ENGLISH
from gradecli.text.word_cache import cached_by_word

HEAD_FILE = "head.json"
BAG_FILE = "bag_of_words.json"
TF_IDF_FILE = "tf_idf.json"

_WORD_OR_MARK = re.compile(rf"{WORD.pattern}|[^\w\s]")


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


@dataclass(frozen=True)
class TfIdf:
    """A linear model over a text's terms. Each has its inverse document frequency, then a weight for each output."""

    rows: dict[str, list[float]]
    biases: list[float]

    device = "cpu"

    @classmethod
    def load(cls, folder: Path) -> "TfIdf":
        return cls(**json.loads((folder / TF_IDF_FILE).read_bytes()))

    def export(self, folder: Path) -> None:
        (folder / TF_IDF_FILE).write_text(json.dumps(vars(self), ensure_ascii=False), encoding="utf-8")

    def outputs(self, text: str) -> Outputs:
        counts = Counter(term for term in terms(text) if term in self.rows)
        rows = np.array([self.rows[term] for term in counts]).reshape(-1, 1 + len(self.biases))
        values = (1 + np.log(list(counts.values()))) * rows[:, 0]
        return values @ rows[:, 1:] / (np.linalg.norm(values) or 1) + self.biases


def terms(text: str) -> list[str]:
    """Words and marks, their pairs, and each word's runs of four letters. "Please" and "you" are no stop words here."""
    words = _WORD_OR_MARK.findall(text.lower())
    runs = (f"#{f'<{word}>'[start : start + 4]}" for word in words for start in range(len(word) - 1))
    return [*words, *map(" ".join, pairwise(["^", *words])), *runs]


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
