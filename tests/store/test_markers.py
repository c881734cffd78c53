"""Several people's marks of one class: which is final, and when the run stops instead."""

import shutil

import pytest

from gradecli.core.rubrics import BUILT_IN
from gradecli.marking.holding import hold
from tests.fixtures.intake import xlsx

MINE = "Overall: My mark"
RUBRIC = BUILT_IN["overall"]


@pytest.fixture
def essays(classroom):
    return classroom.table("class.csv", "id|text", *(f"{id}|Essay number {id}." for id in range(11, 31)))


def table(classroom, name, *marks, first=11):
    return classroom.table(name, "id|overall", *(f"{id}|{mark}" for id, mark in enumerate(marks, first)))


@pytest.fixture
def double_marked(classroom, essays):
    ana, ben = table(classroom, "ana.csv", 4, 3, 2, 5, 6), table(classroom, "ben.csv", 4, 4, 5, 5)
    return classroom.grade(essays, "--marks", ana, "--marks", ben, output="both.xlsx")


def test_close_marks_meet_and_distant_ones_are_held_back(double_marked):
    assert double_marked.marks == {"11": 4, "12": 4, "14": 5, "15": 6}
    assert double_marked.results["12"].by_marker == {"overall": {"ana.csv": 3, "ben.csv": 4}}
    assert "2 from ana.csv, 5 from ben.csv" in hold(double_marked.results["13"], RUBRIC, release_flagged=True).reason
    assert "too far apart" in double_marked.said


def test_the_next_report_remembers_until_someone_decides(classroom, essays, double_marked, teacher):
    again = classroom.grade(essays, "--marks", "both.xlsx")
    assert (again.marks, again.results["13"].disputed) == (double_marked.marks, ["overall"])
    book = teacher(classroom.folder / "both.xlsx")
    assert "Overall: 3 from ana.csv, 4 from ben.csv." in book.text("Marks")
    for student, mark in (("13", 3), ("12", 3), ("15", None)):
        book.type("Marks", student, MINE, mark)
    for others in ((), ("--marks", "ben.csv")):
        decided = classroom.grade(essays, "--marks", book.save(), *others)
        assert decided.marks == {"11": 4, "12": 3, "13": 3, "14": 5}
        assert not any(result.disputed for result in decided.results.values())
        assert decided.results["13"].by_marker == {"overall": {"ana.csv": 2, "ben.csv": 5}}


def test_a_column_names_the_markers_and_a_third_settles_it(classroom, essays):
    rows = ("11|2|Ana", "11|5|Ben", "11|5|Cy", "12|3|ana ", "12|4|BEN")
    outcome = classroom.grade(essays, "--marks", classroom.table("all.csv", "id|overall|Marked by", *rows))
    assert outcome.marks == {"11": 5, "12": 4}
    assert outcome.results["12"].by_marker == {"overall": {"Ana": 3, "Ben": 4}}
    twice = classroom.table("twice.csv", "id|overall|marker", "11|2|Ana", "11|3|Ana")
    assert "has two marks" in classroom.grade(essays, "--marks", twice).said


def test_a_marker_is_one_person_however_each_file_types_the_name(classroom, essays):
    first = classroom.table("a.csv", "id|overall|marker", "11|2|Ms. Díaz", "12|3|Ms Di\u0301az", "11|2|Ben")
    second = classroom.table("b.csv", "id|overall|marker", "13|4|MS DÍAZ", "14|5|Ｂｅｎ")
    results = classroom.grade(essays, "--marks", first, "--marks", second).results.values()
    assert {name for result in results for name in result.by_marker.get("overall", ())} == {"Ms. Díaz", "Ben"}


def test_a_mark_whose_formula_failed_is_not_taken_for_an_empty_cell(classroom, essays):
    rows = [["id", "Overall R1", "Overall R2"], [11, 4, "#N/A"], [12, "#DIV/0!", 3]]
    (classroom.folder / "marks.xlsx").write_bytes(xlsx(Marks=rows))
    assert 'cell B3 has "#DIV/0!"' in classroom.grade(essays, "--marks", "marks.xlsx").said


def test_a_corrected_copy_is_not_a_second_opinion(classroom, essays):
    marks = [3, 4, 5] * 4
    old, new = table(classroom, "old.csv", *marks), table(classroom, "new.csv", 4, *marks[1:])
    outcome = classroom.grade(essays, "--marks", old, "--marks", new)
    assert (outcome.status, "11 has two marks for Overall" in outcome.said) == (1, True)
    same = classroom.grade(essays, "--marks", old, "--marks", shutil.copy(old, "copy.csv"))
    assert not any(result.by_marker for result in same.results.values())


def test_what_two_copies_began_with_is_neither_markers(classroom, essays, teacher):
    classroom.grade(essays, "--marks", table(classroom, "start.csv", 3, 4, 5), output="ana.xlsx")
    shutil.copy("ana.xlsx", "ben.xlsx")
    for name, marks in (("ana.xlsx", (2, 3, 4)), ("ben.xlsx", (3, 3, 5))):
        book = teacher(classroom.folder / name)
        for student, mark in enumerate(marks, 21):
            book.type("Marks", str(student), MINE, mark)
        book.save()
    results = classroom.grade(essays, "--marks", "ana.xlsx", "--marks", "ben.xlsx").results
    assert results["11"].by_marker == {"overall": {"the earlier marks": 3}}
    assert results["21"].by_marker == {"overall": {"ana.xlsx": 2, "ben.xlsx": 3}}


def test_each_marker_may_have_a_column_but_an_agreed_one_comes_first(classroom, essays):
    outcome = classroom.grade(essays, "--marks", classroom.table("a.csv", "id|Overall R1|overall_rater2", "11|3|4"))
    assert outcome.results["11"].by_marker == {"overall": {"marker 1": 3, "marker 2": 4}}
    agreed = classroom.table("b.csv", "id|Overall R1|Overall R2|Overall", "11|3|4|3")
    assert classroom.grade(essays, "--marks", agreed).marks == {"11": 3}
