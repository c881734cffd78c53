"""Exports an encoder for scoring, and checks both of its graphs against torch."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch

from gradecli.core.errors import GradeError
from gradecli.models.encoder import FLOAT_GRAPH, INTEGER_GRAPH, TOKENIZER_FILE, Encoder
from gradecli.text.lexicon import Lexicon
from gradecli.text.tokens.windows import Windows
from trainer.encoder.network import WindowEncoder
from trainer.export.onnx_graphs import trace
from trainer.export.quantizing import write_quantized

_PROBE = "The students wrote about their town, and why it needs a Library. "
_PROBE_WINDOW = 48
# Rounding to 8 bits moves a mean state by a few percent. A wrong graph moves it by far more.
_LEAST_SIMILARITY = 0.9
_TEXTS_FOR_OFFSET = 64


def export_encoder(encoder: WindowEncoder, folder: Path) -> None:
    prepare_export(encoder, folder)
    ids = torch.full((2, 9), 5)
    mask = torch.ones_like(ids)
    mask[1, -2:] = 0
    inputs = {"ids": ids, "shapes": torch.zeros_like(ids), "mask": mask}
    write_graphs(encoder, inputs, ["states"], folder, lambda floats: _agrees(encoder, folder, floats=floats))


def prepare_export(encoder: WindowEncoder, folder: Path) -> None:
    encoder.cpu().eval()
    encoder.transformer.set_attn_implementation("eager")  # tracing would fix the other kind's choice of mask
    folder.mkdir(parents=True, exist_ok=True)
    (folder / TOKENIZER_FILE).write_text(encoder.tokenizer.to_str(), encoding="utf-8")


def write_graphs(
    network: torch.nn.Module,
    inputs: dict[str, torch.Tensor],
    outputs: list[str],
    folder: Path,
    agrees: Callable[[bool], bool],
) -> None:
    """`agrees` is told whether to check the graph with float products, or the one with 8-bit products."""
    try:
        graph = trace(network, inputs, outputs, {name: {0: "rows", 1: "tokens"} for name in [*inputs, *outputs]})
    except (RuntimeError, IndexError, TypeError) as error:
        raise GradeError("This encoder cannot be exported to ONNX. Try a BERT or RoBERTa as --encoder.") from error
    write_quantized(graph, folder)
    if not agrees(True):
        raise GradeError("This encoder's ONNX export does not agree with torch. Try a BERT or RoBERTa as --encoder.")
    if not agrees(False):
        # A few huge activations, as in ModernBERT, leave 8-bit products no precision for the rest.
        (folder / INTEGER_GRAPH).write_bytes((folder / FLOAT_GRAPH).read_bytes())


def align_graphs(folder: Path, window: int, texts: Sequence[str], lexicon: Lexicon | None = None) -> None:
    """8-bit products shift the mean state. Heads are fitted with that shift, so the GPU's graph is given it too."""
    sample = texts[:: max(len(texts) // _TEXTS_FOR_OFFSET, 1)]
    encoders = (Encoder(folder, window, "cpu", lexicon, floats=floats) for floats in (False, True))
    integer, floating = (np.mean([encoder.read(text).pooled for text in sample], 0) for encoder in encoders)
    model = onnx.load(folder / FLOAT_GRAPH, load_external_data=False)
    output = model.graph.output[0].name
    next(node for node in model.graph.node if output in node.output).output[0] = "unshifted"
    model.graph.initializer.append(onnx.numpy_helper.from_array(integer - floating, "shift"))
    model.graph.node.append(onnx.helper.make_node("Add", ["unshifted", "shift"], [output]))
    (folder / FLOAT_GRAPH).write_bytes(model.SerializeToString())


def _agrees(encoder: WindowEncoder, folder: Path, *, floats: bool) -> bool:
    exported = Encoder(folder, _PROBE_WINDOW, "cpu", floats=floats)
    texts = [_PROBE * count for count in (1, 3, 11)]
    for text, encoded in zip(texts, exported.read_many(texts), strict=True):
        expected = _exact_pooled(encoder, exported.windower(text))
        if expected @ encoded.pooled < _LEAST_SIMILARITY * np.linalg.norm(expected) * np.linalg.norm(encoded.pooled):
            return False
    return True


def _exact_pooled(encoder: WindowEncoder, windows: Windows) -> np.ndarray:
    with torch.no_grad():
        states = encoder(*map(torch.from_numpy, (windows.ids, windows.shapes, windows.mask)))
    return states.numpy()[windows.mask > 0].mean(0)
