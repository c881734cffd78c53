"""Writes a tuned network into a bundle's folder, and finishes its head there, on the graph as it will run."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch

from gradecli.models.answers.model import AnswerModel
from gradecli.models.answers.pairs import Verdict
from gradecli.models.classifier_readers import HEAD_FILE
from gradecli.models.encoder import FLOAT_GRAPH, INTEGER_GRAPH
from trainer.answers.corpora import SYNTHETIC, Question
from trainer.answers.lessons import Lesson, lessons
from trainer.answers.network import AnswerNetwork
from trainer.export.encoder import export_encoder
from trainer.export.smoothing import smooth

_SYNTHETIC_WEIGHT = 0.5  # real answers are harder, but only the synthetic say which are partly right


def export(network: AnswerNetwork, development: Sequence[Question], folder: Path) -> None:
    samples = [network.pairer(each.text, each.references[0], each.answers[0].text) for each in development]
    smooth(network.cpu().encoder, lambda: network.read_all(samples))
    export_encoder(network.encoder, folder)
    for graph in (INTEGER_GRAPH, FLOAT_GRAPH):
        _shorten_names(folder / graph)
    lexicon = network.pairer.lexicon
    lexicon.save(folder)
    weights, biases = (part.detach().double().numpy() for part in (network.head.weight, network.head.bias))
    _write_head(folder, np.pad(weights, ((0, 0), (0, len(samples[0].overlap)))), biases)
    real = [
        Lesson(question.text, question.references[0], answer.text, answer.verdicts)
        for question in development
        if question.corpus != SYNTHETIC
        for answer in question.answers
    ]
    written = lessons([question for question in development if question.corpus == SYNTHETIC], lexicon, Random(0))
    sharpness, added = _stacked(AnswerModel(folder, "cpu"), real, written)
    _write_head(folder, np.hstack([sharpness * weights, added[:, :-1]]), sharpness * biases + added[:, -1])


def _shorten_names(path: Path) -> None:
    """Traced names are most of a DeBERTa graph's size."""
    model = onnx.load(path, load_external_data=False)
    kept = {output.name for output in model.graph.output}
    made = (name for node in model.graph.node for name in node.output if name not in kept)
    short = {name: f"_{number:x}" for number, name in enumerate(made)}
    for node in model.graph.node:
        node.name = ""
        node.input[:], node.output[:] = ([short.get(name, name) for name in side] for side in (node.input, node.output))
    path.write_bytes(model.SerializeToString())


def _write_head(folder: Path, weights: np.ndarray, biases: np.ndarray) -> None:
    head = {"weights": weights.round(5).tolist(), "biases": biases.round(5).tolist()}
    (folder / HEAD_FILE).write_text(json.dumps(head, separators=(",", ":")), encoding="utf-8")


def _stacked(model: AnswerModel, real: Sequence[Lesson], written: Sequence[Lesson]) -> tuple[float, np.ndarray]:
    """A temperature, and each verdict's weights for the overlap and a constant, on questions that tuning never saw."""
    pairs = [(each.question, each.reference, each.answer) for each in (*real, *written)]
    outputs = torch.tensor(np.log([model.compare(*pair).chances for pair in pairs]))
    overlap = torch.tensor(np.array([[*model.pairer(*pair).overlap, 1] for pair in pairs]))
    barred = torch.tensor([[verdict not in each.verdicts for verdict in Verdict] for each in (*real, *written)])
    weights = torch.tensor([1] * len(real) + [_SYNTHETIC_WEIGHT] * len(written))
    sharpness = torch.zeros(1, dtype=torch.float64, requires_grad=True)
    added = torch.zeros(len(Verdict), overlap.shape[1], dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([sharpness, added], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        chances = (outputs * sharpness.exp() + overlap @ added.T).log_softmax(1)
        likelihood = (weights * chances.masked_fill(barred, -torch.inf).logsumexp(1)).sum()
        (total := (sharpness.square().sum() + added.square().sum()) / 2 - likelihood).backward()
        return total

    optimizer.step(loss)
    return sharpness.exp().item(), added.detach().numpy()
