import csv
import io

import pytest

from gradecli.core.errors import GradeError
from gradecli.files import limits


@pytest.fixture
def table(save):
    def write(*rows):
        written = io.StringIO()
        csv.writer(written).writerows(rows)
        return save("class.csv", written.getvalue())

    return write


def test_ids_are_untouched_and_repeats_each_get_a_row(table, read, essay):
    found = read(table(["id", "text"], ["007", essay], ["007", ""], ["007 (2)", "x"], ["", "y"], ["#4", "z"]))
    assert list(found) == ["007", "007 (3)", "007 (2)", "row 5", "#4"]
    assert (found["007"].text, found["007 (3)"].status) == (essay, None)
    assert "more than once" in found.notes


def test_only_name_class_and_kept_columns_are_carried(table, read, essay):
    path = table(
        ["Student ID", "First name", "Surname", "Period", "IP", "Seat", "Essay"], [4, "A", "B", 2, 9, 5, essay]
    )
    work = read(path, keep=("seat",))["4"]
    assert (work.name, work.class_name, work.columns) == ("A B", "2", {"seat": "5"})


def test_two_possible_essay_columns_are_named_with_the_option(table, read, essay):
    path = table(["id", "Why should it stay open late?", "Why not?"], [1, essay, essay + " No."])
    with pytest.raises(GradeError, match=r"stay open late.*Why not.*--text"):
        read(path)
    assert read(path, text="C")["1"].text.endswith("No.")
    assert read(path, text="stay open")["1"].text == essay


def test_two_possible_id_columns_are_named_with_the_option(table, read, essay):
    with pytest.raises(GradeError, match=r"exam_id.*script_id.*--id"):
        read(table(["exam_id", "script_id", "text"], [1, 2, essay]))


def test_a_longer_column_that_never_changes_is_not_the_essay(table, read, essay):
    rows = [[number, essay * 3, f"{essay} {number}"] for number in range(3)]
    assert read(table(["id", "Read this", "Write here"], *rows))["2"].text == f"{essay} 2"


def test_a_column_called_email_may_hold_the_emails(table, read):
    found = read(table(["name", "subject", "email"], ["Ada", "The form for Monday", "Send it to me."]), emails=True)
    assert found["Ada"].text == "Send it to me."


def test_google_forms_keeps_the_latest_attempt(table, read, essay):
    path = table(
        ["Timestamp", "Email Address", "Score", "Should the library stay open? "],
        ["13/03/2025 09:00:00", "ada@example.org", "7 / 10", "Second. " + essay],
        ["04/03/2025 10:00:00", "ADA@example.org", "", "First. " + essay],
        ["04/03/2025 11:00:00", "bo@example.org", "", essay],
    )
    found = read(path)
    assert list(found) == ["ada@example.org", "bo@example.org"]
    assert found["ada@example.org"].text.startswith("Second")
    assert "row 3" in found["ada@example.org"].notes[0]


def test_dates_that_read_two_ways_are_owned_up_to(table, read, essay):
    rows = [[when, "ada@example.org", essay + when] for when in ("01/02/2025 9:00", "02/01/2025 9:00")]
    assert "day first" in read(table(["Timestamp", "Username", "Why?"], *rows))["ada@example.org"].notes[0]


def test_a_name_alone_never_merges_rows(table, read, essay):
    rows = [[f"2025-03-0{day}", "Sam Lee", essay] for day in (1, 2)]
    assert list(read(table(["Timestamp", "Name", "Why?"], *rows))) == ["Sam Lee", "Sam Lee (2)"]


def test_the_response_counter_of_microsoft_forms_is_no_id(table, read, essay):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Why?", "Points - Why?", "Feedback - Why?"]
    when = ["3/3/25 9:00", "3/3/25 9:30"]
    assert list(read(table(header, [1, *when, "ada@example.org", "Ada", essay, 3, essay]))) == ["ada@example.org"]
    anonymous = [[number, *when, "anonymous", "", essay, "", ""] for number in (1, 2)]
    assert len(read(table(header, *anonymous))) == 2


def test_canvas_quiz(table, read, essay):
    header = ["name", "id", "section", "section_id", "submitted", "attempt", "81: Why?", "1.0", "82: Colour", "1.0"]
    rows = [["Ada", 4412, "P2", 7, "", attempt, f"{essay} {attempt}", 0, "red", 1, 1] for attempt in (10, 9)]
    (work,) = read(table([*header, "n correct"], *rows)).values()
    assert (work.id, work.class_name, work.text) == ("4412", "P2", f"{essay} 10")


def test_moodle_quiz_takes_the_response_and_not_the_longer_question(table, read, essay):
    header = ["Surname", "First name", "Email address", "State", "Started on", "Question 1", "Response 1"]
    ada, bo = ["Okafor", "Ada", "ada@example.org"], ["Li", "Bo", "bo@example.org"]
    found = read(
        table(
            header,
            [*ada, "Finished", "3 March 2025  9:14 PM", essay * 2, essay],
            [*ada, "In progress", "4 March 2025  9:14 PM", essay * 2, "-"],
            [*bo, "Finished", "3 March 2025  9:14 PM", essay * 2, "-"],
        )
    )
    assert [(work.name, work.text) for work in found.values()] == [("Ada Okafor", essay), ("Bo Li", "")]


def test_the_extra_header_rows_of_qualtrics_are_no_students(table, read, essay):
    path = table(
        ["StartDate", "EndDate", "IPAddress", "ResponseId", "Q1"],
        ["Start Date", "End Date", "IP Address", "Response ID", "Why?"],
        ['{"ImportId":"startDate"}'] * 5,
        ["2025-03-03 09:00", "2025-03-03 09:30", "192.0.2.1", "R_1", essay],
    )
    assert [work.text for work in read(path).values()] == [essay]


def test_each_sheet_of_essays_is_a_class(save, make, read, essay):
    sheets = {name: [["id", "text"], [name + "1", essay]] for name in "AB"}
    path = save("t.xlsx", make.xlsx(About=[["How to use"], [essay]], **sheets))
    assert {key: work.class_name for key, work in read(path).items()} == {"A1": "A", "B1": "B"}
    assert list(read(path, sheet="B")) == ["B1"]


def test_unquoted_commas_are_rejoined_or_flagged(save, read):
    assert read(save("a.csv", "id,text\n1,Yes, it is, I think\n"))["1"].text == "Yes, it is, I think"
    assert read(save("b.csv", "id,text,class\n1,Yes, it is,7B\n"))["1"].flags[0].code == "extraction"


def test_a_cut_off_file_flags_its_last_essay(save, read):
    found = read(save("a.csv", 'id,text\n1,Whole\n2,"One paragraph here.\nAnd then the next one, which'))
    assert list(found) == ["1", "2"]
    assert found["2"].flags[0].code == "extraction"


@pytest.mark.parametrize("cell", ["x " * limits.ESSAY_CHARACTERS, "https://example.org/open?id=1", "#NAME?"], ids=len)
def test_one_cell_that_is_no_essay_is_unreadable_alone(table, read, essay, cell):
    found = read(table(["id", "text"], [1, cell], [2, essay]))
    assert (found["1"].status, found["1"].text, found["2"].text) == ("unreadable", "", essay)


def test_a_forms_questions_are_understood_as_titles(table, read, essay):
    header = ["Timestamp", "What is your name? (first and last)", "Which period are you in?", "Student ID number", "Go"]
    work = read(table(header, ["1/1/2025", "Ada Okafor", 2, "007", essay]))["007"]
    assert (work.name, work.class_name) == ("Ada Okafor", "2")


def test_a_long_question_is_a_header_and_an_essay_is_not(table, read, essay):
    assert list(read(table(["Quando", essay], ["1/1/2025", essay + " No."]))) == ["2"]
    assert list(read(table(["Ada", essay], ["Bo", essay + " No."]))) == ["Ada", "Bo"]


def test_wrappers_around_ids_and_answers_come_off(table, read, essay):
    path = table(["Anonymized Student ID", "Response"], ['="007"', f'{{"parts": [{{"text": "{essay}"}}]}}'])
    assert read(path)["007"].text == essay


@pytest.mark.parametrize("data", [b"<html><table><tr><td>id, text", "id,text\n1,Hi\n".encode("utf-16-le")])
def test_what_only_looks_like_a_table_is_refused(save, read, data):
    with pytest.raises(GradeError, match="save it as"):
        read(save("class.xls", data))


def test_rows_of_totals_and_units_are_no_students(table, read, essay):
    found = read(table(["id", "text", "mark"], ["", "", "points"], [1, essay, 3], [2, "", ""], ["Average", "", 3]))
    assert list(found) == ["1", "2"]
    assert "no text: 2, 5" in found.notes


def test_tab_separated_text_from_excel(save, read, essay):
    assert read(save("class.txt", f"id\ttext\r\n01\t{essay}\r\n".encode("utf-16")))["01"].text == essay
