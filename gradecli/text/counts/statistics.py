"""What a bundle knows about how common words are, and which follow which. Words are stored only as hashes."""

from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.core.errors import GradeError
from gradecli.text.hashed_words import Hashes, hash_all, look_up

STATISTICS_FILE = "word_statistics.npz"
FORMAT_VERSION = 1
UNKNOWN = "?"
NOT_A_WORD = "?0"  # numbers and a corpus's placeholders

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class StemCounts:
    """How stems are used across subjects. Each array runs parallel to `stems`, with a last entry for all others."""

    stems: NDArray[np.uint32]
    stem_reach: Floats  # the share of texts that use it
    stem_repeats: Floats  # how often a text that uses it does so

    def reach_of(self, stems: Hashes) -> Floats:
        return self.stem_reach[look_up(self.stems, stems)]

    def repeats_of(self, stems: Hashes) -> Floats:
        return self.stem_repeats[look_up(self.stems, stems)]


@dataclass(frozen=True, eq=False)
class WordStatistics(StemCounts):
    """Arrays of words run parallel to `words`, and of pairs to `pairs`. Both are sorted."""

    words: NDArray[np.uint32]  # with stand-ins for unknown words, such as "?ly"
    word_shares: Floats
    is_stand_in: NDArray[np.bool_]
    word_classes: NDArray[np.uint8]
    class_lift: Floats  # how many times likelier than chance one class is to follow another
    pairs: NDArray[np.uint32]  # first word's index * number of words + second word's index
    pair_shares: NDArray[np.float16]  # the chance of the second word after the first
    unlisted_shares: Floats  # the chance that a word is followed by one that `pairs` does not list
    letter_triples: NDArray[np.uint32]
    words_read: NDArray[np.int64]

    def save(self, folder: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        np.savez_compressed(folder / STATISTICS_FILE, format_version=FORMAT_VERSION, **arrays)

    def lift(self, first: Indices, second: Indices) -> NDArray[np.floating]:
        """How many times likelier each second word is after its first word than anywhere."""
        by_class = self.class_lift[self.word_classes[first], self.word_classes[second]]
        places = look_up(self.pairs, (first * len(self.words) + second).astype(np.uint64))
        listed = np.zeros(len(first), dtype=np.float32)
        listed[places >= 0] = self.pair_shares[places[places >= 0]]
        by_word = listed / self.word_shares[second] + self.unlisted_shares[first] * by_class
        # Pairs reflect the subjects that were read, so the classes keep a say on every other subject.
        return 0.75 * by_word + 0.23 * by_class + 0.02


@lru_cache(maxsize=2)
def _read(path: Path, modified: int) -> WordStatistics:
    with np.load(path, allow_pickle=False) as stored:
        if stored["format_version"] > FORMAT_VERSION:
            raise GradeError(f"{path} was made by a newer version of grade. Upgrade grade to use it.")
        return WordStatistics(**{field.name: stored[field.name] for field in fields(WordStatistics)})


def load_statistics(folder: Path) -> WordStatistics:
    path = folder / STATISTICS_FILE
    return _read(path, path.stat().st_mtime_ns)


def stand_in(key: str) -> str:
    """An unknown word's ending still says much about where it can stand."""
    return UNKNOWN + key[-2:] if key.isalpha() else NOT_A_WORD


def word_indices(vocabulary: NDArray[np.uint32], keys: list[str], hashes: Hashes) -> Indices:
    """Each word's place in the vocabulary, or else its stand-in's."""
    indices = look_up(vocabulary, hashes)
    unknown = np.flatnonzero(indices < 0)
    places = look_up(vocabulary, hash_all([UNKNOWN, *(stand_in(keys[index]) for index in unknown)]))
    indices[unknown] = np.where(places[1:] < 0, places[0], places[1:])
    return indices


def letter_triples(key: str) -> list[str]:
    padded = f" {key} "
    return [padded[start : start + 3] for start in range(len(key))]
