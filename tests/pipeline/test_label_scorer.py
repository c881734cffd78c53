import json
import shutil

import numpy as np
import pytest

from gradecli.core.errors import GradeError
from gradecli.core.records import FlagCode, Status, Submission
from gradecli.feedback.emails.highlights import highlight
from gradecli.models.bundle import Bundle
from gradecli.models.classifier import POLITENESS, Classifier
from gradecli.models.classifier_calibration import RatingCalibration
from gradecli.pipeline.markers.label_scorer import LabelScorer

PLAIN = "The goods leave on the next van. "


class Counter:
    """Rates 3.5, a half more for each "thanks" and two less for each "fool", and counts the words that it reads."""

    device = "cpu"
    words_read = 0

    def outputs(self, text):
        self.words_read += len(text.split())
        return np.array([3.5 + 0.5 * text.lower().count("thanks") - 2 * text.count("fool")])


def classifier():
    return Classifier(Counter(), RatingCalibration(0, 1, 0.5, 0), POLITENESS, None, longest=40)


@pytest.mark.parametrize("before", [0, 17, 60])
def test_one_insult_anywhere_makes_a_long_email_impolite(before):
    assert classifier().score(PLAIN * before + "You fool. " + PLAIN * (60 - before)).raw == 1.5


def test_a_long_civil_email_gets_the_mean_of_its_passages():
    assert 3.5 < classifier().score(PLAIN * 60 + "Many thanks.").raw < 3.6


def test_a_long_email_without_full_stops_is_read_to_the_end():
    assert classifier().score("word " * 500 + "fool").mark == "impolite"


def test_marking_a_long_email_takes_linear_work_and_finds_the_insult():
    text, model = PLAIN * 200 + "You fool.", classifier()
    marked = highlight(text, model.chance_of_rudeness(text), model.chance_of_rudeness, is_english=True)
    assert [text[each.start : each.end] for each in marked] == ["You fool."]
    assert model.reader.words_read <= 2 * len(text.split())


@pytest.fixture(scope="module")
def model(emails, write_table, train_on):
    return train_on(write_table(["text", "label"], [(text, int(tone == 0)) for text, tone in emails()])).output


@pytest.mark.parametrize(
    ("text", "status"),
    [("", Status.BLANK), (" \n", Status.BLANK), ("12 ... 🙂", Status.TOO_SHORT), ("Ok", Status.SCORED)],
)
def test_every_text_gets_a_score_or_a_reason(model, score_with, text, status):
    result = score_with(model)(text)
    assert result.status == status
    assert bool(result.scores) != bool(result.reason)


def test_an_unreadable_file_keeps_its_reason(model):
    result = LabelScorer(Bundle.open(model), "cpu").score(
        Submission(id="a", status=Status.UNREADABLE, reason="A scan.")
    )
    assert (result.status, result.reason, result.review) == (Status.UNREADABLE, "A scan.", True)


def test_german_is_answered_with_the_command_that_trains_a_german_model(model, score_with):
    result = score_with(model)("Sehr geehrte Frau Weber, bitte senden Sie mir die Rechnung.")
    assert (result.status, result.scores) == (Status.WRONG_LANGUAGE, {})
    assert "grade train --data rated.csv --recipe politeness --encoder deepset/gbert-base" in result.reason


def test_exactly_the_emails_under_the_threshold_go_to_a_person(model, score_with):
    text = "Thank you kindly for the report."
    confidence = score_with(model)(text).scores["politeness"].confidence
    taken, passed_on = (score_with(model, threshold)(text) for threshold in (confidence, confidence + 0.001))
    assert (taken.review, taken.flags) == (False, ())
    assert (passed_on.review, [flag.code for flag in passed_on.flags]) == (True, [FlagCode.LOW_CONFIDENCE])


@pytest.mark.parametrize("threshold", [95, -0.1, float("nan")])
def test_a_threshold_must_be_a_chance(model, score_with, threshold):
    with pytest.raises(GradeError, match="between 0 and 1"):
        score_with(model, threshold)


def test_sentences_are_marked_only_on_request(model, score_with):
    text = "We received it. You fool, you ruined it, you fool."
    marked = score_with(model, explain=True)(text).annotations
    assert [(each.kind, text[each.start : each.end]) for each in marked] == [("lowered", "You fool")]
    assert not score_with(model)(text).annotations


def test_an_edited_manifest_is_reported_as_damage(model, score_with, tmp_path):
    manifest = shutil.copytree(model, tmp_path / "copy") / "manifest.json"
    stored = json.loads(manifest.read_bytes())
    del stored["classifier"]["calibration"]["stretch"]
    manifest.write_text(json.dumps(stored))
    with pytest.raises(GradeError, match="damaged"):
        score_with(manifest.parent)
