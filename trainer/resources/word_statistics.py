"""Counts what the checks for gibberish and topic need, from texts in any language."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.text.counts.statistics import (
    NOT_A_WORD,
    UNKNOWN,
    Indices,
    StemCounts,
    WordStatistics,
    letter_triples,
    stand_in,
    word_indices,
)
from gradecli.text.hashed_words import Hashes, Words, hash_all

FEWEST_TEXTS = 3  # what fewer texts share is not stored, so that no one's sentences can be rebuilt
MOST_WORDS = 30_000
MOST_PAIRS = 250_000
_FEWEST_FOR_ENDING = 30
_DISCOUNT = 0.8
_CLUSTERING_ROUNDS = 12
_TOPIC_WORDS, _TOPIC_SAMPLE = 2_000, 1_000


def write_word_statistics(texts: Sequence[str], folder: Path) -> None:
    reach = Counter(key for text in texts for key in dict.fromkeys(Words(text).keys))
    known = [key for key, count in reach.most_common(MOST_WORDS) if count >= FEWEST_TEXTS and key.isalpha()]
    endings = Counter(stand_in(key) for key in reach.keys() - set(known))
    stand_ins = hash_all({UNKNOWN, NOT_A_WORD} | {end for end, count in endings.items() if count >= _FEWEST_FOR_ENDING})
    vocabulary = np.union1d(hash_all(known), stand_ins).astype(np.uint32)
    sequences, stems = [], []
    for words in map(Words, texts):
        sequences.append(word_indices(vocabulary, words.keys, words.hashes))
        stems.append(words.stems)
    WordStatistics(
        words=vocabulary,
        is_stand_in=np.isin(vocabulary, stand_ins),
        letter_triples=_letter_triples(reach),
        words_read=np.array(sum(map(len, sequences))),
        **_word_order(sequences, len(vocabulary)),
        **vars(count_stems(stems)),
    ).save(folder)


def _letter_triples(reach: Counter[str]) -> NDArray[np.uint32]:
    triples: Counter[str] = Counter()
    for key, count in reach.items():
        triples.update(dict.fromkeys(letter_triples(key), count))
    # Many texts hold many slips of the finger, which must not make every triple look possible.
    fewest = max(triples.total() // 1_000_000, 1)
    return np.unique(hash_all(triple for triple, count in triples.items() if count >= fewest)).astype(np.uint32)


def _joined(arrays: Sequence[NDArray]) -> NDArray:
    return np.concatenate(arrays) if arrays else np.zeros(0, dtype=np.intp)


def _word_order(sequences: list[Indices], size: int) -> dict[str, NDArray]:
    """A bigram model with absolute discounting, which backs off to classes of words."""
    by_text = [sequence[:-1] * size + sequence[1:] for sequence in sequences]
    pairs, counts = np.unique(_joined(by_text), return_counts=True)
    reach = np.unique(_joined([np.unique(own) for own in by_text]), return_counts=True)[1]
    first, second = np.divmod(pairs, size)
    totals = np.bincount(first, counts, size) + 1.0
    listed = np.sort(np.argsort(-reach, kind="stable")[: min((reach >= FEWEST_TEXTS).sum(), MOST_PAIRS)])
    shares = (counts[listed] - _DISCOUNT) / totals[first[listed]]
    classes = _word_classes(first, second, np.sqrt(counts), size, int(np.clip(np.sqrt(counts.sum()) / 12, 2, 200)))
    return {
        "word_shares": (totals / totals.sum()).astype(np.float32),
        "word_classes": classes.astype(np.uint8),
        "class_lift": _class_lift(classes[first], classes[second], counts, classes.max() + 1).astype(np.float32),
        "pairs": pairs[listed].astype(np.uint32),
        "pair_shares": shares.astype(np.float16),
        "unlisted_shares": (1 - np.bincount(first[listed], shares, size)).astype(np.float32),
    }


def _table(rows: Indices, columns: Indices, weights: NDArray, shape: tuple[int, int]) -> NDArray[np.float64]:
    return np.bincount(rows * shape[1] + columns, weights, shape[0] * shape[1]).reshape(shape).astype(np.float64)


def _class_lift(first: Indices, second: Indices, counts: NDArray, classes: int) -> NDArray[np.float64]:
    seen = _table(first, second, counts, (classes, classes))
    by_chance = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / max(seen.sum(), 1)
    return (seen + 2) / (by_chance + 2)


def _word_classes(first: Indices, second: Indices, weights: NDArray, size: int, count: int) -> Indices:
    """Groups words that have the same neighbours, starting from a class for each of the commonest words."""
    seeds = np.argsort(-np.bincount(first, weights, size), kind="stable")[: count - 1]
    classes = np.full(size, count - 1)
    classes[seeds] = np.arange(len(seeds))
    for _ in range(_CLUSTERING_ROUNDS):
        before = _table(second, classes[first], weights, (size, count))
        after = _table(first, classes[second], weights, (size, count))
        neighbours = np.hstack([before, after]).astype(np.float32)
        profiles = (np.arange(count)[:, None] == classes).astype(np.float32) @ neighbours + 0.1
        classes = (neighbours @ np.log(profiles / profiles.sum(axis=1, keepdims=True)).T).argmax(axis=1)
        classes[seeds] = np.arange(len(seeds))
    return classes


def count_stems(texts: list[Hashes]) -> StemCounts:
    distinct = [np.unique(text) for text in texts]
    stems, reach = np.unique(_joined(distinct), return_counts=True)
    weights = _subject_weights([np.searchsorted(stems, text) for text in distinct], reach)

    def weighted(arrays: list[Hashes]) -> np.ndarray:
        repeated = np.repeat(weights, [len(array) for array in arrays])
        return np.bincount(np.searchsorted(stems, _joined(arrays)), repeated, len(stems))

    users, kept = weighted(distinct), reach >= FEWEST_TEXTS
    return StemCounts(
        stems[kept].astype(np.uint32),
        np.append(users[kept] / (weights.sum() or 1), 0).astype(np.float32),
        np.append(weighted(texts)[kept] / users[kept], 1).astype(np.float32),
    )


def _subject_weights(texts: list[Indices], reach: NDArray[np.intp]) -> NDArray[np.float64]:
    """Less weight for a text the more there are like it, so that one popular prompt's words do not pass as common."""
    rarity = np.log(len(texts) / reach)
    columns = np.argsort(-reach * rarity**2, kind="stable")[:_TOPIC_WORDS]
    vectors = np.zeros((len(texts), len(columns)), dtype=np.float32)
    row = np.zeros(len(reach), dtype=np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        row[text] = rarity[text]
        vector[:] = row[columns] / (np.linalg.norm(row[columns]) or 1)
        row[text] = 0
    sample = vectors[:: max(len(texts) // _TOPIC_SAMPLE, 1)]
    return 1 / ((vectors @ sample.T > 0.15).sum(axis=1) + 0.02 * len(sample))
