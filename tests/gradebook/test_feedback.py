import csv
import io
from dataclasses import replace

import pytest

MOODLE = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments\n"
    "Participant 1,Ana Ruiz,Submitted,,20.00,Yes,-,\n"
    "Participant 2,Bo Chen,Submitted,,20.00,Yes,-,\n"
    "Participant 3,Cy Dunn,Submitted,,20.00,Yes,-,See me.\n"
    "Participant 4,Di Eze,Submitted,,20.00,No,-,\n"
)
BLACKBOARD = (
    "Last Name\tFirst Name\tUsername\tQuiz [Total Pts: 5 Score] |6\tEssay 1 [Total Pts: 20 Score] |7\t"
    "Grading Notes\tNotes Format\tFeedback to Learner\tFeedback Format\r\n"
    "Ruiz\tAna\t1\t4\t\tMine.\tSMART_TEXT\t\t\r\n"
)
COMMENT = '=1+1, "good" <b>work</b>\nZoë'
AS_HTML = '<p>From your teacher:</p><p>=1+1, "good" &lt;b&gt;work&lt;/b&gt;</p><p>Zoë</p>'


@pytest.fixture
def marked(report, student):
    return report(
        replace(student("1", "Ana Ruiz"), comment=COMMENT),
        replace(student("2", "Bo Chen", flagged=True), comment="Come and talk."),
        student("3", "Cy Dunn"),
        student("4", "Di Eze"),
    )


def rows(written, encoding="utf-8", **dialect):
    return list(csv.DictReader(io.StringIO(written.decode(encoding)), **dialect))


def test_moodle_gets_each_students_own_feedback(export, marked):
    outcome = export(marked, MOODLE, "--comments")
    ana, bo, cy, di = ((row["Grade"], row["Feedback comments"]) for row in rows(outcome.written))
    assert ana[0] == "16"
    assert ana[1].startswith(AS_HTML)
    assert "Next steps" in ana[1]
    assert (bo, cy, di) == (("", "<p>Come and talk.</p>"), ("16", "See me."), ("", ""))
    assert "feedback stays for Cy Dunn" in outcome.said
    assert "Next steps" in rows(export(marked, MOODLE, "--comments", "--overwrite").written)[2]["Feedback comments"]


def test_blackboard_keeps_its_columns_of_comments_with_the_one_assignment(export, marked):
    outcome = export(marked, BLACKBOARD.encode("utf-16"), "--comments", "--only-column", suffix=".xls")
    [ana] = rows(outcome.written, "utf-16", delimiter="\t")
    assert list(ana.values())[:6] == ["Ruiz", "Ana", "1", "16", "Mine.", "SMART_TEXT"]
    assert ana["Feedback to Learner"].startswith(AS_HTML)
    assert ana["Feedback Format"] == "HTML"


@pytest.mark.parametrize(
    ("gradebook", "advice"),
    [
        ("Username,Essay 1 [Total Pts: 20 Score] |7\n1,\n", "Include Comments for this Column"),
        ("Student,ID,Section,Essay 1 (7)\nAna Ruiz,1,A,\n", "--for-upload"),
    ],
)
def test_a_gradebook_without_the_column_says_what_to_do(export, marked, gradebook, advice):
    outcome = export(marked, gradebook, "--comments")
    assert outcome.written is None
    assert advice in outcome.said
