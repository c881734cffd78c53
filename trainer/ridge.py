"""The linear opinion: ridge regression on the features and the encoder's state."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from trainer.corpora.corpus import MarkedEssay
from trainer.splits import grouped

_PENALTY = 2000.0


def fit_ridge(layer: nn.Linear, inputs: Tensor, shares: np.ndarray, essays: Sequence[MarkedEssay]) -> None:
    """It learns from differences within a standard. Where a corpus with one rubric has the trait, from that alone."""
    values = inputs.double().numpy()
    for column, marks in enumerate(shares.T):
        marked = np.flatnonzero(~np.isnan(marks)).tolist()
        marked = [row for row in marked if essays[row].corpus.one_rubric] or marked
        groups = grouped(marked, lambda row: essays[row].standard).values()
        x = np.concatenate([values[rows] - values[rows].mean(0) for rows in groups])
        y = np.concatenate([(marks[rows] - marks[rows].mean()) / max(marks[rows].std(), 0.05) for rows in groups])
        weights = np.linalg.solve(x.T @ x + min(_PENALTY, len(x)) * np.eye(x.shape[1]), x.T @ y)
        layer.weight[column] = torch.from_numpy(weights)
        layer.bias[column] = -float(values[marked].mean(0) @ weights)
