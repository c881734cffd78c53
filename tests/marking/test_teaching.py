"""Learning from marks, on a synthetic class whose traits, evidence and state are known."""

import json
from dataclasses import replace

import numpy as np
import pytest

from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import ProfileLayout, RunInfo
from gradecli.core.scale import Scale
from gradecli.marking.class_scale import ANOTHER_ASSIGNMENT, saved_scale, teacher_scale
from gradecli.marking.profiles import Profiles, stored_profile
from gradecli.models.manifest import Spoiling
from gradecli.models.traits import Calibration, Trait, TypicalClass
from gradecli.store.saved_scale import SavedScale

SCALE = Scale(0, 20)
LAYOUT = ProfileLayout(("overall", "organization", "grammar"), ("quotations", "something new"), 6)
TRAITS = {
    name: Trait(at, (1,), 0, SCALE, 0.5, "", TypicalClass(0.6, 0.17, 0.75), Calibration(0, 1, (), 0.12, 0.4, True))
    for at, name in enumerate(LAYOUT.traits)
}
RUBRIC = Rubric("own", (Criterion("overall", "overall", SCALE, 1), Criterion("sources", None, SCALE)), SCALE)
RANDOM = np.random.default_rng(0)
FRACTIONS = RANDOM.normal(0.5, 0.12, (200, 1)) + RANDOM.normal(0, 0.08, (200, 3))
EVIDENCE, STATE, NOISE = RANDOM.normal(size=(200, 2)), RANDOM.normal(size=(200, 6)), RANDOM.normal(0, 0.04, 200)
OVERALL, ORGANIZATION, GRAMMAR = FRACTIONS.T


def profiles(fractions=FRACTIONS, state=STATE):
    rows = zip(fractions, np.ones_like(fractions), EVIDENCE, state, strict=True)
    return Profiles.read(LAYOUT, [stored_profile(LAYOUT, *row) for row in rows])


CLASS = profiles()


def fit(teacher, count, name="overall", spoilings=None, group=CLASS):
    return teacher_scale(RUBRIC, TRAITS, group, {name: dict(enumerate((teacher + NOISE)[:count]))}, spoilings or {})


def marks(scale, name="overall", group=CLASS):
    return np.array([scale.scores(RUBRIC, group, row)[name].raw for row in range(100, 200)]) / 20


def error(scale, teacher, name="overall"):
    return np.sqrt(np.mean((marks(scale, name) - teacher[100:]) ** 2))


@pytest.mark.parametrize(
    ("teacher", "said"),
    [
        (GRAMMAR, "You weigh grammar more than the standard scale does."),
        (OVERALL - 0.1 * EVIDENCE[:, 0], "You weigh quotations less than the standard scale does."),
        (OVERALL + 0.1 * STATE[:, 2], "no one trait accounts for"),
    ],
    ids=["a trait", "evidence", "the state"],
)
def test_what_a_teacher_rewards_is_followed_and_named(teacher, said):
    learnt, plain = fit(teacher, 60), fit(teacher, 60, group=replace(CLASS, is_current=False))
    assert error(learnt, teacher) < 0.035 < 0.08 < error(plain, teacher)
    assert said in learnt.agreement["overall"].learnt
    assert learnt.agreement["overall"].error < plain.agreement["overall"].error
    scores = [learnt.scores(RUBRIC, CLASS, row)["overall"] for row in range(100, 200)]
    given = map(SCALE.nearest, 20 * (teacher + NOISE)[100:])
    assert 82 <= sum(score.low <= mark <= score.high for score, mark in zip(scores, given, strict=True)) < 100


@pytest.mark.parametrize("count", [1, 5, 12, 20, 80])
def test_an_ordinary_teacher_loses_nothing_and_is_told_no_tales(count):
    learnt, plain = fit(OVERALL + 0.1, count), fit(OVERALL + 0.1, count, group=replace(CLASS, is_current=False))
    assert error(learnt, OVERALL + 0.1) < error(plain, OVERALL + 0.1) + 0.005
    assert "You weigh" not in learnt.agreement["overall"].learnt


def test_a_criterion_with_no_trait_is_taught_even_where_quality_says_nothing_of_it():
    teacher = 0.5 + 0.15 * EVIDENCE[:, 0]
    scale = fit(teacher, 40, "sources")
    assert (scale.kind, error(scale, teacher, "sources") < 0.04) == ("standard", True)
    assert "quotations more" in scale.fit.rewarded["sources"]
    chance = (np.random.default_rng(seed).normal(0.5, 0.2, 200) for seed in range(1, 21))
    assert sum("sources" in fit(teacher, 20, "sources").conversions for teacher in chance) <= 2


def test_nothing_that_is_learnt_rewards_a_spoilt_essay():
    move = np.array([-0.03, -0.3, 0])
    shuffling = {"disorder": Spoiling((tuple(move),), (0, 0), (0,) * 6)}
    teacher, shuffled = GRAMMAR - 0.2 * (ORGANIZATION - 0.5), profiles(FRACTIONS + move)
    free, held = (fit(teacher, 60, spoilings=spoilings) for spoilings in ({}, shuffling))
    assert np.mean(marks(free, group=shuffled) - marks(free)) > 0.02
    assert np.all(marks(held, group=shuffled) <= marks(held))
    assert error(held, teacher) < 0.05


def test_a_saved_scale_keeps_it_all_and_elsewhere_keeps_the_traits():
    teacher = GRAMMAR + 0.05 * STATE[:, 0]
    scale = fit(teacher, 80)
    stored = json.dumps(SavedScale.of(scale.fit, RunInfo("", "", (), "essay", "abc", "cpu", RUBRIC)).to_json())
    kept = SavedScale.from_json(json.loads(stored)).fit
    same, upgraded = (saved_scale(RUBRIC, TRAITS, kept, CLASS, is_same_model=is_same) for is_same in (True, False))
    assert (marks(same).tolist(), same.warnings) == (marks(scale).tolist(), ())
    assert error(same, teacher) < error(upgraded, teacher) < 0.07
    assert "grammar more" in upgraded.fit.rewarded["overall"]
    other = profiles(state=STATE + 2)
    elsewhere = saved_scale(RUBRIC, TRAITS, kept, other, is_same_model=True)
    assert (marks(elsewhere, group=other).tolist(), elsewhere.warnings) == (
        marks(upgraded).tolist(),
        (ANOTHER_ASSIGNMENT,),
    )


def test_it_says_what_more_marks_would_gain():
    (rows, early), (_, late) = (fit(GRAMMAR, count).outlook(range(160, 200), 5) for count in (12, 160))
    assert len(set(rows) & set(range(160, 200))) == 5
    assert ("should take about" in early, "would do little" in late) == (True, True)
