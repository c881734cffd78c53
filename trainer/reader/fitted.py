"""A reader's ridges over its evidence, whether that comes from a newly tuned encoder or from a bundle's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace

from gradecli.models.manifest import ReaderLayout
from gradecli.models.reader.essay_reader import describe
from gradecli.models.reader.ridges import RidgeWeights, novelty, predict
from gradecli.models.traits import Trait
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split
from trainer.messages import say
from trainer.reader.ridge import Ridges
from trainer.reader.spoilings import spoilings
from trainer.reader.stage import Encoded


@dataclass(frozen=True, eq=False)
class Stage:
    """The evidence of every essay but the test essays. `write` puts all that gives it into a bundle."""

    best_epoch: int
    encoded: dict[MarkedEssay, Encoded]
    spread: np.ndarray
    ridges: Ridges
    write: Callable[[Path, Split], ReaderLayout]


class FittedReader:
    def __init__(self, stage: Stage, training: Sequence[MarkedEssay], title: str) -> None:
        self.stage, self.best_epoch, self.outputs = stage, stage.best_epoch, outputs_of(training)
        say(f"{title}: fitting {len(self.outputs)} traits to their evidence.")
        self.weights = stage.ridges.fit(training, self.outputs).astype(np.float32)

    def predictions(self, essays: Sequence[MarkedEssay]) -> tuple[np.ndarray, np.ndarray]:
        ridges = self.stage.ridges
        evidence = ridges.of(essays)
        return predict(evidence, self.weights), novelty(evidence[:, : len(ridges.names)])

    def described(self, essays: Sequence[MarkedEssay]) -> dict[str, np.ndarray]:
        return describe(torch.stack([self.stage.encoded[essay].facts.sum(0) for essay in essays]).numpy())

    def write(self, folder: Path, lead: Trait, split: Split) -> ReaderLayout:
        stage = self.stage
        layout = stage.write(folder, split)
        direction = np.array(lead.weights) @ self.weights[:, lead.output] * lead.scale.span
        RidgeWeights(self.weights, direction.astype(np.float32), stage.spread.astype(np.float32)).save(folder)
        return replace(
            layout,
            outputs=tuple(self.outputs),
            predictions=len(self.weights),
            spoilings=spoilings(stage.ridges, self.weights, stage.spread),
        )
