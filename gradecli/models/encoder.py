"""Runs a bundle's transformer over whole texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.models.session import GPU_TOKENS, Graph
from gradecli.text.lexicon import Lexicon
from gradecli.text.tokens.windows import Windower, Windows, stack_windows

# Two graphs over one file of 8-bit weights: one multiplies in 8 bits, the other widens the weights as it loads.
INTEGER_GRAPH = "encoder.onnx"
FLOAT_GRAPH = "encoder-float.onnx"
WEIGHTS_FILE = "encoder.weights"
TOKENIZER_FILE = "tokenizer.json"

_CPU_WINDOWS = 8  # in one call, which keeps the work in cache


@dataclass(frozen=True, eq=False)
class Encoded:
    """The mean state, then each real token's state and its place in the text."""

    pooled: NDArray[np.float32]
    states: NDArray[np.float32]
    starts: NDArray[np.int64]


def open_encoder(folder: Path, device: str, *, floats: bool = False) -> Graph:
    """`floats` takes the GPU's path even on a CPU, which is how that path is tested."""
    return Graph(folder / (FLOAT_GRAPH if floats else INTEGER_GRAPH), device, folder / FLOAT_GRAPH)


class Encoder:
    def __init__(
        self, folder: Path, window: int, device: str, lexicon: Lexicon | None = None, *, floats: bool = False
    ) -> None:
        self.graph = open_encoder(folder, device, floats=floats)
        self.floats = floats or self.graph.device == "cuda"
        self.windower = Windower(Tokenizer.from_file(str(folder / TOKENIZER_FILE)), window, lexicon)

    def read(self, text: str) -> Encoded:
        return self.read_many([text])[0]

    def read_many(self, texts: Sequence[str]) -> list[Encoded]:
        texts_windows = [self.windower(text) for text in texts]
        if self.floats:
            states = self._run_together(texts_windows)
        else:
            # 8-bit products take their ranges from the whole input, so no other text may share it.
            states = [self._run(windows, _CPU_WINDOWS * windows.ids.shape[1]) for windows in texts_windows]
        return [
            Encoded(state[windows.mask > 0].mean(0), state[windows.starts >= 0], windows.starts[windows.starts >= 0])
            for windows, state in zip(texts_windows, states, strict=True)
        ]

    def _run(self, windows: Windows, tokens: int) -> NDArray[np.float32]:
        return self.graph.run_in_parts({"ids": windows.ids, "shapes": windows.shapes, "mask": windows.mask}, tokens)[0]

    def _run_together(self, texts: list[Windows]) -> list[NDArray[np.float32]]:
        """Large batches of texts whose windows are of about the same length."""
        groups: dict[int, list[int]] = {}
        for index, windows in enumerate(texts):
            groups.setdefault((windows.ids.shape[1] - 1) // 16, []).append(index)
        states = {}
        for group in groups.values():
            rows = self._run(stack_windows([texts[index] for index in group]), GPU_TOKENS)
            for index in group:
                count, length = texts[index].ids.shape
                states[index], rows = rows[:count, :length], rows[count:]
        return [states[index] for index in range(len(texts))]
