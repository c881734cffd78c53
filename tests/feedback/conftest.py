import csv
from dataclasses import replace
from pathlib import Path

import pytest

from gradecli.feedback.annotations import Annotator
from gradecli.marking.rubrics import BUILT_IN
from gradecli.models.bundle import BUNDLED
from gradecli.records import Result, Score, Status
from gradecli.run_info import RunInfo
from gradecli.text.lexicon import Lexicon

RUBRIC = BUILT_IN["traits"]


class Class(list):
    info = RunInfo("0", "2026-01-01T00:00:00+00:00", ("essays.csv",), "cts", "0", "cpu", RUBRIC, "teacher")


@pytest.fixture(scope="session")
def annotator():
    return Annotator(Lexicon.load(BUNDLED / "cts"))


@pytest.fixture(scope="session")
def scored(annotator):
    """An annotated Result with a 4 for everything, but for the `raw` values given."""

    def make(text, raw=None, **fields):
        scores = {c.name: Score(4, (raw or {}).get(c.name, 4.0), 3, 5, 0.617, error=0.6) for c in RUBRIC.criteria}
        result = Result(**{"id": "1", "status": Status.SCORED, "words": len(text.split()), "scores": scores} | fields)
        result = replace(result, text=text)
        return replace(result, annotations=annotator.annotate(result, polished=True))

    return make


@pytest.fixture(scope="session")
def graded():
    return Class


@pytest.fixture(scope="session")
def pupils(scored):
    with (Path(__file__).resolve().parents[2] / "examples" / "essays.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        return [
            scored(row["text"], id=row["id"], name=row["name"])
            for row in csv.DictReader(file)
            if len(row["text"]) > 200
        ]
