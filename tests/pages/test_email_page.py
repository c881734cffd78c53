from dataclasses import replace

import docx
import pytest

from gradecli.core.records import Annotation, AnnotationKind, Result, Score, Status
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.core.rubrics import BUILT_IN
from gradecli.pages.email_page import email_page
from gradecli.pages.html_page import render_html
from gradecli.pages.returning.margin import comments
from gradecli.pages.text_page import page_lines

TEXT = "Send the <b>slides</b>. You never help. Jo"
RUDE = Result(
    id="7",
    status=Status.SCORED,
    text=TEXT,
    scores={"politeness": Score("impolite", 1.8, 1, 2.6, 0.9)},
    annotations=(
        Annotation(AnnotationKind.LOWERED, 0, 23, "", "Could you please send the <b>slides</b>?", "order"),
        Annotation(AnnotationKind.LOWERED, 24, 39, pattern="blame"),
    ),
)


def page_of(result, with_marks=False):
    return email_page(result, BUILT_IN["politeness"], with_marks)


def titles(page):
    return [note.title for section in page.sections for note in section.notes]


def test_each_rude_phrase_has_its_reason_and_a_better_way_and_then_what_is_missing():
    page = page_of(RUDE)
    assert titles(page) == ["An order", "Blame", "A greeting", "A request, in place of an order", "Thanks"]
    assert "Try this. “Could you please send the <b>slides</b>?”" in "\n".join(page_lines(page))
    assert "You never help." in " ".join(line for comment in comments(page) for line in comment.lines)
    assert [(run.before, run.text) for run in page.paragraphs[0] if run.kinds] == [("1", TEXT[:23]), ("2", TEXT[24:39])]


def test_the_students_text_stays_text_and_the_label_is_shown_only_on_request():
    html = render_html([page_of(RUDE)], "").decode()
    assert "<b>slides" not in html and "impolite" not in html
    assert page_of(RUDE, with_marks=True).marks == (("Politeness", "impolite"),)


def test_the_teacher_has_the_last_word():
    assert titles(page_of(replace(RUDE, teacher_marks={"politeness": "polite"}))) == ["A greeting", "Thanks"]
    dismissed = Remark(Subject.HIGHLIGHT, 24, 39, TEXT[24:39], Verdict.DISMISSED, kind="lowered")
    assert "Blame" not in titles(page_of(replace(RUDE, remarks=(dismissed,))))


def test_highlights_of_version_1_are_not_shown():
    old = replace(RUDE, annotations=(Annotation(AnnotationKind.LOWERED, 0, 23, "Lowered the rating by 0.4."),))
    assert not page_of(old).legend


def test_a_german_email_is_not_told_that_it_lacks_english_words():
    text = "Sehr geehrte Frau Weber, ich kann die Rechnung nicht finden. Mit freundlichen Grüßen"
    assert titles(page_of(replace(RUDE, text=text, annotations=()))) == []


@pytest.mark.parametrize("suffix", [".xlsx", ".jsonl"])
def test_the_command_gives_every_student_a_page(run_grade, examples, tmp_path, suffix):
    report = tmp_path / f"emails{suffix}"
    assert run_grade(examples / "emails.csv", "--rubric", "politeness", "-o", report).status == 0
    assert run_grade("feedback", report).status == 0
    folder = tmp_path / "emails.feedback"
    assert len(list(folder.glob("*.html"))) == 20
    said = "\n".join(paragraph.text for paragraph in docx.Document(folder / "Tariq-Moreau_4422.docx").paragraphs)
    assert "Could you please send me the slides?" in said
    assert "What reads as courteous" in (folder / "Nora-Quist_4414.html").read_text(encoding="utf-8")
