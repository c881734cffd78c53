"""Two linear predictions over the features and the encoder's state. `trainer.essays.ridge` fits them."""

import torch
from torch import Tensor, nn


class Ridges(nn.Module):
    """The first learns from corpora with one rubric, the second from prompts that each have their own."""

    def __init__(self, features: int, state: int, outputs: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(features + 2 + 2 * state, outputs) for _ in range(2))
        self.requires_grad_(False)

    def forward(self, features: Tensor, state: Tensor) -> list[Tensor]:
        terms = torch.cat(ridge_terms(features, state), 1)
        return [layer(terms) for layer in self.layers]


def ridge_terms(features: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The state is a mean, and good writing counts for more the more there is of it, so it also comes times length."""
    length = features[:, :1]  # the first feature is the count of words
    return torch.cat([features, length.abs(), length.square()], 1), state, state * length
