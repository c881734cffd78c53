"""The teacher's verdicts and notes reach the student, and outlast the workbook and a regrade."""

import io
import re
import zipfile
from dataclasses import replace

import docx
import pytest
from docx.oxml.ns import qn
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Result, Status
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.pages.text_page import brief_lines, page_lines
from gradecli.pages.writing import PageWriter
from gradecli.review.views.text import Stretch, paragraphs
from gradecli.store.report import read_report

ESSAY = "Dogs 🐕 are better than cats, because they keep us active.\nThey also guard the house at night."


def page_in(report, position):
    return list(PageWriter(read_report(report)).pages())[position][1]


def test_each_verdict_reaches_the_page_and_the_workbook(open_desk, written, graded, pupils, teacher):
    desk = open_desk(written(graded(pupils[:8])))
    desk.post("/skip-first", {})
    position, before = next(
        (at, page) for at, (_, page) in enumerate(PageWriter(desk.marking).pages()) if page.mistakes
    )
    shown = desk.work(number := position + 1)["proposals"]
    steps = {each["remark"]["text"]: each["key"] for each in shown if each["key"].startswith("step")}
    assert set(steps) == {step.text for step in before.next_steps}
    first, second = (steps[step.text] for step in before.next_steps)
    error = next(each for each in shown if "spelling" in each["key"] and each["is_on_page"])
    assert re.fullmatch(r"Write “[^”]+”\.|Check this spelling\.", error["remark"]["text"])
    desk.judge(number, first, "dismissed")
    desk.judge(number, second, "written", "Add the mayor's figure.")
    desk.judge(number, "strength", "written", "I liked your opening.")
    desk.judge(number, error["key"], "dismissed")
    preview = desk.get(f"/work/{number}/page").text
    after = page_in(report := desk.finish(), position)
    assert [step.text for step in after.next_steps] == ["Add the mayor's figure."]
    assert after.strength.text == "I liked your opening."
    marked = [
        [run.text for runs in page.paragraphs for run in runs if "error" in run.kinds] for page in (before, after)
    ]
    assert marked[1].count(error["remark"]["quotation"]) < marked[0].count(error["remark"]["quotation"])
    assert "I liked your opening." in preview
    assert before.next_steps[0].title not in preview
    assert "Add the mayor's figure." in teacher(report).text("Essays")
    desk.judge(number, first, None)
    assert page_in(desk.finish(), position).next_steps[0] == before.next_steps[0]


def test_accepting_puts_a_highlight_on_the_page_once(desk):
    desk.judge(5, "spelling", "accepted")
    assert page_in(desk.finish(), 4).notes == ()  # it was among the mistakes to fix already
    desk.judge(5, "strong", "accepted")
    desk.judge(5, "spelling", "written", "I before E.")
    page = page_in(desk.finish(), 4)
    assert [(note.quotation, note.text) for note in page.notes] == [
        ("Schools should start later.", "This is a good, clear sentence."),
        ("recieve", "I before E."),
    ]
    assert page.mistakes == ()
    assert all("T2. “recieve” I before E." in lines for lines in (page_lines(page), brief_lines(page)))


@pytest.fixture
def hand_in(classroom):
    def write(text):
        document = docx.Document()
        for line in text.splitlines():
            document.add_paragraph(line)
        document.save(buffer := io.BytesIO())
        with zipfile.ZipFile("class.zip", "w") as archive:
            archive.writestr("ruizana_11_901_essay.docx", buffer.getvalue())
        return "class.zip"

    return write


@pytest.fixture
def noted(classroom, hand_in, open_desk):
    classroom.grade(hand_in(ESSAY), output="class.graded.xlsx")
    desk = open_desk("class.graded.xlsx")
    desk.edit(1, "note", start=ESSAY.index(" keep us"), end=ESSAY.index(" guard"), text="How <much>?")
    return desk


def test_a_note_lands_on_its_words_in_the_students_own_document(noted):
    assert "is in class.graded-2.feedback.zip" in noted.post("/finish/feedback", form="upload").json["regions"]["pages"]
    with zipfile.ZipFile("class.graded-2.feedback.zip") as archive:
        document = docx.Document(io.BytesIO(archive.read(archive.namelist()[0])))
    id = next(str(each.comment_id) for each in document.comments if each.text == "From your teacher: How <much>?")
    pieces = document.element.body.iter(qn("w:t"), qn("w:commentRangeStart"), qn("w:commentRangeEnd"))
    marked = "".join("|" if piece.get(qn("w:id")) == id else piece.text or "" for piece in pieces)
    assert marked.split("|")[1] == "keep us active.They also"


def test_notes_outlast_the_workbook_and_a_regrade_and_go_stale_with_the_work(noted, classroom, hand_in, teacher):
    book = teacher(noted.finish())
    book.type("Marks", "11", "Overall: My mark", 5)
    [result] = classroom.grade("class.zip", "--marks", book.save()).results.values()
    assert (result.teacher_marks, result.remarks) == ({"overall": 5}, noted.marking.ledger.results[0].remarks)
    [result] = classroom.grade(hand_in(f"{ESSAY} So get one."), "--marks", book.path).results.values()
    assert (result.remarks, "How <much>?" in result.stale_comment) == ((), True)


def test_a_note_finds_its_words_again_or_is_kept_without_them():
    note = Remark(Subject.WORDS, 9, 14, "a cat", text="Which?")
    work = Result(id="1", status=Status.SCORED, text="a cat saw it. a\ncat")
    assert GivenMarks(remarks=(note,)).applied_to(work).remarks == (
        replace(note, start=14, end=19, quotation="a\ncat"),
    )
    assert note.placed_in("a dog") == replace(note, start=0, end=0)
    other = GivenMarks(remarks=(replace(note, text="Name it."), replace(note, verdict=Verdict.DISMISSED)))
    assert [each.text for each in GivenMarks(remarks=(note,)).joined(other).remarks] == ["Which?\nName it."]


@given(st.text("ab \n\r\0🐕", max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 9)), max_size=4))
def test_runs_keep_their_offsets_and_every_word(text, spans):
    stretches = [Stretch(start, start + length, "spelling") for start, length in spans]
    runs = [run for paragraph in paragraphs(text, stretches) for run in paragraph.runs]
    plain = text.replace("\r", " ").replace("\0", " ")
    assert all(run.text and plain.startswith(run.text, run.start) for run in runs)
    assert "".join("".join(run.text for run in runs).split()) == "".join(plain.split())
