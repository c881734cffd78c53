"""The trait-attention plot of Ridley et al. (2021)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from gradecli.store.destination import atomic_write


def plot_attention(weights: np.ndarray, traits: Sequence[str], title: str, path: Path) -> None:
    """A row for each trait predicted, shaded by how much it draws on each of the others."""
    side, names = 2.5 + 0.55 * len(traits), [trait.replace("_", " ") for trait in traits]
    figure = Figure(figsize=(side, side - 0.5), layout="constrained")
    axes = figure.subplots()
    darkest = max(weights.max(), 2 / len(traits))
    axes.imshow(np.ma.masked_array(weights, np.eye(len(traits), dtype=bool)), cmap="Blues", vmin=0, vmax=darkest)
    # Criteria and models are named by users, and a dollar sign would start a formula.
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", parse_math=False)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set_title(title, parse_math=False)
    axes.set(xlabel="Trait attended to", ylabel="Trait predicted")
    for (row, column), weight in np.ndenumerate(weights):
        if row != column:
            colour = "white" if weight > 0.6 * darkest else "black"
            axes.text(column, row, f"{weight:.2f}", ha="center", va="center", color=colour, size=8)
    with atomic_write(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=110)
