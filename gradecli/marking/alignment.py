"""A Bayesian shift and stretch from the standard scale toward a teacher's marks.

The teacher's marks are taken to have a mean, a spread and a correlation with the model's. Before any mark is seen
all three are expected near the standard scale's, so a few marks move the scale only part of the way. The mean is
integrated exactly and the other two on a grid.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from gradecli.core.run_info import Agreement
from gradecli.core.scale import Scale
from gradecli.marking.scales import Conversion, before_rounding
from gradecli.models.traits import Trait, rounding_error

FEWEST_TO_JUDGE = 3
FEWEST_TO_LEARN = 8

# Prior standard deviations: of the mean as a fraction of the scale, the log spread, and the correlation's Fisher z.
_MEAN_PRIOR, _SPREAD_PRIOR, _CORRELATION_PRIOR = 0.15, 0.4, 0.25
_CHANCE_OF_UNRELATED = 0.03
# Above this correlation marks get the teacher's whole spread. Below it they are drawn in toward the teacher's average.
_FULL_SPREAD_FROM = 0.65
_SPREADS, _CORRELATIONS = (axis.ravel() for axis in np.meshgrid(np.linspace(-2, 1.6, 37), np.linspace(0, 0.98, 50)))
_MOST_LEFT_OUT = 100
_RIDGE = 30.0

Fit = Callable[[np.ndarray], Conversion]


@dataclass(frozen=True, eq=False)
class Marked:
    """The class's standard fractions by trait, and the `rows` of it to which the teacher gave those in `given`."""

    fractions: Mapping[str, np.ndarray]
    rows: np.ndarray
    given: np.ndarray
    scale: Scale


def align(name: str, trait: Trait, marked: Marked) -> tuple[Conversion, Agreement]:
    def fit(kept: np.ndarray) -> Conversion:
        return _posterior({name: 1.0}, marked, kept, trait.typical.correlation, _CHANCE_OF_UNRELATED)

    return fit(np.arange(len(marked.rows))), _agreement(fit, marked)


def align_new(marked: Marked) -> tuple[Conversion | None, Agreement]:
    """Fit a criterion that the model lacks to a blend of its traits, or refuse."""
    count = len(marked.rows)
    if count < FEWEST_TO_LEARN:
        verdict = f"Left for you: the model does not measure this, and needs {FEWEST_TO_LEARN} of your marks to try."
        return None, Agreement(count, None, None, verdict)

    def fit(kept: np.ndarray) -> Conversion:
        return _posterior(_blend(marked, kept), marked, kept, 0.6, 0.3)

    agreement = _agreement(fit, marked)
    quality = np.mean([fractions[marked.rows] for fractions in marked.fractions.values()], 0)
    if _beats_average(agreement) and rises_with(quality, marked.given):
        verdict = "Estimated from the general quality of the writing, not from this criterion itself."
        return fit(np.arange(count)), replace(agreement, verdict=f"{verdict} {agreement.verdict}")
    verdict = f"Left for you: on your {count} marks the model does no better than your average, or than luck."
    return None, replace(agreement, verdict=verdict)


def rises_with(guesses: np.ndarray, given: np.ndarray, *, sure: bool = False) -> bool:
    """A one-sided test of their correlation: at 5%, or at 1% to be `sure`."""
    if not guesses.std() or not given.std():
        return False
    correlation = min(float(np.corrcoef(guesses, given)[0, 1]), 0.999)
    return correlation > 0 and np.arctanh(correlation) * np.sqrt(len(given) - 3) > (2.326 if sure else 1.645)


def spread_to_give(spread: float, correlation: float, scale: Scale) -> float:
    """Of the estimates, for a teacher whose marks have this spread and this correlation with them."""
    return before_rounding(spread * min(correlation / _FULL_SPREAD_FROM, 1), scale)


def agreement_of(estimates: np.ndarray, given: np.ndarray, scale: Scale, some: np.ndarray | None = None) -> Agreement:
    """`estimates` are of all the marks, or of `some`, each from a fit that left it out."""
    count, errors = len(given), []
    for estimate, mark in zip(estimates, given if some is None else given[some], strict=True):
        guesses = (scale.nearest(scale.at(estimate)), scale.at((given.sum() - mark) / (count - 1)))
        errors.append([abs(guess - scale.at(mark)) for guess in guesses])
    error, of_average = (round(float(mean), 2) for mean in np.mean(errors, 0))
    unit = (" level" if error == 1 else " levels") * scale.named
    verdict = f"Leaving each of your {count} marks out in turn, the model is {error:g}{unit} from it on average"
    if error < of_average:
        return Agreement(count, error, of_average, f"{verdict}; your average mark would be {of_average:g} away.")
    return Agreement(count, error, of_average, f"{verdict}: no better than your average mark ({of_average:g}).")


def is_unhelpful(agreement: Agreement) -> bool:
    return agreement.error is not None and not _beats_average(agreement)


def _posterior(
    weights: dict[str, float], marked: Marked, kept: np.ndarray, expected: float, unrelated: float
) -> Conversion:
    model = sum(weight * marked.fractions[trait] for trait, weight in weights.items())
    model_mean = float(np.mean(model))
    # A small class says little about its own spread, so it borrows five essays' worth of a usual one.
    model_spread = float(np.sqrt((np.sum((model - model_mean) ** 2) + 5 * 0.15**2) / (np.size(model) + 4)))
    z, y = (np.asarray(model)[marked.rows[kept]] - model_mean) / model_spread, marked.given[kept]
    count = len(y)

    spread = model_spread * np.exp(_SPREADS)
    slope = spread * _CORRELATIONS
    noise = np.maximum(spread**2 * (1 - _CORRELATIONS**2), rounding_error(marked.scale) ** 2)
    offset = y.mean() - slope * z.mean() - model_mean
    scatter = count * (y.var() - 2 * slope * (np.mean(y * z) - y.mean() * z.mean()) + slope**2 * z.var())
    offset_variance = _MEAN_PRIOR**2 + noise / count
    likelihood = (
        -((count - 1) * np.log(noise) + scatter / noise + np.log(offset_variance) + offset**2 / offset_variance) / 2
    )
    near = np.exp(-(((np.arctanh(_CORRELATIONS) - np.arctanh(expected)) / _CORRELATION_PRIOR) ** 2) / 2) / (
        1 - _CORRELATIONS**2
    )
    prior = np.log((1 - unrelated) * near / near.mean() + unrelated) - (_SPREADS / _SPREAD_PRIOR) ** 2 / 2
    weight = np.exp(likelihood + prior - np.max(likelihood + prior))
    weight /= weight.sum()

    trust = _MEAN_PRIOR**2 / offset_variance
    means = model_mean + trust * offset
    mean, best_slope = float(weight @ means), float(weight @ slope)
    full = before_rounding(float(weight @ (spread * np.minimum(_CORRELATIONS / _FULL_SPREAD_FROM, 1))), marked.scale)
    full = max(full, best_slope, 1e-9)
    variance = weight @ (noise + trust * noise / count + (means - mean) ** 2 + (slope - best_slope) ** 2)
    stretch, shrink = full / model_spread, best_slope / full
    return Conversion(
        weights={trait: stretch * part for trait, part in weights.items()},
        shift=mean - stretch * model_mean,
        intercept=mean * (1 - shrink),
        slope=shrink,
        error=float(np.sqrt(variance)),
    )


def _blend(marked: Marked, kept: np.ndarray) -> dict[str, float]:
    """Equal weights for every trait, moved by ridge regression as far as the marks can justify."""
    traits = np.column_stack([fractions[marked.rows[kept]] for fractions in marked.fractions.values()])
    traits = (traits - traits.mean(0)) / (traits.mean(1).std() + 1e-9)
    given = (marked.given[kept] - marked.given[kept].mean()) / (marked.given[kept].std() + 1e-9)
    contrasts = traits - traits.mean(1, keepdims=True)
    unexplained = given - traits.mean(1) * np.mean(given * traits.mean(1))
    moves = np.linalg.solve(contrasts.T @ contrasts + _RIDGE * np.eye(traits.shape[1]), contrasts.T @ unexplained)
    return dict(zip(marked.fractions, (1 / len(moves) + moves).tolist(), strict=True))


def _agreement(fit: Fit, marked: Marked) -> Agreement:
    count = len(marked.rows)
    if count < FEWEST_TO_JUDGE:
        return Agreement(
            count, None, None, "Moved only part of the way: too few marks to tell how well they are followed."
        )
    some = np.unique(np.linspace(0, count - 1, _MOST_LEFT_OUT).astype(int))
    estimates = [
        fit(np.delete(np.arange(count), left_out)).estimate(
            {trait: fractions[marked.rows[left_out]] for trait, fractions in marked.fractions.items()}
        )
        for left_out in some
    ]
    return agreement_of(np.array(estimates), marked.given, marked.scale, some)


def _beats_average(agreement: Agreement) -> bool:
    return agreement.error is not None and agreement.error < (agreement.error_of_average or 0)
