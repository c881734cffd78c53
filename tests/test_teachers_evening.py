"""A Canvas download goes through grade, edit, regrade, feedback and export, with the bundled model."""

import csv
import shutil
import zipfile

import pytest

from gradecli.store.report import read_report

MINE = "Overall: My mark"
BLANK, OFF_TOPIC, MISSING = "4408", "4413", "4429"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def hand_in(download, essays):
    with zipfile.ZipFile(download, "w") as archive:
        for student, name, text in essays:
            surname_first = "".join(reversed(name.lower().split()))
            archive.writestr(f"{surname_first}_{student}_9{student}_My essay.txt", text)


@pytest.fixture
def succeed(run_grade):
    def run(*words):
        outcome = run_grade(*words)
        assert outcome.status == 0, outcome.stderr
        return " ".join(outcome.stdout.split())

    return run


@pytest.mark.parametrize("program", ["openpyxl", "LibreOffice"])
def test_from_a_canvas_zip_to_the_gradebook(program, request, succeed, teacher, examples, tmp_path, monkeypatch):
    save_again = request.getfixturevalue("libreoffice_calc") if program == "LibreOffice" else None
    monkeypatch.chdir(tmp_path)
    *on_time, late = rows_of(examples / "essays.csv")[1:]
    download, first = tmp_path / "submissions.zip", tmp_path / "submissions.graded.xlsx"
    gradebook = shutil.copy(examples / "canvas-gradebook.csv", "gradebook.csv")
    hand_in(download, on_time)
    summary = succeed(download.name, "--prompt", examples / "prompt.txt", "--roster", gradebook)
    assert "--marks submissions.graded.xlsx" in summary
    before = {result.id: result for result in read_report(first)}
    assert (len(before), before[MISSING].status, before[late[0]].status) == (29, "missing", "missing")

    # A teacher who is a mark more generous than the model.
    book = teacher(first)
    mine = {student: min(before[student].scores["overall"].mark + 1, 6) for student in book.ids("Mark first")}
    for student, mark in mine.items():
        book.type("Mark first", student, MINE, mark)
    book.type("Marks", "4401", "Comment", "A fine opening.")
    book.save()
    if save_again:
        shutil.copy(save_again(first), first)
    edited = first.read_bytes()

    hand_in(download, [*on_time, late])
    summary = succeed(download.name, "--marks", first.name, "--roster", gradebook)
    second = tmp_path / "submissions.graded-2.xlsx"
    assert first.read_bytes() == edited
    assert f"grade feedback {second.name}" in summary
    after = {result.id: result for result in read_report(second)}
    assert {student: r.teacher_marks["overall"] for student, r in after.items() if r.teacher_marks} == mine
    assert (len(mine), after["4401"].comment, after[late[0]].status) == (12, "A fine opening.", "scored")
    others = [student for student, result in before.items() if result.scores and student not in mine]
    rise = [after[student].scores["overall"].raw - before[student].scores["overall"].raw for student in others]
    assert 0.5 < sum(rise) / len(rise) < 1.2

    succeed("feedback", second.name)
    pages = {path.name: path for path in (tmp_path / "submissions.graded-2.feedback").iterdir()}
    assert len(pages) == 2 * 29
    page = next(path for name, path in pages.items() if "4401" in name and name.endswith(".html")).read_text("utf-8")
    assert "A fine opening." in page
    assert "confidence" not in page.lower()

    succeed("export", second.name, "--into", gradebook, "--column", "Empty lot essay", "-o", "upload.csv")
    given, upload = rows_of(tmp_path / gradebook), rows_of(tmp_path / "upload.csv")
    column = given[0].index("Empty lot essay (7781)")
    assert [row[:column] + row[column + 1 :] for row in upload] == [row[:column] + row[column + 1 :] for row in given]
    expected = {
        student: mine.get(student) or result.scores["overall"].mark
        for student, result in after.items()
        if student in mine or (result.scores and not result.flags)
    }
    assert {row[1]: float(row[column]) for row in upload[3:] if row[column]} == expected
    assert not {BLANK, OFF_TOPIC, MISSING} & expected.keys()
