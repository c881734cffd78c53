"""A teacher that is cheap to fit again for each fold: a kernel ridge over what several readers make of each text."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from trainer.checkpoints import load_tensors, save_tensors
from trainer.messages import say
from trainer.politeness.rated import RatedText, groups_of
from trainer.politeness.tf_idf import vectorizer
from trainer.politeness.transformer import Transformer

Table = NDArray[np.float32]

_LAYERS_READ = (0.55, 0.7, 0.85, 1.0)  # as fractions of the encoder's depth
_READ_AT_ONCE, _SAVED_AT_ONCE = 24, 1200
_PENALTY = 0.5
_TERMS_WEIGHT = 0.05


class Teacher:
    """Knows `texts` by their states, which owe nothing to the ratings that it will be fitted to."""

    def __init__(self, texts: Sequence[str], rated: int, views: Sequence[tuple[float, Table]]) -> None:
        """Only the first `rated` texts can be learnt from. Each view has a weight, and a row for every text."""
        self._rows = {text: row for row, text in reversed(list(enumerate(texts)))}
        terms = vectorizer().fit_transform(texts).astype(np.float32)
        self._kernel = 1 + _TERMS_WEIGHT * (terms @ terms[:rated].T).toarray()
        for weight, states in views:
            standard = (states - states.mean(0)) / (states.std(0) + 1e-3)
            standard /= np.linalg.norm(standard, axis=1, keepdims=True) + 1e-9
            self._kernel += weight * np.exp(standard @ standard[:rated].T - 1)

    def rate(self, training: Sequence[RatedText], others: Sequence[str]) -> tuple[Table, Table]:
        """Each training text as if its group had been left out, and the others."""
        rows, ratings = [self._rows[t.text] for t in training], np.array([t.rating for t in training])
        inverse = np.linalg.inv(self._kernel[np.ix_(rows, rows)].astype(float) + _PENALTY * np.eye(len(rows)))
        weights = inverse @ (ratings - ratings.mean())
        places, left_out = {text: place for place, text in enumerate(training)}, ratings.astype(np.float32)
        for group in groups_of(training):
            own = sorted({places[text] for text in group})
            left_out[own] -= np.linalg.solve(inverse[np.ix_(own, own)], weights[own])
        return left_out, self._kernel[np.ix_([self._rows[text] for text in others], rows)] @ weights + ratings.mean()


def stored_states(name: str, network: Transformer, texts: Sequence[str], folder: Path) -> Table:
    """The mean states of a few layers, side by side. They are kept in `folder` as they are read."""
    known: dict[str, torch.Tensor] = {}
    for path in folder.glob("*.safetensors"):
        tensors, state = load_tensors(path)
        known |= zip(state["texts"], tensors["states"], strict=True)
    unread = sorted({text for text in texts if _key(text) not in known}, key=lambda text: (len(text), text))
    for start in range(0, len(unread), _SAVED_AT_ONCE):
        say(f"{name} has {len(unread) - start:,} texts to read.")
        part = unread[start : start + _SAVED_AT_ONCE]
        states, keys = _states(network, part), list(map(_key, part))
        save_tensors(folder / f"{keys[0]}.safetensors", {"states": states}, {"texts": keys})
        known |= zip(keys, states, strict=True)
    return torch.stack([known[_key(text)] for text in texts]).float().numpy()


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@torch.no_grad()
def _states(network: Transformer, texts: Sequence[str]) -> torch.Tensor:
    depth = network.encoder.transformer.config.num_hidden_layers
    layers = sorted({max(round(share * depth), 1) for share in _LAYERS_READ})
    windows = [network.windower(text) for text in texts]
    order = np.argsort([each.ids.shape[1] for each in windows], kind="stable")
    batches = (order[start : start + _READ_AT_ONCE] for start in range(0, len(order), _READ_AT_ONCE))
    read = torch.cat([network.encoder.pool([windows[index] for index in batch], layers) for batch in batches])
    return read[np.argsort(order)].half().cpu()
