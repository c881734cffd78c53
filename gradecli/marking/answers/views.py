"""A question's answers as vectors, for finding those that are alike and for learning from marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

import numpy as np

from gradecli.marking.answers.judge import LONGEST_READ, Judged
from gradecli.models.answers.wording import content_stems
from gradecli.text.lexicon import Lexicon

_BUCKETS = 4096
_SIZES = (3, 4, 5)
_ANSWER = 1  # the part of a state
_SINGLE_WEIGHT = 0.35  # of one number, beside a whole block of them


def likeness_vectors(texts: Sequence[str], judged: Sequence[Judged]) -> np.ndarray:
    """Their products are the mean of two cosines: of runs of letters, weighted by rarity, and of the states."""
    runs, states = _present(map(_runs, texts)), np.array([each.state for each in judged])
    letters = runs * np.log((1 + len(texts)) / (0.5 + runs.sum(0)))
    return np.hstack([_unit(letters), _unit(_unit(states - states.mean(0)).reshape(len(texts), -1))]) / np.sqrt(2)


def learning_views(texts: Sequence[str], judged: Sequence[Judged], lexicon: Lexicon) -> dict[str, np.ndarray]:
    """What an answer says, with and without the encoder. Rows keep their length, since saying more earns more."""
    words = _present(content_stems(text[:LONGEST_READ], lexicon) for text in texts)
    words, runs = (block[:, block.sum(0) > 1] for block in (words, _present(map(_runs, texts))))
    length = np.log([5 + len(text.split()) for text in texts])
    typical = np.sqrt(words @ np.sqrt(words.mean(0)))  # how much it has of what the class tends to say
    singles = [_SINGLE_WEIGHT * _standard(each[:, None]) for each in (length, typical)]
    surface = np.hstack([_standard(words), _standard(runs), *singles], dtype=np.float32)
    states = np.array([each.state[_ANSWER] for each in judged])
    return {"words": surface, "words and sense": np.hstack([surface, _standard(_unit(states - states.mean(0)))])}


def _present(rows: Iterable[Iterable[str]]) -> np.ndarray:
    buckets = [[crc32(item.encode(errors="replace")) % _BUCKETS for item in row] for row in rows]
    present = np.zeros((len(buckets), _BUCKETS), np.float32)
    for row, filled in zip(present, buckets, strict=True):
        row[filled] = 1
    return present


def _runs(text: str) -> Iterator[str]:
    """Runs of letters forgive spelling."""
    line = " ".join(["", *re.findall(r"[^\W_]+", text[:LONGEST_READ].lower()), ""])
    return (line[start : start + size] for size in _SIZES for start in range(len(line) - size + 1))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def _standard(block: np.ndarray) -> np.ndarray:
    centred = block - block.mean(0)
    return centred / max(float(np.sqrt(np.sum(centred**2) / len(block))), 1e-6)
