import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.scale import Scale
from gradecli.models.classifier import POLITENESS, label_criterion
from gradecli.models.classifier_calibration import LabelCalibration, RatingCalibration
from trainer.politeness.calibrating import calibrate
from trainer.politeness.rated import RatedText

THREE = label_criterion(["rude", "neutral", "polite"], Scale(1, 5), [2, 4])
outputs = st.one_of(st.floats(-50, 50), st.floats(2.499, 2.501))


def assert_consistent(score, criterion):
    assert score.mark == criterion.label_of(score.raw)
    assert 1 <= score.low <= score.raw <= score.high <= 5
    assert score.confidence == score.probabilities[score.mark] == max(score.probabilities.values()) < 1
    assert sum(score.probabilities.values()) == pytest.approx(1, abs=0.001)


@given(outputs, st.floats(0.01, 2), st.floats(-1, 1))
def test_a_rating_never_contradicts_its_label(output, error, growth):
    assert_consistent(RatingCalibration(0, 1, error, growth).score(np.array([output]), POLITENESS), POLITENESS)


@given(st.lists(outputs, min_size=2, max_size=3))
def test_a_label_never_contradicts_its_rating(logits):
    criterion = POLITENESS if len(logits) == 2 else THREE
    assert_consistent(LabelCalibration([0] * len(logits), 1).score(np.array(logits), criterion), criterion)


def test_a_balanced_label_is_kept_and_its_confidence_is_honest():
    score = LabelCalibration([0, 2], 1, balanced=True).score(np.array([1.0, 0.0]), POLITENESS)
    assert (score.mark, score.confidence) == ("impolite", 0.2689)
    assert score.low <= score.raw <= 2.5


def test_the_cut_itself_is_impolite():
    assert RatingCalibration(0, 1, 0.5, 0).score(np.array([2.5]), POLITENESS).mark == "impolite"


def test_calibration_undoes_class_weights():
    random = np.random.default_rng(0)
    log_odds = random.normal(3.5, 2, 4000)
    polite = random.random(4000) < 1 / (1 + np.exp(-log_odds))
    texts = [RatedText("", "", POLITENESS.labels[int(each)]) for each in polite]
    distorted = np.stack([np.zeros(4000), 3 * (log_odds - 2.5)], axis=1)
    calibration = calibrate(distorted, texts, POLITENESS)
    even_odds = calibration.score(np.array([0, 3 * -2.5]), POLITENESS)
    assert even_odds.probabilities["polite"] == pytest.approx(0.5, abs=0.05)


def test_nine_ratings_in_ten_lie_between_low_and_high():
    random = np.random.default_rng(0)
    true = random.uniform(2, 4, 2000)
    ratings = true + random.normal(0, 0.4, 2000)
    calibration = calibrate(10 * true[:, None] - 7, [RatedText("", "", "", r) for r in ratings], POLITENESS)
    scores = [calibration.score(np.array([10 * each - 7]), POLITENESS) for each in true]
    assert np.mean([s.low <= r <= s.high for s, r in zip(scores, ratings, strict=True)]) == pytest.approx(0.9, abs=0.02)


def test_a_model_that_learned_nothing_is_not_confident():
    texts = [RatedText("", "", label) for label in POLITENESS.labels * 10]
    assert calibrate(np.ones((20, 2)), texts, POLITENESS).score(np.ones(2), POLITENESS).confidence == 0.5
