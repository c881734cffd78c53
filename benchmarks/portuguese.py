"""Trains the essay recipe on one half of Essay-BR with a multilingual encoder, and evaluates it on the other.

python -m benchmarks.portuguese DATA OUTPUT
"""

import csv
import sys
from pathlib import Path

from gradecli.cli import main as grade
from gradecli.tables.table import read_table
from trainer.request import Request
from trainer.training import train

ENCODER = "FacebookAI/xlm-roberta-base"


def main(data: Path, output: Path) -> None:
    source, half, model = data / "essay_br" / "essays.csv.gz", output / "training.csv", output / "model"
    table = read_table(source)
    output.mkdir(parents=True, exist_ok=True)
    with half.open("w", newline="", encoding="utf-8") as file:
        rows = (row.cells for row in table.rows if row.cells[table.column("split")] == "development")
        csv.writer(file).writerows([table.headers, *rows])
    train(Request((half,), model, "essay", encoder=ENCODER, resume=True))
    grade(["evaluate", str(source), "--only", "split=testing", "--model", str(model)])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
