"""Signals, and ordinary failures of the machine."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from gradecli.cli import score
from gradecli.core.records import Result, Status
from gradecli.pages import writing
from gradecli.reports.workbook import book

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, links or limits")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_essay_behind(run_grade, save, essay, tmp_path, monkeypatch, name):
    number, scratch, source = getattr(signal, name), tmp_path / "scratch", save("a.txt", essay)
    if signal.getsignal(number) != signal.SIG_DFL:
        pytest.skip("this process was told to ignore the signal")
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(book, "write_about", lambda *_: signal.raise_signal(number))
    assert run_grade(source, "--model", "cts").status == 128 + number
    assert sorted(tmp_path.rglob("*")) == [source, scratch]
    assert signal.getsignal(number) == signal.SIG_DFL


@posix_only
def test_a_full_disk_is_one_line(save, essay):
    import resource

    source = save("class.csv", "id,text\n" + "".join(f'{number},"{essay}"\n' for number in range(9)))
    ended = subprocess.run(
        [sys.executable, "-B", "-m", "gradecli", source, "--model", "cts"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)),
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, ended.stderr.count("\n"), "Free some space" in ended.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("failure", "said"),
    [(MemoryError(), "out of memory"), (OSError(errno.EMFILE, "Too many open files"), "Too many open files.")],
)
def test_a_failure_of_the_machine_is_explained(run_grade, save, monkeypatch, failure, said):
    def fail(*_):
        raise failure

    monkeypatch.setattr(score, "_score", fail)
    outcome = run_grade(save("a.txt", "Text"))
    assert (outcome.status, said in outcome.stderr) == (1, True)


@posix_only
@pytest.mark.parametrize("output", ["loop.xlsx", "loop.xlsx/report.xlsx"])
def test_a_link_that_loops_is_refused(run_grade, save, tmp_path, output):
    (tmp_path / "loop.xlsx").symlink_to("loop.xlsx")
    outcome = run_grade(save("a.txt", "Text"), "-o", tmp_path / output)
    assert (outcome.status, "loop" in outcome.stderr) == (1, True)


def test_a_page_gets_a_name_that_the_system_can_hold(monkeypatch):
    monkeypatch.setattr(writing.sys, "getfilesystemencoding", lambda: "ascii")
    names = [Result(id="7", name=name, status=Status.SCORED) for name in ("Zoë Li", "李明")]
    assert [writing.file_stem(result, set()) for result in names] == ["Zoe-Li_7", "7"]


def test_wildcards_that_the_shell_left_are_expanded(run_grade, save, essay):
    folder = save("class [1]", {"ada.txt": essay, "bo.txt": essay, "cy.md": essay})
    assert "2 students" in run_grade(folder / "*.txt", "--dry-run").stdout
    assert "no file or folder" in run_grade(folder / "*.docx", "--dry-run").stderr
