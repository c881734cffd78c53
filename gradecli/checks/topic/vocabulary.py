"""What the topic check knows about words: how rare each is and, in English, what it means."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.text.counts.statistics import Floats, StemCounts
from gradecli.text.hashed_words import Hashes, Words, look_up

Rows = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Words that differ only in their ending share a row of `vectors`. Row 0 is all zeros, for unknown words."""

    words: NDArray[np.uint32]  # sorted hashes
    word_rows: Rows
    stems: NDArray[np.uint32]  # each has the row of its commonest word, for any word that is not in `words`
    stem_rows: Rows
    vectors: NDArray[np.int8]  # about `length` long
    length: Floats

    def rows(self, words: Words) -> Rows:
        by_word, by_stem = look_up(self.words, words.hashes), look_up(self.stems, words.stems)
        return np.where(by_word >= 0, self.word_rows[by_word], self.stem_rows[by_stem] * (by_stem >= 0))

    def __getitem__(self, rows: Rows) -> Floats:
        return np.divide(self.vectors[rows], self.length, dtype=np.float32)


_NOTHING = np.zeros(1, np.uint32)
# For a bundle without vectors. Every word is unknown, so the same code goes by shared words alone.
NO_VECTORS = WordVectors(_NOTHING, _NOTHING, _NOTHING, _NOTHING, np.zeros((1, 1), np.int8), np.ones(1, np.float32))


@dataclass(frozen=True, eq=False)
class Terms:
    """A text's words in order, each as a stem and a row of the vectors."""

    stems: Hashes
    rows: Rows

    def __len__(self) -> int:
        return len(self.stems)

    def __getitem__(self, chosen: slice | NDArray) -> "Terms":
        return Terms(self.stems[chosen], self.rows[chosen])

    @classmethod
    def joined(cls, *parts: "Terms") -> "Terms":
        return cls(np.concatenate([part.stems for part in parts]), np.concatenate([part.rows for part in parts]))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    general: StemCounts  # of essays on many subjects
    vectors: WordVectors

    def terms(self, words: Words) -> Terms:
        return Terms(words.stems, self.vectors.rows(words))

    def weights(self, stems: Hashes) -> Floats:
        """Inverse document frequency, and nothing for the words that every essay uses."""
        return np.maximum(-np.log(self.general.reach_of(stems) + 0.02) - 0.5, 0)

    def word_weights(self, terms: Terms) -> Floats:
        """Each word's weight in its text, where a stem used four times counts twice."""
        stems, place, repeats = np.unique(terms.stems, return_inverse=True, return_counts=True)
        return (self.weights(stems) / np.sqrt(repeats)).astype(np.float32)[place]

    def meaning(self, terms: Terms) -> Floats:
        return unit(self.word_weights(terms) @ self.vectors[terms.rows])


def unit(vectors: Floats) -> Floats:
    return np.divide(vectors, np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True)) + 1e-6)
