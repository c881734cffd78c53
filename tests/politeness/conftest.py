"""Synthetic rated emails, and a stand-in encoder that is built here, so that training takes seconds and no network."""

import csv
import itertools
import random
import string

import pytest

from gradecli.marking.politeness import LabelScorer
from gradecli.models.bundle import Bundle
from gradecli.records import Submission

_WORDS = {
    "English": {
        "openings": ["Thank you kindly for the", "We received the", "You fool, you ruined the"],
        "things": ["invoice", "report", "order", "parcel", "offer", "list", "form", "letter"],
        "times": ["today", "this week", "on Monday", "in the morning", "at noon"],
    },
    "German": {
        "openings": ["Vielen herzlichen Dank für die", "Wir haben hier die", "Du Dummkopf verdirbst mir die"],
        "things": ["Rechnung", "Liste", "Bestellung", "Ware", "Zahlung", "Antwort", "Lieferung", "Mahnung"],
        "times": ["von heute", "aus der Woche", "vom Montag", "von der Messe", "aus dem Lager"],
    },
}


@pytest.fixture(scope="session")
def emails():
    """Forty emails in each tone asked for: 0 is courteous, 1 plain and 2 rude."""

    def make(language="English", tones=(0, 2)):
        words = _WORDS[language]
        made = [
            (f"{words['openings'][tone]} {thing} {time}.", tone)
            for tone, thing, time in itertools.product(tones, words["things"], words["times"])
        ]
        return random.Random(1).sample(made, len(made))

    return make


@pytest.fixture(scope="session")
def write_table(tmp_path_factory):
    def write(headers, rows, **options):
        path = tmp_path_factory.mktemp("table") / "rated.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, **options).writerows([headers, *rows])
        return path

    return write


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    import torch
    from tokenizers.pre_tokenizers import Whitespace
    from transformers import BertConfig, BertModel, BertTokenizer

    texts = [text for words in _WORDS.values() for part in words.values() for text in part]
    words = {word for text in texts for word, _ in Whitespace().pre_tokenize_str(text.lower())}
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "qwxzy", *sorted({*words, *letters, *".,"})]
    folder = tmp_path_factory.mktemp("stand-in")
    BertTokenizer({token: number for number, token in enumerate(tokens)}, strip_accents=False).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(tokens), **shape)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def train_on(tmp_path_factory):
    """Trains in this process, and gives the Request. `changes` are laid over the recipe's tables."""
    import torch

    from trainer.politeness import train
    from trainer.recipes import read_recipe
    from trainer.request import Request
    from trainer.work_folder import prepare_work

    torch.set_num_threads(1)

    def run(data, recipe="politeness-bow", changes=None, **options):
        options.setdefault("output", tmp_path_factory.mktemp("trained") / "model")
        request, settings = Request((data,), recipe=recipe, **options), read_recipe(recipe)
        prepare_work(request)
        train(request, settings | {name: settings.get(name, {}) | part for name, part in (changes or {}).items()})
        return request

    return run


@pytest.fixture(scope="session")
def score_with():
    def opened(model, threshold=None, explain=False):
        scorer = LabelScorer(Bundle.open(model), "cpu", threshold, explain)
        return lambda text: scorer.score(Submission(id="1", text=text))

    return opened
