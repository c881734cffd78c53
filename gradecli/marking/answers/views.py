"""A question's answers as vectors, for finding those that are alike and for learning from marks."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np

from gradecli.marking.answers.judge import LONGEST_READ, Judged

_BUCKETS = 4096
_SIZES = (3, 4, 5)


def letter_vectors(texts: Sequence[str]) -> np.ndarray:
    """Runs of letters, which forgive spelling, weighted by their rarity in the class. Each row has a length of 1."""
    present = np.zeros((len(texts), _BUCKETS), np.float32)
    for row, text in zip(present, texts, strict=True):
        row[[crc32(run.encode(errors="replace")) % _BUCKETS for run in _runs(text[:LONGEST_READ])]] = 1
    return _unit(present * np.log((1 + len(texts)) / (0.5 + present.sum(0))))


def state_vectors(judged: Sequence[Judged]) -> np.ndarray:
    states = np.array([each.state for each in judged])
    return _unit(_unit(states - states.mean(0)).reshape(len(judged), -1))


def _runs(text: str) -> Iterator[str]:
    line = " ".join(["", *re.findall(r"[^\W_]+", text.lower()), ""])
    return (line[start : start + size] for size in _SIZES for start in range(len(line) - size + 1))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
