import numpy as np
import torch

from gradecli.core.scale import Scale
from trainer.corpora.corpus import Corpus, MarkedEssay
from trainer.essays.networks.ridges import Ridges
from trainer.essays.ridge import fit_ridges


def test_a_sign_of_topic_counts_for_less_than_an_equally_telling_sign_of_quality():
    random, corpus = np.random.default_rng(0), Corpus("school", "", "", one_rubric=True)
    topic, writing = np.repeat([-1.0, 1.0], 5000), random.normal(size=10000)
    fractions = 0.5 + 0.1 * (topic + writing)
    essays = [MarkedEssay("", corpus, str(prompt), "", {"overall": 3}, {"overall": Scale(1, 6)}) for prompt in topic]
    ridges = Ridges(features=1, state=2, outputs=1)
    fit_ridges(ridges, torch.zeros(10000, 1), torch.tensor(np.stack([topic, writing], 1)), fractions[:, None], essays)
    neither, by_topic, by_writing = ridges(torch.zeros(3, 1), torch.tensor([[0.0, 0], [1, 0], [0, 1]]))[0][:, 0]
    assert 0 < by_topic - neither < 0.6 * (by_writing - neither)
