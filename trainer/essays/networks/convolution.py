"""The convolution over a stream of tags or words, where most of training's time goes on a CPU."""

import torch
from torch import Tensor, nn

_KERNEL = 5
_MARGIN = _KERNEL // 2
_ROW = 128


class StreamConvolution(nn.Module):
    def __init__(self, symbols: int, width: int, filters: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, width, padding_idx=0)
        self.filters = nn.Conv1d(width, filters, _KERNEL, padding=_MARGIN)
        self.dropout = dropout

    def forward(self, stream: Tensor) -> Tensor:
        """A vector for each position."""
        if torch.onnx.is_in_onnx_export():
            return self.filters(self.embedding(stream).T[None])[0].T.relu()
        # The same sums, over twice as fast: overlapping rows of one length, with channels last.
        rows = nn.functional.pad(stream, (_MARGIN, _MARGIN + -len(stream) % _ROW)).unfold(0, _ROW + 2 * _MARGIN, _ROW)
        embedded = self.embedding(rows)
        if self.training:
            embedded = embedded * torch.rand_like(embedded).ge_(self.dropout).div_(1 - self.dropout)
        weights = self.filters.weight[:, :, None].contiguous(memory_format=torch.channels_last)
        convolved = nn.functional.conv2d(embedded[:, None].permute(0, 3, 1, 2), weights, self.filters.bias)
        return convolved.permute(0, 2, 3, 1).flatten(0, 2)[: len(stream)].relu()
