"""A report gets passed around, so it does not say where the teacher keeps their files."""

import json
import shlex
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from gradecli.store.report import read_report

MODEL = Path(__file__).parents[1] / "formats" / "version-1" / "essay-model"


def contents(path):
    if path.suffix == ".csv":
        return path.read_text("utf-8")
    saved = read_report(path)
    stored = json.dumps([saved._graded.info.to_json(), *(result.to_json() for result in saved)])
    if path.suffix == ".jsonl":
        return stored
    with ZipFile(path) as archive:
        return stored + "".join(archive.read(name).decode(errors="ignore") for name in archive.namelist())


@pytest.mark.parametrize("kind", ["xlsx", "jsonl", "csv"])
def test_no_report_has_a_full_path(classroom, tmp_path, monkeypatch, kind):
    for folder in ("private", "shared", "elsewhere"):
        (tmp_path / folder).mkdir()
    essays, roster, marks = (
        tmp_path / classroom.table(f"private/{name}.csv", *rows)
        for name, rows in {
            "class": ["id|text", "1|Plant trees."],
            "roster": ["id|name", "1|Ada Moss"],
            "marks": ["id|ideas", "1|4", "9|2"],
        }.items()
    )
    model, report = shutil.copytree(MODEL, tmp_path / "essay"), tmp_path / "shared" / f"report.{kind}"
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert classroom.run(essays, "--roster", roster, "--marks", marks, "--model", model, "-o", report).status == 0
    assert [word for word in (tmp_path.name, "private") if word in contents(report)] == []
    if kind != "csv":
        assert classroom.run(essays, "--marks", report, "-o", "again.jsonl").status == 0
        assert read_report("again.jsonl").info.model == str(model.resolve())
        model.rename(tmp_path / "moved")
        assert "Give its folder to --model" in classroom.run(essays, "--marks", report).said


def test_the_summarys_command_works_from_the_reports_folder_after_a_move(classroom, tmp_path, monkeypatch, teacher):
    (tmp_path / "term" / "lists").mkdir(parents=True)
    essays = classroom.table("term/class.csv", "id|text", "1|Plant trees.")
    printed = classroom.run(essays, "--roster", classroom.table("term/lists/roster.csv", "id|name", "1|Ada Moss"))
    assert "grade term/class.csv --roster term/lists/roster.csv --marks term/class.graded.xlsx" in printed.said
    monkeypatch.chdir((tmp_path / "term").rename(tmp_path / "copy"))
    lines = teacher("class.graded.xlsx").text("Summary").splitlines()
    command = next(line for line in lines if line.startswith("grade ") and "--marks" in line)
    assert classroom.run(*shlex.split(command)[1:]).status == 0


def test_a_saved_scale_finds_its_model_without_a_full_path(run_grade, tmp_path, monkeypatch, write_csv):
    model = shutil.copytree(MODEL, tmp_path / "term" / "models" / "mine")
    marks, essays = write_csv(tmp_path / "marks.csv", [("id", "ideas"), (4401, 4)]), MODEL.parent / "essays.csv"
    monkeypatch.chdir(tmp_path)
    run_grade(essays, "--model", model, "--marks", marks, "--save-scale", "term/scale.json", "-o", "first.jsonl")
    assert json.loads(Path("term/scale.json").read_text("utf-8"))["model"] == "./models/mine"
    Path("term").rename("moved")
    assert run_grade(essays, "--marks", "moved/scale.json", "-o", "second.jsonl").status == 0
    assert read_report("second.jsonl").info.scale_kind == "teacher"
