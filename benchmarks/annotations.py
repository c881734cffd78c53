"""Prints a seeded sample of annotations to judge: python -m benchmarks.annotations CORPORA

Essays are drawn evenly from PERSUADE, ELLIPSE and ASAP. An essay gives at most one annotation of each kind.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

from trainer.cards.findings import grader
from trainer.corpora.essay_sets import DEVELOPMENT, TEST, read_sets

ESSAYS = 100  # of each corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--development", action="store_true", help="use the development prompts, for tuning")
    parser.add_argument("--each", type=int, default=30, help="how many of each kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, prompts = random.Random(options.seed), DEVELOPMENT if options.development else TEST
    sets = [s for s in read_sets(options.corpora, "persuade", "ellipse", "asap") if s.prompt in prompts]
    pools = [
        [text for s in sets if s.corpus == corpus for text in s.texts] for corpus in ("persuade", "ellipse", "asap")
    ]
    texts = [text for pool in pools for text in chance.sample(pool, min(ESSAYS, len(pool)))]
    lines: dict[str, list[str]] = defaultdict(list)
    for result in grader(options.model)(chance.sample(texts, len(texts))):
        for kind in sorted({note.kind for note in result.annotations}):
            found = [note for note in result.annotations if note.kind == kind]
            note = chance.choice(found)
            start, end = max(note.start - 45, 0), note.end + 30
            pieces = result.text[start : note.start], result.text[note.start : note.end], result.text[note.end : end]
            lines[kind].append(" ".join("{}[[{}]]{} => {}".format(*pieces, note.suggestion or note.note).split()))
        for part in result.left_out:
            lines[part.kind].append(" ".join(part.text.split()))
    for name, found_lines in sorted(lines.items()):
        print(f"\n{name}: {len(found_lines)} in {len(texts)} essays")
        for number, line in enumerate(found_lines[: options.each], 1):
            print(f"{number:3} {line}")


if __name__ == "__main__":
    main()
