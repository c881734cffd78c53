import numpy as np
import pytest

from gradecli.marking.learner import learn

RANDOM = np.random.default_rng(0)
PRIOR = RANDOM.normal(0.5, 0.15, 200)
VIEWS = {"useful": RANDOM.normal(3, 2, (200, 4)), "idle": RANDOM.normal(size=(200, 60))}
NOISE = RANDOM.normal(0, 0.05, 200)
PARTICULAR = 0.1 + 0.5 * PRIOR + 0.06 * VIEWS["useful"][:, 0] + NOISE


def fit(teacher, rows):
    return learn(VIEWS, PRIOR, np.array(rows), teacher[rows])


def test_it_finds_what_the_teacher_rewards_and_knows_its_error():
    learnt = fit(PARTICULAR, list(range(80)))
    assert learnt.is_better
    assert learnt.weights["useful"] == pytest.approx([0.06, 0, 0, 0], abs=0.01)
    assert learnt.slope == pytest.approx(0.5, abs=0.1)
    assert np.std(((PARTICULAR - learnt.mean) / learnt.error)[80:]) == pytest.approx(1, abs=0.2)


def test_leaving_out_in_closed_form_is_the_same_as_fitting_again():
    rows = list(range(15))
    again = [fit(PARTICULAR, rows[:row] + rows[row + 1 :]).mean[row] for row in rows]
    assert fit(PARTICULAR, rows).left_out == pytest.approx(again)


@pytest.mark.parametrize("count", [1, 2, 12, 100])
def test_views_that_say_nothing_leave_the_shifted_prior(count):
    learnt = fit(PRIOR + 0.1 + NOISE, list(range(count)))
    assert np.abs(learnt.mean - PRIOR - 0.1).mean() < 0.06


def test_a_class_of_identical_work_gets_the_teachers_mark():
    learnt = learn({"same": np.ones((9, 3))}, np.full(9, 0.5), np.arange(8), np.ones(8))
    assert learnt.mean == pytest.approx(np.ones(9), abs=0.01)
    assert np.isfinite(learnt.error).all()


def test_more_marks_leave_less_to_gain_and_twins_are_not_both_asked_for():
    few, many = (fit(PARTICULAR, list(range(count))).most_informative(10, range(100, 200)) for count in (10, 100))
    assert few[1] > many[1] > 0
    assert len(set(few[0])) == 10
    view = np.repeat(np.eye(4), 5, 0)
    learnt = learn({"kind": view}, np.full(20, 0.5), np.arange(2), np.array([0.9, 0.9]))
    assert {row // 5 for row in learnt.most_informative(3, range(2, 20))[0]} == {1, 2, 3}
    assert learnt.most_informative(3, []) == ([], 0)
