"""Files as the first release stored them. Never make them again: users have files like these.

The models are tiny, and learnt from synthetic texts.
"""

import shutil
from pathlib import Path

import pytest

from gradecli import grade, grade_texts
from gradecli.core.scale import Scale
from gradecli.evaluation.audit.corrections import read_corrections
from gradecli.store.report import read_report
from gradecli.store.rubric_file import load_rubric
from gradecli.text.fingerprint import text_hash

STORED = Path(__file__).parent / "version-1"
ESSAYS, MODEL = STORED / "essays.csv", STORED / "essay-model"
RUDE, KIND = "Du Dummkopf verdirbst mir die Liste von heute.", "Vielen herzlichen Dank für die Ware vom Montag."
TEACHER_MARKS = {"4401": {"Ideas": 8, "Accuracy": 5}, "4402": {"Ideas": 4}, "4403": {"Ideas": 6}, "4404": {"Ideas": 9}}
ALIGNED = {"4402": 9.11, "4404": 7.04, "4406": 8.46, "4410": 8.67}


def raws(results, criterion, students):
    return {result.id: result.scores[criterion].raw for result in results if result.id in students}


def test_an_essay_model():
    results = list(grade(ESSAYS, model=MODEL))
    for criterion, expected in {"ideas": {"4404": 5.05, "4406": 8.85}, "style": {"4404": 2.5, "4410": 3.7}}.items():
        assert raws(results, criterion, expected) == pytest.approx(expected, abs=0.05)
    score = results[3].scores["ideas"]
    assert (score.low, score.high, score.confidence) == pytest.approx((4, 6, 0.92), abs=0.02)


@pytest.mark.parametrize(("model", "confidence"), [("label-model", 0.878), ("rating-model", 0.999)])
def test_a_politeness_model(model, confidence):
    rude, kind = (result.scores["politeness"] for result in grade_texts([RUDE, KIND], model=STORED / model))
    assert (rude.mark, kind.mark) == ("impolite", "polite")
    assert (rude.raw, kind.raw, rude.confidence) == pytest.approx((1, 4.99, confidence), abs=0.05)


def test_a_rubric():
    rubric = load_rubric(STORED / "rubric.xlsx", ["ideas", "style"])
    assert [(c.name, c.trait, c.weight, c.scale, c.description) for c in rubric.criteria] == [
        ("Ideas", "ideas", 3, Scale(0, 10), "A clear claim, with reasons."),
        ("Style", "style", 1, Scale(1, 4, 0.5), ""),
        ("Accuracy", None, 0, Scale(0, 5), ""),
    ]
    assert {(band.label, band.lowest, band.description) for band in rubric.bands} == {
        ("A", 80, "Convincing."),
        ("B", 50, "Secure."),
        ("F", 0, ""),
    }
    assert rubric.total({"Ideas": 7, "Style": 2.5}) == 65


def test_a_saved_scale():
    results = grade(ESSAYS, model=MODEL, marks=STORED / "scale.json")
    assert raws(results, "Ideas", ALIGNED) == pytest.approx(ALIGNED, abs=0.05)


@pytest.mark.parametrize(("name", "suggested"), [("report.xlsx", 5), ("report.jsonl", 7)])
def test_a_report_keeps_its_marks_and_comments(name, suggested):
    results = {result.id: result for result in read_report(STORED / name)}
    assert {student: r.teacher_marks for student, r in results.items() if r.teacher_marks} == TEACHER_MARKS
    assert (len(results), results["4401"].comment, results["4408"].status) == (10, "A fine opening.", "blank")
    assert results["4404"].scores["Ideas"].mark == suggested


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_a_report_aligns_a_new_run_and_gives_feedback(name, run_grade, tmp_path):
    report = shutil.copy(STORED / name, tmp_path)
    results = list(grade(ESSAYS, model=MODEL, marks=report))
    assert raws(results, "Ideas", ALIGNED) == pytest.approx(ALIGNED, abs=0.05)
    assert not any(result.stale_marks for result in results)
    assert run_grade("feedback", report, "-o", tmp_path / "pages.html").status == 0
    assert "A fine opening." in (tmp_path / "pages.html").read_text(encoding="utf-8")


def test_an_audit_sheet():
    assert read_corrections(STORED / "audit.xlsx") == {text_hash(RUDE): {"politeness": "impolite"}}
