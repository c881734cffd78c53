"""Tunes the encoder, exports it, and keeps what it finds in every sentence. The rest then takes seconds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from torch import Tensor, nn

from gradecli.models.parallel import map_chunks
from gradecli.models.reader.essay_reader import paragraph_signs
from gradecli.models.reader.sentences import SentenceReader
from gradecli.text.prose import Prose, ProseReader
from gradecli.text.tokens.packing import Packer
from trainer.checkpoints import load_tensors, save_tensors
from trainer.export.encoder import prepare_export, write_graphs
from trainer.export.smoothing import smooth
from trainer.messages import console
from trainer.reader.evidence import Evidence, EvidenceNetwork
from trainer.reader.networks import SentenceEncoder

_PROBE = "The students wrote about their town, and why it needs a Library. Nobody read it. " * 3 + "Would you?"
# Rounding to 8 bits moves a sentence's vector by a few percent. A wrong graph moves it by far more.
_LEAST_SIMILARITY = 0.9
_BATCH = 128


@dataclass(frozen=True, eq=False)
class Encoded:
    """An essay's sentences."""

    vectors: Tensor
    facts: Tensor
    paragraphs: Tensor

    def __getitem__(self, order: list[int]) -> "Encoded":
        return Encoded(self.vectors[order], self.facts[order], self.paragraphs[order])

    def __add__(self, other: "Encoded") -> "Encoded":
        return Encoded(*(torch.cat(pair) for pair in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __len__(self) -> int:
        return len(self.facts)

    @property
    def words(self) -> float:
        return float(self.facts[:, 0].sum())


class _Shipped(nn.Module):
    def __init__(self, encoder: SentenceEncoder) -> None:
        super().__init__()
        self.encoder, self.edits = encoder, nn.Linear(encoder.width, encoder.edits.out_features)
        self.edits.load_state_dict(
            {"weight": encoder.edits.weight + encoder.real_edits.weight, "bias": encoder.edits.bias}
        )

    def forward(self, ids: Tensor, shapes: Tensor, sentences: Tensor, positions: Tensor) -> tuple[Tensor, ...]:
        states = self.encoder(ids, shapes, sentences, positions)
        return states, self.edits(states).softmax(2), self.encoder.nonsense(states)


def export_encoder(encoder: SentenceEncoder, window: int, samples: Sequence[Prose], folder: Path) -> None:
    """`samples` show how high its activations run. Both graphs are checked against torch."""
    prepare_export(encoder, folder)
    packer, prose = Packer(encoder.tokenizer, window, None), ProseReader(None)(_PROBE)
    smooth(encoder.transformer, lambda: [encoder.read(packer(sample.sentences())) for sample in samples])
    inputs = {name: torch.from_numpy(array) for name, array in packer([["A", "b"] * 20, ["C"] * 21] * 2).inputs.items()}
    with torch.no_grad():
        expected = encoder.read(packer(prose.sentences()))[0]

    def agrees(floats: bool) -> bool:
        vectors = SentenceReader(folder, window, (), "cpu", None, floats=floats)([prose])[0].vectors
        return bool(torch.cosine_similarity(expected, torch.from_numpy(vectors)).min() >= _LEAST_SIMILARITY)

    write_graphs(_Shipped(encoder), inputs, ["states", "edits", "nonsense"], folder, agrees)


def encode(texts: Sequence[str], prose: ProseReader, sentences: SentenceReader, cache: Path) -> list[Encoded]:
    """With the encoder as it will ship."""

    def read(chunk: list[str]) -> Iterator[tuple[np.ndarray, ...]]:
        essays = list(map(prose, chunk))
        found = zip(essays, sentences(essays), strict=True)
        return iter([(own.vectors.astype(np.float16), own.facts, paragraph_signs(essay)) for essay, own in found])

    if not texts:
        return []
    names = ("vectors", "facts", "paragraphs")
    if not cache.exists():
        parts = list(track(map_chunks(read, texts, 8), "Encoding", len(texts), console=console, transient=True))
        columns = (torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True))
        save_tensors(cache, dict(zip(names, columns, strict=True)), {"lengths": [len(part[0]) for part in parts]})
    stored, state = load_tensors(cache)
    return [Encoded(*parts) for parts in zip(*(stored[name].split(state["lengths"]) for name in names), strict=True)]


def batched(essays: Sequence[Encoded]) -> Iterator[tuple[list[int], Tensor, Tensor, Tensor]]:
    """Essays of like length together: their numbers, then their vectors, facts and paragraphs."""
    order = sorted(range(len(essays)), key=lambda at: len(essays[at]))
    for start in range(0, len(order), _BATCH):
        numbers = order[start : start + _BATCH]
        yield numbers, *padded([essays[at] for at in numbers])


def padded(essays: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    columns: Iterable = zip(*(vars(essay).values() for essay in essays), strict=True)
    vectors, facts, paragraphs = (nn.utils.rnn.pad_sequence(list(c), batch_first=True).float() for c in columns)
    return vectors, facts, paragraphs


def inputs_of(essay: Encoded) -> dict[str, np.ndarray]:
    """As the shipped network takes them."""
    return {name: part.float().numpy() for name, part in vars(essay).items()}


@torch.no_grad()
def evidence_of(essays: Sequence[Encoded], network: EvidenceNetwork) -> np.ndarray:
    """A row an essay."""
    numbers, rows = [], []
    for own, vectors, facts, _ in batched(essays):
        found: Evidence = network(vectors, facts)
        numbers += own
        rows.append(found.flat())
    return torch.cat(rows).numpy()[np.argsort(numbers)]
