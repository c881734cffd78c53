import socket
from types import SimpleNamespace

import pytest

from gradecli.evaluation import metrics
from gradecli.models import session
from gradecli.models.bundle import BUNDLED
from gradecli.text.lexicon import Lexicon
from tests.docs.finding import ROOT
from tests.docs.stock import Stock


@pytest.fixture(scope="session")
def stock(request, tmp_path_factory):
    return Stock(tmp_path_factory.mktemp("stock"), request.getfixturevalue)


@pytest.fixture(scope="session")
def remembered():
    return {}


@pytest.fixture
def offline(monkeypatch, tmp_path):
    from huggingface_hub import constants

    def refuse(_, address):
        pytest.fail(f"A command of the docs tried to reach {address}.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    # An encoder that is missing from the stock must not come from this machine's cache either.
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "no cache"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture
def frugal(monkeypatch, remembered):
    """A bundled model is loaded once, and reads the same text once. Intervals come from few resamples."""
    create, load = session._create, Lexicon.load

    def once(key, make):
        if key not in remembered:
            remembered[key] = make()
        return remembered[key]

    def remembering(path, providers):
        if BUNDLED not in path.parents:
            return create(path, providers)
        real = once((path, *providers), lambda: create(path, providers))

        def run(outputs, inputs):
            key = (path, str(outputs), *((array.shape, array.tobytes()) for array in inputs.values()))
            return [array.copy() for array in once(key, lambda: real.run(outputs, inputs))]

        return SimpleNamespace(run=run, **{name: getattr(real, name) for name in dir(real) if name.startswith("get_")})

    monkeypatch.setattr(session, "_create", remembering)
    monkeypatch.setattr(Lexicon, "load", lambda at: once(at, lambda: load(at)) if BUNDLED in at.parents else load(at))
    monkeypatch.setitem(metrics.bootstrap_interval.__kwdefaults__, "resamples", 10)
