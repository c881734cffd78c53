"""Puts inputs on one footing, with statistics of the training essays and never of the batch."""

import torch
from torch import Tensor, nn

_LIMIT = 4.0


class Standardiser(nn.Module):
    """Counts are first drawn in logarithmically, so that a very long essay is not an outlier."""

    size: Tensor
    mean: Tensor
    deviation: Tensor

    def __init__(self, training: Tensor) -> None:
        super().__init__()
        self.register_buffer("size", training.abs().mean(0) / 2 + 1e-9)
        self.register_buffer("mean", self._compressed(training).mean(0))
        deviation = (self._compressed(training) - self.mean).square().mean(0).sqrt()
        # What never varied in training must stay silent when it does.
        self.register_buffer("deviation", torch.where(deviation > 1e-5, deviation, 1e9))

    def forward(self, values: Tensor) -> Tensor:
        return ((self._compressed(values) - self.mean) / self.deviation).clamp(-_LIMIT, _LIMIT)

    def _compressed(self, values: Tensor) -> Tensor:
        return values.sign() * (1 + values.abs() / self.size).log()
