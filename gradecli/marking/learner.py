"""Learns what a teacher rewards: an average of Bayesian ridge regressions around a prior prediction.

A mark is the prior, shifted and stretched, plus something linear in each view of the work, plus noise. A hypothesis
says how much each view matters, and the first says that none does. Each is weighed by how well it explains the marks,
so a few marks leave the prior almost alone. Leaving a mark out has a closed form, the weighing included.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

_STRENGTHS = (0.1, 0.3, 1.0, 3.0, 10.0)  # the variance that the views account for, over that of the noise
_CHANCE_OF_NOTHING = 0.5
_SHIFT, _STRETCH = 3.0, 1.0  # prior standard deviations, in those of the noise
_NOISE_MARKS = 3  # how many marks the expected noise is worth
_MOST_MARKS = 1000  # the cost grows as their cube
_MOST_COMPARED = 400
_FEWEST_TO_COMPARE = 10


class Limit(NamedTuple):
    """A change to the work, as it moves the prior and each view, and the `most` that it may raise the mark."""

    prior: float
    views: Mapping[str, np.ndarray]
    most: float


class _Hypothesis(NamedTuple):
    strengths: np.ndarray  # by view
    log_prior: float
    log_determinant: float
    coefficients: np.ndarray  # the inverse of the marks' covariance, times the marks
    precisions: np.ndarray  # the diagonal of that inverse


class _Average(NamedTuple):
    strengths: np.ndarray
    coefficients: np.ndarray
    by_view: np.ndarray  # the coefficients, each hypothesis's times its strength of that view
    noise: float
    misses: np.ndarray  # of each mark, when it is left out
    plain_misses: np.ndarray


@dataclass(frozen=True, eq=False)
class Learnt:
    """`mean` is `shift + slope * prior` plus each view times its `weights`. All are fractions of the scale."""

    mean: np.ndarray
    shift: float
    slope: float
    weights: dict[str, np.ndarray]
    noise: float
    rows: np.ndarray
    given: np.ndarray
    left_out: np.ndarray  # each mark as the others predict it
    plain_left_out: np.ndarray  # the same by shift and stretch alone
    _features: np.ndarray  # whose products are the prior covariance, over the noise's variance

    @property
    def is_better(self) -> bool:
        """Whether the views bring left-out marks closer than shift and stretch alone do."""
        rich, plain = (np.sum((guesses - self.given) ** 2) for guesses in (self.left_out, self.plain_left_out))
        return len(self.rows) >= _FEWEST_TO_COMPARE and bool(rich < plain)

    @property
    def error(self) -> np.ndarray:
        """For each row, the standard deviation of the teacher's mark around `mean`."""
        doubt = np.sum(self._features**2, 1) - np.sum(_explained(self._features, self._features[self.rows]) ** 2, 1)
        return self.noise * np.sqrt(1 + np.maximum(doubt, 0))

    def most_informative(self, count: int, among: Sequence[int]) -> tuple[list[int], float]:
        """The rows whose marks would most reduce the doubt about `among`, and the share of squared error that goes."""
        rows = np.asarray(among, int)[_spaced(len(among), _MOST_COMPARED)]
        features = self._features[rows]
        explained = _explained(features, self._features[self.rows])
        covariance = features @ features.T - explained @ explained.T
        before = np.trace(covariance)
        chosen: list[int] = []
        for _ in range(min(count, len(rows))):
            gains = np.sum(covariance**2, 0) / (1 + np.diag(covariance))
            gains[chosen] = -1
            chosen.append(best := int(gains.argmax()))
            covariance = covariance - np.outer(covariance[best], covariance[best]) / (1 + covariance[best, best])
        return rows[chosen].tolist(), float((before - np.trace(covariance)) / max(before + len(rows), 1))


def learn(
    views: Mapping[str, np.ndarray],
    prior: np.ndarray,
    rows: np.ndarray,
    given: np.ndarray,
    noise: float = 0.15,
    limits: Sequence[Limit] = (),
) -> Learnt:
    """`views` and `prior` have a row for everyone in the class, and the teacher gave `rows` the fractions in `given`.

    A view is centred and scaled as a whole. `noise` is about how far a person's mark lies from a good prediction.
    """
    kept = _spaced(len(rows), _MOST_MARKS)
    rows, given = np.asarray(rows)[kept], np.asarray(given, float)[kept]
    spread = max(float(prior.std()), 0.01)
    line = np.column_stack([np.full(len(prior), _SHIFT), _STRETCH * (prior - prior.mean()) / spread])
    # A view counts only for what the prior does not already say.
    trends = {name: (prior - prior.mean()) @ view / (len(prior) * spread**2) for name, view in views.items()}
    beyond = [view - view.mean(0) - np.outer(prior - prior.mean(), trends[name]) for name, view in views.items()]
    sizes = [max(float(np.sqrt(np.sum(view**2) / len(view))), 1e-4) for view in beyond]
    kernels = [view[rows] @ view[rows].T / size**2 for view, size in zip(beyond, sizes, strict=True)]
    average = _averaged(kernels, line[rows], given - prior[rows], noise)

    # From here on every coefficient has a prior variance of 1, in units of the noise's.
    roots = np.sqrt(average.strengths)
    scales = roots / sizes
    features = np.hstack([line, *map(np.multiply, beyond, scales)])
    by_view = zip(beyond, sizes, roots, average.by_view, strict=True)
    free = np.hstack([line[rows].T @ average.coefficients, *(v[rows].T @ c / (s * r) for v, s, r, c in by_view)])
    coefficients = free
    if limits:
        moves = [
            np.hstack(
                [0, _STRETCH * limit.prior / spread]
                + [(limit.views[name] - limit.prior * trends[name]) * s for name, s in zip(views, scales, strict=True)]
            )
            for limit in limits
        ]
        coefficients = _within(free, np.array(moves), np.array([x.most - x.prior for x in limits]), features[rows])

    parts = np.split(coefficients[2:], np.cumsum([view.shape[1] for view in beyond[:-1]], dtype=int))
    weights = {name: part * scale for name, part, scale in zip(views, parts, scales, strict=True)}
    slope = 1 + coefficients[1] * _STRETCH / spread - sum(trends[name] @ weights[name] for name in views)
    mean = prior + features @ coefficients
    return Learnt(
        mean=mean,
        shift=float(mean.mean() - slope * prior.mean() - sum(views[name].mean(0) @ weights[name] for name in views)),
        slope=float(slope),
        weights=weights,
        noise=average.noise,
        rows=rows,
        given=given,
        left_out=given - average.misses + features[rows] @ (coefficients - free),
        plain_left_out=given - average.plain_misses,
        _features=features,
    )


def _averaged(kernels: Sequence[np.ndarray], line: np.ndarray, residuals: np.ndarray, noise: float) -> _Average:
    """The noise's variance is integrated out, which leaves each hypothesis a Student's t likelihood."""
    hypotheses = _hypotheses(kernels, line, residuals)
    strengths, log_priors, log_determinants, coefficients, precisions = map(np.array, zip(*hypotheses, strict=True))
    scatter, count = coefficients @ residuals + _NOISE_MARKS * noise**2, len(residuals) + _NOISE_MARKS
    chances = _normalised(log_priors - (log_determinants + count * np.log(scatter)) / 2)
    misses = coefficients / precisions
    without = np.log(precisions) + (count - 1) * np.log(scatter[:, None] - coefficients * misses)
    chances_without = _normalised((log_priors - log_determinants / 2)[:, None] - without / 2)
    return _Average(
        strengths=np.maximum(chances @ strengths, 1e-12),
        coefficients=chances @ coefficients,
        by_view=(strengths * chances[:, None]).T @ coefficients,
        noise=float(np.sqrt(chances @ scatter / (count - 2))),
        misses=np.sum(chances_without * misses, 0),
        plain_misses=misses[0],
    )


def _within(coefficients: np.ndarray, moves: np.ndarray, most: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """The likeliest coefficients whose products with `moves` are at most `most`, by Hildreth's method."""
    pulls = moves - np.linalg.solve(marked @ marked.T + np.eye(len(marked)), marked @ moves.T).T @ marked
    effects, excess, forces = moves @ pulls.T, moves @ coefficients - most, np.zeros(len(moves))
    for at in list(np.flatnonzero(np.diag(effects) > 0)) * 100:
        forces[at] = max(forces[at] + (excess[at] - effects[at] @ forces) / effects[at, at], 0)
    return coefficients - forces @ pulls


def _explained(features: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """Its products are the covariance that the marks take away."""
    root = np.linalg.cholesky(marked @ marked.T + np.eye(len(marked)))
    return np.linalg.solve(root, marked @ features.T).T


def _hypotheses(kernels: Sequence[np.ndarray], line: np.ndarray, residuals: np.ndarray) -> Iterator[_Hypothesis]:
    """None of the views, then each alone and all together at every strength."""
    count = len(kernels)
    nothing = (np.zeros(len(line)), np.eye(len(line)))
    yield _Hypothesis(np.zeros(count), np.log(_CHANCE_OF_NOTHING), *_solved(*nothing, line, residuals))
    mixtures = [*np.eye(count), *([np.full(count, 1 / count)] if count > 1 else [])]
    for mixture in mixtures:
        values, vectors = np.linalg.eigh(np.tensordot(mixture, np.array(kernels), 1))
        log_prior = np.log((1 - _CHANCE_OF_NOTHING) / len(mixtures) / len(_STRENGTHS))
        for strength in _STRENGTHS:
            yield _Hypothesis(strength * mixture, log_prior, *_solved(strength * values, vectors, line, residuals))


def _solved(
    values: np.ndarray, vectors: np.ndarray, line: np.ndarray, residuals: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """For a covariance of the identity, a kernel with this spectrum, and the line's, by Woodbury's identity."""
    inverse = 1 / (1 + values)
    solved = vectors @ (inverse[:, None] * (vectors.T @ np.column_stack([line, residuals])))
    small = np.eye(line.shape[1]) + line.T @ solved[:, :-1]
    correction = np.linalg.solve(small, solved[:, :-1].T).T
    return (
        float(np.linalg.slogdet(small)[1] - np.log(inverse).sum()),
        solved[:, -1] - correction @ (line.T @ solved[:, -1]),
        vectors**2 @ inverse - np.sum(correction * solved[:, :-1], 1),
    )


def _normalised(logarithms: np.ndarray) -> np.ndarray:
    chances = np.exp(logarithms - logarithms.max(0))
    return chances / chances.sum(0)


def _spaced(count: int, most: int) -> np.ndarray:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
