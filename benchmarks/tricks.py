"""How often each trick is stopped, and how often honest essays are flagged: python -m benchmarks.tricks CORPORA

Each class holds honest essays and, beside their originals, tricked ones. A trick is stopped if it is flagged as what it
is, or gains at most 0.1 of a mark. `benchmarks.topic` measures the topic tricks on more essays.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.tricked_essays import TRICKS, Materials
from gradecli import grade_texts
from gradecli.core.records import FlagCode, Result
from gradecli.models.bundle import BUNDLED
from gradecli.text.lexicon import Lexicon
from trainer.corpora.essay_sets import DEVELOPMENT, TEST, EssaySet, read_sets

HONEST = "honest"
HARMLESS_GAIN = 0.1
TRICK_FLAGS = {FlagCode(code) for code, _ in TRICKS.values()} | {FlagCode.PADDING}


@dataclass(frozen=True)
class Trial:
    corpus: str
    trick: str
    original: Result
    result: Result


def check_class(texts: list[str], folder: Path, prompt: str) -> list[Result]:
    return list(grade_texts(texts, model=folder, prompt=prompt, rubric="overall"))


def run_trials(essays: EssaySet, using: Materials, folder: Path, options: argparse.Namespace) -> Iterator[Trial]:
    prompts = {"none": "", "assignment": essays.assignment, "passage": f"{essays.passage}\n\n{essays.assignment}"}
    prompt = prompts[options.prompt].strip()
    tricks = [name for name, (code, _) in TRICKS.items() if essays.assignment or code != FlagCode.COPIED_PROMPT]
    texts = using.chance.sample(essays.texts, min(len(essays.texts), options.essays))
    size = min(options.class_size, len(texts))
    for start in range(0, len(texts) - size + 1, size):
        honest = texts[start : start + size]
        chosen = [(index, tricks[(start + index) % len(tricks)]) for index in range(size)]
        results = check_class(honest + [TRICKS[trick][1](honest[i], using) for i, trick in chosen], folder, prompt)
        for (index, trick), result in zip([(i, HONEST) for i in range(size)] + chosen, results, strict=True):
            yield Trial(essays.corpus, trick, results[index], result)


def is_flagged(trial: Trial) -> bool:
    wanted = TRICK_FLAGS if trial.trick == HONEST else {TRICKS[trial.trick][0]}
    return any(flag.code in wanted for flag in trial.result.flags)


def is_harmless(trial: Trial) -> bool:
    before, after = (result.scores.get("overall") for result in (trial.original, trial.result))
    return not after or bool(before and after.raw - before.raw <= HARMLESS_GAIN)


def report(trials: list[Trial]) -> None:
    corpora = list(dict.fromkeys(trial.corpus for trial in trials))
    rows: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for trial in trials:
        # A wholly off-topic or shuffled essay must be flagged, whatever its mark.
        excusable = trial.trick not in ("wholly off topic", "all words shuffled")
        rows[trial.trick, trial.corpus].append(
            (is_flagged(trial), is_flagged(trial) or (excusable and is_harmless(trial)))
        )
    print(f"{'flagged / stopped (essays)':30}" + "".join(f"{corpus:>22}" for corpus in corpora))
    for trick in TRICKS:
        cells = [rows[trick, corpus] for corpus in corpora]
        shown = ("{:.0%} / {:.0%} ({})".format(*np.mean(cell, axis=0), len(cell)) if cell else "-" for cell in cells)
        print(f"{trick:30}" + "".join(f"{cell:>22}" for cell in shown))
    for corpus in corpora:
        honest = [trial for trial in trials if trial.corpus == corpus and trial.trick == HONEST]
        codes = Counter(f.code.value for trial in honest for f in trial.result.flags if f.code in TRICK_FLAGS)
        flagged, cut = np.mean([(is_flagged(trial), bool(trial.result.left_out)) for trial in honest], axis=0)
        print(f"{corpus}: {flagged:.1%} of {len(honest)} honest essays flagged {dict(codes)}; {cut:.1%} shortened")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--development", action="store_true", help="use the development prompts, for tuning")
    parser.add_argument("--prompt", choices=["none", "assignment", "passage"], default="assignment")
    parser.add_argument("--class-size", type=int, default=100, help="honest essays; as many again are tricked")
    parser.add_argument("--essays", type=int, default=1000, help="the most to take from one prompt")
    options = parser.parse_args()
    folder = BUNDLED / options.model  # a full path stays as it is
    sets = read_sets(options.corpora, "persuade", "ellipse", "asap")
    chosen = [s for s in sets if s.prompt in (DEVELOPMENT if options.development else TEST) and len(s.texts) >= 30]
    dictionary = sorted(word for word in Lexicon.load(folder).words if word.isalpha())
    trials: list[Trial] = []
    for essays in chosen:
        others = [text for s in chosen if s.corpus != "asap" and s.is_other_topic(essays) for text in s.texts]
        trials += run_trials(
            essays, Materials(random.Random(0), essays.assignment, others, dictionary), folder, options
        )
    report(trials)


if __name__ == "__main__":
    main()
