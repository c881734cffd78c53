"""Files as the second release stored them. Never make them again: users have files like these.

The model is tiny. Whatever its card credits, it learnt from the synthetic corpora of `tests/docs/corpora.py`.
"""

import shutil
from pathlib import Path

import pytest

from gradecli import grade
from gradecli.core.errors import GradeWarning
from gradecli.core.levels import Level
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.models import manifest
from gradecli.store import recognition, rubric_file, saved_scale
from gradecli.store.databases.comment_bank import CommentBank
from gradecli.store.report import read_report
from tests.review.conftest import Desk

STORED = Path(__file__).parent / "version-2"
FACTS = "Knowledge of our school"
IDEAS = {str(id): mark for id, mark in enumerate(([9, 4, 10, 3, 10, 5] * 3)[:14], 1)} | {"15": 7}
TEACHER_MARKS = {id: {"Ideas": mark} for id, mark in IDEAS.items()} | {"1": {"Ideas": 9, FACTS: 9}}
COMMENTS = {"1": "A fine opening.", "15": "Say what it would cost."}
NOTE = Remark(Subject.WORDS, 0, 15, "Every afternoon", text="Which days?")
ROUNDING = 0.1  # processors multiply 8-bit numbers differently


@pytest.fixture(autouse=True)
def moved(tmp_path, monkeypatch):
    """The class's folder, somewhere new, and without the journal."""
    shutil.copytree(STORED, tmp_path, ignore=shutil.ignore_patterns("*.journal"), dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def by_id(results):
    return {result.id: result for result in results}


def each(results, field):
    return {id: value for id, result in results.items() if (value := getattr(result, field))}


def test_the_newest_version_has_files_here():
    newest = max(manifest.FORMAT_VERSION, recognition.FORMAT, rubric_file.FORMAT, saved_scale.FORMAT_VERSION)
    assert STORED.with_name(f"version-{newest}").is_dir(), "Keep small files of the new format, as the commands write."


def test_a_reader():
    results = by_id(grade("essays.csv", model="essay-model", rubric="traits", annotate=True))
    found = [results[id].scores[trait].raw for id, trait in (("2", "content"), ("3", "conventions"), ("4", "overall"))]
    assert found == pytest.approx([3.78, 4.75, 3.46], abs=ROUNDING)
    assert (results["1"].parts[0].start, results["1"].parts[-1].end) == (0, 644)
    assert (40, 47) in [(note.start, note.end) for note in results["16"].annotations if note.kind == "spelling"]


def test_a_rubric_with_levels():
    rubric = rubric_file.load_rubric("rubric.xlsx")
    assert [(c.name, c.trait, c.weight, c.description) for c in rubric.criteria] == [
        ("Ideas", "content", 20, "A claim, with reasons."),
        (FACTS, None, 10, ""),
    ]
    assert [(level.name, level.start, level.points, level.descriptor) for level in rubric.lead.scale.levels] == [
        ("Beginning", 0, 3, "It is unclear."),
        ("Developing", 4, 7, "It is uneven."),
        ("Secure", 8, 10, "It convinces."),
    ]
    assert rubric.total({"Ideas": 7, FACTS: 9}) == 23


@pytest.mark.parametrize(
    ("marks", "expected"),
    [("scale.json", [4.08, 10, 5.31]), ("report.xlsx", [4.27, 9.12, 4.93]), ("report.jsonl", [1.36, 3.38, 1.45])],
)
def test_what_was_learnt_aligns_a_new_run(marks, expected):
    """Each finds the model's folder by itself."""
    results = by_id(grade("essays.csv", marks=marks))
    found = [score.raw for id in ("12", "15", "16") for score in results[id].scores.values()]
    assert found == pytest.approx(expected, abs=ROUNDING)
    assert each(results, "stale_marks") == {}


def test_a_saved_scale_keeps_what_it_learnt():
    scale = saved_scale.SavedScale.read(Path("scale.json"))
    assert (scale.marks, list(scale.learnt), scale.subject is not None) == (14, ["Ideas"], True)
    assert scale.rewarded == {"Ideas": "You weigh spelling more than the standard scale does."}


def test_an_edited_workbook():
    """It came from the marking page. Then two marks, one of them a level's name, and a comment were typed in."""
    report = read_report(Path("report.xlsx"))
    results = by_id(report)
    assert (each(results, "teacher_marks"), each(results, "comment")) == (TEACHER_MARKS, COMMENTS)
    assert each(results, "remarks") == {"1": (NOTE,)}
    assert (len(results), results["16"].scores["Ideas"].raw, results["17"].status) == (17, 5.305, "blank")
    assert report.info.rubric.lead.scale.levels[-1] == Level("Secure", 10, "It convinces.", 8)


def test_a_jsonl_report_in_letters_by_two_markers():
    report = read_report(Path("report.jsonl"))
    results, show = by_id(report), report.info.rubric.lead.scale.show
    assert {id: show(marks["overall"]) for id, marks in each(results, "teacher_marks").items()} == {"1": "A", "3": "C"}
    assert (results["2"].by_marker, results["2"].disputed) == ({"overall": {"Ana": 0, "Ben": 3}}, ["overall"])
    assert (len(results), show(results["15"].scores["overall"].mark)) == (17, "B")


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_a_report_gives_feedback(name, run_grade):
    assert run_grade("feedback", name, "--with-marks", "-o", "pages.html").status == 0
    assert "A fine opening." in Path("pages.html").read_text(encoding="utf-8")


def test_an_unfinished_journal_is_resumed_and_finished():
    """A mark for student 3 was given and undone."""
    shutil.copy(STORED / "report.xlsx.journal", ".")
    with pytest.warns(GradeWarning, match="unfinished"):
        read_report(Path("report.xlsx"))
    results = by_id(read_report(Desk("report.xlsx", CommentBank(Path("comments.sqlite"))).finish()))
    assert each(results, "teacher_marks") == TEACHER_MARKS | {"2": {"Ideas": 6}, "16": {"Ideas": 8}}
    assert each(results, "comment") == COMMENTS | {"16": "Give a second reason."}
    note, step = sorted(results["16"].remarks, key=lambda remark: remark.start)
    assert (note.quotation, note.text, step.kind, step.verdict) == ("Dear", "Who?", "shape", Verdict.DISMISSED)
    assert results["1"].remarks == (NOTE,)
    assert results["15"].scores["Ideas"].raw < 10  # fitted again, from the stored profiles


def test_a_comment_bank():
    bank = CommentBank(Path("comments.sqlite"))
    bank.add(["Well argued."])
    assert bank.comments() == ["Give a second reason.", "Well argued.", "Check the “quotation”."]
