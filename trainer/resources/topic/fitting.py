"""Fits the topic network to simulated classes, and sets its thresholds."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad, softplus
from torch.nn.utils.rnn import pad_sequence

from gradecli.checks.topic.network import TopicNetwork
from gradecli.checks.topic.subject import BLOCK, Evidence, passages
from gradecli.text.counts.statistics import Floats
from trainer.resources.topic.simulation import Example

_FALSE_ALARMS = (0.003, 0.007)  # the shares of honest essays that are flagged as a whole, and for a passage
_OUTSIDER, _DOUBT = 1.5, 2.0
_EPOCHS, _BATCH, _WORD_UNITS, _PASSAGE_UNITS = 8, 48, 24, 48


class Batch:
    """Essays with the same number of blocks."""

    def __init__(self, examples: Sequence[Example]) -> None:
        def padded(rows: list[np.ndarray]) -> Tensor:
            even = pad_sequence([torch.from_numpy(row).float() for row in rows], batch_first=True)
            return pad(even, (0, 0, 0, -even.shape[1] % BLOCK))

        self.words = padded([example.evidence.words for example in examples])
        self.passages = torch.from_numpy(np.stack([example.evidence.passages for example in examples]))
        self.context = torch.from_numpy(np.stack([example.evidence.context for example in examples]))[:, None]
        self.real = padded([np.ones((len(example.foreign), 1)) for example in examples])
        self.lengths = _passage_sums(self.real)
        foreign = padded([example.foreign[:, None] for example in examples])
        self.foreign = (_passage_sums(foreign) / self.lengths)[..., 0]


class TrainedNetwork(nn.Module):
    def __init__(self, like: Evidence) -> None:
        super().__init__()
        self.words = nn.Linear(like.words.shape[1], _WORD_UNITS)
        self.words_context = nn.Linear(len(like.context), _WORD_UNITS, bias=False)
        self.passages = nn.Linear(2 * _WORD_UNITS + 2 + like.passages.shape[1], _PASSAGE_UNITS)
        self.passages_context = nn.Linear(len(like.context), _PASSAGE_UNITS, bias=False)
        self.verdict = nn.Linear(_PASSAGE_UNITS, 1)

    def forward(self, batch: Batch) -> Tensor:
        """A logit for each passage, as `TopicNetwork.log_odds` computes it."""
        hidden = (self.words(batch.words) + self.words_context(batch.context)).relu()
        inside, lengths = _passage_sums(hidden * batch.real), batch.lengths
        outside = (inside[:, :1] - inside) / (lengths[:, :1] - lengths + BLOCK)
        sizes = [(lengths.clamp(max=600) / 100).log(), lengths / lengths[:, :1]]
        summary = torch.cat([inside / lengths, outside, *sizes, batch.passages], 2)
        return self.verdict((self.passages(summary) + self.passages_context(batch.context)).relu())[..., 0]

    def exported(self, thresholds: Floats) -> TopicNetwork:
        layers = {name.removesuffix(".weight").replace(".", "_"): v.numpy().T for name, v in self.state_dict().items()}
        verdict, bias = layers.pop("verdict")[:, 0], layers.pop("verdict_bias")
        outsider, doubt = np.array(_OUTSIDER, np.float32), np.array(_DOUBT, np.float32)
        return TopicNetwork(**layers, verdict=verdict, thresholds=thresholds - bias, outsider=outsider, doubt=doubt)


def fit_network(examples: Sequence[Example], chance: random.Random) -> TopicNetwork:
    """Development prompts only help to set the thresholds."""
    torch.manual_seed(0)
    network = TrainedNetwork(examples[0].evidence)
    _train(network, _batches([example for example in examples if not example.development], chance), chance)
    honest = [example for example in examples if not example.foreign.any()]
    by_prompt, by_class = [e for e in honest if not e.class_size], [e for e in honest if e.is_cleared]
    thresholds = [_thresholds(network, by_prompt), _thresholds(network, by_class)]
    return network.exported(np.array(thresholds, np.float32))


def _passage_sums(values: Tensor) -> Tensor:
    blocks = values.unflatten(1, (-1, BLOCK)).sum(2)
    bounds, places = torch.from_numpy(passages(blocks.shape[1])), torch.arange(blocks.shape[1])
    return ((bounds[:, :1] <= places) & (places < bounds[:, 1:])).float() @ blocks


def _batches(examples: Sequence[Example], chance: random.Random) -> list[Batch]:
    by_length: dict[int, list[Example]] = {}
    for example in chance.sample(examples, len(examples)):
        by_length.setdefault(-(-len(example.foreign) // BLOCK), []).append(example)
    return [Batch(alike[at : at + _BATCH]) for alike in by_length.values() for at in range(0, len(alike), _BATCH)]


def _train(network: TrainedNetwork, batches: list[Batch], chance: random.Random) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    steps = [batch for _ in range(_EPOCHS) for batch in chance.sample(batches, len(batches))]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.012, total_steps=len(steps))
    for batch in steps:
        logits, foreign = network(batch), batch.foreign
        # Some foreign passage must be found, and no honest one; a false alarm costs the more.
        found, alarm = (logits.masked_fill(other, -30).amax(1) for other in (foreign < 0.75, foreign > 0.3))
        loss = softplus(-found) * (foreign >= 0.75).any(1) + 3 * softplus(alarm)
        loss = loss + 2 * softplus(torch.where(foreign[:, 0] > 0.9, -logits[:, 0], logits[:, 0]))
        optimiser.zero_grad()
        (loss.sum() / _BATCH).backward()
        optimiser.step()
        schedule.step()


@torch.no_grad()
def _thresholds(network: TrainedNetwork, honest: Sequence[Example]) -> Floats:
    judged = map(network, _batches(honest, random.Random(0)))
    logits = np.vstack([np.column_stack([logits[:, 0], logits.amax(1)]) for logits in judged])
    return np.quantile(logits, 1 - np.array(_FALSE_ALARMS), axis=0).diagonal()
