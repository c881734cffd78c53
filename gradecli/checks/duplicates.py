"""Finds essays that share most of their wording, by MinHash and locality-sensitive hashing."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.words import Hashes, Words

PHRASE = 3
FEWEST_WORDS = 20  # shorter answers to one question are often alike by chance
_SLOTS, _BAND = 96, 2
_NEIGHBOURS = 3  # compared within one bucket, so that a thousand copies cost no more each than three
_MULTIPLIERS = np.random.RandomState(0).randint(0, 2**32, _SLOTS, dtype=np.uint32) | np.uint32(1)


def phrase_set(words: Words) -> NDArray[np.uint32]:
    return np.unique((words.phrases(PHRASE) >> np.uint64(32)).astype(np.uint32))


def signature(phrases: NDArray[np.uint32]) -> bytes:
    """Two signatures agree in about the share of slots that their texts have phrases in common."""
    hashed = _MULTIPLIERS[:, None] * phrases
    return (phrases[hashed.argmin(axis=1)] >> np.uint32(16)).astype(np.uint16).tobytes()


def candidate_pairs(signatures: list[bytes], lowest_agreement: float) -> Iterator[tuple[int, int]]:
    table = np.frombuffer(b"".join(signatures), dtype=np.uint16).reshape(-1, _SLOTS)
    found: list[Hashes] = []
    for band in table.view(np.uint32).T:
        order = np.argsort(band, kind="stable")
        for step in range(1, _NEIGHBOURS + 1):
            same = band[order[step:]] == band[order[:-step]]
            first, second = order[:-step][same], order[step:][same]
            alike = (table[first] == table[second]).mean(axis=1) >= lowest_agreement
            found.append(first[alike] * len(table) + second[alike])
        found = [np.unique(np.concatenate(found))]
    return (divmod(pair, len(table)) for pair in found[0].tolist())
