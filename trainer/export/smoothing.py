"""Evens out an encoder's activations before they are rounded to 8 bits, as SmoothQuant (Xiao et al., 2023) does.

A few channels run twenty times as high as the rest, and would leave those only a handful of steps.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_STRENGTH = 0.65  # how much of a channel's excess moves into the weights, which are rounded too
_UNEVEN = 3.0  # the highest channel over the median one, from which a layer is worth the extra product


class _Smoothed(nn.Module):
    """The same sums as `linear`, from inputs divided by `scale`."""

    inverse: Tensor

    def __init__(self, linear: nn.Linear, scale: Tensor) -> None:
        super().__init__()
        self.linear = linear
        linear.weight.data *= scale
        self.register_buffer("inverse", 1 / scale)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.linear(inputs * self.inverse)


@torch.no_grad()
def smooth(network: nn.Module, run_samples: Callable[[], object]) -> None:
    peaks: dict[nn.Module, Tensor] = {}

    def watch(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peak = inputs[0].float().abs().flatten(0, -2).amax(0)
        peaks[linear] = torch.maximum(peaks.get(linear, peak), peak)

    linears = {name: module for name, module in network.named_modules() if isinstance(module, nn.Linear)}
    hooks = [linear.register_forward_pre_hook(watch) for linear in linears.values()]
    run_samples()
    for hook in hooks:
        hook.remove()
    for name, linear in linears.items():
        if linear in peaks and (excess := peaks[linear] / peaks[linear].median().clamp(min=1e-3)).max() > _UNEVEN:
            network.set_submodule(name, _Smoothed(linear, excess.clamp(min=1) ** _STRENGTH))
