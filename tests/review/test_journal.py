"""Nothing is lost: to a restart, a second tab, a second process, the workbook or a regrade."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.review.fields import merged
from gradecli.store.databases.journal import Change, journal_of
from gradecli.store.destination import choose_destination
from gradecli.store.report import read_report

MINE = "Overall: My mark"


def results_in(path):
    return {result.id: result for result in read_report(path)}


def test_starting_again_resumes_with_every_change_and_can_undo(open_desk, report):
    written, desk = report.read_bytes(), open_desk(report)
    first = desk.work()["number"]
    desk.edit(first, "comment", text="Good.")
    desk.edit(first, "note", start=0, end=7, text="Which?")
    second = desk.mark(first, 5, then="?next")["number"]
    again = open_desk(report)
    assert again.work()["number"] == second
    assert again.marking.ledger.results == desk.marking.ledger.results
    assert again.post("/undo", {}).json["marks"] == {}
    assert report.read_bytes() == written


def test_undo_takes_back_a_comment_whole_and_redo_restores_it(desk):
    desk.mark(5, 4)
    for before, text in (("", "We"), ("We", "Well do"), ("Well do", "Well done.")):
        desk.edit(5, "comment", text=text, before=before)
    assert [desk.post(step, {}).json["comment"] for step in ("/undo", "/redo", "/undo")] == ["", "Well done.", ""]
    assert desk.post("/undo", {}).json["marks"] == {}
    assert desk.post("/undo", {}).json["error"] == "There is nothing to undo."


def test_undo_brings_back_a_stale_mark(open_desk, make_run, written):
    desk = open_desk(written(make_run().change("003", stale_marks={"overall": 2})))
    desk.mark(3, 4)
    assert "Stale mark" in desk.post("/undo", {}).json["regions"]["heading"]


def test_a_change_that_is_sent_twice_counts_once(desk):
    for _ in range(2):
        desk.edit(5, "comment", text="Good.")
        desk.edit(5, "mark", criterion="overall", typed="4")
        desk.edit(5, "note", start=0, end=7, text="Which?")
    assert (len(desk.marking.ledger.actions), desk.marking.ledger.disputes) == (3, {})


def test_two_processes_keep_both_comments_and_leave_two_marks_to_settle(desk, open_desk, report):
    other = open_desk(report)
    desk.mark(5, 4)
    desk.edit(5, "comment", text="Good.")
    assert other.edit(5, "mark", criterion="overall", typed="2", keeps_suggestion=True)["marks"] == {"overall": 4}
    assert other.edit(5, "comment", text="See me.")["comment"] == "Good.\nSee me."
    assert "Keep 4" in other.edit(5, "mark", criterion="overall", typed="3")["regions"]["marks"]
    assert "1 mark in doubt" in desk.post("/finish/report", {}).json["error"]
    desk.mark(5, 3)
    assert results_in(desk.finish())["005"].teacher_marks == {"overall": 3}
    other.mark(6, 2)
    assert results_in(desk.finish())["006"].teacher_marks == {"overall": 2}


@pytest.mark.parametrize("restarts", [False, True])
def test_what_is_typed_into_the_workbook_meanwhile_is_taken_in(desk, open_desk, report, teacher, restarts):
    desk.mark(5, 4)
    desk.edit(6, "comment", text="From the page.")
    book = teacher(report)
    book.type("Marks", "005", MINE, 2)
    book.type("Marks", "006", "Comment", "From Excel.")
    book.type("Marks", "007", MINE, 6)
    book.save()
    desk = open_desk(report) if restarts else desk
    assert all(f"Keep {mark}" in desk.work(5)["regions"]["marks"] for mark in (2, 4))
    desk.mark(5, 4)
    found = results_in(desk.finish())
    assert [found[id].teacher_marks for id in ("005", "007")] == [{"overall": 4}, {"overall": 6}]
    assert found["006"].comment == "From the page.\nFrom Excel."


def test_a_workbook_that_is_saved_only_after_finishing_still_counts(desk, open_desk, report, teacher):
    report.with_name(f"~${report.name}").touch()
    desk.mark(5, 4)
    assert "is open in a spreadsheet" in desk.get("/finish").json["regions"]["report"]
    second = desk.finish()
    book = teacher(report)
    book.type("Marks", "007", MINE, 6)
    book.save()
    desk = open_desk(report)
    assert desk.marking.path == second
    assert {id for id, result in results_in(desk.finish()).items() if result.teacher_marks} == {"005", "007"}


def test_a_slip_in_the_workbook_stops_only_finishing(desk, report, teacher):
    book = teacher(report)
    cell = book.type("Marks", "007", MINE, 60)
    book.save()
    assert cell in desk.mark(5, 4)["regions"]["notices"]
    assert cell in desk.post("/finish/report", {}).json["error"]


def test_a_failed_save_is_reported_and_a_lost_journal_is_written_again(desk, open_desk, report):
    desk.mark(5, 4)
    (journal := journal_of(report)).unlink()
    journal.mkdir()
    assert desk.post("/work/6", [{"type": "comment", "text": "Good."}]).status_code == 503
    journal.rmdir()
    desk.mark(6, 3)
    assert [open_desk(report).work(number)["marks"] for number in (5, 6)] == [{"overall": 4}, {"overall": 3}]


@pytest.mark.parametrize(
    "words",
    [
        ["feedback", "out.xlsx", "-o", "pages.html"],
        ["export", "out.xlsx", "--into", "class.csv", "-o", "upload.csv", "--accept-suggested"],
        ["class.csv", "--marks", "out.xlsx", "-o", "next.jsonl"],
        ["class.csv", "--previous", "out.xlsx", "-o", "next.jsonl", "--rubric", "overall"],
    ],
)
def test_a_command_says_that_it_lacks_what_the_journal_holds(classroom, open_desk, words):
    classroom.grade(classroom.table("class.csv", "id|name|text", "1|Ana Ruiz|My essay."), output="out.xlsx")
    desk = open_desk("out.xlsx")
    assert "Warning: The marking" not in classroom.run(*words).said
    desk.mark(1, 4)
    assert classroom.run(*words).stderr.count("unfinished") == 1
    desk.finish()
    assert "They are in out-2.xlsx" in classroom.run(*words).said


def test_grading_again_replaces_no_report_that_holds_marking(desk, report):
    desk.mark(5, 4)
    assert choose_destination([report.with_name("essays.csv")], None).name == "essays.graded-2.xlsx"
    journal_of(desk.finish()).unlink()
    assert choose_destination([report.with_name("essays.csv")], None).name == "essays.graded-3.xlsx"


def test_marking_goes_on_where_the_finished_report_has_been_deleted(desk, open_desk, report):
    desk.mark(5, 4)
    desk.finish().unlink()
    desk = open_desk(report)
    desk.mark(6, 3)
    assert {id for id, result in results_in(desk.finish()).items() if result.teacher_marks} == {"005", "006"}


def test_a_report_that_is_graded_again_before_any_mark_is_opened_again(open_desk, report, make_run, written):
    desk = open_desk(report)
    written(make_run(students=9))
    desk.mark(5, 4)
    assert len(results_in(desk.finish())) == 9


def test_a_journal_that_is_newer_damaged_or_another_reports_is_refused(desk, open_desk, report, make_run, written):
    desk.mark(5, 4)
    other = written(make_run(students=9), "other.xlsx")
    shutil.copy(journal_of(report), journal_of(other))
    with pytest.raises(GradeError, match="another report"):
        open_desk(other)
    with closing(sqlite3.connect(journal_of(report))) as journal:
        journal.execute("PRAGMA user_version = 2")
    with pytest.raises(GradeError, match="newer version"):
        open_desk(report)
    journal_of(report).write_text("not a database" * 20)
    with pytest.raises(GradeError, match="damaged"):
        open_desk(report)


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_a_report_of_version_1_is_marked_and_finished(open_desk, tmp_path, name):
    report = Path(shutil.copy(Path(__file__).parents[1] / "formats" / "version-1" / name, tmp_path))
    desk, before = open_desk(report), results_in(report)
    desk.post("/skip-first", {})
    assert all(desk.get(f"/work/{number}/page").status_code == 200 for number in range(1, len(before) + 1))
    number = desk.work()["number"]
    desk.mark(number, 2, lead := desk.marking.info.rubric.lead.name)
    expected = {id: (result.teacher_marks, result.comment) for id, result in before.items()}
    marks, comment = expected[id := list(before)[number - 1]]
    expected[id] = marks | {lead: 2}, comment
    assert {id: (r.teacher_marks, r.comment) for id, r in results_in(desk.finish()).items()} == expected


LINES = st.lists(st.sampled_from(["Good.", "See me.", "Why?", "Yes."]), max_size=3).map("\n".join)


@given(LINES, LINES, LINES)
def test_merging_never_drops_a_line_that_its_author_has_not_seen(before, now, after):
    result = merged(Change("1", "comment", before or None, after or None), now or None).after or ""
    assert set(after.splitlines()) | (set(now.splitlines()) - set(before.splitlines())) <= set(result.splitlines())
