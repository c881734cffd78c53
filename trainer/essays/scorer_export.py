"""Exports the trait scorer, and checks the graph against torch."""

from pathlib import Path

import numpy as np
import torch

from gradecli.core.errors import GradeError
from gradecli.models.essay_network import NETWORK_FILE
from gradecli.models.session import open_session
from gradecli.models.traits import Trait
from trainer.corpora.corpus import MarkedEssay
from trainer.essays.scorer_training import TrainedScorer
from trainer.export.onnx_graphs import trace

_CHECKED_ESSAYS = 40
_TOLERANCE = 1e-3
_CPU = torch.device("cpu")


def export_scorer(scorer: TrainedScorer, folder: Path) -> float:
    """Returns the largest difference between the graph, an essay at a time, and torch on them in one batch."""
    everything = list(scorer.examples.rows)
    by_length = np.argsort(scorer.examples.sentence_counts(everything))
    essays = [everything[at] for at in by_length[np.linspace(0, len(by_length) - 1, _CHECKED_ESSAYS).astype(int)]]
    axes = {"tags": {0: "tokens"}, "slots": {0: "tokens"}, "present": {1: "sentences"}}
    outputs = ["quality", "novelty", *["attention"] * scorer.network.attends]
    graph = trace(scorer.network.cpu(), scorer.examples.inputs(essays[-2:-1], _CPU), outputs, axes)
    (folder / NETWORK_FILE).write_bytes(graph.SerializeToString())
    session = open_session(folder / NETWORK_FILE, "cpu")
    exported = []
    for essay in essays:
        inputs = scorer.examples.inputs([essay], _CPU)
        exported.append(
            session.run(None, {entry.name: inputs[entry.name].numpy() for entry in session.get_inputs()})[0][0]
        )
    difference = float(np.abs(np.array(exported) - scorer.predictions(essays)[0]).max())
    if not difference < _TOLERANCE:
        raise GradeError(
            f"The ONNX export differs from torch by {difference:.2g}. Upgrade torch and onnxruntime, and --resume."
        )
    return difference


def evidence_direction(scorer: TrainedScorer, trait: Trait, essays: list[MarkedEssay]) -> list[float]:
    """How the trait's mark moves with each dimension of the encoder's state, on average."""
    inputs = scorer.examples.inputs(essays, _CPU)
    inputs["state"].requires_grad_()
    quality = scorer.network.cpu()(**inputs).quality
    (quality[:, :, trait.output] @ torch.tensor(trait.weights)).sum().backward()
    return [round(slope * trait.scale.span, 5) for slope in inputs["state"].grad.mean(0).tolist()]  # type: ignore[union-attr]
