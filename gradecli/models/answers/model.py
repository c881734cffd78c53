"""Runs a short-answer bundle."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.models.answers.pairs import Pairer
from gradecli.models.classifier_readers import HEAD_FILE
from gradecli.models.encoder import TOKENIZER_FILE, open_encoder
from gradecli.text.lexicon import Lexicon


@dataclass(frozen=True, eq=False)
class Comparison:
    chances: NDArray[np.float64]  # of each `Verdict`
    state: NDArray[np.float32]  # a row for each part of the pair


class AnswerModel:
    def __init__(self, folder: Path, device: str, *, floats: bool = False) -> None:
        self.graph = open_encoder(folder, device, floats=floats)
        self.lexicon = Lexicon.load(folder)
        self.pairer = Pairer(Tokenizer.from_file(str(folder / TOKENIZER_FILE)), self.lexicon)
        head = json.loads((folder / HEAD_FILE).read_bytes())
        self.weights, self.biases = np.array(head["weights"]), np.array(head["biases"])

    def compare(self, question: str, reference: str, answer: str) -> Comparison:
        """One at a time: 8-bit products take their ranges from the whole input, and classmates must not matter."""
        pair = self.pairer(question, reference, answer)
        (states,) = self.graph.run({"ids": pair.window.ids, "shapes": pair.window.shapes, "mask": pair.window.mask})
        state = pair.pooling @ states[0]
        outputs = self.weights @ np.append(state, pair.overlap) + self.biases
        return Comparison(np.exp(outputs - np.logaddexp.reduce(outputs)), state)
