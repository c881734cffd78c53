import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli import GradeError
from gradecli.core.questions import Question
from gradecli.store.answer_key import read_key
from gradecli.store.model_answers import with_key

THREE = ("water", "warmth", "oxygen")


@pytest.mark.parametrize(
    ("question", "written", "answers", "points", "wanted"),
    [
        ("", "Paris | Lutetia", ("Paris", "Lutetia"), (), 0),
        ("", "It dissolves.\r\n\r\nIt forms a solution.", ("It dissolves.", "It forms a solution."), (), 0),
        ("", f"{'It dissolves ' * 4}in\nthe water.", (f"{'It dissolves ' * 4}in the water.",), (), 0),
        ("", "- 5", ("- 5",), (), 0),
        ("", "Two of the planets", ("Two of the planets",), (), 0),
        ("", "Any two of: water; warmth; oxygen", (), THREE, 2),
        ("", "any 2 from: water, warmth, oxygen", (), THREE, 2),
        ("", "Any two of the following:\nwater\nwarmth\noxygen", (), THREE, 2),
        ("", "• water\n• warmth\n• oxygen", (), THREE, 3),
        ("Name two needs.", "1. water\n2. warmth\n3. oxygen\n4. Other acceptable responses.", (), THREE, 2),
        ("Name two needs.", "All of:\n- water\n- warmth\n- oxygen", (), THREE, 3),
    ],
)
def test_model_answers_and_points_as_teachers_type_them(question, written, answers, points, wanted):
    found = with_key(Question("overall", question), [written])
    assert (found.answers, found.points, found.wanted) == (answers, points, wanted)


@given(st.text("ab -1.\n:;|•"), st.sampled_from(["", "Any 2 of:", "All of:"]))
def test_any_text_gives_a_consistent_key_or_a_clear_error(text, heading):
    try:
        found = with_key(Question("overall"), [heading + text])
    except GradeError:
        return
    assert all(part.strip() for part in (*found.answers, *found.points))
    assert bool(found.wanted) == bool(found.points) and found.wanted <= len(found.points)


@pytest.mark.parametrize(
    "rows",
    [
        [["question", "answer", "points"], ["Gas?", "CO2 | carbon dioxide", 1], ["Why?", "It spins", 3]],
        [
            ["Quiz 3"],
            [],
            ["No.", "Question", "Answer 1", "Answer 2", "Marks"],
            [1, "Gas?", "CO2", "carbon dioxide", 1],
            [2, "Why?", "It spins", "", "3 marks"],
            ["Total", "", "", "", 4],
        ],
        [
            ["QUESTION", "Model answer", "Out of"],
            ["Gas?", "CO2", "1,0"],
            ["", "carbon dioxide", ""],
            ["Why?", "It spins", 3],
        ],
    ],
)
def test_a_key_in_any_usual_layout(tmp_path, write_csv, rows):
    assert read_key(write_csv(tmp_path / "key.csv", rows, delimiter=";")) == (
        Question("Q1", "Gas?", ("CO2", "carbon dioxide"), worth=1),
        Question("Q2", "Why?", ("It spins",), worth=3),
    )


def test_points_may_be_what_to_say_and_three_for_two_marks_means_any_two(tmp_path, write_csv):
    rows = [["question", "points", "marks"], ["Needs?", "water; warmth; oxygen", 2]]
    assert read_key(write_csv(tmp_path / "key.csv", rows)) == (Question("Q1", "Needs?", (), THREE, 2, 2),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["id", "text"], [1, "An essay."]], "is not a key"),
        ([["question", "answer", "marks"], ["Why?", "So", "lots"]], "cell C2"),
        ([["question", "answer"], ["Why?", "Any four of: a; b"]], "wants 4 points, but lists 2"),
        ([["no", "question", "answer"], [1, "Why?", "So"], [1, "How?", "Thus"]], "two questions called Q1"),
        ([["question", "answer"], ["Why?", "word " * 500]], "too long"),
    ],
)
def test_a_faulty_key_is_refused_with_its_fault(tmp_path, write_csv, rows, message):
    with pytest.raises(GradeError, match=message):
        read_key(write_csv(tmp_path / "key.csv", rows))
