"""A level's name works wherever a mark is shown or typed."""

import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.core.levels import Level
from gradecli.core.records import Accommodation
from gradecli.core.rubrics import BUILT_IN, Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.marking.uncertainty import score_with_uncertainty
from gradecli.pages.html_page import render_html
from gradecli.pages.page import make_page
from gradecli.pages.text_page import page_lines
from gradecli.store.report import read_report
from gradecli.store.typed_marks import parse_mark

LETTERS = BUILT_IN["traits"].on_scale(Scale.parse("A-F"))
UNEVEN = Scale.of_levels([Level("Weak", 2, "Few."), Level("Fair", 7, "<Some>."), Level("Very good", 10, "Rich.")])
RANGED = Scale.of_levels([Level("Missing", 0), Level("Low", 9, "Slips.", 1), Level("High", 20, "Clean.", 10)])
GRID = Rubric(
    "grid",
    (Criterion("Ideas", "content", UNEVEN, 20), Criterion("Spelling", "conventions", RANGED, 5)),
    Scale(0, 25),
)
STARRED = Scale.parse("A*-C")
NAMED = Rubric(
    "named", (Criterion("Ideas", "content", STARRED, 2), Criterion("Spelling", "conventions", STARRED, 1)), STARRED
)


@st.composite
def levelled(draw):
    points = sorted(draw(st.sets(st.integers(0, 100), min_size=2, max_size=6)))
    starts = [0, *(each + 1 for each in points)] if draw(st.booleans()) else points
    return Scale.of_levels([Level(f"Level {top}", top, "", start) for top, start in zip(points, starts, strict=False)])


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("A-F", "F D C B A"),
        (" f – a ", "F D C B A"),
        ("A-E", "E D C B A"),
        ("A*-C", "C B A A*"),
        ("A+-C", "C B- B B+ A- A A+"),
        ("Wren, Owl, Eagle", "Wren Owl Eagle"),
        ("Distinction,Merit,Pass,Fail", "Fail Pass Merit Distinction"),
    ],
)
def test_named_scales_as_people_type_them(written, names):
    assert " ".join(level.name for level in Scale.parse(written).levels) == names


@given(levelled(), st.floats(-1, 2), st.floats(0, 1), st.floats(0.001, 1))
def test_a_suggestion_is_a_mark_of_the_scale_and_reads_back_as_shown(scale, fraction, centre, error):
    score, criterion = score_with_uncertainty(fraction, centre, error, scale), Criterion("Ideas", None, scale)
    assert score.low <= score.mark <= score.high and {score.low, score.mark, score.high} <= set(scale.marks)
    assert parse_mark(scale.show(score.mark).upper(), criterion, "") == score.mark
    assert scale.at(scale.fraction(score.mark)) == pytest.approx(score.mark)


def test_levels_are_evenly_spaced_and_the_one_for_missing_work_is_never_suggested():
    assert [score_with_uncertainty(at, at, 0.1, UNEVEN).mark for at in (0.24, 0.26, 0.74, 0.76)] == [2, 7, 7, 10]
    assert [score_with_uncertainty(at, at, 0.1, RANGED).mark for at in (-1, 0.49, 0.51, 1)] == [1, 9, 10, 20]


@pytest.mark.parametrize(
    ("typed", "scale", "mark"),
    [
        *((typed, UNEVEN, 10) for typed in ("very  GOOD", "10", "Very good (10)", "10 - very good", "10/10")),
        ("8.5", UNEVEN, 8.5),
        ("high", RANGED, 20),
        ("High (12)", RANGED, 12),
        ("b−", Scale.parse("A+-C"), 1),
        ("-", STARRED, None),
    ],
)
def test_what_may_be_typed(typed, scale, mark):
    assert parse_mark(typed, Criterion("Ideas", None, scale), "") == mark


@pytest.mark.parametrize(
    ("typed", "scale", "advice"),
    [
        ("3", LETTERS.scale, "A, B, C, D or F"),
        ("B+", LETTERS.scale, r"A\+-F"),
        ("B", Scale(1, 6), "--scale A-F"),
        ("Fair (10)", UNEVEN, "Very good, Fair or Weak, or points from 2 to 10"),
    ],
)
def test_what_may_not(typed, scale, advice):
    with pytest.raises(GradeError, match=advice):
        parse_mark(typed, Criterion("Ideas", None, scale), "")


def test_letters_in_tables_and_lines(make_run, written, given_in):
    run = make_run(5, LETTERS).change("004", teacher_marks={"overall": 0}, stale_marks={"content": 4})
    line = json.loads(written(run, "out.jsonl").read_text().splitlines()[3])
    score = line["scores"]["overall"]
    assert (score["mark"], score["teacher"], score["range"], line["stale_marks"]) == (
        "B",
        "F",
        "C to A",
        {"content": "A"},
    )
    assert list(read_report(written(run, "again.jsonl"))) == list(run)
    row = list(csv.DictReader(written(run, "out.csv").open(encoding="utf-8-sig")))[3]
    assert [row[f"overall{part}"] for part in ("", "_teacher", "_suggested", "_low")] == ["F", "F", "B", "C"]
    typed = given_in(written(run, "again.csv"), LETTERS)["004"]
    assert (typed.marks, typed.stale_marks) == ({"overall": 0}, {"content": 4})


def test_reports_quote_the_descriptor_and_the_next(make_run, written, teacher):
    run = make_run(5, GRID).change("001", teacher_marks={"Ideas": 8})
    reached = {"level": "Fair", "descriptor": "<Some>.", "next_level": "Very good", "next_descriptor": "Rich."}
    assert json.loads(written(run, "out.jsonl").read_text().splitlines()[0])["levels"]["Ideas"] == reached
    row = next(csv.DictReader(written(run, "out.csv").open(encoding="utf-8-sig")))
    assert ({part: row[f"Ideas_{part}"] for part in reached}, row["Ideas"], row["total"]) == (reached, "8", "17")
    book = teacher(written(run))
    assert [book.cell("Levels", "001", title).value for title in ("Level", "Its descriptor")] == ["Fair (8)", "Rich."]
    assert "High (10-20)" in book.text("Rubric")


@pytest.mark.parametrize(
    ("rubric", "typed", "marks", "finals"),
    [
        (GRID, ["VERY good", 3, "fair", 8.5], [10, 3, 7, 8.5], [10, 3, 7, 8.5]),
        (NAMED, ["a*", "a", "C", "b"], [3, 2, 0, 1], ["A*", "A", "C", "B"]),
    ],
)
def test_the_workbooks_formulas_agree_with_ours(
    make_run, written, teacher, libreoffice_calc, rubric, typed, marks, finals
):
    run = make_run(16, rubric).change("016", teacher_marks={"Spelling": rubric.criteria[1].scale.high})
    book = teacher(written(run))
    places = [("Mark first", book.ids("Mark first")[0]), ("Review", "003"), ("Marks", "002"), ("Marks", "004")]
    for (sheet, student), value in zip(places, typed, strict=True):
        book.type(sheet, student, "Ideas: My mark", value)
    saved = libreoffice_calc(book.save())
    results, shown = {result.id: result for result in read_report(saved)}, teacher(saved, data_only=True)
    assert [results[student].teacher_marks["Ideas"] for _, student in places] == marks
    assert [shown.cell("Marks", student, "Ideas: Final").value for _, student in places] == finals
    totals = [rubric.total(result.final_marks()) for result in results.values()]
    assert shown.values("Marks", "Total") == [None if each is None else rubric.scale.stored(each) for each in totals]


def test_a_page_quotes_the_grid(make_run):
    result = make_run(5, GRID).change("005", teacher_marks={"Ideas": 7}).results[-1]
    page = make_page(result, GRID, None, with_marks=True)
    lines = page_lines(page)
    assert page.marks[:2] == (("Total", "19 / 25"), ("Ideas", "Fair, 7 / 10"))
    assert {"Ideas: Fair. <Some>.", "  To reach Very good: Rich.", "Spelling*: High. Clean."} <= set(lines)
    assert "&lt;Some&gt;." in render_html([page], "").decode()
    assert not make_page(result, GRID, None, with_marks=False).standings.rows
    excused = make_page(replace(result, accommodation=Accommodation.SPELLING), GRID, None, with_marks=True)
    assert [row.criterion for row in excused.standings.rows] == ["Ideas"]


def test_letters_through_marks_and_the_next_assignment(classroom):
    essays = classroom.table("essays.csv", "id|text", "1|One essay.", "2|Another essay.")
    marks = classroom.table("marks.csv", "id|Grade", "1|c")
    assert classroom.grade(essays, "--scale", "A-F", "--marks", marks, output="first.xlsx").marks == {"1": 2}
    later = classroom.grade(essays, "--previous", "first.xlsx").results
    assert [result.previous for result in later.values()] == [{"overall": "C"}, {"overall": "B"}]
    assert "A, B, C, D or F" in classroom.grade(essays, "--scale", "0-4", "--marks", "first.xlsx").said
