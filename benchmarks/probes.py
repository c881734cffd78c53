"""Whether a model reads: python -m benchmarks.probes CORPORA [--model NAME] [--development]

These are the probes of the default model's card, for any model with the traits rubric.
"""

import argparse
from pathlib import Path

from trainer.cards.findings import Findings, grader
from trainer.cards.probes import probe
from trainer.corpora import read_essays
from trainer.corpora.splits import split_essays
from trainer.request import Request


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--development", action="store_true", help="use the development prompts' essays")
    options = parser.parse_args()
    data = (options.corpora / "persuade", options.corpora / "errors")
    split = split_essays(read_essays(Request(data, Path())))
    essays, grade, findings = (
        split.development if options.development else split.test,
        grader(options.model),
        Findings(),
    )
    probe(findings, grade, list(zip(essays, grade(essay.text for essay in essays), strict=True)), data)
    for table in (findings.cells(), *findings.tables.values()):
        print("\n".join(" | ".join(row) for row in table), end="\n\n")


if __name__ == "__main__":
    main()
