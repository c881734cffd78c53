"""Fits the linear predictions by ridge regression."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.linalg import block_diag
from torch import Tensor

from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.essays.networks.ridges import Ridges, ridge_terms

# For the three kinds of term, chosen on the development prompts.
_PENALTIES = (100.0, 2500.0, 10000.0)


def fit_ridges(
    ridges: Ridges, features: Tensor, state: Tensor, fractions: np.ndarray, essays: Sequence[MarkedEssay]
) -> None:
    """Where only one kind of corpus has a trait, both ridges learn from that kind."""
    parts = ridge_terms(features, state)
    terms = torch.cat(parts, 1).double().numpy()
    penalty = np.diag(np.repeat(_PENALTIES, [part.shape[1] for part in parts]))
    systems: dict[tuple[int, ...], np.ndarray] = {}
    for column, marks in enumerate(fractions.T):
        marked = np.flatnonzero(~np.isnan(marks)).tolist()
        kinds = [[row for row in marked if essays[row].corpus.one_rubric == kind] or marked for kind in (True, False)]
        for layer, rows in zip(ridges.layers, kinds, strict=True):
            standards = grouped(rows, lambda row: essays[row].standard).values()
            x = np.concatenate([terms[group] - terms[group].mean(0) for group in standards])
            y = np.concatenate([(marks[g] - marks[g].mean()) / max(marks[g].std(), 0.05) for g in standards])
            if tuple(rows) not in systems:
                topics = sum(_topic_scatter(state.double().numpy(), group, essays) for group in standards)
                systems[tuple(rows)] = (
                    x.T @ x + penalty + block_diag(np.zeros((parts[0].shape[1],) * 2), topics, topics)
                )
            weights = np.linalg.solve(systems[tuple(rows)], x.T @ y)
            layer.get_parameter("weight")[column] = torch.from_numpy(weights)
            layer.get_parameter("bias")[column] = -float(terms[kinds[0]].mean(0) @ weights)


def _topic_scatter(state: np.ndarray, rows: list[int], essays: Sequence[MarkedEssay]) -> np.ndarray:
    """How the prompts' mean states differ. As a penalty, it keeps an essay's topic from standing in for its quality."""
    prompts = grouped(rows, lambda row: essays[row].prompt).values()
    centre = state[rows].mean(0)
    offsets = np.array([(state[prompt].mean(0) - centre) * len(prompt) ** 0.5 for prompt in prompts])
    return offsets.T @ offsets
