import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN
from gradecli.store.marks_table import other_criteria
from gradecli.store.typed_marks import parse_mark

TRAITS = BUILT_IN["traits"]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def marks_from(tmp_path, given_in):
    def read(text):
        (tmp_path / "marks.csv").write_text(text, encoding="utf-8")
        return {student: entry.marks for student, entry in given_in(tmp_path / "marks.csv", TRAITS).items()}

    return read


def test_jsonl_has_a_line_a_student_and_no_date(make_run, written):
    run = make_run(5).change("001", text="one\u2028line\x85")
    report = written(run, "a.jsonl").read_text()
    lines = [json.loads(line) for line in report.splitlines()]
    assert [line["id"] for line in lines] == ["001", "002", "003", "004", "005"]
    assert (lines[1]["scores"], lines[1]["reason"]) == ({}, "Nothing was written.")
    assert "2026-03-02" not in report


def test_csv_gives_final_marks_and_no_zero_for_blank_work(make_run, written):
    rows = rows_of(written(make_run(5).change("005", teacher_marks={"overall": 2}), "a.csv"))
    assert (rows[1]["status"], rows[1]["overall"], rows[1]["reason"]) == ("blank", "", "Nothing was written.")
    assert [rows[4][f"overall{part}"] for part in ("", "_teacher", "_suggested")] == ["2", "2", "6"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", "\r=1"])
def test_csv_never_holds_a_formula(make_run, written, name):
    assert rows_of(written(make_run(1).change("001", name=name), "a.csv"))[0]["name"].startswith("'")


def test_only_the_teachers_marks_are_taken_from_a_csv_report(make_run, written, given_in):
    report = written(make_run(5).change("001", id="=A"), "a.csv")
    assert given_in(report, TRAITS) == {}
    rows = rows_of(report)
    rows[0]["overall_teacher"], rows[4]["content"] = "3", "1"
    with report.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    given = given_in(report, TRAITS)
    assert {student: entry.marks for student, entry in given.items()} == {"=A": {"overall": 3}, "005": {"content": 1}}


@pytest.mark.parametrize(
    "text",
    [
        "id,overall,word_choice\n007,3.5,2\n8,,\nTotal,12.5,9\n",
        "My marks\n\nID;Overall;Word Choice\n007;3,5;2/6\n8;-;n/a\n",
        "Student ID,OVERALL,word-choice\n007,3.5,\n007,3.5,2\n",
    ],
)
def test_a_table_of_marks_is_read_however_it_was_typed(marks_from, text):
    assert marks_from(text) == {"007": {"overall": 3.5, "word_choice": 2}}


def test_a_bare_mark_column_is_overall(marks_from):
    assert marks_from("id,Mark\n1,4\n") == {"1": {"overall": 4}}
    assert marks_from("id,Mark,Content,Grade\n1,4,2,6\n") == {"1": {"overall": 4, "content": 2}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,overall\n1,4\n2,17\n", "cell B3.*1 to 6"),
        ("id,overall\n1,4\n1,5\n", "cell B2.*cell B3"),
        ("id,overall\n,4\n", "B2.*no id"),
        ("id,overall\n1,3,5\n", "Row 2"),
        ("ID,Essay,Overall: My mark\n1,Words,4\n", "another format"),
        ("id,points\n1,4\n", "no column of marks"),
        ("overall,content\n4,4\n", '"id"'),
    ],
)
def test_a_mistake_in_a_table_of_marks_is_named(marks_from, text, message):
    with pytest.raises(GradeError, match=message):
        marks_from(text)


@given(st.text() | st.floats().map(str) | st.from_regex(r"\d[.,/]?\d?", fullmatch=True))
def test_any_cell_is_a_mark_in_range_or_empty_or_refused_by_name(cell):
    try:
        mark = parse_mark(cell, TRAITS.lead, "B2")
    except GradeError as error:
        assert str(error).startswith("B2")
    else:
        assert mark is None or 1 <= mark <= 6


def test_further_columns_of_marks_become_criteria(tmp_path, given_in):
    (tmp_path / "marks.csv").write_text(
        "id,period,overall,Organisation,Style,cohesion,rater_2,Grade level,Height\n"
        "1,3,4,2,5,3,4,6,150\n2,3,2,2,,1,3,6,4\n"
    )
    found = other_criteria(tmp_path / "marks.csv", TRAITS)
    assert [(each.name, each.trait, each.weight) for each in found] == [("Style", None, 0), ("cohesion", "cohesion", 0)]
    marks = given_in(tmp_path / "marks.csv", replace(TRAITS, criteria=TRAITS.criteria + found))["1"].marks
    assert marks == {"overall": 4, "organization": 2, "Style": 5, "cohesion": 3}
