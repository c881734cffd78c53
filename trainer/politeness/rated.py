"""Texts that people have labelled or rated, and how they are dealt into parts."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.text.fingerprint import text_hash


@dataclass(frozen=True)
class RatedText:
    id: str
    text: str
    label: str
    rating: float | None = None
    group: str = ""  # texts that share one, such as an email and its rewrites, are never parted
    source: str = ""
    weight: float = 1.0
    first: "RatedText | None" = None  # as it was before a second mark changed it

    @property
    def uncorrected(self) -> "RatedText":
        return self.first or self


@dataclass(frozen=True)
class RatedSet:
    """`texts` are split, calibrated on and measured. `extra` only ever joins the training part."""

    texts: list[RatedText]
    criterion: Criterion
    credits: list[str]
    extra: Sequence[RatedText] = ()
    unrated: Sequence[str] = ()  # for a teacher to rate

    @property
    def has_ratings(self) -> bool:
        return self.texts[0].rating is not None


@dataclass(frozen=True)
class Split:
    training: list[RatedText]
    development: list[RatedText]
    test: list[RatedText]


def split_texts(texts: Sequence[RatedText], criterion: Criterion, development: float, test: float, seed: int) -> Split:
    split = Split(*deal(texts, [1 - development - test, development, test], seed))
    learned, checked = ({text.label for text in part} for part in (split.training, split.development))
    if learned != set(criterion.labels) or len(checked) < 2 or (test and not split.test):
        raise GradeError(
            "There are too few different texts to learn from some and check on others. Each label needs at least "
            "three, or five to cross-validate, in different groups if there is a `group` column. Fifty is a start."
        )
    return split


def deal(texts: Sequence[RatedText], shares: Sequence[float], seed: int) -> list[list[RatedText]]:
    """Parts of about these shares. Each has every label as far as the groups allow, the first part first.

    Texts are dealt by their first labels, so that corrections move none to another part.
    """
    parts: list[list[RatedText]] = [[] for _ in shares]
    totals = Counter(text.uncorrected.label for text in texts)
    held: list[Counter[str]] = [Counter() for _ in shares]
    groups = groups_of(texts)
    random.Random(seed).shuffle(groups)
    for group in groups:
        rarest = min((text.uncorrected.label for text in group), key=totals.__getitem__)
        emptiest = min((i for i, share in enumerate(shares) if share), key=lambda i: held[i][rarest] / shares[i])
        parts[emptiest] += group
        held[emptiest].update(text.uncorrected.label for text in group)
    return parts


def label_indices(texts: Sequence[RatedText], criterion: Criterion) -> NDArray[np.int64]:
    return np.array([criterion.labels.index(text.label) for text in texts], dtype=np.int64)


def class_weights(texts: Sequence[RatedText], criterion: Criterion) -> NDArray[np.float64]:
    """Weights that make every label count equally, however rare. Over the texts they average one."""
    counts = np.bincount(label_indices(texts, criterion), minlength=len(criterion.labels))
    return len(texts) / (np.count_nonzero(counts) * np.maximum(counts, 1))


def groups_of(texts: Sequence[RatedText]) -> list[list[RatedText]]:
    """Texts that are joined by a group or by being the same text, directly or through others."""
    leaders = list(range(len(texts)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    first: dict[tuple[str, str], int] = {}
    for index, text in enumerate(texts):
        for key in (("text", text_hash(text.text)), ("group", text.group)):
            if key[1]:
                leaders[leader(index)] = leader(first.setdefault(key, index))
    groups: dict[int, list[RatedText]] = {}
    for index, text in enumerate(texts):
        groups.setdefault(leader(index), []).append(text)
    return list(groups.values())
