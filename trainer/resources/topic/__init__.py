"""Builds what the topic check needs: English word vectors, and the network that judges with or without them."""

import random
from pathlib import Path

from gradecli.checks.topic.stored import TOPIC_FILE, WITHOUT_VECTORS, TopicModel
from gradecli.checks.topic.vocabulary import NO_VECTORS, WordVectors
from gradecli.text.counts.statistics import load_statistics
from gradecli.text.lexicon import Lexicon
from trainer.corpora.essay_sets import DEVELOPMENT, TEST, EssaySet, read_answers, read_sets
from trainer.resources.topic.fitting import fit_network
from trainer.resources.topic.simulation import Simulation
from trainer.resources.topic.word_vectors import distil_vectors

# Just under the match of any class with its own prompt, even in other words. Meaning adds to a match.
_RELATED, _RELATED_BY_WORDS = 0.2, 0.05
_ESSAYS_A_PROMPT = 40


def write_topic_model(corpora: Path, folder: Path) -> None:
    """`corpora` holds persuade, ellipse, asap and answers. `folder` has the lexicon and the word statistics."""
    texts = [text for s in _essays(corpora) if s.prompt not in DEVELOPMENT for text in s.texts[:_ESSAYS_A_PROMPT]]
    vectors = distil_vectors(Lexicon.load(folder), load_statistics(folder), texts)
    _fitted(corpora, vectors, _RELATED).save(folder / TOPIC_FILE)


def write_model_without_vectors(corpora: Path) -> None:
    _fitted(corpora, NO_VECTORS, _RELATED_BY_WORDS).save(WITHOUT_VECTORS)


def _essays(corpora: Path) -> list[EssaySet]:
    return [essays for essays in read_sets(corpora, "persuade", "ellipse", "asap") if essays.prompt not in TEST]


def _fitted(corpora: Path, vectors: WordVectors, related: float) -> TopicModel:
    sets, chance = _essays(corpora) + read_answers(corpora, "asap_sas"), random.Random(0)
    return TopicModel(vectors, fit_network(list(Simulation(sets, vectors, chance).examples()), chance), related)
