"""Trains the paper's two German encoders for one epoch on samples of the German sets, and scores with each bundle.

    python -m benchmarks.politeness_german CORPORA/politeness OUTPUT

Neither set is rated for politeness: CoCoA-MT labels Sie against du, and MERLIN's level is mostly proficiency.
"""

import argparse
import csv
import random
import time
from pathlib import Path

from gradecli.core.records import Submission
from gradecli.models.bundle import MANIFEST_FILE, Bundle
from gradecli.pipeline.markers.label_scorer import LabelScorer
from trainer.politeness.corpora import corpus_rows
from trainer.request import Request
from trainer.training import train

ENCODERS = ("deepset/gbert-base", "google-bert/bert-base-german-cased")
# The column to learn, and how many texts to take.
SETS = {"de_cocoa": ("label_formal", 400), "de_merlin": ("score", 160)}
EMAILS = (
    "Sehr geehrte Frau Weber, könnten Sie mir bitte Ihre Preisliste zukommen lassen? Mit freundlichen Grüßen",
    "Hallo, kannst du mir deine Liste schicken?",
)


def write_sample(corpora: Path, name: str, size: int, path: Path) -> None:
    """Whole groups, so that a sentence comes with both its forms."""
    groups: dict[str, list[dict[str, str]]] = {}
    for row in corpus_rows(corpora, name):
        groups.setdefault(row.get("group", row["id"]), []).append(row)
    rows = [row for group in random.Random(0).sample(list(groups.values()), len(groups)) for row in group][:size]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path, help="bundles that are already here are not trained again")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, (column, size) in SETS.items():
        table = arguments.output / f"{name}.csv"
        write_sample(arguments.corpora, name, size, table)
        for encoder in ENCODERS:
            folder, started = arguments.output / f"{name}-{Path(encoder).name}", time.monotonic()
            if not (folder / MANIFEST_FILE).exists():
                request = Request((table,), folder, "politeness", epochs=1, encoder=encoder, marks=(column,))
                train(request)
            print(f"{folder.name}: {time.monotonic() - started:.0f} s")
            scorer = LabelScorer(Bundle.open(folder), "cpu")
            for email in EMAILS:
                print(" ", email, scorer.score(Submission(id="", text=email)).scores["politeness"])


if __name__ == "__main__":
    main()
