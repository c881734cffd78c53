"""The Cross-prompt Trait Scorer (Ridley et al. 2021), with switches for its relatives."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn

from trainer.essays.networks.convolution import StreamConvolution
from trainer.essays.networks.pooling import AttentionPooling, MeanPooling
from trainer.essays.networks.standardiser import Standardiser


@dataclass(frozen=True)
class NetworkSettings:
    features: Literal["paper", "all", "none"] = "paper"
    embedding: int = 50
    filters: int = 100
    units: int = 100
    dropout: float = 0.5
    lstm_per_trait: bool = True
    trait_attention: bool = True
    hidden: int = 0  # a layer in which features can interact
    vocabulary: int = 0  # reads this many of the commonest words, in place of tags
    by_sentence: bool = True  # otherwise the LSTM runs over the tokens, and its states are averaged
    model_per_trait: bool = False


class Judgement(NamedTuple):
    quality: Tensor  # by essay, prediction and output
    novelty: Tensor  # how unusual each essay's features are
    attention: Tensor | None


class TraitScorer(nn.Module):
    """Gives one prediction of each trait's quality."""

    def __init__(self, settings: NetworkSettings, symbols: int, outputs: int, features: Tensor) -> None:
        super().__init__()
        self.settings = settings
        self.convolution = StreamConvolution(symbols, settings.embedding, settings.filters, settings.dropout)
        self.sentence_pooling = AttentionPooling(settings.filters) if settings.by_sentence else MeanPooling()
        lstms = outputs if settings.lstm_per_trait else 1
        self.lstms = nn.ModuleList(nn.LSTM(settings.filters, settings.units, batch_first=True) for _ in range(lstms))
        self.essay_poolings = nn.ModuleList(
            AttentionPooling(settings.units) if settings.by_sentence else MeanPooling() for _ in range(outputs)
        )
        self.features = Standardiser(features)
        shared = features.shape[1] * (settings.features != "none")
        if settings.hidden:
            self.hidden = nn.Sequential(nn.Linear(shared, settings.hidden), nn.GELU(), nn.Dropout(0.2))
        self.attends = settings.trait_attention and outputs > 1
        width = (settings.units + shared + settings.hidden) * (2 if self.attends else 1)
        self.output_weights = nn.Parameter(torch.zeros(1, outputs, width))
        self.output_biases = nn.Parameter(torch.zeros(1, outputs))

    def forward(self, tags: Tensor, slots: Tensor, present: Tensor, features: Tensor) -> Judgement:
        traits, features = self.read(tags, slots, present), self.features(features)
        attention = self.attention(traits) if self.attends else None
        return Judgement(self._judge(traits, attention, features)[:, None], features.square().mean(1).sqrt(), attention)

    def read(self, tags: Tensor, slots: Tensor, present: Tensor) -> Tensor:
        """A vector for each essay and trait."""
        convolved = self.convolution(tags)
        essays, longest = present.shape
        sentences = self.sentence_pooling.by_slot(convolved, tags > 0, slots, essays * longest).view(
            essays, longest, -1
        )
        # Padding comes last and the LSTMs run forward, so it cannot reach the real sentences.
        states = [lstm(sentences)[0] for lstm in self.lstms]
        if not self.settings.by_sentence and len(states) == 1:
            return self.essay_poolings[0](states[0], present)[:, None].expand(-1, len(self.essay_poolings), -1)
        return torch.stack([pool(states[at % len(states)], present) for at, pool in enumerate(self.essay_poolings)], 1)

    def attention(self, traits: Tensor) -> Tensor:
        """How much each trait draws on each of the others. What they all share would cancel, so it is left out."""
        itself = torch.eye(len(self.essay_poolings), device=traits.device) * 1e9
        return (traits @ traits.transpose(1, 2) - itself).softmax(-1)

    def _judge(self, traits: Tensor, attention: Tensor | None, shared: Tensor) -> Tensor:
        if self.settings.hidden:
            shared = torch.cat([shared, self.hidden(shared)], 1)
        joined = traits
        if self.settings.features != "none":
            joined = torch.cat([traits, shared[:, None].expand(-1, traits.shape[1], -1)], 2)
        if attention is not None:
            joined = torch.cat([joined, attention @ joined], 2)
        return (joined * self.output_weights).sum(2) + self.output_biases
