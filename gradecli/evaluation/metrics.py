"""Measures of agreement between human and system scores. Each is `nan` where the data leaves it undefined."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
_TINY = 1e-12  # anything smaller is rounding error


def quadratic_weighted_kappa(human: ArrayLike, system: ArrayLike) -> float:
    """1 - E[(H - S)²] / (Var H + Var S + (E H - E S)²), as in Haberman (2019).

    On whole marks this is Cohen's (1968) kappa with quadratic weights, unused marks in between counting as
    categories. It needs no categories, so half marks and raters' means work too. Round `system` first.
    """
    h, s = _paired(human, system)
    if not h.size:
        return math.nan
    observed = float(((h - s) ** 2).sum()) / h.size
    h, s = h - h[0], s - h[0]  # keeps the subtraction below exact for constant scores
    by_chance = float(h @ h + s @ s - 2 * h.sum() * s.sum() / h.size) / h.size
    return 1 - _ratio(observed, by_chance)


def exact_agreement(human: ArrayLike, system: ArrayLike, step: float = 1) -> float:
    """The share of equal marks. A raters' mean that lies between two marks agrees with the nearer, or with both."""
    h, s = _paired(human, system)
    return mean(np.abs(h - s) <= step / 2 + _TINY)


def adjacent_agreement(human: ArrayLike, system: ArrayLike, step: float = 1) -> float:
    """The share of marks that are equal or one step apart."""
    h, s = _paired(human, system)
    return mean(np.abs(h - s) <= step + _TINY)


def correlation(human: ArrayLike, system: ArrayLike) -> float:
    """Pearson's r."""
    h, s = _paired(human, system)
    if h.size < 2:
        return math.nan
    h, s = h - h.mean(), s - s.mean()
    return _ratio(float(h @ s), math.sqrt(float(h @ h) * float(s @ s)))


def standardized_mean_difference(human: ArrayLike, system: ArrayLike) -> float:
    """(E S - E H) / SD H: positive where the system is the more generous (Williamson, Xi and Breyer 2012)."""
    h, s = _paired(human, system)
    return _ratio(float(s.mean() - h.mean()), float(h.std(ddof=1))) if h.size > 1 else math.nan


def difference_of_standardized_means(human: ArrayLike, system: ArrayLike, is_member: ArrayLike) -> float:
    """A group's mean of z(S) - z(H), each standardized by everyone's own mean and SD: RSMTool's DSM."""
    h, s = _paired(human, system)
    if h.size < 2:
        return math.nan
    member = np.asarray(is_member, dtype=bool)
    z_human, z_system = (_ratio(mean(each[member]) - mean(each), float(each.std(ddof=1))) for each in (h, s))
    return z_system - z_human


def prmse(ratings: ArrayLike, system: ArrayLike) -> float:
    """Proportional reduction in mean squared error, for the true score behind the ratings (Loukina et al. 2020).

    `ratings` has a row a text and a column a rater, with `nan` for a missing rating. The raters' error is
    estimated from the texts that have two or more, and is taken out of both the system's error and the variance.
    """
    table, s = np.asarray(ratings, dtype=float), np.asarray(system, dtype=float)
    counts = (~np.isnan(table)).sum(axis=1)
    table, s, counts = table[counts > 0], s[counts > 0], counts[counts > 0]
    texts, total = len(counts), int(counts.sum())
    if texts < 2 or total == texts:
        return math.nan
    means = np.nanmean(table, axis=1)
    rater_error = float(np.nansum((table - means[:, None]) ** 2)) / (total - texts)
    between = float(counts @ (means - np.nanmean(table)) ** 2)
    true_variance = (between - (texts - 1) * rater_error) / (total - float(counts @ counts) / total)
    true_error = (float(counts @ (means - s) ** 2) - texts * rater_error) / total
    return 1 - _ratio(true_error, true_variance)


def confusion_table(
    human: Iterable[Hashable], system: Iterable[Hashable], categories: Sequence[Hashable]
) -> NDArray[np.int64]:
    """Counts, with a row for each human category and a column for each of the system's."""
    position = {category: index for index, category in enumerate(categories)}
    table = np.zeros((len(categories), len(categories)), dtype=np.int64)
    for given, predicted in zip(human, system, strict=True):
        table[position[given], position[predicted]] += 1
    return table


def accuracy(human: ArrayLike, system: ArrayLike) -> float:
    return mean(np.asarray(human) == np.asarray(system))


def balanced_accuracy(human: ArrayLike, system: ArrayLike) -> float:
    """The mean over the human labels of the share found. For two labels it is the ROC AUC of hard labels."""
    h, s = np.asarray(human), np.asarray(system)
    return mean([mean(s[h == label] == label) for label in np.unique(h)])


def f1_score(human: ArrayLike, system: ArrayLike, positive: Hashable) -> float:
    """The harmonic mean of precision and recall for the label `positive`."""
    given, predicted = np.asarray(human) == positive, np.asarray(system) == positive
    return _ratio(2 * float((given & predicted).sum()), float(given.sum() + predicted.sum()))


def cohen_kappa(human: ArrayLike, system: ArrayLike) -> float:
    """Agreement on labels beyond what chance gives (Cohen 1960)."""
    h, s = np.asarray(human), np.asarray(system)
    by_chance = sum(mean(h == label) * mean(s == label) for label in np.unique(h))
    return _ratio(accuracy(h, s) - by_chance, 1 - by_chance)


def roc_auc(is_positive: ArrayLike, probability: ArrayLike) -> float:
    """The chance that a positive text gets a higher probability than a negative one, ties counting half."""
    truth, p = np.asarray(is_positive, dtype=bool), np.asarray(probability, dtype=float)
    positives, negatives = p[truth], np.sort(p[~truth])
    beaten = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return _ratio(float(beaten.sum()) / 2, positives.size * negatives.size)


def bootstrap_interval(
    statistic: Callable[..., float], *columns: ArrayLike, resamples: int = RESAMPLES, seed: int = 0
) -> tuple[float, float]:
    """The 95% percentile interval of `statistic(*columns)`, drawing texts with replacement."""
    arrays: list[NDArray[Any]] = [np.asarray(column) for column in columns]
    texts = len(arrays[0])
    generator = np.random.default_rng(seed)
    draws = (generator.integers(texts, size=texts) for _ in range(resamples if texts > 1 else 0))
    values = [value for drawn in draws if not math.isnan(value := statistic(*(array[drawn] for array in arrays)))]
    if len(values) < resamples / 2:
        return math.nan, math.nan
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)


def mean(values: ArrayLike) -> float:
    """The mean, and `nan` with no warning where there are no values."""
    array = np.asarray(values)
    return float(array.sum()) / array.size if array.size else math.nan


def _paired(human: ArrayLike, system: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    h, s = np.asarray(human, dtype=float).ravel(), np.asarray(system, dtype=float).ravel()
    if h.size != s.size:
        raise ValueError(f"{h.size} human scores cannot be paired with {s.size} system scores")
    return h, s


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator > _TINY else math.nan
