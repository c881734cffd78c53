"""How an encoder is tuned."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from trainer.encoder.network import WindowEncoder

# Fractions of a run: when freezing starts, and of the layers: frozen then, and at the end.
_FREEZING_STARTS, _FIRST_FROZEN, _LAST_FROZEN = 0.15, 0.34, 0.8


@dataclass(frozen=True)
class EncoderSettings:
    name: str
    layers: int | None = None
    window: int = 128  # the most tokens in a sentence
    most_windows: int | None = None  # unused, and kept so that older recipes still load
    epochs: int = 2
    batch_size: int = 4
    rate: float = 1e-4
    # Each layer learns at this fraction of the rate of the one above it.
    layer_decay: float = 0.85
    # Whether the lower layers stop learning one by one, which saves a quarter of a long run's time.
    freezes: bool = False
    # A reader then makes this many passes over the corrected sentences, with a few essays among them.
    proofreading_epochs: int = 0


def encoder_optimizer(
    network: nn.Module, encoder: WindowEncoder, rate: float, layer_decay: float, fresh: float = 5e-4
) -> torch.optim.AdamW:
    """AdamW, gentler toward the lower layers, and faster for the weights that start from nothing."""
    depth = encoder.transformer.config.num_hidden_layers
    pretrained = {}
    for name, parameter in encoder.transformer.named_parameters():
        pretrained[parameter] = rate * layer_decay ** (depth - 1 - _layer(name))
    groups: dict[float, list[Tensor]] = {}
    for parameter in network.parameters():
        if parameter.requires_grad:
            groups.setdefault(pretrained.get(parameter, fresh), []).append(parameter)
    return torch.optim.AdamW([{"params": group, "lr": lr} for lr, group in groups.items()], fused=True)


def freeze_lower_layers(encoder: WindowEncoder, done: float) -> None:
    """The lower layers settle first, and need no backward pass once they have."""
    if done >= _FREEZING_STARTS:
        fraction = _FIRST_FROZEN + (_LAST_FROZEN - _FIRST_FROZEN) * (done - _FREEZING_STARTS) / (1 - _FREEZING_STARTS)
        frozen = int(fraction * encoder.transformer.config.num_hidden_layers)
        encoder.shapes.requires_grad_(False)
        for name, parameter in encoder.transformer.named_parameters():
            if _layer(name) < frozen:
                parameter.requires_grad_(False)


def _layer(parameter: str) -> int:
    """The embeddings lie below the first."""
    return next((int(part) for part in parameter.split(".") if part.isdigit()), -1)
