import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli import grade_texts
from gradecli.core.scale import Scale
from gradecli.marking.answers.scores import score_of

pytestmark = pytest.mark.usefixtures("stand_in")


def judged(answer, reference, **options):
    (result,) = grade_texts([answer], answer=reference, **{"prompt": "What is it?"} | options)
    return result


@pytest.mark.parametrize(
    ("reference", "answer", "mark", "doubt"),
    [
        ("12", "twelve", 2, ""),
        ("0.5", "1/2", 2, ""),
        ("1,200 km", "1200km", 2, ""),
        ("-4", "4", 0, ""),
        ("1989", "1998", 0, ""),
        ("60 km", "60", 2, 'without "km"'),
        ("colour", "The color.", 2, ""),
        ("ethane", "ethene", 0, ""),
        ("osmosis", "osmossis", 2, '"osmossis" was read as "osmosis"'),
        ("mitosis", "meiosis", 0, ""),
        ("Tt", "tt", 2, "capitals"),
        ("No", "no", 2, ""),
        ("CO2", "co2", 2, ""),
        ("Paris", "Paris or Lyon", 2, "more than one"),
        ("Salt dissolves in water", "water salt dissolves", 1, "Perhaps"),
        ("The brain and the spinal cord", "spinal cord brain", 2, ""),
        ("We know nothing", "I dont know", 0, ""),
        ("N/A", "n/a", 2, ""),
        ("salt", "salt " * 500, 2, "first 2,000"),
        ("salt", "Es ist das Salz und nicht der Zucker, salt", 2, "English"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_rules_settle_and_what_they_pass_to_a_person(reference, answer, mark, doubt):
    result = judged(answer, reference)
    assert result.scores["overall"].mark == mark
    assert result.review == bool(doubt)
    assert doubt in " ".join(flag.message for flag in result.flags)


def test_the_questions_own_words_are_no_answer():
    question = "Why does the metal spoon get hot?"
    result = judged("Because the metal spoon gets hot", "The metal spoon conducts heat", prompt=question)
    assert (result.scores["overall"].mark, result.review) == (0, False)


def test_points_are_made_missed_or_contradicted():
    result = judged("water", "Any two of: water; warmth; not water")
    assert [point.outcome for point in result.answers["overall"].points] == ["made", "missed", "contradicted"]
    assert result.scores["overall"].mark == 1
    assert judged("warmth and water", "Any two of: water; warmth; air", scale="0-10").scores["overall"].mark == 10


def test_any_one_model_answer_is_enough():
    assert judged("a solution forms", ["It dissolves", "It forms a solution"]).scores["overall"].mark == 2


@given(
    st.lists(st.floats(0.001, 1), min_size=2, max_size=7), st.sampled_from(["0-1", "0-2", "1-5/0.5", "0-100", "A-F"])
)
def test_a_mark_is_on_its_scale_and_full_only_with_better_than_even_odds(weights, written):
    chances, scale = np.array(weights) / sum(weights), Scale.parse(written)
    score = score_of(chances, scale)
    assert score.mark in scale.marks and score.low <= score.mark <= score.high and 0 < score.confidence < 1
    assert score.mark < scale.high or chances[-1] >= 0.5 - 1e-9


@pytest.mark.parametrize("reference", [None, "vinegar"])
def test_marks_teach_what_the_key_does_not_say(tmp_path, write_csv, reference):
    things = ["cup", "jar", "bowl", "dish", "pan", "tray", "tub", "pot", "mug", "glass", "bottle", "flask"]
    texts = {f"{said}-{thing}": f"we need the {said} of the {thing}" for thing in things for said in ("size", "colour")}
    rows = [[id, 2 * id.startswith("size")] for id in list(texts)[:16]]
    marks = write_csv(tmp_path / "marks.csv", [["id", "mark"], *rows])
    results = list(grade_texts(texts, rubric="answer", prompt="What else?", answer=reference, marks=marks))
    assert [result.scores["overall"].mark for result in results[16:]] == [2, 0] * 4


def test_a_few_marks_move_only_the_same_words(tmp_path, write_csv):
    marks = write_csv(tmp_path / "marks.csv", [["id", "mark"], [1, 2]])
    results = grade_texts(["It melts", "it melts.", "it burns", "dissolves"], answer="dissolves", marks=marks)
    assert [result.scores["overall"].mark for result in results] == [2, 2, 0, 2]
