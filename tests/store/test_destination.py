import errno
import os
import tempfile
import zipfile
from pathlib import Path

import pytest

from gradecli.core.errors import GradeError
from gradecli.reports.write import write_report
from gradecli.store.destination import atomic_write, choose_destination


@pytest.fixture
def essays(tmp_path):
    (tmp_path / "essays.csv").write_text("id,text\n")
    return tmp_path / "essays.csv"


@pytest.mark.parametrize(
    ("given", "expected"),
    [("a.xlsx", "a.graded.xlsx"), ("a.csv.gz", "a.graded.xlsx"), ("Unit 1.2/", "Unit 1.2.graded.xlsx")],
)
def test_the_default_is_beside_the_input(tmp_path, given, expected):
    (tmp_path / given).mkdir() if given.endswith("/") else (tmp_path / given).touch()
    assert choose_destination([tmp_path / given], None) == tmp_path / expected


def test_the_current_folder_gives_its_name(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    assert choose_destination([Path()], None) == tmp_path.resolve() / "work.graded.xlsx"


def test_an_untouched_report_is_replaced_and_an_edited_one_never(essays, make_run, written, teacher):
    report = written(make_run(3))
    assert choose_destination([essays], None) == choose_destination([essays], report) == report
    edited = teacher(report)
    edited.book["Summary"]["J1"] = "a note to myself"
    kept = edited.save().read_bytes()
    assert choose_destination([essays], None).name == "essays.graded-2.xlsx"
    with pytest.raises(GradeError, match=r"edited.*essays\.graded-2\.xlsx"):
        choose_destination([essays], report)
    with pytest.raises(GradeError, match="edited"):
        write_report(make_run(3), report)
    assert report.read_bytes() == kept


def test_an_edited_csv_report_is_not_replaced(essays, make_run, written):
    report = written(make_run(3), "marks.csv")
    assert choose_destination([essays], report) == report
    report.write_bytes(report.read_bytes().replace(b"blank,,", b"blank,3,"))
    with pytest.raises(GradeError, match="edited"):
        choose_destination([essays], report)


def test_inputs_are_kept_under_any_name(essays, tmp_path, make_run, written):
    os.link(essays, tmp_path / "same.csv")
    with pytest.raises(GradeError, match="inputs"):
        choose_destination([essays], tmp_path / "same.csv")
    assert choose_destination([essays], None, [written(make_run(3))]).name == "essays.graded-2.xlsx"


def test_somebody_elses_file_is_kept(essays, tmp_path):
    (tmp_path / "gradebook.csv").write_text("id,mark\n1,4\n")
    with pytest.raises(GradeError, match="not a report"):
        choose_destination([essays], tmp_path / "gradebook.csv")


@pytest.mark.parametrize("lock", ["~$essays.graded.xlsx", ".~lock.essays.graded.xlsx#"])
def test_a_report_that_is_open_is_left_alone(essays, make_run, written, lock):
    report = written(make_run(3))
    report.with_name(lock).touch()
    assert choose_destination([essays], None).name == "essays.graded-2.xlsx"
    with pytest.raises(GradeError, match="open in another program"):
        choose_destination([essays], report)


@pytest.mark.parametrize(("name", "message"), [("out.pdf", r"\.xlsx, \.csv or \.jsonl"), ("no/out.csv", "not exist")])
def test_a_bad_destination_is_refused_before_scoring(essays, tmp_path, name, message):
    with pytest.raises(GradeError, match=message):
        choose_destination([essays], tmp_path / name)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs permissions that bind")
def test_a_read_only_folder_is_refused_before_scoring(essays, tmp_path):
    tmp_path.chmod(0o555)
    with pytest.raises(GradeError, match="-o"):
        choose_destination([essays], None)
    tmp_path.chmod(0o755)


@pytest.mark.parametrize("kind", ["xlsx", "csv", "jsonl"])
@pytest.mark.parametrize(
    ("failure", "seen"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Full"), GradeError)]
)
def test_a_failed_write_leaves_the_earlier_report_and_nothing_else(make_run, written, monkeypatch, kind, failure, seen):
    report = written(make_run(3), f"report.{kind}")
    before = report.read_bytes()

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_report(make_run(5), report)
    assert report.read_bytes() == before
    assert list(report.parent.iterdir()) == [report]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_private_file_stays_private(essays):
    essays.chmod(0o600)
    with atomic_write(essays) as temporary:
        temporary.write_text("new")
    assert (essays.read_text(), essays.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_disk_that_fills_during_zipping_gives_one_message_and_leaves_no_essays(make_run, tmp_path, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", fill_up)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(GradeError, match="Free some space"):
        write_report(make_run(3), tmp_path / "report.xlsx")
    assert not list(tmp_path.iterdir())
