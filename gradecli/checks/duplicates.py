"""Finds essays that share most of their wording, by MinHash and locality-sensitive hashing."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gradecli.text.hashed_words import Words, look_up
from gradecli.text.look_alikes import undisguised

Phrases = NDArray[np.uint32]

PHRASE = 3
FEWEST_WORDS = 20  # shorter answers to one question are often alike by chance
_SLOTS = 128  # of 16 bits, hashed in bands of two
_NEIGHBOURS = 3  # compared within one bucket, so that a thousand copies cost no more each than three
_CANDIDATE = 0.15
_MULTIPLIERS = np.random.RandomState(0).randint(0, 2**32, _SLOTS, dtype=np.uint32) | np.uint32(1)
_SHARED = 0.5
_FEWEST_SHARED = 20


def phrase_set(words: Words) -> Phrases:
    if not words.text.isascii():
        words = Words(undisguised(words.text))
    return np.unique((words.phrases(PHRASE) >> np.uint64(32)).astype(np.uint32))


def signature(phrases: Phrases) -> bytes:
    """Two signatures agree in about the share of slots that their texts have phrases in common."""
    hashed = _MULTIPLIERS[:, None] * phrases
    return phrases[hashed.argmin(axis=1)].astype(np.uint16).tobytes()


def candidate_pairs(signatures: Sequence[bytes]) -> list[tuple[int, int, float]]:
    """Pairs worth comparing, each with an estimate of its Jaccard similarity."""
    table = np.frombuffer(b"".join(signatures), dtype=np.uint16).reshape(-1, _SLOTS)
    found: dict[tuple[int, int], float] = {}
    partners = np.zeros(len(table), dtype=np.intp)
    for band in table.view(np.uint32).T:
        order = np.argsort(band, kind="stable")
        for step in range(1, _NEIGHBOURS + 1):
            first, second = order[:-step], order[step:]
            wanted = (band[first] == band[second]) & (np.minimum(partners[first], partners[second]) < 4 * _NEIGHBOURS)
            first, second = first[wanted], second[wanted]
            agreement = (table[first] == table[second]).mean(axis=1)
            for index in np.flatnonzero(agreement >= _CANDIDATE):
                if (pair := (int(first[index]), int(second[index]))) not in found:
                    found[pair] = float(agreement[index])
                    partners[list(pair)] += 1
    return [(*pair, agreement) for pair, agreement in sorted(found.items())]


def _used_by(essays: Sequence[Phrases], fewest: float) -> Phrases:
    phrases, users = np.unique(np.concatenate([np.zeros(0, np.uint32), *essays]), return_counts=True)
    return phrases[users >= fewest]


def common_phrases(unrelated: Sequence[Phrases], any_essays: Sequence[Phrases], prompt: Phrases) -> Phrases:
    """Wording shared for good reason: a set text's, a worksheet's or the assignment's."""
    quoted = _used_by(unrelated, max(3, len(unrelated) / 200))
    printed = _used_by(any_essays, max(8, 0.6 * len(any_essays)))
    return np.unique(np.concatenate([quoted, printed, prompt]))


def are_near_duplicates(first: Phrases, second: Phrases, common: Phrases) -> bool:
    """True where the two are almost the same, or half of one's own wording is in the other."""
    shared = first[look_up(second, first) >= 0]
    if len(shared) >= 0.9 * max(len(first), len(second)):
        return True
    own_shared, *own = ((look_up(common, phrases) < 0).sum() for phrases in (shared, first, second))
    return own_shared >= max(_SHARED * min(own), _FEWEST_SHARED)


def linked(count: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """For each item, the first of all those that pairs link it to."""
    parents = list(range(count))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = item = parents[parents[item]]
        return item

    for pair in pairs:
        first, second = sorted(map(root, pair))
        parents[second] = first
    return [root(item) for item in range(count)]
