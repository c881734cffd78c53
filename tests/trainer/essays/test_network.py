import json
import shutil

import numpy as np
import pytest
import torch

from gradecli.core.scale import Scale
from gradecli.models.essay_network import network_inputs
from gradecli.models.traits import uncertainty_signals
from trainer.corpora.targets import masked_loss
from trainer.encoder.network import WindowEncoder
from trainer.essays.calibration import calibrate
from trainer.essays.networks.convolution import StreamConvolution
from trainer.essays.networks.trait_scorer import NetworkSettings, TraitScorer


def stream(random, sentences):
    lengths = random.integers(1, 30, sentences)
    tags = np.concatenate([[*random.integers(1, 39, length), 0, 0] for length in lengths])
    return tags, np.repeat(np.arange(sentences), lengths + 2)


def test_padding_and_neighbours_do_not_move_a_score():
    random = np.random.default_rng(0)
    streams = [stream(random, count) for count in (1, 40, 7)]
    features = random.normal(size=(3, 5))
    network = TraitScorer(NetworkSettings(), 39, 9, torch.tensor(features).float()).eval()
    torch.nn.init.normal_(network.output_weights)

    def quality(rows):
        inputs = network_inputs([streams[row] for row in rows], features[rows])
        return network(**{name: torch.from_numpy(array) for name, array in inputs.items()})[0]

    assert torch.allclose(quality([0, 1, 2]), torch.cat([quality([row]) for row in range(3)]), atol=1e-4)


def test_the_network_is_the_papers_size():
    network = TraitScorer(NetworkSettings(), 39, 9, torch.rand(4, 86))
    assert sum(parameter.numel() for parameter in network.parameters()) == pytest.approx(855_000, rel=0.01)


def test_a_trait_attends_to_the_others_only():
    network = TraitScorer(NetworkSettings(), 39, 4, torch.rand(4, 3))
    weights = network.attention(torch.rand(2, 4, 100))
    assert torch.allclose(weights.sum(-1), torch.ones(2, 4))
    assert not weights.diagonal(dim1=1, dim2=2).any()


def test_a_missing_trait_teaches_nothing():
    predicted = torch.tensor([[1.0, 5.0], [2.0, 2.0]], requires_grad=True)
    loss = masked_loss(predicted, torch.tensor([[0.0, torch.nan], [2.0, 4.0]]))
    loss.backward()
    assert loss.item() == 1.5
    assert predicted.grad[0, 1] == 0


def test_calibration_recovers_a_known_error():
    random, scale = np.random.default_rng(0), Scale(1, 6)
    fraction = random.uniform(0.1, 0.9, 4000)
    judgement = 0.1 + 0.8 * fraction + random.normal(0, 0.1, len(fraction))
    human = np.array([scale.fraction(scale.nearest(scale.at(value))) for value in judgement])
    signals = uncertainty_signals(fraction, np.zeros((len(fraction), 1)), np.ones(len(fraction)))
    fitted = calibrate(fraction, human, signals, scale, held_out=True)
    assert (fitted.intercept, fitted.slope, np.exp(fitted.spread[0])) == pytest.approx((0.1, 0.8, 0.1), abs=0.02)


def test_an_encoder_that_names_only_its_architecture_loads(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "older")
    config = json.loads((folder / "config.json").read_text())
    del config["model_type"]
    (folder / "config.json").write_text(json.dumps(config))
    assert WindowEncoder(str(folder)).width == 64


@pytest.mark.parametrize("length", [1, 127, 128, 129, 300])
def test_the_convolution_in_rows_gives_the_plain_convolutions_sums(length):
    torch.manual_seed(0)
    layer, stream = StreamConvolution(20, 6, 4, dropout=0.5).eval(), torch.randint(1, 20, (length,))
    assert torch.allclose(layer(stream), layer.filters(layer.embedding(stream).T).T.relu(), atol=1e-5)
