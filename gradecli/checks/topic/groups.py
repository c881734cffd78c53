"""Sorts essays into the assignments that they seem to answer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.topic.core import OPENING
from gradecli.checks.topic.vocabulary import Vocabulary
from gradecli.text.counts.statistics import Floats
from gradecli.text.hashed_words import Hashes, look_up

FEWEST_MEMBERS = 4
_WHOLE_CLASS = 30  # so many essays on one subject are an assignment, however large the other groups
_SHARE_OF_LARGEST = 0.3
_SIMILAR = 0.09  # essays on one prompt have a mean cosine of about 0.2, and on different ones of about 0.04
_MOST_COLUMNS = 4000
_ALIKE = 0.7  # of the mean cosine within the looser of two groups


def assignment_groups(
    essays: Sequence[Hashes], vocabulary: Vocabulary, *, each_stands_for: float = 1, largest_known: float = 0
) -> list[list[int]]:
    """The large groups of essays on one subject. Essays that belong to none are left out."""
    if len(essays) < FEWEST_MEMBERS:
        return []
    similarity = _similarities(essays, vocabulary)
    clusters = _average_linkage(similarity.copy())
    largest = max(max(map(len, clusters)), largest_known / each_stands_for)
    fewest = max(FEWEST_MEMBERS, min(_WHOLE_CLASS / each_stands_for, _SHARE_OF_LARGEST * largest))
    groups = [cluster for cluster in clusters if len(cluster) >= fewest]
    if not groups:
        return []
    if len(groups) > 1:
        groups = _rejoined(groups, _similarities([stems[:OPENING] for stems in essays], vocabulary))
    # Unusual answers join their group too, or it would seem to keep closer to its subject than it does.
    within = np.array([similarity[np.ix_(group, group)].mean() for group in groups])
    closeness = np.column_stack([similarity[:, group].mean(axis=1) for group in groups]) / within
    for essay in (essay for cluster in clusters if len(cluster) < fewest for essay in cluster):
        if closeness[essay].max() >= 0.45:
            groups[closeness[essay].argmax()].append(essay)
    return [sorted(group) for group in groups]


def _rejoined(groups: list[list[int]], similarity: Floats) -> list[list[int]]:
    """Students who share a digression form a group, but their essays still open as their classmates' do."""

    def within(group: list[int]) -> float:
        return similarity[np.ix_(group, group)].sum() / (len(group) * (len(group) - 1))

    joined: list[list[int]] = []
    for group in sorted(groups, key=len, reverse=True):
        for larger in joined:
            if similarity[np.ix_(group, larger)].mean() > _ALIKE * min(within(group), within(larger)):
                larger += group
                break
        else:
            joined.append(group)
    return joined


def _similarities(essays: Sequence[Hashes], vocabulary: Vocabulary) -> Floats:
    counted = [np.unique(stems, return_counts=True) for stems in essays]
    stems, users = np.unique(np.concatenate([distinct for distinct, _ in counted]), return_counts=True)
    columns = np.sort(stems[np.argsort(-users, kind="stable")[:_MOST_COLUMNS]])
    vectors = np.zeros((len(essays), len(columns) + 1), dtype=np.float32)
    for vector, (distinct, counts) in zip(vectors, counted, strict=True):
        weights = np.sqrt(counts) * vocabulary.weights(distinct)
        vector[look_up(columns, distinct)] = weights / (np.linalg.norm(weights) or 1)
    vectors[:, -1] = 0
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, 0)
    return similarity


def _average_linkage(similarity: NDArray[np.floating]) -> list[list[int]]:
    """Merges clusters while their mean similarity is high enough, by following chains of nearest neighbours."""
    open_clusters = {index: [index] for index in range(len(similarity))}
    finished: list[list[int]] = []
    chain: list[int] = []
    while open_clusters:
        chain = chain or [next(iter(open_clusters))]
        top = chain.pop()
        nearest = int(similarity[top].argmax())
        if chain and similarity[top, chain[-1]] >= similarity[top, nearest]:
            other = chain.pop()
            sizes = [len(open_clusters[top]), len(open_clusters[other])]
            similarity[other] = similarity[:, other] = np.average(similarity[[top, other]], axis=0, weights=sizes)
            similarity[other, other] = 0
            open_clusters[other] += open_clusters.pop(top)
        elif similarity[top, nearest] >= _SIMILAR:
            chain += [top, nearest]
            continue
        else:
            finished.append(open_clusters.pop(top))
        similarity[top] = similarity[:, top] = 0
    return finished
