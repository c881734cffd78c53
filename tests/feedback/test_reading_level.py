import csv
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from gradecli.feedback import advice
from gradecli.feedback.style import ALTERNATIVES
from gradecli.pages.page import ORIGIN
from gradecli.store.report import read_report
from gradecli.text.reading_level import reading_level

TWELVE_YEARS_OLD = 7  # the US grade
WORDINGS = [
    *advice.STRENGTHS.values(),
    *(f"{title}. {wording}" for title, *wordings in advice.NEXT_STEPS.values() for wording in wordings),
    *(rule for _, rule in advice.RULES.values()),
    advice.OUTLINE,
    advice.MORE,
    ORIGIN,
]


def test_a_twelve_year_old_can_read_all_advice():
    quoted = {"mended": "We go.", "other": "We go.", "who": "friend"}
    blanks = [{"remedy": r, "focus": f} for r in ALTERNATIVES.values() for f in advice.TO_CHECK.values()]
    filled = {w.format(count=50, word="very", letter="A", **quoted, **each) for w in WORDINGS for each in blanks}
    assert {words: level for words in filled if (level := reading_level(words)) > TWELVE_YEARS_OLD} == {}


def test_the_level_follows_the_words_and_not_forgotten_stops():
    assert reading_level("") == 1
    assert reading_level("we went to the park and then we had some lunch " * 30) < 6
    assert reading_level("Municipal authorities consistently underestimate infrastructure expenditure.") == 16


def test_measuring_loads_nothing_that_could_download():
    check = "import sys, gradecli.text.reading_level as r; r.reading_level('A cat sat.'); print('nltk' in sys.modules)"
    root = Path(__file__).resolve().parents[2]
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, cwd=root).stdout == "False\n"


@pytest.fixture
def essay(tmp_path, pupils):
    (path := tmp_path / "ana.txt").write_text(pupils[0].text, encoding="utf-8")
    return path


def test_every_report_shows_the_level(run_grade, essay):
    for suffix in (".jsonl", ".csv", ".xlsx"):
        run_grade(essay, "-o", essay.with_suffix(suffix))
    level = json.loads(essay.with_suffix(".jsonl").read_text())["reading_level"]
    (row,) = csv.DictReader(essay.with_suffix(".csv").read_text(encoding="utf-8-sig").splitlines())
    cells = dict(zip(*openpyxl.load_workbook(essay.with_suffix(".xlsx"))["Marks"].values, strict=True))
    assert 1 < level == float(row["reading_level"]) == cells["Reading level\n(US grade)"]


def test_the_genre_is_kept_in_the_report_and_passed_on(run_grade, essay):
    first, second = essay.with_name("first.jsonl"), essay.with_name("second.jsonl")
    run_grade(essay, "--genre", "Narrative", "-o", first)
    run_grade(essay, "--marks", first, "-o", second)
    assert read_report(second).info.genre == "narrative"
    assert "Give --genre argument, narrative or other" in " ".join(run_grade(essay, "--genre", "poem").stderr.split())
