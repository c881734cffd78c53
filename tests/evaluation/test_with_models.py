"""The whole path, with the bundled models, on the synthetic class."""

import csv
import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def read(name):
    with (EXAMPLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def evaluate_rows(run_grade, tmp_path):
    def run(rows, *options):
        with (tmp_path / "marked.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        outcome = run_grade("evaluate", tmp_path / "marked.csv", "-o", tmp_path / "figures.json", *options)
        assert outcome.status == 0, outcome.stderr
        return json.loads((tmp_path / "figures.json").read_bytes())

    return run


def test_marks_that_were_given_are_not_judged(evaluate_rows, tmp_path):
    marks = {row["id"]: row["overall"] for row in read("marks.csv")}
    rows = [row | {"overall": marks[row["id"]]} for row in read("essays.csv") if row["id"] in marks]
    (tmp_path / "given.csv").write_text("id,overall\n4401,6\n4402,3\n4404,1\n")
    figures = evaluate_rows(rows, "--model", "cts", "--marks", tmp_path / "given.csv")
    assert (figures["scale_kind"], figures["counts"]["judged"], figures["counts"]["given_with_marks"]) == (
        "teacher",
        9,
        3,
    )
    assert figures["criteria"]["overall"]["marks"]["pooled"]["correlation"]["value"] > 0.7
