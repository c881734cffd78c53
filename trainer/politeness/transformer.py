"""The paper's main system: a pretrained encoder and a new head, tuned with class weights."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.core.rubrics import Criterion
from gradecli.evaluation.metrics import correlation, roc_auc
from gradecli.models.classifier_calibration import Outputs
from gradecli.models.classifier_readers import HEAD_FILE
from gradecli.text.tokens.windows import Windower, Windows
from trainer.encoder.network import WindowEncoder
from trainer.encoder.tuning import encoder_optimizer
from trainer.encoder.vocabulary import prune_vocabulary
from trainer.export.encoder import align_graphs, export_encoder
from trainer.fitting import Task, fit, training_device
from trainer.politeness.rated import RatedText, class_weights, label_indices

_READ_AT_ONCE = 32


@dataclass(frozen=True)
class TransformerSettings:
    name: str
    layers: int | None = None
    frozen_layers: int = 0  # the lowest; training then costs less
    window: int = 128
    epochs: int = 3
    batch_size: int = 8
    rate: float = 5e-5
    layer_decay: float = 1.0
    dropout: float = 0.0
    class_weights: bool = True
    passes: int = 1  # in each epoch over the texts of the kind that it is judged on; others are read once
    vocabulary: int | None = None  # the most tokens that an English model keeps


class Transformer(nn.Module):
    """Has one output for a rating, on the rating's own scale, or one for each label."""

    def __init__(self, settings: TransformerSettings, criterion: Criterion, rated: bool) -> None:
        super().__init__()
        self.settings, self.criterion, self.rated = settings, criterion, rated
        self.encoder = WindowEncoder(settings.name, settings.layers, settings.dropout)
        self.windower = Windower(self.encoder.tokenizer, settings.window)
        self.head = nn.Linear(self.encoder.width, 1 if rated else len(criterion.labels))
        nn.init.normal_(self.head.weight, std=0.02)
        nn.init.zeros_(self.head.bias)
        # The head works in quarters of the scale from its middle, so that one learning rate suits any scale.
        self.centre, self.unit = (criterion.scale.at(0.5), criterion.scale.span / 4) if rated else (0.0, 1.0)
        self._freeze(settings.frozen_layers)
        self.to(training_device())

    @property
    def device(self) -> str:
        return self.head.weight.device.type

    def forward(self, texts: Sequence[Windows]) -> Tensor:
        return self.centre + self.unit * self.head(self.encoder.pool(texts))

    def outputs(self, text: str) -> Outputs:
        return self.read_all([text])[0]

    @torch.no_grad()
    def read_all(self, texts: Sequence[str]) -> Outputs:
        windows = [self.windower(text) for text in texts]
        order = np.argsort([each.ids.shape[1] for each in windows], kind="stable")
        read = np.zeros((len(texts), self.head.out_features))
        for start in range(0, len(order), _READ_AT_ONCE):
            batch = order[start : start + _READ_AT_ONCE]
            read[batch] = self([windows[index] for index in batch]).cpu().numpy()
        return read

    def prune(self, words: Collection[str], texts: Sequence[str]) -> None:
        prune_vocabulary(self.encoder, words, texts, self.settings.vocabulary)
        self.windower = Windower(self.encoder.tokenizer, self.settings.window)

    def export(self, folder: Path, texts: Sequence[str]) -> None:
        export_encoder(self.encoder, folder)
        align_graphs(folder, self.settings.window, texts)
        weights, biases = self.unit * self.head.weight, self.centre + self.unit * self.head.bias
        head = {"window": self.settings.window, "weights": weights.tolist(), "biases": biases.tolist()}
        (folder / HEAD_FILE).write_text(json.dumps(head), encoding="utf-8")

    def _freeze(self, layers: int) -> None:
        if not layers:
            return
        self.encoder.shapes.requires_grad_(False)
        for name, parameter in self.encoder.transformer.named_parameters():
            numbers = [int(part) for part in name.split(".") if part.isdigit()]
            if "embeddings" in name or (numbers and numbers[0] < layers):
                parameter.requires_grad_(False)


def tune_transformer(
    name: str,
    settings: TransformerSettings,
    criterion: Criterion,
    training: Sequence[RatedText],
    development: Sequence[RatedText],
    seed: int,
    folder: Path,
    start: dict[str, Tensor] | None = None,
) -> Transformer:
    """Carries on from any checkpoint in `folder`, and keeps the epoch that does best on the development texts.

    `start` holds weights to begin with, in place of the pretrained ones.
    """
    torch.manual_seed(seed)
    network = Transformer(settings, criterion, rated=training[0].rating is not None)
    if start:
        network.load_state_dict(start)
    windows = [network.windower(text.text) for text in training]
    labels = label_indices(training, criterion)
    importance = np.array([text.weight for text in training])
    if settings.class_weights:
        importance *= class_weights(training, criterion)[labels]
    weights = torch.tensor(importance, dtype=torch.float32, device=network.device)
    targets = torch.tensor([text.rating for text in training] if network.rated else labels, device=network.device)

    def loss(batch: Sequence[int]) -> Tensor:
        outputs, wanted = network([windows[index] for index in batch]), targets[list(batch)]
        if network.rated:
            errors = ((outputs[:, 0] - wanted) / network.unit).square()
        else:
            errors = nn.functional.cross_entropy(outputs, wanted, reduction="none")
        return (errors * weights[list(batch)]).mean()

    def judge() -> float:
        return _ranking(network.read_all([text.text for text in development]), development, criterion)

    judged = {text.source for text in development}
    order = np.repeat(np.arange(len(training)), [settings.passes if t.source in judged else 1 for t in training])
    widths = np.array([windows[index].ids.shape[1] for index in order])

    def batches(random: np.random.Generator) -> list[list[int]]:
        return [order[batch].tolist() for batch in _even_batches(widths, settings.batch_size, random)]

    measure = "r" if network.rated else "ROC AUC"
    task = Task(name, batches, loss, judge, measure)
    optimizer = encoder_optimizer(network, network.encoder, settings.rate, settings.layer_decay)
    fit(network, optimizer, task, epochs=settings.epochs, seed=seed, folder=folder)
    return network


def _even_batches(widths: np.ndarray, size: int, random: np.random.Generator) -> list[np.ndarray]:
    """Emails differ tenfold in length, so batches are cut from a nearly sorted list to keep padding to a twentieth."""
    order = np.argsort(widths * random.uniform(0.94, 1.06, len(widths)))
    return [order[start : start + size] for start in random.permutation(np.arange(0, len(order), size))]


def _ranking(outputs: Outputs, texts: Sequence[RatedText], criterion: Criterion) -> float:
    """How well the texts are ordered, which is all that calibration cannot mend."""
    if texts[0].rating is not None:
        return float(np.nan_to_num(correlation([text.rating or 0 for text in texts], outputs[:, 0])))
    labels, chances = label_indices(texts, criterion), outputs - np.logaddexp.reduce(outputs, axis=1, keepdims=True)
    area = np.nan_to_num(np.mean([roc_auc(labels == label, chances[:, label]) for label in np.unique(labels)]))
    # On few texts, epochs often tie. The one that is surer of the right labels then wins.
    return float(area + 1e-4 * np.exp(chances[np.arange(len(labels)), labels]).mean())
