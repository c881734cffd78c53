"""Checks outlines against the parts that people marked in PERSUADE: python -m benchmarks.feedback_outlines CORPORA

A line agrees where people gave a quarter of it or more the same job.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.stats import binomtest

from gradecli.core.records import PartKind, Submission
from gradecli.core.settings import Settings
from gradecli.feedback.outline import outline
from gradecli.feedback.writing import Writing, is_advisable
from gradecli.pipeline.run import mark_submissions
from trainer.corpora.known import DEVELOPMENT_PROMPTS, TEST_PROMPTS
from trainer.lessons.arguments import read_arguments

KINDS: list[str] = list(PartKind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--essays", type=int, default=300)
    parser.add_argument("--development", action="store_true", help="use the development prompts, for tuning")
    options = parser.parse_args()
    prompts = DEVELOPMENT_PROMPTS if options.development else TEST_PROMPTS
    arguments = [each for each in read_arguments(options.corpora / "persuade") if each.prompt in prompts]
    drawn = {each.id: each for each in random.Random(0).sample(arguments, options.essays)}
    submissions = [Submission(id=each.id, text=each.text) for each in drawn.values()]
    shown, agreed = Counter[str](), Counter[str]()
    with mark_submissions(submissions, Settings(device="cpu", annotate=True)) as run:
        for result in filter(is_advisable, run):
            argument, entries = drawn[result.id], outline(Writing(result))
            shown["has an outline"] += 1
            agreed["has an outline"] += bool(entries)
            for entry in (entry for entry in entries if entry.kind in KINDS):
                line = result.text[slice(*entry.span)]
                if (start := argument.text.find(line)) >= 0:
                    kinds, _ = argument.labels(np.arange(start, start + len(line)))
                    shown[entry.kind] += 1
                    agreed[entry.kind] += int((kinds == KINDS.index(entry.kind)).mean() >= 0.25)
    for kind, count in shown.items():
        low, high = binomtest(agreed[kind], count).proportion_ci(method="wilson")
        print(f"{kind}: {agreed[kind]} of {count}, {agreed[kind] / count:.0%} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
