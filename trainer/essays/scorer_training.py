"""Trains the trait scorer on prepared examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.evaluation.metrics import quadratic_weighted_kappa
from gradecli.models.essay_network import FIRST_WORD
from gradecli.text.counts.tagger import TAGS
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import Split, grouped
from trainer.corpora.targets import Standards, fractions_of
from trainer.essays.examples import Examples
from trainer.essays.networks.per_trait import PerTraitScorer
from trainer.essays.networks.trait_scorer import TraitScorer
from trainer.essays.recipe import Recipe
from trainer.essays.ridge import fit_ridges
from trainer.fitting import History, Task, batches_by_size, fit, training_device

_STANDARDS_RATE = 0.02
_FEWEST_BATCHES = 100  # in an epoch: a small table is gone through several times


@dataclass(frozen=True, eq=False)
class TrainedScorer:
    network: TraitScorer | PerTraitScorer
    outputs: list[str]
    examples: Examples
    history: History

    def predictions(self, essays: Sequence[MarkedEssay]) -> tuple[np.ndarray, np.ndarray]:
        """Quality by essay, prediction and output; and each essay's novelty."""
        order = np.argsort(self.examples.sentence_counts(essays), kind="stable")
        device = next(self.network.parameters()).device
        with torch.no_grad():
            batches = [[essays[at] for at in order[start : start + 128]] for start in range(0, len(order), 128)]
            quality, novelty, _ = zip(*(self.network(**self.examples.inputs(b, device)) for b in batches), strict=True)
        return torch.cat(quality).cpu().numpy()[order.argsort()], torch.cat(novelty).cpu().numpy()[order.argsort()]


def train_scorer(
    examples: Examples,
    split: Split,
    recipe: Recipe,
    outputs: list[str],
    *,
    seed: int,
    folder: Path,
    title: str,
    shared_scale: bool,
    vectors: Mapping[str, Tensor],
) -> TrainedScorer:
    torch.manual_seed(seed)
    device, settings, training = training_device(), recipe.training, split.training
    rows = examples.positions(training)
    features, states = torch.from_numpy(examples.features[rows]), torch.from_numpy(examples.states[rows])
    symbols = FIRST_WORD + len(examples.vocabulary) if examples.vocabulary else len(TAGS) + 1
    network = TraitScorer(recipe.network, symbols, len(outputs), features, states)
    if examples.vocabulary:
        _start_from_vectors(network.convolution.embedding, examples.vocabulary, vectors)
    standards = Standards(training, outputs, shared=shared_scale)
    fractions = fractions_of(training, outputs)
    if network.has_state:
        fit_ridges(network.ridges, network.features(features), network.state(states), fractions, training)
    whole = nn.ModuleDict({"network": network, "standards": standards}).to(device)
    targets, standard_rows = torch.tensor(fractions, dtype=torch.float32, device=device), standards.rows(training)
    sizes, learnt = examples.sentence_counts(training), 1 + network.has_state
    passes = min(max(_FEWEST_BATCHES * settings.batch_size // len(training), 1), 4)

    def batches(random: np.random.Generator) -> list[list[int]]:
        return [batch for _ in range(passes) for batch in batches_by_size(sizes, settings.batch_size, random)]

    def loss(batch: Sequence[int]) -> torch.Tensor:
        quality = network(**examples.inputs([training[at] for at in batch], device)).quality
        return standards.loss(quality[:, :learnt].transpose(0, 1), standard_rows[list(batch)], targets[list(batch)])

    def judge() -> float:
        quality, _ = TrainedScorer(network, outputs, examples, History()).predictions(split.development)
        predicted = standards(
            torch.from_numpy(quality[:, :learnt].mean(1)).to(device), standards.rows(split.development)
        )
        return _mean_kappa(split.development, outputs, predicted.cpu().numpy())

    groups = [
        {"params": [parameter for parameter in network.parameters() if parameter.requires_grad], "lr": settings.rate},
        {"params": list(standards.parameters()), "lr": _STANDARDS_RATE, "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
    history = fit(whole, optimizer, Task(title, batches, loss, judge), epochs=settings.epochs, seed=seed, folder=folder)
    return TrainedScorer(network, outputs, examples, history)


@torch.no_grad()
def _start_from_vectors(embedding: nn.Embedding, vocabulary: Sequence[str], vectors: Mapping[str, Tensor]) -> None:
    """A word without a vector starts small, so that a few epochs can outweigh its random start."""
    embedding.weight *= 0.1
    for symbol, word in enumerate(vocabulary, FIRST_WORD):
        if word in vectors:
            embedding.weight[symbol] = vectors[word]


def _mean_kappa(essays: list[MarkedEssay], outputs: list[str], predicted: np.ndarray) -> float:
    """QWK of rounded marks, averaged over the traits of each standard and then over the standards."""
    means = []
    for rows in grouped(range(len(essays)), lambda row: essays[row].standard).values():
        kappas = []
        for column, output in enumerate(outputs):
            marked = [(essays[row], predicted[row, column]) for row in rows if output in essays[row].marks]
            if marked:
                marks = [essay.scales[output].nearest(essay.scales[output].at(fraction)) for essay, fraction in marked]
                kappas.append(quadratic_weighted_kappa([essay.marks[output] for essay, _ in marked], marks))
        means.append(np.nan_to_num(kappas or 0).mean())
    return float(np.mean(means))
