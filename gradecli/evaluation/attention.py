"""How much each trait draws on the others, averaged over a set of essays."""

from collections.abc import Iterable

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.bundle import Bundle
from gradecli.models.essay_network import EssayNetwork
from gradecli.models.manifest import EssayManifest
from gradecli.models.parallel import map_chunks


def mean_attention(bundle: Bundle, texts: Iterable[str]) -> tuple[np.ndarray, int]:
    """The weights, with a row for each output that is predicted, and the number of essays."""
    layout = bundle.manifest_as(EssayManifest).network if bundle.kind == "essay" else None
    network = EssayNetwork(bundle, layout, "cpu") if layout else None
    if network is None or not network.attends:
        raise GradeError(f"The model '{bundle.reference}' has no attention between traits. Try --model cts.")

    total, count = np.zeros(1), 0
    for weights in map_chunks(lambda chunk: list(map(network.attention, chunk)), texts, 4):
        total, count = total + weights, count + 1
    if not count:
        raise GradeError("None of this work could be read as an essay. To see why, run grade on it with --dry-run.")
    return total / count, count
