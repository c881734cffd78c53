import pytest

from gradecli import grade_texts
from gradecli.marking.progress import changes
from gradecli.store.report import read_report

FIRST = ("id|name|text", "11|Ana Ruiz|First draft.", "12|Bo Chen|Odd draft.", "13|Cy Dunn|Third draft.")
DRAFTS = ("Schools should start later, since we all need sleep.", "Dogs make better pets than cats, for many reasons.")


def previous(outcome):
    return {id: result.previous["overall"] for id, result in outcome.results.items() if result.previous}


def first_report(classroom, rows, *marks):
    options = ["--marks", classroom.table("marks.csv", *marks)] if marks else []
    classroom.grade(classroom.table("first.csv", *rows), *options, output="first.xlsx")
    return "first.xlsx"


def test_each_student_gets_their_own_final_marks(classroom):
    report = first_report(classroom, FIRST, "id|overall", "11|5", "13|1")
    second = classroom.table("second.csv", "id|name|text", "13|Cy Dunn|New.", "14|Di Eze|Newer.", "11|Ana Ruiz|Newest.")
    outcome = classroom.grade(second, "--previous", report)
    assert previous(outcome) == {"11": 5, "13": 1}
    assert outcome.marks == {}
    assert "No earlier work was found for Di Eze (14)" in outcome.said


def test_a_regrade_keeps_the_earlier_work(classroom):
    report = first_report(classroom, FIRST)
    classroom.grade("first.csv", "--previous", report, output="second.xlsx")
    outcome = classroom.grade("first.csv", "--marks", "second.xlsx")
    assert previous(outcome) == {"11": 3, "12": 3, "13": 3}
    assert [result.earlier.held_back for result in outcome.results.values()] == [False, True, False]


def test_namesakes_without_ids_are_not_guessed(classroom):
    report = first_report(classroom, ("name|text", "Sam Lee|One.", "Sam Lee|Two.", "Ana Ruiz|Three."))
    second = classroom.table("second.csv", "name|text", "Sam Lee|Four.", "Sam Lee|Five.", "Ana Ruiz|Six.")
    outcome = classroom.grade(second, "--previous", report)
    assert previous(outcome) == {"Ana Ruiz": 3}
    assert "It is not certain who these students of the earlier report are now" in outcome.said


@pytest.mark.parametrize(("order", "paired"), [(1, 2), (-1, 0)])
def test_a_files_number_pairs_only_drafts_of_one_text(classroom, order, paired):
    for folder, texts in (("first", DRAFTS), ("second", [f"{text} That is all." for text in DRAFTS[::order]])):
        (classroom.folder / folder).mkdir()
        for number, text in enumerate(texts, 1):
            (classroom.folder / folder / f"Essay ({number}).txt").write_text(text)
    classroom.grade("first", output="first.xlsx")
    assert len(previous(classroom.grade("second", "--previous", "first.xlsx"))) == paired


def test_the_earlier_report_is_never_replaced(classroom):
    report = first_report(classroom, FIRST)
    outcome = classroom.grade("first.csv", "--previous", report, output=report)
    assert "is one of this run's inputs" in outcome.said


def test_the_workbook_calls_only_a_clear_change_real(classroom, teacher):
    report = first_report(classroom, FIRST, "id|overall", "11|2", "12|4", "13|6")
    marks = classroom.table("again.csv", "id|overall", "11|5", "12|3")
    classroom.grade("first.csv", "--previous", report, "--marks", marks, output="second.xlsx")
    book = teacher(classroom.folder / "second.xlsx")
    # Cy's fall is from the teacher's mark to the model's.
    assert book.values("Progress", "Change") == ["▲ +3", "-1", "-3"]
    assert "Too few to tell" in book.text("Progress")


def test_the_teachers_scale_is_kept_and_a_new_one_is_no_progress(run_grade, example_essays, write_csv, tmp_path):
    texts = dict(list(example_essays.items())[:5])
    essays, report = write_csv(tmp_path / "essays.csv", [("id", "text"), *texts.items()]), tmp_path / "first.jsonl"
    low, high = (
        write_csv(tmp_path / f"{mark}.csv", [("id", "overall"), *((id, mark) for id in list(texts)[:4])])
        for mark in (2, 19)
    )
    run_grade(essays, "--rubric", "overall", "--scale", "0-20", "--marks", low, "-o", report)
    saved = read_report(report)
    first = next(iter(saved))
    [again] = grade_texts({first.id: first.text}, previous=report)
    assert again.previous == {"overall": 2}
    assert again.scores["overall"].raw == first.scores["overall"].raw
    *_, unmarked = grade_texts(texts, previous=report, marks=high)
    change = changes(unmarked, saved.info.rubric)["overall"]
    assert change.size > change.error
    assert (change.like_for_like, change.direction) == (0, 0)
