"""A stand-in for the network, so that everything around it is tested in moments and with known verdicts."""

from types import SimpleNamespace

import numpy as np
import pytest

from gradecli.models.answers.model import Comparison
from gradecli.models.answers.pairs import Pairer
from gradecli.models.answers.wording import content_stems, uncased
from gradecli.models.bundle import BUNDLED
from gradecli.text.lexicon import Lexicon


class WordCounter:
    """Right with all of the model answer's words, wrong with none, and doubtful between."""

    def __init__(self, lexicon, pairer):
        self.lexicon, self.pairer, self.graph = lexicon, pairer, SimpleNamespace(device="cpu")

    def compare(self, question, reference, answer):
        said, wanted = (content_stems(uncased(text), self.lexicon) for text in (answer, reference))
        chances = [0.02, 0.02, 0.02, 0.94]
        if said & wanted:
            chances = [0.94, 0.02, 0.02, 0.02] if wanted <= said else [0.3, 0.5, 0.05, 0.15]
        if said & wanted and ("not" in answer.split()) != ("not" in reference.split()):
            chances = [0.02, 0.02, 0.94, 0.02]
        return Comparison(np.array(chances), np.full((3, 2), len(said & wanted), np.float32))


@pytest.fixture(scope="session")
def word_counter():
    from tokenizers import Tokenizer

    lexicon = Lexicon.load(BUNDLED / "answer")
    return WordCounter(lexicon, Pairer(Tokenizer.from_file(str(BUNDLED / "answer" / "tokenizer.json")), lexicon))


@pytest.fixture
def stand_in(monkeypatch, word_counter):
    monkeypatch.setattr("gradecli.pipeline.markers.answer_marker.AnswerModel", lambda *_: word_counter)
