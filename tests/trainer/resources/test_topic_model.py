import random

import numpy as np
import pytest
import torch

from gradecli.checks.topic.subject import Subject
from gradecli.checks.topic.vocabulary import NO_VECTORS, Vocabulary, WordVectors
from gradecli.models.bundle import BUNDLED
from gradecli.text.counts.statistics import load_statistics
from gradecli.text.hashed_words import Words
from trainer.corpora.essay_sets import EssaySet
from trainer.resources.topic import simulation
from trainer.resources.topic.fitting import Batch, TrainedNetwork, fit_network
from trainer.resources.topic.simulation import Example, Simulation


def test_scoring_computes_what_training_did(example_essays):
    vocabulary = Vocabulary(load_statistics(BUNDLED / "cts"), NO_VECTORS)
    essay, prompt, *members = (vocabulary.terms(Words(text)) for text in example_essays.values())
    evidence = Subject(vocabulary, members, prompt).evidence(essay)
    trained = TrainedNetwork(evidence).requires_grad_(False)
    logits = trained(Batch([Example(evidence, np.zeros(len(essay), bool), False, len(members))]))[0]
    exported = trained.exported(np.zeros((2, 2), np.float32))
    assert exported.log_odds(evidence) - exported.thresholds[0, 0] == pytest.approx(logits.numpy(), abs=1e-4)


def test_a_fitted_network_tells_made_up_subjects_apart(monkeypatch):
    monkeypatch.setattr(simulation, "_CLASS_SIZES", (0, 10))
    chance = random.Random(0)

    def essay(subject):
        return " ".join(f"{chance.choice([subject, 'z'])}{chance.randrange(40)}" for _ in range(96))

    sets = [EssaySet("ellipse", name, essay(name), "", [essay(name) for _ in range(30)]) for name in "abcd"]
    examples = list(Simulation(sets, NO_VECTORS, chance).examples())
    with torch.random.fork_rng(devices=[]):
        network = fit_network(examples, chance)
    in_class = [example for example in examples if example.class_size]
    right = [bool(network.digression(e.evidence, has_classmates=True)) == e.foreign.any() for e in in_class]
    assert np.mean(right) > 0.85


def test_a_word_that_is_not_listed_takes_its_stems_row():
    listed, stem = Words("universe").hashes.astype(np.uint32), Words("university").stems.astype(np.uint32)
    table = WordVectors(listed, np.uint32([2]), stem, np.uint32([1]), np.zeros((3, 1), np.int8), np.ones(1))
    assert table.rows(Words("Universe university univercity xyzzy")).tolist() == [2, 1, 1, 0]
