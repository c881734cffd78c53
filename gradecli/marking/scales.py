"""The step from the model's traits to a criterion's marks, on the standard scale or a curve."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from gradecli.core.records import Score
from gradecli.core.run_info import ProfileLayout
from gradecli.core.scale import Scale
from gradecli.marking.profiles import Profiles
from gradecli.marking.uncertainty import score_with_uncertainty
from gradecli.models.traits import Trait, rounding_error

FEWEST_FOR_CURVE = 5


@dataclass(frozen=True)
class Conversion:
    """Every number is a fraction of a scale.

    The estimate is `shift` plus `weights` times the traits' standard fractions, plus whatever was learnt of the model's
    `evidence` and `state`. A human's mark lies around `intercept + slope * estimate`, with standard deviation `error`
    for a typical essay.
    """

    weights: dict[str, float]
    shift: float
    intercept: float
    slope: float
    error: float
    evidence: dict[str, float] = field(default_factory=dict)
    state: tuple[float, ...] = ()

    def estimate(self, fractions: Mapping[str, float]) -> float:
        return self.shift + sum(weight * fractions[trait] for trait, weight in self.weights.items())

    def score(self, fractions: Mapping[str, float], uncertainties: Mapping[str, float], scale: Scale) -> Score:
        """`uncertainties` says how much harder than usual this essay is to mark, by trait."""
        estimate = self.estimate(fractions)
        uncertainty = sum(uncertainties[trait] for trait in self.weights) / len(self.weights)
        centre = self.intercept + self.slope * min(max(estimate, 0), 1)
        return score_with_uncertainty(estimate, centre, self.error * uncertainty, scale)

    @property
    def is_learnt(self) -> bool:
        """A shift and stretch has the same weight on every trait that it uses."""
        return len(set(self.weights.values())) > 1

    def applies_to(self, layout: ProfileLayout) -> bool:
        return set(self.weights) <= set(layout.traits) and len(self.state) in (0, layout.state)

    def for_essay(self, profiles: Profiles, row: int) -> "Conversion":
        """With that essay's evidence and state taken into the shift."""
        if not self.evidence and not self.state:
            return self
        essay = profiles.table[row]
        evidence = zip(profiles.layout.evidence, essay["evidence"].tolist(), strict=True)
        beyond = sum(self.evidence.get(name, 0) * value for name, value in evidence)
        beyond += float(np.dot(self.state, essay["state"])) if self.state else 0
        return replace(self, shift=self.shift + beyond, evidence={}, state=())

    def for_trait(self, trait: str, error_ratio: float) -> "Conversion":
        """The same shift and stretch, applied to another trait."""
        return replace(self, weights={trait: sum(self.weights.values())}, error=self.error * error_ratio)


def standard(name: str, trait: Trait) -> Conversion:
    calibration = trait.calibration
    return Conversion({name: 1.0}, 0.0, calibration.intercept, calibration.slope, calibration.typical_error)


def curved(name: str, trait: Trait, fractions: np.ndarray, scale: Scale) -> Conversion:
    """Moves the class's mean and spread to a typical class's. It uses no marks."""
    typical = trait.typical
    # Nearly identical essays must not be pulled apart into a full range of marks.
    spread = max(float(fractions.std()), typical.spread / 5)
    stretch = before_rounding(typical.spread, scale) / spread
    return Conversion(
        weights={name: stretch},
        shift=typical.mean - stretch * float(fractions.mean()),
        intercept=typical.mean * (1 - typical.correlation),
        slope=typical.correlation,
        error=typical.spread * (1 - typical.correlation**2) ** 0.5,
    )


def before_rounding(spread: float, scale: Scale) -> float:
    """The spread that estimates need, for their rounded marks to have `spread`."""
    return max(spread**2 - rounding_error(scale) ** 2, spread**2 / 2) ** 0.5
