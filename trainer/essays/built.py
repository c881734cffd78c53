"""What the rest of training needs from a kind of essay model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.manifest import NetworkLayout, ReaderLayout
from gradecli.models.traits import Trait
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import Split
from trainer.essays.recipe import Recipe
from trainer.messages import say
from trainer.request import Request

_CHECKED_ESSAYS = 40
_TOLERANCE = 2e-3


class Scorer(Protocol):
    @property
    def outputs(self) -> list[str]: ...

    @property
    def best_epoch(self) -> int: ...

    def predictions(self, essays: Sequence[MarkedEssay]) -> tuple[np.ndarray, np.ndarray]:
        """Quality by essay, prediction and output; and each essay's novelty."""

    def described(self, essays: Sequence[MarkedEssay]) -> dict[str, np.ndarray]:
        """The features by which a class is compared with the training essays."""

    def write(self, folder: Path, lead: Trait, split: Split) -> NetworkLayout | ReaderLayout:
        """Exports the networks, and checks them against torch."""


@dataclass(frozen=True, eq=False)
class BuiltModel:
    scorer: Scorer
    split: Split


class Builder(Protocol):
    """What the final model and every fold have in common."""

    @property
    def request(self) -> Request: ...

    @property
    def recipe(self) -> Recipe: ...

    def build(
        self, essays: list[MarkedEssay], seed: int, folder: Path, title: str, left_out: Sequence[MarkedEssay] = ()
    ) -> BuiltModel: ...


def of_every_length(essays: Sequence[MarkedEssay], lengths: Sequence[int]) -> list[MarkedEssay]:
    """Tracing can freeze a length by mistake, so an export is checked on these, from the shortest to the longest."""
    return [essays[at] for at in np.argsort(lengths)[np.linspace(0, len(essays) - 1, _CHECKED_ESSAYS).astype(int)]]


def check_export(exported: Sequence[np.ndarray] | np.ndarray, expected: np.ndarray) -> None:
    difference = float(np.abs(np.array(exported) - expected).max())
    if not difference < _TOLERANCE:
        raise GradeError(
            f"The ONNX export differs from torch by {difference:.2g}. Upgrade torch and onnxruntime, and --resume."
        )
    say(f"The ONNX export agrees with torch to {difference:.0e}, from the shortest essay to the longest.")
