"""Scales and reports that were made with version 1 of a model, used with a later one."""

import json
import shutil
from pathlib import Path

import pytest

from gradecli import GradeError, grade
from gradecli.models import bundle
from gradecli.models.manifest import manifest_checksum
from gradecli.store.report import read_report

VERSION_1 = Path(__file__).parents[1] / "formats" / "version-1"
ESSAYS, SCALE = VERSION_1 / "essays.csv", VERSION_1 / "scale.json"
CARRIED = "fitted to version 1 of the model 'essay-model', and has been carried over to version 2"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a model among the bundled ones, as an upgrade does. Each version marks a hundredth of the scale higher."""
    monkeypatch.setattr(bundle, "BUNDLED", tmp_path / "bundled")

    def install(version=2, name="essay-model", without=()):
        folder = shutil.copytree(VERSION_1 / "essay-model", tmp_path / "bundled" / name, dirs_exist_ok=True)
        stored = json.loads((folder / "manifest.json").read_bytes()) | {"name": name, "version": version}
        stored["traits"] = {
            trait: norms | {"shift": norms["shift"] + (version - 1) / 100}
            for trait, norms in stored["traits"].items()
            if trait not in without
        }
        (folder / "manifest.json").write_text(json.dumps(stored | {"checksum": manifest_checksum(stored)}))
        return name

    return install


@pytest.fixture
def run(run_grade, tmp_path):
    def run(*words):
        path = tmp_path / f"report-{len(list(tmp_path.glob('report-*')))}.jsonl"
        outcome = run_grade(ESSAYS, *words, "-o", path)
        assert outcome.status == 0, outcome.stderr
        return read_report(path)

    return run


def ideas(report):
    return [result.scores["Ideas"].raw for result in report if result.scores]


def warnings(report):
    return " ".join(report.info.warnings)


def test_the_first_releases_scale_carries_over_with_a_note(install, run):
    before, after = (run("--marks", SCALE, "--model", model) for model in (VERSION_1 / "essay-model", install()))
    assert ideas(after) != ideas(before)
    assert ideas(after) == pytest.approx(ideas(before), abs=0.15)
    assert (after.info.scale_kind, "carried over" in warnings(before)) == ("teacher", False)
    assert CARRIED in warnings(after)
    assert "fresh marks" in warnings(after)


def test_a_scale_knows_its_version_and_finds_the_upgraded_model(install, run, tmp_path):
    run("--marks", VERSION_1 / "report.jsonl", "--model", install(2), "--save-scale", tmp_path / "mine.json")
    assert "carried over" not in warnings(run("--marks", tmp_path / "mine.json"))
    install(3)
    assert "version 2 of the model 'essay-model', and has been carried over to version 3" in warnings(
        run("--marks", tmp_path / "mine.json")
    )


def test_an_inherited_scale_carries_over_and_keeps_its_note(install, run):
    old = run("--marks", SCALE, "--model", VERSION_1 / "essay-model")
    new = run("--marks", old.path, "--model", install())
    again = run("--marks", new.path)
    assert ideas(again) == ideas(new) == pytest.approx(ideas(old), abs=0.15)
    assert CARRIED in warnings(new)
    assert CARRIED in warnings(again)


@pytest.mark.parametrize(("marks", "refitted"), [(7, False), (8, True)])
def test_a_few_fresh_marks_replace_a_carried_scale_that_rests_on_many(install, run, tmp_path, marks, refitted):
    (tmp_path / "many.json").write_text(json.dumps(json.loads(SCALE.read_bytes()) | {"marks": 30}))
    path = run("--marks", tmp_path / "many.json", "--model", install()).path
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    for line in [line for line in lines if line["scores"]][:marks]:
        line["teacher_marks"] = {"Ideas": line["scores"]["Ideas"]["mark"] // 2}
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    report = run("--marks", path)
    assert (bool(report.info.agreement), CARRIED in warnings(report)) == (refitted, not refitted)


@pytest.mark.parametrize("name", ["report.xlsx", "report.jsonl"])
def test_an_old_reports_marks_are_kept_and_fitted_again(install, run, name):
    report = run("--marks", VERSION_1 / name, "--model", install())
    assert [r.teacher_marks for r in report] == [r.teacher_marks for r in read_report(VERSION_1 / name)]
    assert report.info.agreement["Ideas"].marks == 4
    assert "made with another version" in warnings(report)


def test_a_scale_is_refused_for_an_unrelated_model(install):
    with pytest.raises(GradeError, match="'other' is not a version of that one"):
        list(grade(ESSAYS, marks=SCALE, model=install(name="other")))


def test_a_scale_is_refused_where_a_trait_has_gone(install):
    with pytest.raises(GradeError, match="needs style, which version 2 of 'essay-model' does not measure"):
        list(grade(ESSAYS, marks=SCALE, model=install(without=["style"])))


def test_an_inherited_scale_that_cannot_carry_over_is_left_out_with_a_warning(install, run):
    old = run("--marks", SCALE, "--model", VERSION_1 / "essay-model")
    report = run("--marks", old.path, "--model", install(name="other"))
    assert report.info.scale_kind == "standard"
    assert "is not a version of that one" in warnings(report)


@pytest.mark.parametrize(
    ("old", "new"),
    [('"shift": ', '"shift": NaN, "was": '), ('"marks"', '"mark"'), ('"weights"', '"weights": {}, "was"'), ("{", "[")],
)
def test_a_damaged_scale_is_named(tmp_path, old, new):
    (tmp_path / "mine.json").write_text(SCALE.read_text().replace(old, new))
    with pytest.raises(GradeError, match=r"mine\.json, or it is damaged"):
        list(grade(ESSAYS, marks=tmp_path / "mine.json"))
