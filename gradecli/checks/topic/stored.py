"""The topic check's file in a bundle: English word vectors, and the network that was fitted to them."""

from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path

import numpy as np

from gradecli.checks.topic.network import TopicNetwork
from gradecli.checks.topic.vocabulary import WordVectors
from gradecli.core.errors import GradeError

TOPIC_FILE = "topic.npz"
# Bundles of version 1 and of other languages have no such file. This one stands in, and has no vectors.
WITHOUT_VECTORS = Path(__file__).with_name("without_vectors.npz")
FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class TopicModel:
    vectors: WordVectors
    network: TopicNetwork
    related: float  # how well a group of essays must match a prompt to count as answering it

    def save(self, path: Path) -> None:
        arrays = {f"{part}.{name}": array for part in _PARTS for name, array in vars(getattr(self, part)).items()}
        np.savez_compressed(path, format_version=FORMAT_VERSION, related=self.related, **arrays)


_PARTS = {"vectors": WordVectors, "network": TopicNetwork}


def load_topic_model(folder: Path) -> TopicModel:
    path = folder / TOPIC_FILE if (folder / TOPIC_FILE).is_file() else WITHOUT_VECTORS
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _read(path: Path, modified: int) -> TopicModel:
    with np.load(path, allow_pickle=False) as stored:
        if stored["format_version"] > FORMAT_VERSION:
            raise GradeError(f"{path} was made by a newer version of grade. Upgrade grade to use it.")
        vectors, network = (
            kind(**{field.name: stored[f"{part}.{field.name}"] for field in fields(kind)})
            for part, kind in _PARTS.items()
        )
        return TopicModel(vectors, network, float(stored["related"]))
