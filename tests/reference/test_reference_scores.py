import json

import pytest

from gradecli.models.bundle import bundled_names
from tests.reference.generate import FOLDER, scores_of

# In marks. An encoder's 8-bit products differ from one kind of CPU to another; `cts` has no encoder.
TOLERANCES = {"essay": 0.15, "politeness": 0.15, "answer": 0.15, "cts": 0.005}


@pytest.mark.parametrize("model", bundled_names())
def test_a_bundled_model_gives_its_pinned_scores(model):
    pinned = json.loads((FOLDER / f"{model}.json").read_text(encoding="utf-8"))
    assert scores_of(model) == {id: pytest.approx(scores, abs=TOLERANCES[model]) for id, scores in pinned.items()}
