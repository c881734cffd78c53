"""Finds the parts of an argument. It moves no mark, so it may see paragraphs, and learns from the shipped vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.models.reader.parts import KINDS
from trainer.fitting import Task, batches_by_size, fit
from trainer.reader.networks import BothWays, reversal
from trainer.reader.stage import Encoded, batched, padded

_WIDTH, _HEADS, _FACTS = 128, 4, 17
_DROPOUT, _WITHOUT_PARAGRAPHS = 0.3, 0.2
_TOPIC_NOISE = 0.7
_EPOCHS, _BATCH, _RATE, _DECAY = 16, 32, 2e-3, 0.1


@dataclass(frozen=True, eq=False)
class Outlined:
    """An essay whose parts people marked."""

    essay: Encoded
    parts: np.ndarray  # by sentence, the fraction of its words in each kind


class OutlineNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, _WIDTH), nn.GELU())
        self.mix = nn.Sequential(nn.Linear(_WIDTH + _FACTS, _WIDTH), nn.LayerNorm(_WIDTH))
        self.first, self.second = BothWays(_WIDTH), BothWays(_WIDTH)
        self.attention = nn.Linear(_WIDTH, 3 * _WIDTH)
        self.compare = nn.Sequential(nn.Linear(3 * _WIDTH, _WIDTH), nn.GELU())
        self.dropout, self.kinds = nn.Dropout(_DROPOUT), nn.Linear(_WIDTH, len(KINDS) + 1)

    def forward(self, vectors: Tensor, words: Tensor, paragraphs: Tensor) -> Tensor:
        """The log odds of each kind, by essay and sentence. The inputs are the structure network's."""
        backward = reversal(words)
        states = self.mix(torch.cat([self.narrow(vectors), _facts(vectors, words, paragraphs)], 2))
        states = states + self.first(self.dropout(states), backward)
        # A counterclaim is known by what it opposes, which may be paragraphs away.
        own = self.dropout(states)
        asks, keys, values = (
            part.transpose(1, 2) for part in self.attention(own).unflatten(2, (3, _HEADS, -1)).unbind(2)
        )
        scores = asks @ keys.transpose(2, 3) * (_HEADS / _WIDTH) ** 0.5 - 1e4 * (words == 0).float()[:, None, None]
        others = (scores.softmax(3) @ values).transpose(1, 2).flatten(2)
        states = states + self.compare(torch.cat([own, others, own * others], 2))
        return self.kinds(self.dropout(states + self.second(self.dropout(states), backward)))


def _facts(vectors: Tensor, words: Tensor, paragraphs: Tensor) -> Tensor:
    """Where each sentence stands, and how like it is to those near and far: a position is said again at the end."""
    present, known, opens = (words > 0).float(), paragraphs.abs(), (paragraphs > 0).float()
    count, place, paragraph = present.sum(1, keepdim=True), present.cumsum(1), opens.cumsum(1)
    last, all_paragraphs = (place == count).float(), opens.sum(1, keepdim=True)
    mean = (vectors * present[..., None]).sum(1, keepdim=True) / count[..., None]
    directions = nn.functional.normalize(vectors - mean, dim=2, eps=1e-3) * present[..., None]
    likeness, ahead = directions @ directions.transpose(1, 2), place[:, None] - place[..., None]
    stretches = [(ahead == -1).float(), (ahead == 1).float(), (ahead > 2).float(), (ahead < -2).float()]
    stretches.append((ahead > 1).float() * opens[:, None])
    facts = [
        (words + 1).log() - 3,
        paragraphs,
        torch.cat([opens[:, 1:], opens[:, :1] * 0], 1) + last * known,
        (paragraph == 1).float() * known,
        (paragraph == all_paragraphs).float() * known,
        ((all_paragraphs + 1).log() - 1.5) * known,
        words.cumsum(1) / words.sum(1, keepdim=True) * 2 - 1,
        place.log() - 2,
        (count - place + 1).log() - 2,
        (place == 1).float(),
        last,
        nn.functional.cosine_similarity(vectors, mean, dim=2) * 5 - 4,
        *(3 * (likeness * stretch).amax(2).clamp(min=0) for stretch in stretches),
    ]
    return torch.stack(facts, 2)


def learn_outlines(
    network: OutlineNetwork, training: Sequence[Outlined], development: Sequence[Outlined], seed: int, folder: Path
) -> None:
    topics = torch.stack([own.essay.vectors.float().mean(0) for own in training])

    def loss(rows: list[int]) -> Tensor:
        vectors, facts, paragraphs = padded([training[row].essay for row in rows])
        # Moving a whole essay toward other topics keeps the network from learning its prompts.
        one, other = topics[torch.randint(len(topics), (2, len(rows), 1))]
        vectors = vectors + _TOPIC_NOISE * torch.randn(len(rows), 1, 1) * (one - other)
        odds = network(vectors, facts[..., 0], paragraphs * (torch.rand(len(rows), 1) > _WITHOUT_PARAGRAPHS))
        parts = nn.utils.rnn.pad_sequence([torch.from_numpy(training[row].parts).float() for row in rows], True)
        weights = facts[..., 0].sqrt()
        return -((odds.log_softmax(2) * parts).sum(2) * weights).sum() / weights.sum()

    def judge() -> float:
        judged = development or training
        found, parts = np.concatenate(chances_of(network, judged)), np.concatenate([own.parts for own in judged])
        return float((parts * np.log(found + 1e-9)).sum(1).mean())

    sizes = [len(own.essay) for own in training]
    task = Task("Parts", lambda random: batches_by_size(sizes, _BATCH, random), loss, judge, "log likelihood")
    optimizer = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    fit(network, optimizer, task, epochs=_EPOCHS, seed=seed, folder=folder)


@torch.no_grad()
def chances_of(network: OutlineNetwork, outlined: Sequence[Outlined]) -> list[np.ndarray]:
    """For each essay, by sentence and kind."""
    found: dict[int, np.ndarray] = {}
    for numbers, vectors, facts, paragraphs in batched([own.essay for own in outlined]):
        found |= dict(zip(numbers, network(vectors, facts[..., 0], paragraphs).softmax(2).numpy(), strict=True))
    return [found[number][: len(own.essay)] for number, own in enumerate(outlined)]
