"""Trains the trait scorer on prepared examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.evaluation.metrics import quadratic_weighted_kappa
from gradecli.models.essay_network import FIRST_WORD, NETWORK_FILE
from gradecli.models.manifest import NetworkLayout
from gradecli.models.population import DESCRIBED
from gradecli.models.session import open_session
from gradecli.models.traits import Trait
from gradecli.text.counts.tagger import TAGS
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import Split, grouped
from trainer.corpora.targets import Standards, fractions_of
from trainer.essays.built import check_export, of_every_length
from trainer.essays.examples import Examples
from trainer.essays.networks.per_trait import PerTraitScorer
from trainer.essays.networks.trait_scorer import TraitScorer
from trainer.essays.recipe import Recipe
from trainer.export.onnx_graphs import trace
from trainer.fitting import History, Task, batches_by_size, fit, training_device

_STANDARDS_RATE = 0.02
_FEWEST_BATCHES = 100  # in an epoch: a small table is gone through several times


@dataclass(frozen=True, eq=False)
class TrainedScorer:
    network: TraitScorer | PerTraitScorer
    outputs: list[str]
    examples: Examples
    history: History
    by_sentence: bool = True

    @property
    def best_epoch(self) -> int:
        return self.history.best_epoch

    def predictions(self, essays: Sequence[MarkedEssay]) -> tuple[np.ndarray, np.ndarray]:
        """Quality by essay, prediction and output; and each essay's novelty."""
        order = np.argsort(self.examples.sentence_counts(essays), kind="stable")
        device = next(self.network.parameters()).device
        with torch.no_grad():
            batches = [[essays[at] for at in order[start : start + 128]] for start in range(0, len(order), 128)]
            quality, novelty, _ = zip(*(self.network(**self.examples.inputs(b, device)) for b in batches), strict=True)
        return torch.cat(quality).cpu().numpy()[order.argsort()], torch.cat(novelty).cpu().numpy()[order.argsort()]

    def described(self, essays: Sequence[MarkedEssay]) -> dict[str, np.ndarray]:
        return {name: self.examples.feature(name, essays) for name in DESCRIBED if name in self.examples.feature_names}

    def write(self, folder: Path, lead: Trait, split: Split) -> NetworkLayout:
        examples, everything = self.examples, list(self.examples.rows)
        essays = of_every_length(everything, examples.sentence_counts(everything))
        inputs = [examples.inputs([essay], torch.device("cpu")) for essay in essays]
        axes = {"tags": {0: "tokens"}, "slots": {0: "tokens"}, "present": {1: "sentences"}}
        outputs = ["quality", "novelty", *["attention"] * self.network.attends]
        (folder / NETWORK_FILE).write_bytes(trace(self.network.cpu(), inputs[-2], outputs, axes).SerializeToString())
        session = open_session(folder / NETWORK_FILE, "cpu")
        used = [entry.name for entry in session.get_inputs()]
        exported = [session.run(None, {name: own[name].numpy() for name in used})[0][0] for own in inputs]
        check_export(exported, self.predictions(essays)[0])
        return NetworkLayout(
            features=tuple(examples.feature_names),
            vocabulary=tuple(examples.vocabulary),
            by_sentence=self.by_sentence,
            outputs=tuple(self.outputs),
            predictions=1,
            window=None,
        )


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
    features = torch.from_numpy(examples.features[rows])
    symbols = FIRST_WORD + len(examples.vocabulary) if examples.vocabulary else len(TAGS) + 1
    network = TraitScorer(recipe.network, symbols, len(outputs), features)
    if examples.vocabulary:
        _start_from_vectors(network.convolution.embedding, examples.vocabulary, vectors)
    standards = Standards(training, outputs, shared=shared_scale)
    fractions = fractions_of(training, outputs)
    whole = nn.ModuleDict({"network": network, "standards": standards}).to(device)
    targets, standard_rows = torch.tensor(fractions, dtype=torch.float32, device=device), standards.rows(training)
    sizes = examples.sentence_counts(training)
    passes = min(max(_FEWEST_BATCHES * settings.batch_size // len(training), 1), 4)

    def batches(random: np.random.Generator) -> list[list[int]]:
        return [batch for _ in range(passes) for batch in batches_by_size(sizes, settings.batch_size, random)]

    def loss(batch: Sequence[int]) -> torch.Tensor:
        quality = network(**examples.inputs([training[at] for at in batch], device)).quality
        return standards.loss(quality[:, 0], standard_rows[list(batch)], targets[list(batch)])

    def judge() -> float:
        quality, _ = TrainedScorer(network, outputs, examples, History()).predictions(split.development)
        predicted = standards(torch.from_numpy(quality[:, 0]).to(device), standards.rows(split.development))
        return _mean_kappa(split.development, outputs, predicted.cpu().numpy())

    groups = [
        {"params": [parameter for parameter in network.parameters() if parameter.requires_grad], "lr": settings.rate},
        {"params": list(standards.parameters()), "lr": _STANDARDS_RATE, "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
    history = fit(whole, optimizer, Task(title, batches, loss, judge), epochs=settings.epochs, seed=seed, folder=folder)
    return TrainedScorer(network, outputs, examples, history, recipe.network.by_sentence)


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
