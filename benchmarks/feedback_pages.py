"""Writes feedback pages for a reader to judge: python -m benchmarks.feedback_pages CORPORA FOLDER

Essays are drawn half from PERSUADE and half from ELLIPSE, evenly over the marks that their raters gave. Each prompt is
graded as one class. FOLDER gets pages.html, pages.docx and pages.txt, which hold corpus text and are not to be
committed. For each page the reader says whether they would sign it unchanged, and whether anything on it is false.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from gradecli.core.records import Submission
from gradecli.core.settings import Settings
from gradecli.feedback.coach import Coach
from gradecli.feedback.writing import is_advisable
from gradecli.pages.page import Page, make_page
from gradecli.pages.text_page import page_lines
from gradecli.pages.writing import RENDERERS
from gradecli.pipeline.run import mark_submissions
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.essay_sets import read_sets
from trainer.corpora.known import DEVELOPMENT_PROMPTS, KNOWN, TEST_PROMPTS, read_known

KEY = "In the essays, (1) starts the sentence of next step 1, [A] follows a word to check, and [A: word] corrects it."


def draw(corpora: Path, prompts: frozenset[str], count: int, chance: random.Random) -> Iterator[MarkedEssay]:
    for index, (name, (corpus, rubric)) in enumerate(KNOWN.items()):
        # Leaves out the essays whose prompt was only inferred.
        certain = {text for each in read_sets(corpora, name) if each.prompt in prompts for text in each.texts}
        levels = defaultdict(list)
        for essay in read_known(corpora / name / "essays.csv.gz", corpus, rubric):
            if essay.text in certain:
                levels[int(essay.marks[str(rubric.lead.trait)])].append(essay)
        rounds = zip_longest(*(chance.sample(levels[level], len(levels[level])) for level in sorted(levels)))
        yield from [essay for each in rounds for essay in each if essay][: (count + index) // len(KNOWN)]


def pages_of(essays: list[MarkedEssay], model: str) -> Iterator[Page]:
    for prompt in sorted({essay.prompt for essay in essays}):
        own = [Submission(id=f"essay {n}", text=e.text) for n, e in enumerate(essays, 1) if e.prompt == prompt]
        with mark_submissions(own, Settings(model=model, device="cpu", annotate=True)) as run:
            coach = Coach(run.info.genre)
            for result in run:
                coaching = coach.advise(result) if is_advisable(result) else None
                yield make_page(result, run.info.rubric, coaching, with_marks=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--development", action="store_true", help="use the development prompts, for tuning")
    parser.add_argument("--essays", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    prompts = DEVELOPMENT_PROMPTS if options.development else TEST_PROMPTS
    essays = list(draw(options.corpora, prompts, options.essays, random.Random(options.seed)))
    pages = list(pages_of(essays, options.model))
    options.folder.mkdir(parents=True, exist_ok=True)
    for suffix, render in RENDERERS.items():
        (options.folder / f"pages{suffix}").write_bytes(render(pages, "Feedback"))
    lines = [KEY]
    for page in pages:
        lines += [f"\n{'=' * 80}", *page_lines(page)]
    (options.folder / "pages.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{len(pages)} pages are in {options.folder}.")


if __name__ == "__main__":
    main()
