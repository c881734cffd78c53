"""Scores each rated text with a model that was neither trained nor calibrated on it or on its group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from gradecli.core.errors import GradeError
from gradecli.core.records import Score
from gradecli.models.classifier import open_reader
from gradecli.models.classifier_calibration import Outputs
from gradecli.models.classifier_readers import Reader
from trainer.checkpoints import load_tensors, save_tensors
from trainer.fitting import BEST_FILE
from trainer.messages import say
from trainer.politeness.distillation import Distiller
from trainer.politeness.learning import Learner
from trainer.politeness.rated import RatedText, Split, deal, split_texts
from trainer.politeness.transformer import Transformer

_FEWEST_IN_A_FOLD = 3


@dataclass(frozen=True)
class Folded:
    """What a distilled recipe's folds leave. Scores and outputs are in the order of the rated texts."""

    scores: list[Score]
    outputs: Outputs
    weights: dict[str, torch.Tensor]  # the mean of the folds' models


def out_of_fold(learner: Learner, seed: int, work: Path) -> list[Score]:
    def learn(number: int, split: Split) -> Reader:
        say(f"Seed {seed}, fold {number}")
        return learner.learn(split.training, split.development, seed, work / f"fold-{number}")

    return _scored(learner, seed, learn)


def baseline_out_of_fold(learner: Learner, seed: int, fit: Callable[[Sequence[RatedText]], Reader]) -> list[Score]:
    return _scored(learner, seed, lambda _, split: fit(split.training))


def distilled_out_of_fold(learner: Learner, distiller: Distiller, seed: int, work: Path) -> Folded:
    """Each fold's model is read in 8 bits, as it would be stored, and calibrated on the other folds' outputs."""
    texts, folds = learner.rated.texts, list(_folds(learner, seed))
    if len(folds) < 2 or min(len(fold) for fold, _ in folds) < _FEWEST_IN_A_FOLD:
        raise GradeError("There are too few different texts to cross-validate. Fifty is a start.")
    read: dict[RatedText, Outputs] = {}
    folders = [work / f"fold-{number}" for number in range(1, len(folds) + 1)]
    for number, ((fold, rest), folder) in enumerate(zip(folds, folders, strict=True), 1):
        say(f"Seed {seed}, fold {number}")
        network = distiller.learn(learner.prepared(rest), seed + number, folder)
        read |= zip(fold, _stored_outputs(learner, network, fold, rest, folder), strict=True)
    scores: dict[RatedText, Score] = {}
    for (fold, rest), folder in zip(folds, folders, strict=True):
        classifier = learner.calibrated(open_reader(folder, "cpu"), rest, np.array([read[text] for text in rest]))
        scores |= {text: classifier.score(text.text) for text in fold}
    models = [load_tensors(folder / BEST_FILE)[0] for folder in folders]
    mean = {name: torch.stack([model[name] for model in models]).mean(0) for name in models[0]}
    return Folded([scores[text] for text in texts], np.array([read[text] for text in texts]), mean)


def _stored_outputs(
    learner: Learner, network: Transformer, fold: Sequence[RatedText], rest: Sequence[RatedText], folder: Path
) -> Outputs:
    stored = folder / "outputs.safetensors"
    if not stored.exists() or stored.stat().st_mtime < (folder / BEST_FILE).stat().st_mtime:
        learner.export(network, rest, folder)
        save_tensors(stored, {"outputs": torch.tensor(learner.read(open_reader(folder, "cpu"), fold))})
    return load_tensors(stored)[0]["outputs"].numpy()


def _scored(learner: Learner, seed: int, learn: Callable[[int, Split], Reader]) -> list[Score]:
    scores: dict[RatedText, Score] = {}
    for number, (fold, rest) in enumerate(_folds(learner, seed), 1):
        split = split_texts(rest, learner.rated.criterion, learner.plan.data.development, 0, seed)
        classifier = learner.calibrated(learn(number, split), split.development)
        scores |= {text: classifier.score(text.text) for text in fold}
    return [scores[text] for text in learner.rated.texts]


def _folds(learner: Learner, seed: int) -> Iterator[tuple[list[RatedText], list[RatedText]]]:
    """Each fold, with all the other texts."""
    folds = [fold for fold in deal(learner.rated.texts, [1.0] * learner.plan.data.folds, seed) if fold]
    return ((fold, [text for other in folds if other is not fold for text in other]) for fold in folds)
