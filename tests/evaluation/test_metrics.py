import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gradecli.evaluation import metrics

PAIRS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), min_size=2, max_size=40)


def kappa_from_table(human, system):
    """Cohen's definition, over every whole mark from the lowest to the highest."""
    marks = range(min(*human, *system), max(*human, *system) + 1)
    observed = metrics.confusion_table(human, system, marks)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    weights = np.subtract.outer(marks, marks) ** 2
    return 1 - (weights * observed).sum() / (weights * expected).sum()


@given(PAIRS)
def test_qwk_counts_unused_marks_as_categories(pairs):
    human, system = zip(*pairs, strict=True)
    assume(len({*human, *system}) > 1)
    assert metrics.quadratic_weighted_kappa(human, system) == pytest.approx(kappa_from_table(human, system))


@given(PAIRS)
def test_qwk_is_the_same_in_half_marks_and_either_way_round(pairs):
    human, system = np.array(pairs).T
    halves = metrics.quadratic_weighted_kappa(1 + system / 2, 1 + human / 2)
    assert halves == pytest.approx(metrics.quadratic_weighted_kappa(human, system), nan_ok=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("marks", [[], [3], [3, 3, 3], [0.1] * 7])
@pytest.mark.parametrize(
    "measure",
    [metrics.quadratic_weighted_kappa, metrics.correlation, metrics.standardized_mean_difference, metrics.cohen_kappa],
)
def test_measures_are_undefined_without_spread(measure, marks):
    assert math.isnan(measure(marks, marks))


def test_one_mark_for_everyone_has_no_agreement():
    assert metrics.quadratic_weighted_kappa([1, 2, 3, 4], [3, 3, 3, 3]) == pytest.approx(0)


def test_agreement_follows_the_step_and_accepts_a_mean_between_two_marks():
    human, system = [3, 3.5, 3.5, 2, 1], [3, 3, 4, 3, 3]
    assert metrics.exact_agreement(human, system) == 0.6
    assert metrics.adjacent_agreement(human, system) == 0.8
    assert metrics.exact_agreement(human, system, step=0.5) == 0.2
    assert metrics.adjacent_agreement(human, system, step=0.5) == 0.6


def test_a_generous_system_has_a_positive_mean_difference():
    assert metrics.standardized_mean_difference([2, 4, 6], [3, 5, 7]) == 0.5
    assert metrics.correlation([2, 4, 6], [3, 5, 7]) == pytest.approx(1)


@pytest.mark.parametrize("rater_error", [0.3, 1.0])
def test_prmse_sees_through_the_raters_error(rater_error):
    generator = np.random.default_rng(0)
    true = generator.normal(size=40_000)
    ratings = true[:, None] + generator.normal(scale=rater_error, size=(len(true), 2))
    ratings[::2, 1] = np.nan
    assert metrics.prmse(ratings, true + generator.normal(scale=0.5, size=len(true))) == pytest.approx(0.75, abs=0.02)


def test_prmse_needs_a_second_rating():
    assert math.isnan(metrics.prmse([[1, np.nan], [3, np.nan], [np.nan, 4]], [1, 3, 4]))


@pytest.mark.parametrize(
    ("counts", "accuracy", "f1", "balanced", "kappa"),
    [((31, 15, 87, 494), 0.84, 0.91, 0.76, 0.305), ((32, 14, 24, 557), 0.94, 0.97, 0.827, 0.595)],
)
def test_label_measures_match_the_tables_of_ludwig_et_al(counts, accuracy, f1, balanced, kappa):
    human = np.repeat(["impolite", "impolite", "polite", "polite"], counts)
    system = np.repeat(["impolite", "polite", "impolite", "polite"], counts)
    assert metrics.confusion_table(human, system, ["impolite", "polite"]).ravel().tolist() == list(counts)
    assert metrics.accuracy(human, system) == pytest.approx(accuracy, abs=0.005)
    assert metrics.f1_score(human, system, "polite") == pytest.approx(f1, abs=0.005)
    assert metrics.balanced_accuracy(human, system) == pytest.approx(balanced, abs=0.005)
    assert metrics.roc_auc(human == "polite", system == "polite") == pytest.approx(balanced, abs=0.005)
    assert metrics.cohen_kappa(human, system) == pytest.approx(kappa, abs=0.001)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=2, max_size=30))
def test_roc_auc_is_the_share_of_pairs_in_the_right_order(rows):
    wins = [(p > n) + (p == n) / 2 for positive, p in rows if positive for other, n in rows if not other]
    assert metrics.roc_auc(*zip(*rows, strict=True)) == pytest.approx(metrics.mean(wins), nan_ok=True)


def test_bootstrap_interval_is_repeatable_and_as_wide_as_theory_says():
    values = np.random.default_rng(1).normal(size=400)
    low, high = metrics.bootstrap_interval(metrics.mean, values)
    assert (low, high) == metrics.bootstrap_interval(metrics.mean, values)
    assert low < values.mean() < high
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
