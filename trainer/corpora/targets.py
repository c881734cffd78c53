"""Marks from several standards as targets for one network."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped


def fractions_of(essays: Sequence[MarkedEssay], outputs: Sequence[str]) -> np.ndarray:
    """A row an essay, with nan for a trait that it lacks."""
    return np.array([[essay.fraction(name) if name in essay.marks else np.nan for name in outputs] for essay in essays])


def masked_loss(predicted: Tensor, targets: Tensor) -> Tensor:
    """Squared error over the marked traits. Every essay counts once, however many it has."""
    marked = ~targets.isnan()
    return (((predicted - targets.nan_to_num()) * marked).square().sum(-1) / marked.sum(-1).clamp(min=1)).mean()


class Standards(nn.Module):
    """A shift and stretch for each standard and trait, learnt in training and dropped at export.

    The network thus learns one scale from the differences within standards, whatever each calls a good mark.
    With `shared`, as in the paper, there is instead one sigmoid from quality to the fraction of any scale.
    """

    means: Tensor
    deviations: Tensor

    def __init__(self, training: Sequence[MarkedEssay], outputs: Sequence[str], *, shared: bool) -> None:
        super().__init__()
        groups = grouped(training, lambda essay: essay.standard)
        self.index, self.shared = {standard: row for row, standard in enumerate(groups)}, shared
        fractions = [np.ma.masked_invalid(fractions_of(essays, outputs)) for essays in groups.values()]
        self.register_buffer("means", torch.tensor(np.array([part.mean(0).filled(0.5) for part in fractions])).float())
        deviations = np.array([part.std(0).filled(1) for part in fractions])
        self.register_buffer("deviations", torch.tensor(deviations).float().clamp(min=0.05))
        self.shift = nn.Parameter(torch.zeros(len(groups), len(outputs)))
        self.log_stretch = nn.Parameter(torch.zeros(len(groups), len(outputs)))

    def rows(self, essays: Sequence[MarkedEssay]) -> Tensor:
        return torch.tensor([self.index.get(essay.standard, 0) for essay in essays], device=self.shift.device)

    def forward(self, quality: Tensor, rows: Tensor) -> Tensor:
        """Shares of each essay's own scale."""
        if self.shared:
            return quality.sigmoid()
        return self.means[rows] + self.deviations[rows] * (quality + self.shift[rows]) * self.log_stretch[rows].exp()

    def loss(self, quality: Tensor, rows: Tensor, fractions: Tensor) -> Tensor:
        unit = 0.2 if self.shared else self.deviations[rows]
        return masked_loss(self(quality, rows) / unit, fractions / unit) + 0.1 * self.log_stretch.square().mean()
