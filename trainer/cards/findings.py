"""The figures and tables that measuring a model gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest

from gradecli.core.records import Accommodation, Result, Submission
from gradecli.core.settings import Settings
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.models.manifest import Figure
from gradecli.pipeline.run import mark_submissions


@dataclass(frozen=True)
class Findings:
    """`figures` go in the manifest; `tables`, by title and with their headers first, go in the card."""

    figures: list[Figure] = field(default_factory=list)
    tables: dict[str, list[list[str]]] = field(default_factory=dict)

    def add(self, measure: str, figure: float | Estimate, protocol: str) -> None:
        value, *bounds = (
            round(float(part), 3) + 0.0
            for part in (vars(figure).values() if isinstance(figure, Estimate) else [figure])
        )
        if np.isfinite(value):
            interval = (bounds[0], bounds[1]) if bounds and np.isfinite(bounds).all() else None
            self.figures.append(Figure(measure, value, protocol, interval))

    def cells(self) -> list[list[str]]:
        rows = [
            [f.measure, f"{f.value:.3f}", "{:.3f} to {:.3f}".format(*f.interval) if f.interval else "", f.protocol]
            for f in self.figures
        ]
        return [["Measure", "Figure", "95% interval", "Measured on"], *rows]


def share(hits: ArrayLike) -> Estimate:
    """With Wilson's interval, which unlike a bootstrap still has a width when all or none are hits."""
    hits = np.asarray(hits, bool)
    if not len(hits):
        return Estimate(np.nan, np.nan, np.nan)
    return Estimate(float(hits.mean()), *binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson"))


def ratio(tops: ArrayLike, bottoms: ArrayLike) -> Estimate:
    """Of two sums over texts, resampling whole texts."""
    return Estimate.of(lambda top, bottom: float(np.sum(top) / max(np.sum(bottom), 1e-9)), tops, bottoms)


class Grader(Protocol):
    def __call__(self, texts: Iterable[str], accommodation: Accommodation | None = None) -> Sequence[Result]: ...


def grader(model: str | Path, rubric: str | None = "traits") -> Grader:
    """Through the same code that marks a teacher's essays."""

    def grade(texts: Iterable[str], accommodation: Accommodation | None = None) -> list[Result]:
        submissions = (
            Submission(id=str(row), text=text, accommodation=accommodation) for row, text in enumerate(texts)
        )
        with mark_submissions(submissions, Settings(model=model, rubric=rubric, device="cpu", annotate=True)) as run:
            return list(run)

    return grade
