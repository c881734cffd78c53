import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.core.scale import Scale
from gradecli.marking.review import Budget
from gradecli.marking.uncertainty import score_with_uncertainty

scales = st.builds(
    lambda low, steps, step: Scale(low, low + steps * step, step),
    st.integers(-5, 10),
    st.integers(1, 200),
    st.sampled_from([0.25, 0.5, 1, 20]),
)


@pytest.mark.parametrize("written", ["0-20", " 0 – 20 ", "0 to 20", "0..20", "0,0-20,0"])
def test_a_scale_as_people_type_it(written):
    assert Scale.parse(written) == Scale(0, 20)


@pytest.mark.parametrize(
    "written", ["20", "20-0", "5-5", "A-A", "1,2,3", "low,Low", "0-1000000", "1-5/0", "1-5/3", "", "0-" + "9" * 400]
)
def test_what_is_not_a_scale_is_refused(written):
    with pytest.raises(GradeError):
        Scale.parse(written)


@given(scales, st.floats(-1e4, 1e4))
def test_the_nearest_mark_is_a_mark_and_none_is_nearer(scale, value):
    assert Scale.parse(str(scale)) == scale
    assert scale.nearest(value) in scale.marks
    assert abs(scale.nearest(value) - value) <= min(abs(mark - value) for mark in scale.marks) + 1e-6


@given(scales, st.floats(-1, 2), st.floats(0, 1), st.floats(0.001, 1))
def test_a_range_holds_its_mark_and_stays_on_the_scale(scale, fraction, centre, error):
    score = score_with_uncertainty(fraction, centre, error, scale)
    assert scale.low <= score.low <= score.mark <= score.high <= scale.high
    assert {score.low, score.mark, score.high} <= set(scale.marks)
    assert 0 <= score.confidence < 1


@pytest.mark.parametrize("scale", [Scale(1, 6), Scale(1, 5, 0.5), Scale(0, 20), Scale(0, 100)])
def test_range_and_confidence_are_true_of_a_simulated_marker(scale):
    random, error = np.random.default_rng(0), 0.12
    fractions = random.uniform(0.1, 0.9, 2000)
    judgement = fractions + random.normal(0, (error**2 - (scale.step / scale.span) ** 2 / 12) ** 0.5, len(fractions))
    pairs = [
        (score_with_uncertainty(s, s, error, scale), scale.nearest(scale.at(j)))
        for s, j in zip(fractions, judgement, strict=True)
    ]
    assert 0.89 < np.mean([score.low <= human <= score.high for score, human in pairs]) < 0.95
    right = np.mean([abs(score.mark - human) <= scale.span / 10 for score, human in pairs])
    assert np.mean([score.confidence for score, _ in pairs]) == pytest.approx(right, abs=0.03)


@pytest.mark.parametrize(("written", "count"), [("10%", 3), ("7", 7), (0, 0), (" 50 % ", 15), ("2,5%", 1), ("999", 30)])
def test_the_review_list_is_as_long_as_asked_and_takes_the_most_urgent(written, count):
    assert Budget.parse(written).choose(list(range(30))) == set(range(30 - count, 30))


@pytest.mark.parametrize("written", ["-1", "0.5", "150%", "all"])
def test_what_is_not_a_review_size_is_refused(written):
    with pytest.raises(GradeError, match="--review"):
        Budget.parse(written)
