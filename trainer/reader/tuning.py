"""Tunes the encoder and the network above it together, on everything that there is to learn."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from gradecli.text.prose import ProseReader
from gradecli.text.tokens.packing import Packed, Packer
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split
from trainer.corpora.targets import fractions_of
from trainer.encoder.tuning import EncoderSettings, encoder_optimizer, freeze_lower_layers
from trainer.fitting import History, Task, fit, training_device
from trainer.lessons.syllabus import Lessons, Syllabus
from trainer.lessons.tagging import EDIT_NUMBERS, Tagged
from trainer.messages import say
from trainer.reader.networks import UNITS, SentenceEncoder, StructureNetwork
from trainer.reader.steps import PRESUMED, REAL, Dealer, Pupil, Step

_WEIGHTS = {
    "real errors": 2.0,
    "written errors": 2.0,
    "nonsense": 1.0,
    "parts": 1.0,
    "effectiveness": 0.3,
    "follows": 0.4,
    "disorder": 0.15,
    "empty": 1.0,
    "marks": 0.6,
}
_PROOFREADING_WEIGHTS = _WEIGHTS | {"real errors": 6.0}
_PROOFREADING_ESSAYS, _PROOFREADING_SENTENCES = 2, 64  # in a step
_FRESH_RATE = 8e-4
_DEVELOPMENT_ESSAYS = 240
_UNKNOWN = -100
Losses = dict[str, Tensor]
Member = TypeVar("Member")


class Hand(NamedTuple):
    """What one step is dealt. With the seed, a resumed run spoils it as an unbroken one would."""

    pupils: list[Pupil]
    seed: int
    real: Sequence[Tagged] = ()


Dealing = Callable[[np.random.Generator], list[Hand]]


class EssayLearner(nn.Module):
    """All that is learnt from sentence vectors. The layer for marks only shapes them, and is dropped afterwards."""

    def __init__(self, width: int, training: Sequence[MarkedEssay], *, knows_substance: bool) -> None:
        super().__init__()
        self.outputs, self.knows_substance = outputs_of(training), knows_substance
        fractions = fractions_of(training, self.outputs)
        self.centre, self.spread = np.nanmean(fractions, 0), np.nanstd(fractions, 0) + 1e-6
        self.structure = StructureNetwork(width)
        self.marks = nn.Linear(width + 2 * UNITS + 2, len(self.outputs))
        nn.init.zeros_(self.marks.weight)

    def losses(self, vectors: Tensor, step: Step) -> Losses:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(vectors)

        versions = step.versions
        rows = np.full((len(versions), max(len(version.sentences) for version in versions)), -1)
        paragraphs, follows = np.zeros(rows.shape), np.full(rows.shape, np.nan)
        for at, version in enumerate(versions):
            own = at, slice(len(version.sentences))
            rows[own] = version.sentences
            paragraphs[own] = 0 if version.paragraphs is None else version.paragraphs * 2 - 1
            follows[own] = version.follows or np.nan
        words = tensor(np.array([*(word_count(sentence.words) for sentence in step.sentences), 0])[rows])
        vectors = vectors[torch.from_numpy(rows).to(vectors.device)]
        structure = self.structure(vectors, words, tensor(paragraphs))
        present = (words > 0).float()
        with_parts = words * tensor(np.array([version.has_parts for version in versions]))[:, None]
        parts, effectiveness, empty, trust = (
            tensor(step.label(name)[rows]) for name in ("parts", "effectiveness", "empty", "trust")
        )
        in_order = tensor(
            np.array([all(version.follows) if version.follows else np.nan for version in versions], float)
        )
        substance = words * (1.02 - structure.empty.detach().sigmoid() * self.knows_substance)
        marks = tensor(np.array([self._targets(version.marked) for version in versions]))
        predicted = self._predict(torch.cat([vectors, structure.context], 2), substance)
        says_nothing = partial(_logistic, targets=empty, weights=trust * present)
        return {
            "parts": _mean(
                -(structure.parts.log_softmax(2) * parts.nan_to_num()).sum(2), parts[..., 0], with_parts.sqrt()
            ),
            "effectiveness": _mean(
                (structure.effectiveness - effectiveness.nan_to_num()).square(), effectiveness, with_parts
            ),
            "follows": _logistic(structure.follows, tensor(follows), present),
            "disorder": _logistic((structure.disorder * present).sum(1) / present.sum(1), 1 - in_order, present[:, 0]),
            "empty": (says_nothing(structure.empty) + says_nothing(structure.empty_alone)) * self.knows_substance,
            "marks": _mean(
                (predicted - marks.nan_to_num()).square(), marks, 1 / (~marks.isnan()).sum(1, keepdim=True).clamp(min=1)
            ),
        }

    def _predict(self, sentences: Tensor, substance: Tensor) -> Tensor:
        """Length is given, which leaves the vectors to judge the writing."""
        total = substance.sum(1, keepdim=True)
        length = (total / 380).log()
        pooled = (sentences * substance[..., None]).sum(1) / total
        return self.marks(torch.cat([pooled * 0.3, length * 6, length.clamp(-1.5, 1.5).square() * 2], 1))

    def _targets(self, essay: MarkedEssay | None) -> np.ndarray:
        fractions = fractions_of([essay], self.outputs)[0] if essay else np.nan
        return (fractions - self.centre) / self.spread


class Learner(nn.Module):
    def __init__(self, settings: EncoderSettings, training: Sequence[MarkedEssay], lessons: Lessons) -> None:
        super().__init__()
        self.encoder = SentenceEncoder(settings.name, settings.layers)
        self.essays = EssayLearner(self.encoder.width, training, knows_substance=bool(lessons.filler))

    def losses(self, step: Step, packed: Packed) -> Losses:
        vectors, words = self.encoder.read(packed)
        sizes = [len(sentence.words) for sentence in step.sentences]
        edits = np.array([EDIT_NUMBERS.get(edit or "", _UNKNOWN) for s in step.sentences for edit in s.edits])
        edits[packed.words < 0] = _UNKNOWN
        targets, sources, nonsense = (
            torch.from_numpy(array).to(words.device)
            for array in (edits, np.repeat(step.sources, sizes), np.repeat(step.nonsense, sizes))
        )
        losses = self.essays.losses(vectors, step)
        if (tagged := targets != _UNKNOWN).any():
            losses["nonsense"] = _logistic(self.encoder.nonsense(words)[:, 0], nonsense.float(), 1 + 3.0 * nonsense)
            losses |= self._error_losses(words[tagged], targets[tagged], sources[tagged])
        return losses

    def _error_losses(self, words: Tensor, targets: Tensor, sources: Tensor) -> Losses:
        written = self.encoder.edits(words)
        real = written + self.encoder.real_edits(words)
        is_real = sources == REAL
        misfit = cross_entropy(torch.where(is_real[:, None], real, written), targets, reduction="none")
        # Even good essays have errors, and finding one must not be punished.
        doubted = (sources == PRESUMED) & (targets == 0) & (real.detach().softmax(1)[:, 0] < 0.6)
        trust = torch.where(sources == PRESUMED, 0.5, 1.0) * ~is_real * ~doubted
        return {"real errors": _mean(misfit, misfit, is_real.float()), "written errors": _mean(misfit, misfit, trust)}


def tune(
    settings: EncoderSettings, split: Split, syllabus: Syllabus, reader: ProseReader, seed: int, folder: Path
) -> tuple[Learner, History]:
    """First mostly on essays, and then mostly on corrected sentences."""
    torch.manual_seed(seed)
    learner = Learner(settings, split.training, syllabus.training).to(training_device())
    trainable = [parameter for parameter in learner.parameters() if parameter.requires_grad]
    packer = Packer(learner.encoder.tokenizer, settings.window, reader.lexicon)
    dealer, examiner = (Dealer(lessons, reader) for lessons in (syllabus.training, syllabus.development))
    marked, unmarked = pupils(split.training, syllabus.training)
    development = pupils(split.development, syllabus.development)[0]
    development = Random(0).sample(development, min(len(development), _DEVELOPMENT_ESSAYS))

    def losses(dealing: Dealer, hand: Hand) -> Losses:
        step = dealing(hand.pupils, Random(hand.seed), hand.real)
        return learner.losses(step, packer([sentence.words for sentence in step.sentences]))

    def of_essays(random: np.random.Generator) -> list[Hand]:
        # Essays without marks teach less for the same time, so an epoch reads half of them.
        chosen = [*marked, *(unmarked[at] for at in random.permutation(len(unmarked))[::2])]
        return in_hands(chosen, settings.batch_size, random)

    def of_corrections(random: np.random.Generator) -> list[Hand]:
        # Essays stay among them, or the encoder would forget the argument.
        hands = cycle(in_hands([*marked, *unmarked], _PROOFREADING_ESSAYS, random))
        return [next(hands)._replace(real=real) for real in _dealt(dealer.real, _PROOFREADING_SENTENCES, random)]

    def learn(name: str, hands: Dealing, weights: dict[str, float], epochs: int, work: Path) -> History:
        for parameter in trainable:
            parameter.requires_grad_(True)
        examined = in_hands(development, settings.batch_size, np.random.default_rng(0))
        task = Task(
            name,
            hands,
            lambda hand: total(losses(dealer, hand), weights),
            lambda: report([losses(examiner, hand) for hand in examined], weights),
            "fit",
            lambda done: freeze_lower_layers(learner.encoder, done * settings.freezes),
        )
        optimizer = encoder_optimizer(learner, learner.encoder, settings.rate, settings.layer_decay, _FRESH_RATE)
        return fit(learner, optimizer, task, epochs=epochs, seed=seed, folder=work)

    history = learn("Encoder", of_essays, _WEIGHTS, settings.epochs, folder)
    if settings.proofreading_epochs and dealer.miswriter:
        epochs, structure = settings.proofreading_epochs, learner.essays.structure
        before = deepcopy(structure.state_dict())
        learn("Proofreading", of_corrections, _PROOFREADING_WEIGHTS, epochs, folder / "proofreading")
        # So few essays in a step blunt the network above the encoder, and going half way back restores it.
        structure.load_state_dict({name: (before[name] + now) / 2 for name, now in structure.state_dict().items()})
    return learner, history


def pupils(essays: Sequence[MarkedEssay], lessons: Lessons) -> tuple[list[Pupil], list[Pupil]]:
    """Those with marks, and those with parts alone."""
    arguments = {("persuade", argument.id): argument for argument in lessons.arguments}
    marked = []
    for essay in essays:
        argument = arguments.pop((essay.corpus.name, essay.id), None)
        marked.append(Pupil(argument.text if argument else essay.text, essay, argument))
    return marked, [Pupil(argument.text, None, argument) for argument in arguments.values()]


def in_hands(members: Sequence[Pupil], size: int, random: np.random.Generator) -> list[Hand]:
    return [Hand(some, int(random.integers(2**31))) for some in _dealt(members, size, random)]


def _dealt(members: Sequence[Member], size: int, random: np.random.Generator) -> list[list[Member]]:
    order = random.permutation(len(members)).tolist()
    return [[members[at] for at in order[first : first + size]] for first in range(0, len(order), size)]


def total(losses: Losses, weights: dict[str, float]) -> Tensor:
    return torch.stack([weights[name] * loss for name, loss in losses.items()]).sum()


def report(steps: Sequence[Losses], weights: dict[str, float]) -> float:
    """Says each loss on the development essays, and gives the figure to raise."""
    means = {name: torch.stack([step[name] for step in steps if name in step]).mean() for name in steps[0]}
    say("Development losses: " + ", ".join(f"{name} {float(mean):.3f}" for name, mean in means.items() if mean))
    return -float(total(means, weights))


def word_count(words: Sequence[str]) -> int:
    return max(sum(word[:1].isalnum() for word in words), 1)


def _logistic(odds: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return _mean(binary_cross_entropy_with_logits(odds, targets.nan_to_num(), reduction="none"), targets, weights)


def _mean(losses: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    """Over the places where the target is known."""
    weights = weights * ~targets.isnan()
    return (losses * weights).sum() / weights.sum().clamp(min=1)
