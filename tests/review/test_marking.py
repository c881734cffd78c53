import io
import re
from dataclasses import replace

import pytest

from gradecli.core.records import Earlier, Flag, FlagCode, LeftOut
from gradecli.core.rubrics import BUILT_IN, Criterion
from gradecli.core.scale import Scale
from gradecli.review.views.grid import rows
from gradecli.store.report import read_report


def suggested(desk, number):
    return float(re.search(r'data-suggested="([^"]*)"', desk.work(number)["regions"]["marks"])[1])


def test_it_begins_with_the_workbooks_dozen_and_gives_nothing_away(open_desk, make_run, written, teacher):
    run = make_run()
    for result in list(run):
        run.change(result.id, text=result.text and f"{result.text} Yours, {result.name}")
    desk = open_desk(report := written(run))
    dozen = [int(id) for id in teacher(report).ids("Mark first")]
    for turn, number in enumerate(dozen, 1):
        assert (desk.work()["number"], desk.work()["title"]) == (number, f"Essay {turn} of 12")
        sent = desk.get("/work").text + desk.get("/class").text
        assert not re.search(rf"Student {number}\b|{number:03}|Suggested|suggested</|<mark", sent)
        assert desk.get(f"/work/{number}/page").status_code == desk.get(f"/work/{number}/beside").status_code == 404
        desk.mark(number, 4)
    assert desk.work(dozen[0])["title"] == f"Student {dozen[0]}"


def test_what_the_model_passed_over_is_read_in_its_place_even_blind(open_desk, make_run, written):
    run = make_run(students=4)
    for result in list(run):
        left_out = (
            LeftOut("name block", "Ms Rivera", 0),
            LeftOut("works cited", f"{result.name}, My Diary.", 3),
            LeftOut("copied-prompt", "Discuss.", 0),
            LeftOut("repetition", "One again.", 4),
        )
        run.change(result.id, text="One. Two.\n\nThree.", annotations=(), parts=(), left_out=left_out)
    regions = open_desk(written(run)).work()["regions"]
    words = re.sub(r"<[^>]*>", "", re.sub(r"<b>.*?</b>|</p>", lambda tag: "¶" * (tag[0] == "</p>"), regions["text"]))
    assert " ".join(words.split()) == "Discuss. ¶ One. One again. Two.¶ Three.¶ •••••••••, My Diary. ¶"
    assert "Rivera" not in str(regions)


def test_warnings_are_shown_where_the_marking_is_done(open_desk, make_run, written):
    desk = open_desk(written(make_run(warnings=("This class is unlike the others.",))))
    assert "This class is unlike the others." in desk.work()["regions"]["notices"]
    for position in desk.marking.first.positions:
        desk.mark(position + 1, 3)
    assert "no better than your average mark at guessing" in desk.work()["regions"]["marks"]


def test_a_skipped_one_of_the_dozen_comes_round_again(open_desk, report):
    desk = open_desk(report)
    skipped, *others = [position + 1 for position in desk.marking.first.positions]
    assert [desk.mark(number, 4, then="?next") for number in others][-1]["number"] == skipped


def test_marks_from_the_workbook_count_toward_the_dozen(open_desk, report, teacher):
    book = teacher(report)
    dozen = book.ids("Mark first")
    for student in dozen[:5]:
        book.type("Mark first", student, "Overall: My mark", 4)
    assert [f"{at + 1:03}" for at in open_desk(book.save()).marking.first.positions] == dozen[5:]


def test_then_come_the_flagged_most_urgent_first_and_each_mark_moves_the_rest(open_desk, report):
    desk = open_desk(report)
    for position in desk.marking.first.positions:
        desk.mark(position + 1, min(desk.marking.ledger.results[position].scores["overall"].mark + 2, 6))
    assert [position + 1 for position in desk.marking.flagged.positions] == [4, 3, 2]
    assert desk.work()["number"] == 4
    assert suggested(desk, 4) > desk.marking.ledger.results[3].scores["overall"].mark
    assert "your 12 marks" in (panel := desk.work(4)["regions"]["marks"])
    assert "flatter" not in panel
    before = desk.marking.current(2).scores["overall"].raw
    desk.mark(4, 6)
    assert "On the 12 that you marked blind" in desk.work(3)["regions"]["marks"]
    shown = desk.marking.current(2).scores["overall"]
    assert shown.raw > before
    finished = read_report(desk.finish())
    assert list(finished)[2].scores["overall"] == shown
    assert any("flatter" in line for line in finished.info.meaning)


def test_finish_names_the_unread_and_the_held_back(desk):
    desk.mark(3, 2)
    desk.edit(5, "comment", text="Seen.")
    summary = desk.get("/finish").json["regions"]["summary"]
    held, unread = ({int(n) for n in re.findall(r'href="#(\d+)"', part)} for part in summary.split("Nobody has read"))
    assert (held, unread) == ({2, 4}, set(range(1, 25)) - {2, 3, 5})


def test_finishing_without_changes_writes_nothing(desk, report):
    assert desk.finish() == report
    desk.mark(5, 4)
    assert desk.finish().name == desk.finish().name == "essays.graded-2.xlsx"


def test_the_gradebook_and_the_pages_are_the_commands_own(open_desk, report, run_grade):
    desk, gradebook = open_desk(report), report.with_name("grades.csv")
    lines = ["Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Essay (2)", "Points Possible,,,,,10,12"]
    gradebook.write_text("\n".join([*lines, *(f"Student {n},{n:03},,,A,7," for n in range(1, 25))]))

    def send(path, **form):
        return desk.post(path, gradebook=(io.BytesIO(gradebook.read_bytes()), "../Grades é.csv"), **form).json

    desk.mark_first()
    assert send("/finish/assignments")["assignments"] == {"Quiz (1)": "Quiz", "Essay (2)": "Essay"}
    assert "Tick “Convert to the column's maximum”" in send("/finish/gradebook", column="Essay (2)")["error"]
    assert "Wrote 21 marks" in send("/finish/gradebook", column="Essay (2)", rescale="on")["regions"]["gradebook"]
    assert "--" not in send("/finish/gradebook", column="Essay (2)", rescale="on", comments="on")["error"]
    second, ours = desk.marking.path, report.with_name("ours.csv")
    assert not run_grade("export", second, "--into", gradebook, "--column", "Essay", "--rescale", "-o", ours).status
    assert desk.get("/finish/file/essays.graded-2.Grades_e.upload.csv").data == ours.read_bytes()
    desk.post("/finish/feedback", form="print", **{"with-marks": "on"})
    assert not run_grade("feedback", second, "--with-marks", "-o", ours := report.with_name("ours.html")).status
    assert second.with_suffix(".feedback.html").read_bytes() == ours.read_bytes()


def test_each_sections_gradebook_gets_a_copy_of_its_own(open_desk, report):
    (desk := open_desk(report)).mark_first()
    for section, number in (("A", 5), ("B", 6)):
        table = f"Student,ID,Section,Essay (2)\nPoints Possible,,,6\nStudent {number},{number:03},{section},"
        desk.post("/finish/gradebook", gradebook=(io.BytesIO(table.encode()), f"{section}.csv"), column="Essay (2)")
    copies = sorted(report.parent.glob("essays.graded-2.?.upload.csv"))
    assert [re.findall(r"Student (\d),.*,\d", copy.read_text()) for copy in copies] == [["5"], ["6"]]


def test_near_duplicates_and_drafts_are_shown_side_by_side(open_desk, make_run, written):
    copy, run = (Flag(FlagCode.NEAR_DUPLICATE, "Shares much of its wording."),), make_run()
    run.change("003", flags=copy, text="Dogs are loyal and keep us active. I have two.")
    run.change("004", flags=copy, text="Well, dogs are loyal and keep us active all year.")
    run.change("006", flags=copy)
    run.change("007", earlier=Earlier(text="Schools should start later. Students recieve too little sleep. Bye now."))
    desk = open_desk(written(run))
    desk.post("/skip-first", {})
    beside = desk.get("/work/3/beside").json["regions"]["beside"]
    assert re.findall(r'class="shared">(.*?)<', beside) == [f"{d}ogs are loyal and keep us active" for d in "Dd"]
    assert ("Student 4" in beside, "Student 6" in beside) == (True, False)
    assert re.findall(r'class="removed">(.*?)<', desk.get("/work/7/beside").json["regions"]["beside"]) == ["Bye now"]


def test_the_bank_lasts_into_another_class_and_keeps_no_name(desk, open_desk, make_run, written):
    desk.post("/bank/add/5", ["Cite the text.", "Well done, student 5.", "Good ending."])
    later = open_desk(written(make_run(students=9), "later.xlsx"))
    assert later.post("/bank/add/1", ["Good ending."]).json["comments"] == ["Good ending.", "Cite the text."]
    assert later.post("/bank/remove", "Good ending.").json["comments"] == ["Cite the text."]


@pytest.mark.parametrize(
    ("scale", "keys"),
    [
        ("1-6", "1 2 3 4 5 6"),
        ("A-F", "f d c b a"),
        ("Beginning,Developing,Secure", "1 2 3"),
        ("0-20", ""),
        ("0-100", ""),
        ("A+-F", ""),
        ("1-3/0.5", "3"),
    ],
)
def test_a_key_gives_only_the_mark_that_it_cannot_be_mistaken_for(make_run, scale, keys):
    criterion = Criterion("overall", "overall", Scale.parse(scale), 1)
    rubric = replace(BUILT_IN["overall"], criteria=(criterion,), scale=criterion.scale)
    [row] = rows(make_run(rubric=rubric).results[0], rubric, [criterion])
    assert [cell.key for cell in row.cells if cell.key] == keys.split()
    assert row.has_box or all(cell.key for cell in row.cells)


def test_a_groups_mark_spares_what_was_marked_apart_and_is_undone_at_once(open_desk, quiz):
    desk = open_desk(quiz)

    def marks():
        return [result.teacher_marks.get("Q2") for result in desk.marking]

    assert desk.work()["number"] == "g1"
    desk.mark("g1", 0, "2")
    desk.mark("g1", 2, "all")
    desk.mark("g1", 1, "all")
    assert (marks(), desk.marking.ledger.disputes) == ([1, 1, 0], {})
    assert [desk.post("/undo", {}).json["number"] for _ in range(2)] == ["g1", "g1"]
    assert marks() == [None, None, 0]
    assert desk.get("/finish").json["regions"]["summary"].count("Doubtful, with no mark of yours for Q2") == 2
    desk.mark("g1", 2, "all", keeps_suggestion=True)
    desk.edit(3, "note", start=4, end=13, text="So is the Earth.")
    assert "So is the Earth." in desk.get("/work/3/page").text
    assert [result.teacher_marks for result in read_report(desk.finish())] == [{"Q2": 2}, {"Q2": 2}, {"Q2": 0}]


def test_a_group_that_another_tab_has_marked_is_left_to_settle(open_desk, quiz):
    desk = open_desk(quiz)
    desk.mark("g1", 2, "all")
    desk.edit("g1", "mark", criterion="all", typed="1")
    assert len(desk.marking.ledger.disputes) == 3
    desk.mark("g1", 1, "all")
    assert desk.marking.ledger.disputes == {}
