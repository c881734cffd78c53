from dataclasses import replace

import pytest
from openpyxl import load_workbook

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN, Band, Criterion
from gradecli.core.scale import Scale
from gradecli.reports.terminal.rubrics import write_rubric
from gradecli.store.rubric_file import load_rubric


@pytest.fixture
def edited(tmp_path):
    """The traits rubric, written out and changed cell by cell. Each sheet's rows start at 3."""

    def edit(changes):
        write_rubric(BUILT_IN["traits"], tmp_path / "mine.xlsx")
        book = load_workbook(tmp_path / "mine.xlsx")
        for place, value in changes.items():
            sheet, cell = place.split("!")
            book[sheet][cell] = value
        book.save(tmp_path / "mine.xlsx")
        return tmp_path / "mine.xlsx"

    return edit


@pytest.mark.parametrize("name", ["traits", "overall", "response", "language"])
def test_a_built_in_rubric_comes_back_as_written(run_grade, tmp_path, name):
    assert run_grade("rubric", name, "-o", tmp_path / "mine.xlsx").status == 0
    assert load_rubric(tmp_path / "mine.xlsx") == replace(BUILT_IN[name], name="mine", description="")


def test_an_own_rubric_comes_back_as_written(own_rubric, tmp_path):
    write_rubric(own_rubric, tmp_path / "copy.xlsx")
    assert load_rubric(tmp_path / "copy.xlsx") == own_rubric


def test_a_teacher_renames_adds_and_bands(edited):
    rubric = load_rubric(
        edited(
            {"Criteria!A4": "Ideas", "Criteria!C4": "1,5", "Criteria!B5": "Organisation"}
            | {"Criteria!A10": "Accuracy", "Criteria!C10": 2, "Criteria!D10": 0, "Criteria!E10": 10}
            | {"Bands!A3": "Fail", "Bands!B3": 0, "Bands!A4": "Pass", "Bands!B4": 50, "Bands!C4": "Secure."}
        )
    )
    assert [(each.name, each.trait, each.weight) for each in rubric.criteria[1:3]] == [
        ("Ideas", "content", 1.5),
        ("organization", "organization", 0),
    ]
    assert rubric.criteria[-1] == Criterion("Accuracy", None, Scale(0, 10), 2)
    assert (rubric.scale, rubric.bands) == (Scale(0, 100), (Band("Pass", 50, "Secure."), Band("Fail", 0)))


def test_without_weights_marks_are_added_up(tmp_path):
    (tmp_path / "mine.csv").write_text("criterion;trait;lowest mark;highest mark\nIdeas;content;0;10\nFacts;;1;4\n")
    assert load_rubric(tmp_path / "mine.csv").total({"Ideas": 7, "Facts": 2}) == 9


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Criteria!B4": "contnet"}, "Criteria!B4.*Did you mean content"),
        ({"Criteria!A5": "content"}, "Criteria!A5.*already"),
        ({"Criteria!A5": None}, "Criteria!A5.*name"),
        ({"Criteria!A8": "Total"}, "Criteria!A8"),
        ({"Criteria!C4": "heavy"}, "Criteria!C4.*number"),
        ({"Criteria!C4": -1}, "Criteria!C4.*negative"),
        ({"Criteria!C4": None}, "Criteria!C4.*weight"),
        ({"Criteria!C3": 0}, "Criteria!C3.*every weight"),
        ({"Criteria!E6": 1}, "Criteria!E6.*above"),
        ({"Criteria!F6": 2}, "Criteria!F6.*Steps"),
        ({"Bands!A3": "A", "Bands!B3": 90}, "Bands!B3.*1 to 6"),
        ({"Bands!A3": "A", "Bands!B3": 5}, "Bands!B3.*lowest band"),
        ({"Bands!A3": "A", "Bands!B3": 0.9, "Bands!A4": "F", "Bands!B4": 0}, "Bands!B3.*percentage"),
        ({"Bands!A2": "Grade"}, "Bands sheet"),
        ({"Settings!B6": 100}, "Settings!B5"),
        ({"Settings!B8": 3}, "Settings!B8.*newer"),
    ],
)
def test_a_mistake_names_its_cell(edited, changes, message):
    with pytest.raises(GradeError, match=message):
        load_rubric(edited(changes))


def test_a_users_own_model_brings_its_traits(edited):
    assert load_rubric(edited({"Criteria!B4": "Evidence"}), ["evidence"]).criteria[1].trait == "evidence"


def test_the_command_lists_and_shows_rubrics(run_grade, edited):
    assert all(name in run_grade("rubric").stdout for name in BUILT_IN)
    assert "[b]Ideas" in run_grade("rubric", edited({"Criteria!A4": "[b]Ideas"})).stdout
    assert "traits, overall" in run_grade("rubric", "nonsense").stderr


def test_the_command_never_replaces_a_rubric(run_grade, edited):
    path = edited({"Criteria!A4": "Ideas"})
    assert run_grade("rubric", "traits", "-o", path).status == 1
    assert load_rubric(path).criteria[1].name == "Ideas"


def test_columns_may_move_and_a_criterion_may_be_called_setting(tmp_path):
    (tmp_path / "story.csv").write_text("Trait,Highest mark,Lowest mark,Criterion\ncontent,5,0,Plot\n,5,0,Setting\n")
    assert [criterion.name for criterion in load_rubric(tmp_path / "story.csv").criteria] == ["Plot", "Setting"]
