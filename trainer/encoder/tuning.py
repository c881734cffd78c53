"""Tunes an encoder on marked essays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.text.windows import Windows
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.corpora.targets import fractions_of, masked_loss
from trainer.encoder.network import WindowEncoder
from trainer.fitting import History, Task, batches_by_size, fit, training_device


@dataclass(frozen=True)
class EncoderSettings:
    name: str
    layers: int | None = None
    window: int = 128
    # Tuning reads this many of an essay's windows, drawn at random. Scoring always reads them all.
    most_windows: int | None = None
    epochs: int = 2
    batch_size: int = 8
    rate: float = 1e-4
    # Each layer learns at this fraction of the rate of the one above it.
    layer_decay: float = 0.85


class TunedEncoder(nn.Module):
    """An encoder under a linear head. Length is given to the head, which leaves the encoder to judge the writing."""

    def __init__(self, settings: EncoderSettings, outputs: int) -> None:
        super().__init__()
        self.encoder = WindowEncoder(settings.name, settings.layers)
        self.head = nn.Linear(self.encoder.width, outputs)
        self.length = nn.Linear(2, outputs, bias=False)
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.zeros_(self.length.weight)
        self.most_windows = settings.most_windows

    def forward(self, essays: Sequence[Windows]) -> Tensor:
        pooled = self.encoder.pool([self._sample(windows) for windows in essays] if self.training else essays)
        length = torch.tensor([np.log(windows.mask.sum() / 450) for windows in essays]).to(pooled)
        return self.head(pooled) + self.length(torch.stack([length, length.clamp(-1.5, 1.5) ** 2], 1))

    def _sample(self, windows: Windows) -> Windows:
        rows = torch.randperm(len(windows.ids))[: self.most_windows].numpy()
        return Windows(windows.ids[rows], windows.shapes[rows], windows.mask[rows], windows.starts[rows])


def tune_encoder(
    network: TunedEncoder,
    settings: EncoderSettings,
    training: list[tuple[MarkedEssay, Windows]],
    development: list[tuple[MarkedEssay, Windows]],
    outputs: list[str],
    seed: int,
    folder: Path,
) -> History:
    device = training_device()
    network.to(device)
    fractions = fractions_of([essay for essay, _ in training], outputs)
    targets = torch.tensor((fractions - np.nanmean(fractions, 0)) / (np.nanstd(fractions, 0) + 1e-6)).float().to(device)
    widths = np.array([windows.ids.shape[1] for _, windows in training])

    def loss(batch: Sequence[int]) -> Tensor:
        return masked_loss(network([training[index][1] for index in batch]), targets[list(batch)])

    def judge() -> float:
        essays = [windows for _, windows in development]
        predicted = torch.cat([network(essays[start : start + 4]) for start in range(0, len(essays), 4)]).cpu().numpy()
        marked = [essay for essay, _ in development]
        return _mean_correlation(predicted, fractions_of(marked, outputs), [essay.corpus.name for essay in marked])

    def batches(random: np.random.Generator) -> list[list[int]]:
        return [
            rows[batch].tolist()
            for rows in _rounds([essay for essay, _ in training], random)
            for batch in batches_by_size(widths[rows].tolist(), settings.batch_size, random)
        ]

    task = Task("Encoder", batches, loss, judge, "r")
    optimizer = encoder_optimizer(network, network.encoder, settings.rate, settings.layer_decay)
    return fit(network, optimizer, task, epochs=settings.epochs, seed=seed, folder=folder)


def _rounds(essays: list[MarkedEssay], random: np.random.Generator) -> list[np.ndarray]:
    """An epoch in two halves. A corpus much smaller than the largest is read in both, so that it is not drowned."""
    corpora = list(grouped(range(len(essays)), lambda row: essays[row].corpus).values())
    largest = max(map(len, corpora))
    halves = [
        [rows] * 2 if len(rows) < largest / 1.5 else np.array_split(random.permutation(rows), 2) for rows in corpora
    ]
    return [np.concatenate(parts) for parts in zip(*halves, strict=True)]


def encoder_optimizer(network: nn.Module, encoder: WindowEncoder, rate: float, layer_decay: float) -> torch.optim.AdamW:
    """AdamW, gentler toward the lower layers, and faster for the weights that start from nothing."""
    depth = encoder.transformer.config.num_hidden_layers
    pretrained = {}
    for name, parameter in encoder.transformer.named_parameters():
        numbers = [int(part) for part in name.split(".") if part.isdigit()]
        pretrained[parameter] = rate * layer_decay ** (depth - 1 - numbers[0] if numbers else depth)
    groups: dict[float, list[Tensor]] = {}
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            fresh = 1e-2 if name.startswith("length") else 5e-4
            groups.setdefault(pretrained.get(parameter, fresh), []).append(parameter)
    return torch.optim.AdamW([{"params": group, "lr": lr} for lr, group in groups.items()], fused=True)


def _mean_correlation(predicted: np.ndarray, human: np.ndarray, corpora: list[str]) -> float:
    means = []
    for corpus in dict.fromkeys(corpora):
        rows = [(np.array(corpora) == corpus) & ~np.isnan(column) for column in human.T]
        pairs = [(predicted[row, index], human[row, index]) for index, row in enumerate(rows) if row.sum() > 2]
        means.append(np.mean([np.corrcoef(*pair)[0, 1] if pair[1].std() else 0.0 for pair in pairs]))
    return float(np.nan_to_num(np.mean(means)))
