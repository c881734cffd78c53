"""All that marks are made from, a row an essay. A report keeps it, so that new marks need no second reading."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from gradecli.core.run_info import ProfileLayout
from gradecli.models.manifest import Spoiling
from gradecli.models.reading import Reading
from gradecli.models.traits import Trait

_FEWEST_TO_TELL = 5
# Classes on different prompts lie .27 or more apart, and the best third of one about .1 from the whole.
_ANOTHER_SUBJECT = 0.2


@dataclass(frozen=True)
class Subject:
    """What a class wrote about: the mean of its states, and their total variance."""

    centre: tuple[float, ...]
    variance: float
    essays: int

    def is_unlike(self, other: "Subject") -> bool:
        if len(other.centre) != len(self.centre) or min(self.essays, other.essays) < _FEWEST_TO_TELL:
            return False
        by_luck = self.variance / self.essays + other.variance / other.essays
        return float(np.sum(np.subtract(self.centre, other.centre) ** 2)) - by_luck > _ANOTHER_SUBJECT * self.variance


@dataclass(frozen=True, eq=False)
class Profiles:
    layout: ProfileLayout
    table: np.ndarray
    is_current: bool = True  # made by the model in use, so that more than a shift and stretch can be learnt safely

    @classmethod
    def read(cls, layout: ProfileLayout, stored: Iterable[str]) -> "Profiles":
        """Raises ValueError where one is damaged."""
        rows, kind = [base64.b64decode(each, validate=True) for each in stored], _record(layout)
        if any(len(row) != kind.itemsize for row in rows):
            raise ValueError("a profile has the wrong length")
        table = np.frombuffer(b"".join(rows), kind)
        if not all(np.isfinite(table[name]).all() for name in kind.names or ()):
            raise ValueError("a profile holds something that is not a number")
        return cls(layout, table)

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def fractions(self) -> dict[str, np.ndarray]:
        """Of each trait's standard scale."""
        return dict(zip(self.layout.traits, self.table["traits"].T.astype(float), strict=True))

    @cached_property
    def views(self) -> dict[str, np.ndarray]:
        """What can be learnt from: the traits and, where the model gives them, its evidence and its state."""
        names = [name for name in ("traits", "evidence", "state") if self.table.dtype[name].itemsize]
        return {name: self.table[name].astype(np.float32) for name in names}

    @property
    def subject(self) -> Subject | None:
        if not self.layout.state or len(self) < _FEWEST_TO_TELL:
            return None
        state = self.views["state"]
        return Subject(
            tuple(state.mean(0, dtype=float).round(4).tolist()), float(state.var(0, ddof=1).sum()), len(self)
        )

    def by_trait(self, row: int) -> tuple[dict[str, float], dict[str, float]]:
        """One essay's fractions, and how much harder than usual each is to judge."""
        fractions, uncertainties = (
            dict(zip(self.layout.traits, self.table[name][row].tolist(), strict=True))
            for name in ("traits", "uncertainties")
        )
        return fractions, uncertainties


def layout_of(reading: Reading, traits: Mapping[str, Trait]) -> ProfileLayout:
    return ProfileLayout(tuple(traits), tuple(reading.evidence), len(reading.state))


def profile_of(reading: Reading, traits: Mapping[str, Trait]) -> str:
    quality, novelty = reading.quality.astype(float), np.array(reading.described["novelty"])
    return stored_profile(
        layout_of(reading, traits),
        [trait.fraction(quality) for trait in traits.values()],
        [trait.error(quality, novelty) / trait.calibration.typical_error for trait in traits.values()],
        list(reading.evidence.values()),
        reading.state,
    )


def stored_profile(layout: ProfileLayout, *parts: object) -> str:
    """From the fractions, their uncertainties, the evidence and the state."""
    return base64.b64encode(np.array([parts], _record(layout)).tobytes()).decode()


def spoilt_views(spoiling: Spoiling, traits: Mapping[str, Trait]) -> dict[str, np.ndarray]:
    """How far spoiling an essay moves each view of it."""
    quality = np.array(spoiling.quality)
    return {
        "traits": np.array([trait.fraction(quality) - trait.shift for trait in traits.values()]),
        "evidence": np.array(spoiling.evidence),
        "state": np.array(spoiling.state),
    }


@cache
def _record(layout: ProfileLayout) -> np.dtype:
    traits = (len(layout.traits),)
    return np.dtype(
        [
            ("traits", "<f4", traits),
            ("uncertainties", "<f4", traits),
            ("evidence", "<f2", (len(layout.evidence),)),
            ("state", "<f2", (layout.state,)),
        ]
    )
