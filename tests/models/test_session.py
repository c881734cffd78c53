import numpy as np
import pytest

from gradecli.core.errors import GradeError
from gradecli.models import session
from gradecli.models.session import Graph


class StandIn:
    """A session that doubles its input. On a GPU it fails from its second call on."""

    def __init__(self, device):
        self.provider, self.sizes = "CPUExecutionProvider" if device == "cpu" else "CUDAExecutionProvider", []

    def get_providers(self):
        return [self.provider]

    def run(self, outputs, inputs):
        if self.sizes and "CUDA" in self.provider:
            raise RuntimeError("out of memory")
        self.sizes.append(inputs["ids"].size)
        return [inputs["ids"] * 2]


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    monkeypatch.setattr(session, "open_session", lambda path, device, cuda_path=None: StandIn(device))


IDS = np.arange(1000).reshape(20, 50)


def test_a_call_is_bounded_by_tokens(tmp_path):
    graph = Graph(tmp_path, "cpu")
    assert (graph.run_in_parts({"ids": IDS}, 320)[0] == IDS * 2).all()
    assert graph.session.sizes == [300, 300, 300, 100]


def test_under_auto_the_cpu_takes_over_from_a_gpu_that_fails(tmp_path):
    graph = Graph(tmp_path, "auto")
    assert graph.device == "cuda"
    assert (graph.run_in_parts({"ids": IDS}, 320)[0] == IDS * 2).all()
    assert graph.device == "cpu"


def test_a_gpu_that_was_asked_for_and_fails_says_what_to_do(tmp_path):
    with pytest.raises(GradeError, match="--device cpu"):
        Graph(tmp_path, "cuda").run_in_parts({"ids": IDS}, 320)
