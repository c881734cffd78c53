import contextlib
import csv
import io
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from gradecli.cli import main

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
