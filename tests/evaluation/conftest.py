import csv
import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from gradecli.core.records import Flag, FlagCode, Score, Status
from gradecli.core.rubrics import BUILT_IN
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale
from gradecli.text.fingerprint import text_hash


@dataclass
class StandIn:
    """Takes a model's place, so that the right figures are known: a text starts with its `raw` and its confidence."""

    trained_on: list = field(default_factory=list)
    given: dict = field(default_factory=dict)
    classes: list = field(default_factory=list)

    def make_plan(self, settings):
        rubric = BUILT_IN[settings.rubric or "traits"]
        bundle = SimpleNamespace(
            kind="classifier" if rubric.lead.labels else "essay",
            training_hashes=lambda: frozenset(map(text_hash, self.trained_on)),
        )
        rubric = rubric.on_scale(Scale.parse(settings.scale)) if settings.scale else rubric
        return SimpleNamespace(bundle=bundle, rubric=rubric, curve=settings.curve, marks=(), questions=())

    @contextmanager
    def mark_submissions(self, submissions, settings, on_progress):
        rubric = self.make_plan(settings).rubric
        self.classes.append([submission.id for submission in submissions])
        run = Run(self.result(submission, rubric) for submission in submissions)
        threshold = (settings.confidence or 0.95) if rubric.lead.labels else None
        run.info = RunInfo("0", "", (), "stand-in", "abc", "cpu", rubric, confidence_threshold=threshold)
        yield run

    def result(self, submission, rubric):
        if not submission.text:
            return submission.result(Status.BLANK)
        words = submission.text.split()
        raw, confidence = float(words[0]), float(words[1])
        return submission.result(
            Status.SCORED,
            words=len(words),
            scores={criterion.name: score(criterion, raw, confidence) for criterion in rubric.criteria},
            flags=(Flag(FlagCode.LOW_CONFIDENCE, ""),) * (confidence < 0.5),
            text_hash=text_hash(submission.text),
            teacher_marks=self.given.get(submission.id, {}),
        )


class Run(list):
    info = None


def score(criterion, raw, confidence):
    if not criterion.labels:
        mark = criterion.scale.nearest(raw)
        return Score(mark, raw, mark, mark + 1, confidence, error=0.6)
    label = criterion.label_of(raw)
    probabilities = {each: confidence if each == label else 1 - confidence for each in criterion.labels}
    return Score(label, raw, raw - 0.5, raw + 0.5, confidence, probabilities=probabilities)


@pytest.fixture
def model(monkeypatch):
    stand_in = StandIn()
    monkeypatch.setattr("gradecli.evaluation.evaluate.make_plan", stand_in.make_plan)
    monkeypatch.setattr("gradecli.evaluation.evaluate.mark_submissions", stand_in.mark_submissions)
    monkeypatch.setattr("gradecli.evaluation.metrics.bootstrap_interval.__kwdefaults__", {"resamples": 40, "seed": 0})
    return stand_in


@pytest.fixture
def evaluate(model, run_grade, tmp_path):
    """Evaluates a table of these columns. The outcome has the `figures` from -o, and all that was `said`."""

    def run(*options, **columns):
        table, output = tmp_path / "marked.csv", tmp_path / "figures.json"
        columns = {"id": [f"s{number}" for number in range(len(columns["text"]))]} | columns
        with table.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        outcome = run_grade("evaluate", table, "-o", output, *options)
        outcome.figures = json.loads(output.read_text()) if output.exists() and not outcome.status else None
        outcome.said = " ".join((outcome.stdout + outcome.stderr).split())
        return outcome

    return run
