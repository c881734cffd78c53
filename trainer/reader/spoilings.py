"""Records how spoiling an essay moves the model, so that what it later learns from a teacher cannot reward that."""

import numpy as np

from gradecli.models.manifest import Spoiling
from trainer.reader.ridge import Ridges

_KINDS = ("disorder", "filler", "errors")


def spoilings(ridges: Ridges, weights: np.ndarray, spread: np.ndarray) -> dict[str, Spoiling]:
    """`weights` and `spread` end in a column for each piece of evidence."""
    named = np.array([bool(name) for _, name in ridges.columns])
    state = np.array([group == "state" for group, _ in ridges.columns])
    moves = {kind: pairs.moves.mean(0, dtype=float) for kind, pairs in ridges.pairs.items() if kind in _KINDS}
    return {
        kind: Spoiling(
            quality=tuple(map(_rounded, weights @ move)),
            evidence=_rounded(move[named]),
            state=_rounded(move[state] * np.nan_to_num(spread[state], posinf=0)),
        )
        for kind, move in moves.items()
    }


def _rounded(values: np.ndarray) -> tuple[float, ...]:
    return tuple(values.round(5).tolist())
