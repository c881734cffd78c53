import numpy as np
import pytest

from gradecli.core.scale import Scale
from gradecli.marking.alignment import Marked, align, align_new
from gradecli.marking.scales import curved
from gradecli.models.traits import Calibration, Trait, TypicalClass

SCALE = Scale(0, 20)
TRAIT = Trait(
    0, (1,), 0, Scale(1, 6), 0.45, "", TypicalClass(0.6, 0.17, 0.75), Calibration(0, 1, (-2, 0, 0, 0), 0.12, 0.4, True)
)
MODEL = np.random.default_rng(0).normal(0.45, 0.17, 150)


def marked(teacher, count):
    return Marked({"overall": MODEL, "other": MODEL[::-1] / 10 + MODEL}, np.arange(count), teacher[:count], SCALE)


def noise(size, seed=1):
    return np.random.default_rng(seed).normal(0, size, len(MODEL))


def test_one_mark_moves_the_scale_only_part_of_the_way():
    conversion, agreement = align("overall", TRAIT, marked(MODEL + 0.3, 1))
    assert 0.05 < np.mean(conversion.estimate({"overall": MODEL}) - MODEL) < 0.25
    assert agreement.error is None


def test_many_marks_find_the_teachers_mean_and_spread():
    teacher = 0.5 + 0.5 * MODEL + noise(0.05)
    conversion, agreement = align("overall", TRAIT, marked(teacher, 40))
    estimates = conversion.estimate({"overall": MODEL})
    assert (estimates.mean(), estimates.std()) == pytest.approx((teacher.mean(), teacher.std()), abs=0.02)
    assert conversion.error == pytest.approx(0.05, abs=0.015)
    assert agreement.error < agreement.error_of_average


def test_fewer_marks_leave_more_uncertainty():
    teacher = MODEL + noise(0.08)
    few, many = (align("overall", TRAIT, marked(teacher, count))[0].error for count in (2, 60))
    assert few > many


@pytest.mark.parametrize("teacher", [1 - MODEL, np.full(len(MODEL), 0.7)], ids=["backward", "all alike"])
def test_marks_that_the_model_cannot_follow_are_said_to_be_so(teacher):
    conversion, agreement = align("overall", TRAIT, marked(teacher, 20))
    assert "no better than your average" in agreement.verdict
    assert 0 <= conversion.weights["overall"] < 0.5


def test_a_new_criterion_is_learnt_only_where_it_follows_the_writing():
    assert align_new(marked(MODEL + noise(0.08), 20))[0] is not None
    assert align_new(marked(MODEL, 3))[0] is None
    assert sum(align_new(marked(0.5 + noise(0.2, seed), 12))[0] is not None for seed in range(30)) <= 2


def test_a_curve_gives_any_class_the_typical_mean_and_spread():
    for fractions in (MODEL, MODEL / 2 - 0.1):
        estimates = curved("overall", TRAIT, fractions, SCALE).estimate({"overall": fractions})
        assert (estimates.mean(), estimates.std()) == pytest.approx((0.6, 0.17), abs=0.005)
