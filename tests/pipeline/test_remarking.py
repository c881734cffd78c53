"""A stored report, fitted to new marks, must be what the command would have made."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Accommodation, Submission
from gradecli.core.settings import Settings
from gradecli.pipeline.remarking import Remarker
from gradecli.pipeline.run import mark_submissions
from gradecli.reports.scale_file import write_scale
from gradecli.reports.write import write_next_report
from gradecli.store.report import read_report

VERSION_1 = Path(__file__).parents[1] / "formats" / "version-1"


@pytest.fixture(scope="module")
def report(run_grade, examples, tmp_path_factory):
    path = tmp_path_factory.mktemp("remarking") / "essays.graded.jsonl"
    assert run_grade(examples / "essays.csv", "--scale", "0-20", "--review", "3", "-o", path).status == 0
    return read_report(path)


@pytest.fixture(scope="module")
def marks(report):
    """A teacher for whom conventions are everything."""
    scored = [result for result in report if result.scores]
    return {result.id: {"overall": result.scores["conventions"].mark} for result in scored[:-4]}


def test_the_next_report_is_the_commands(report, marks, run_grade, examples, write_csv):
    folder = report.path.parent
    table = write_csv(folder / "marks.csv", [("id", "overall"), *((id, own["overall"]) for id, own in marks.items())])
    words = ("--marks", report.path, "--marks", table, "--review", "3", "-o", folder / "command.jsonl")
    assert run_grade(examples / "essays.csv", *words).status == 0
    remarker = Remarker(report)
    path = write_next_report(remarker.regraded({id: GivenMarks(own) for id, own in marks.items()}), report.path)
    ours, commands = read_report(path), read_report(folder / "command.jsonl")
    assert path.name == "essays.graded-2.jsonl"
    assert list(ours) == list(commands)
    assert replace(ours.info, created="", warnings=()) == replace(commands.info, created="", warnings=())
    assert ours.info.agreement["overall"].learnt

    now = remarker.suggest(marks)
    assert all(now.scores(result.id) == result.scores for result in commands if not result.teacher_marks)
    assert (now.agreement, tuple(now.next_ids(24))) == (commands.info.agreement, commands.info.mark_next)
    assert not set(now.next_ids(24)) & set(marks)
    assert write_next_report(Remarker(ours).regraded({}), report.path).name == "essays.graded-3.jsonl"


def test_without_marks_nothing_moves_and_a_warning_goes_with_its_cause(report, marks):
    assert list(Remarker(report).regraded({})) == list(report)
    first = next(iter(marks))
    one = read_report(write_next_report(Remarker(report).regraded({first: GivenMarks(marks[first])}), report.path))
    assert "only 1 of your marks" in " ".join(one.info.warnings)
    assert Remarker(one).regraded({first: GivenMarks()}).info.warnings == report.info.warnings


def test_a_damaged_profile_keeps_the_suggestions_and_says_so(report, marks, tmp_path):
    lines = [json.loads(line) for line in report.path.read_text().splitlines()]
    lines[0]["profile"] = lines[0]["profile"][8:]
    (tmp_path / "damaged.jsonl").write_text("\n".join(map(json.dumps, lines)))
    now = Remarker(read_report(tmp_path / "damaged.jsonl")).suggest(marks)
    assert "damaged" in now.warnings[0]
    assert all(now.scores(result.id) == result.scores for result in report)


def test_a_report_of_the_first_release_is_shifted_and_stretched(tmp_path):
    lines = [json.loads(line) for line in (VERSION_1 / "report.jsonl").read_text().splitlines()]
    lines[0]["run"]["model"] = str(shutil.copytree(VERSION_1 / "essay-model", tmp_path / "model"))
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    old = read_report(tmp_path / "old.jsonl")
    same = Remarker(old).suggest({result.id: result.teacher_marks for result in old})
    harsher = Remarker(old).suggest({r.id: {"Ideas": r.teacher_marks["Ideas"] - 3} for r in old if r.teacher_marks})
    # Its best essays were all cut off at the top of the scale, so the fit cannot be quite the same.
    before = {result.id: result.scores["Ideas"].raw for result in old if result.scores}
    assert {id: same.scores(id)["Ideas"].raw for id in before} == pytest.approx(before, abs=1)
    assert all(harsher.scores(id)["Ideas"].raw < same.scores(id)["Ideas"].raw - 0.3 for id in before)
    assert sorted(before, key=lambda id: harsher.scores(id)["Ideas"].raw) == sorted(before, key=before.get)


def test_what_was_learnt_is_saved_without_text_and_spares_an_accommodated_student(report, marks, tmp_path):
    graded = Remarker(report).regraded({id: GivenMarks(own) for id, own in marks.items()})
    write_scale(graded.info, tmp_path / "scale.json")
    stored = (tmp_path / "scale.json").read_text("utf-8")
    assert not any(word in stored for result in report for word in result.text.split() if len(word) > 13)
    # At the floor of the scale, sparing a student could not show.
    above = (result for result in graded if result.scores and result.scores["overall"].raw > 0)
    worst = min(above, key=lambda result: result.scores["conventions"].raw)
    pupils = [Submission(id=str(kind), text=worst.text, accommodation=kind) for kind in (None, *Accommodation)]
    with mark_submissions(pupils, Settings(marks=tmp_path / "scale.json")) as run:
        as_written, spelling, conventions = (result.scores["overall"].raw for result in run)
    assert as_written == worst.scores["overall"].raw
    assert as_written < spelling < conventions
