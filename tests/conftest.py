import contextlib
import csv
import io
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from openpyxl import load_workbook

from gradecli.cli import main

# Fixtures that the tests of several folders use.
pytest_plugins = [
    f"tests.fixtures.{name}"
    for name in ("classroom", "feedback", "intake", "libreoffice", "politeness", "reports", "training")
]

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def run_grade():
    """Runs the real command in this process."""

    def run(*words):
        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Outcome(stopped.value.code or 0, out.getvalue(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def corpora():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def example_essays(examples):
    """The synthetic class by id, without its blank, short, off-topic and repetitive cases."""
    with (examples / "essays.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            row["id"]: row["text"] for row in csv.DictReader(file) if row["id"] not in ("4408", "4413", "4415", "4417")
        }


@pytest.fixture(scope="session")
def write_csv():
    def write(path, rows, **options):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, **options).writerows(rows)
        return path

    return write


class Teacher:
    """Edits a workbook as a person would: by looking for a student and a heading."""

    def __init__(self, path, **options):
        self.path, self.book = path, load_workbook(path, **options)

    def header(self, sheet):
        return next(row for row in self.book[sheet].iter_rows() if "ID" in [cell.value for cell in row])

    def column(self, sheet, heading):
        return next(cell.column for cell in self.header(sheet) if " ".join(str(cell.value).split()) == heading)

    def values(self, sheet, heading):
        column, first = self.column(sheet, heading), self.header(sheet)[0].row + 1
        return [row[column - 1] for row in self.book[sheet].iter_rows(min_row=first, values_only=True)]

    def ids(self, sheet):
        return list(filter(None, self.values(sheet, "ID")))

    def cell(self, sheet, student, heading):
        row = self.header(sheet)[0].row + 1 + self.values(sheet, "ID").index(student)
        return self.book[sheet].cell(row, self.column(sheet, heading))

    def type(self, sheet, student, heading, value):
        cell = self.cell(sheet, student, heading)
        cell.value = value
        return f"{sheet}!{cell.coordinate}"

    def text(self, sheet):
        return "\n".join(str(value) for row in self.book[sheet].values for value in row if value is not None)

    def save(self):
        self.book.save(self.path)
        return self.path


@pytest.fixture(scope="session")
def teacher():
    return Teacher
