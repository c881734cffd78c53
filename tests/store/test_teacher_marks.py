"""What a teacher types reaches its own student, or the command names the cause."""

import shutil

import openpyxl
import pytest

from gradecli import grade

MINE, FINAL = "Overall: My mark", "Overall: Final"
ADA, BEN, MIA = "11|Ada Okafor|Plant trees.", "12|Ben Moss|Build a pool.", "13|Mia Novak|Mend the roads."


@pytest.fixture
def essays(classroom):
    return classroom.table("class.csv", "id|name|text", ADA, BEN, MIA)


@pytest.fixture
def marked(classroom, teacher):
    def grade_and_open(*words, name="marked.xlsx"):
        assert classroom.grade(*words, output=name).status == 0
        return teacher(classroom.folder / name)

    return grade_and_open


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def swap(book, sheet, first, second, *headings):
    for one, other in [[book.cell(sheet, id, heading) for id in (first, second)] for heading in headings]:
        one.value, other.value = other.value, one.value


def test_two_markers_are_joined(classroom, essays, marked):
    first = marked(essays, "--marks", classroom.table("start.csv", "id|overall|comment", "11|5|Clear."))
    shutil.copy(first.path, "copy.xlsx")
    first.type("Marks", "12", MINE, 2)
    table = classroom.table("other.csv", "name|mark|comment", "Novak, Mia|4|", "Ada Okafor|5|Brief.")
    outcome = classroom.grade(essays, "--marks", first.save(), "--marks", "copy.xlsx", "--marks", table)
    assert outcome.marks == {"11": 5, "12": 2, "13": 4}
    assert outcome.results["11"].comment == "Clear.\nBrief."


def test_two_markers_who_disagree_are_both_quoted(classroom, essays):
    files = [classroom.table(f"{day}.csv", "id|overall", f"12|{mark}") for day, mark in (("mon", 2), ("tue", 4))]
    outcome = classroom.grade(essays, "--marks", files[0], "--marks", files[1])
    assert outcome.status == 1
    assert "Ben Moss (12) has two marks for Overall: 2 in mon.csv, cell B2 and 4 in tue.csv, cell B2" in outcome.said


def test_the_api_takes_one_file_of_marks_or_several(classroom, essays):
    files = [classroom.table(f"{id}.csv", "id|overall", f"{id}|5") for id in (11, 13)]
    for marks, expected in ((files[0], ["11"]), (classroom.folder / files[1], ["13"]), (files, ["11", "13"])):
        assert [result.id for result in grade(essays, marks=marks) if result.teacher_marks] == expected


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["id|name|overall", "11|Ben Moss|5"], "The id 11 belongs to Ada Okafor"),
        (["id|name|overall", "011|Ada Vance|5", "12|Ben Moss|2"], "The id 011 belongs to Ada Okafor"),
        (["id|name|overall", "12|Ben Moss|2", "27|Mia Novak|5"], "Mia Novak has the id 13, not 27"),
        (["name|overall", "Ada|5"], "None of the ids"),
        (["id|overall|Overall mark", "11|5|4"], "two marks"),
        (["id|overall|comment", "11|5|", "||Well done."], "no id or name"),
        (["id|overall", "11|50%"], "not a mark"),
    ],
)
def test_a_table_that_leaves_doubt_is_refused(classroom, essays, rows, cause):
    outcome = classroom.grade(essays, "--marks", classroom.table("marks.csv", *rows))
    assert (outcome.status, cause in outcome.said) == (1, True)


def test_a_table_for_the_whole_year_gives_this_class_its_own(classroom, essays):
    table = classroom.table("year.csv", "id|name|overall", "11|Ada Okafor|5", "12|Ben Moss|2", "47|Ada Okafor|1")
    outcome = classroom.grade(essays, "--marks", table)
    assert outcome.marks == {"11": 5, "12": 2}
    assert "left out: Ada Okafor (47)" in outcome.said


def test_a_table_may_know_students_by_another_column(classroom):
    essays = classroom.table("class.csv", "id|email|text", "11|ada@x.org|Plant trees.", "12|ben@x.org|Build a pool.")
    table = classroom.table("marks.csv", "Email|Mark", "BEN@x.org|4")
    assert classroom.grade(essays, "--marks", table).marks == {"12": 4}


def test_a_tables_ids_are_never_taken_for_row_numbers(classroom):
    table = classroom.table("marks.csv", "id|overall", "2|5", "3|1")
    outcome = classroom.grade(
        classroom.table("a.csv", "Nr|text", "2|Plant trees now.", "3|Build a pool."), "--marks", table
    )
    assert (outcome.status, "--id" in outcome.said) == (1, True)
    essays = classroom.table("b.csv", "id|text", "2|Plant trees now.", "3|Build a pool.")
    assert classroom.grade(essays, "--marks", table).marks == {"2": 5, "3": 1}


def test_a_table_cannot_choose_between_namesakes(classroom):
    essays = classroom.table("class.csv", "name|text", "Sam Lee|Plant trees now.", "Sam Lee|Build a pool.")
    outcome = classroom.grade(essays, "--marks", classroom.table("marks.csv", "name|overall", "Sam Lee|5"))
    assert (outcome.status, "Several have that name" in outcome.said) == (1, True)


def test_every_sheet_and_every_comment_of_a_table_is_read(classroom, essays):
    workbook(
        "marks.xlsx",
        Notes=[["Marked on Sunday"]],
        First=[["id", "overall", "Comment", "Comment"], [11, 5, "Clear.", "Brief."], [11, None, "Kind."]],
        Second=[["Name", "Mark", "Feedback"], ["Ben Moss", 2, "Say why."]],
        Third=[["id", "Essay 1"], [13, 4]],
    )
    outcome = classroom.grade(essays, "--marks", "marks.xlsx")
    assert outcome.marks == {"11": 5, "12": 2}
    assert [result.comment for result in outcome.results.values()] == ["Clear.\nBrief.\nKind.", "Say why.", ""]
    assert "Not read: marks.xlsx, sheet Third" in outcome.said


def test_a_percentage_is_read_as_it_shows(classroom, essays, marked):
    report = marked(essays, "--scale", "0-100")
    report.type("Marks", "11", MINE, 1)
    report.cell("Marks", "11", MINE).number_format = "0%"
    table = workbook("marks.xlsx", Marks=[["id", "overall"], [12, 0.07], [13, "62.5 %"]])
    table["Marks"]["B2"].number_format = "0.0%"
    table.save("marks.xlsx")
    outcome = classroom.grade(essays, "--marks", report.save(), "--marks", "marks.xlsx")
    assert outcome.marks == {"11": 100, "12": 7, "13": 62.5}
    fraction = classroom.table("marks.csv", "id|overall", "11|0.85")
    assert "type 85" in classroom.grade(essays, "--scale", "0-100", "--marks", fraction).said


def test_comments_under_a_second_or_a_similar_heading_are_kept(classroom, essays, marked):
    report = marked(essays)
    report.type("Marks", "11", "Comment", "Clear.")
    sheet = report.book["Marks"]
    sheet.cell(1, report.column("Marks", "Comment")).value = "My comments"
    sheet["Z1"], sheet["Z2"], sheet["Z3"] = "Feedback", "Brief.", "Say why."
    results = classroom.grade(essays, "--marks", report.save()).results
    assert [result.comment for result in results.values()] == ["Clear.\nBrief.", "Say why.", ""]


@pytest.mark.parametrize("sheet", ["Mark first", "Marks", "Review"])
@pytest.mark.parametrize("heading", ["Comment", MINE, "ID"])
def test_a_heading_that_is_no_longer_known_is_asked_for(classroom, essays, marked, sheet, heading):
    report = marked(essays)
    report.header(sheet)[report.column(sheet, heading) - 1].value = "For me"
    report.book[sheet].title = "Sunday"
    assert f'needs the heading "{heading}"' in classroom.grade(essays, "--marks", report.save()).said


@pytest.mark.parametrize(
    ("sheet", "moved"),
    [
        ("Marks", ["No.", "ID", "Name"]),
        ("Marks", ["Name"]),
        ("Review", ["No.", "Order", "ID", "Name"]),
        ("Mark first", ["Essay", MINE]),
        ("Mark first", ["No.", "ID"]),
    ],
)
def test_a_partial_sort_is_noticed_although_the_suggested_marks_are_equal(classroom, essays, marked, sheet, moved):
    report = marked(essays, "--review", "3")
    swap(report, sheet, "11", "13", *moved)
    outcome = classroom.grade(essays, "--marks", report.save())
    assert (outcome.status, "no longer match their ids" in outcome.said) == (1, True)


def test_correcting_a_name_or_an_essay_is_no_partial_sort(classroom, essays, marked):
    report = marked(essays)
    report.type("Marks", "11", "Name", "Adaeze Okafor")
    report.type("Mark first", "11", "Essay", "Plant trees. [Which?]")
    report.type("Mark first", "11", MINE, 2)
    assert classroom.grade(essays, "--marks", report.save()).marks == {"11": 2}


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ({"12": 3}, {"12": 3}),
        ({"11": 5, "12": 3, "13": 1}, {"11": 5, "12": 3, "13": 1}),
        ({"11": 3, "12": 3, "13": 3}, {}),
    ],
)
def test_a_final_mark_typed_over_counts_but_pasted_values_do_not(classroom, essays, marked, typed, marks):
    report = marked(essays)
    for student, mark in typed.items():
        report.type("Marks", student, FINAL, mark)
    assert classroom.grade(essays, "--marks", report.save()).marks == marks


def test_a_final_mark_among_pasted_values_is_refused(classroom, essays, marked):
    report = marked(essays)
    for student, mark in {"11": 3, "12": 5, "13": 3}.items():
        report.type("Marks", student, FINAL, mark)
    assert "lost its formulas" in classroom.grade(essays, "--marks", report.save()).said


@pytest.mark.parametrize("kind", ["xlsx", "jsonl", "csv"])
def test_late_work_makes_only_its_own_students_mark_and_comment_stale(classroom, kind):
    options = "--roster", classroom.table("roster.csv", "id|name", "11|Ada Okafor", "12|Ben Moss", "13|Mia Novak")
    table = classroom.table("marks.csv", "id|overall|comment", "12|1|See me.")
    classroom.grade(classroom.table("a.csv", "id|name|text", ADA), *options, "--marks", table, output=f"1.{kind}")
    late = classroom.table("b.csv", "id|name|text", BEN)
    classroom.grade("a.csv", late, *options, "--marks", f"1.{kind}", output=f"2.{kind}")
    outcome = classroom.grade("a.csv", late, *options, "--marks", f"2.{kind}")
    typed = [(r.teacher_marks, r.comment, r.stale_marks, r.stale_comment) for r in outcome.results.values()]
    assert typed == [({}, "", {}, ""), ({}, "", {"overall": 1}, "See me."), ({}, "", {}, "")]


def test_marks_follow_files_that_a_roster_gives_ids_to(classroom, marked, save):
    folder = save("work", {"Mia Novak.txt": "Mend the roads.", "scan 2.txt": "Build a pool."})
    report = marked(folder)
    report.type("Marks", "Mia Novak", MINE, 5)
    report.type("Marks", "scan 2", MINE, 2)
    (folder / "scan 2.txt").rename(folder / "Ben Moss essay.txt")
    roster = classroom.table("roster.csv", "id|name", "12|Ben Moss", "13|Novak, Mia Rose")
    assert classroom.grade(folder, "--roster", roster, "--marks", report.save()).marks == {"12": 2, "13": 5}


def test_a_csv_report_says_which_of_two_cells_was_changed(classroom, essays):
    classroom.grade(essays, "--marks", classroom.table("marks.csv", "id|overall", "11|5"), output="report.csv")
    outcomes = []
    for column in ("overall_teacher", "overall"):
        rows = classroom.rows("report.csv")
        rows[1][rows[0].index(column)] = "2"
        outcomes.append(classroom.grade(essays, "--marks", classroom.table("edited.csv", *rows)))
    assert outcomes[0].marks == {"11": 2}
    assert "different marks" in outcomes[1].said


def test_a_second_draft_keeps_the_scale_of_the_marks_on_the_first(
    example_essays, write_csv, run_grade, teacher, tmp_path
):
    first = list(example_essays.items())[:4]
    run_grade(write_csv(tmp_path / "a.csv", [["id", "text"], *first]), "--scale", "0-20", "--model", "cts")
    report = teacher(tmp_path / "a.graded.xlsx")
    for (student, _), mark in zip(first, (20, 19, 20, 19), strict=True):
        report.type("Marks", student, MINE, mark)
    second = write_csv(tmp_path / "b.csv", [["id", "text"], *((id, f"{text} That is my view.") for id, text in first)])
    before, after = (list(grade(path, marks=report.save())) for path in (tmp_path / "a.csv", second))
    assert all(result.stale_marks and not result.teacher_marks for result in after)
    raws = [[result.scores["overall"].raw for result in run] for run in (before, after)]
    assert raws[1] == pytest.approx(raws[0], abs=1)
