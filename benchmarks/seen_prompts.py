"""ASAP's traits with the prompt seen: `grade train --from essay` for each prompt, in Taghipour and Ng's five folds.

python -m benchmarks.seen_prompts DATA WORK

The bundled traits have learnt ASAP's marks, so they are not used; the encoder has seen none. WORK keeps its readings.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.metrics import mean, quadratic_weighted_kappa
from trainer.corpora.asap import OUTPUTS, read_asap
from trainer.corpora.corpus import Corpus
from trainer.corpora.rows import read_rows
from trainer.corpora.splits import Split, grouped
from trainer.essays.norms import Judged, fit_traits
from trainer.reader.continuing import ContinuedBuilder, continued_recipe, open_start
from trainer.reader.fitted import FittedReader, Stage
from trainer.request import Request

FOLDS = 5


def kappas(stage: Stage, split: Split) -> dict[str, float]:
    reader, found = FittedReader(stage, split.training, split.test[0].prompt), {}
    for name, trait in fit_traits(Judged.by(reader, split)).items():
        essays = split.marked(name).test
        marks = [trait.scale.nearest(trait.scale.at(own)) for own in trait.fraction(reader.predictions(essays)[0])]
        found[name] = quadratic_weighted_kappa([essay.marks[name] for essay in essays], marks)
    return found


def main(data: Path, work: Path) -> None:
    request, start, table = Request((data / "asap",), work / "asap"), open_start("essay"), Corpus("own", "", "", True)
    marked = read_asap(data / "asap" / "training_set_rel3.tsv", (*OUTPUTS, "style", "voice"))
    essays = [replace(essay, corpus=table, short_answer=False) for essay in marked]
    folds = {row["essay_id"]: int(row["test_fold"]) for row in read_rows(data / "asap", "folds.csv")}
    stage = ContinuedBuilder(request, continued_recipe(start), essays, start, keeps_marks=False).stage
    by_prompt = []
    for prompt, members in grouped((essay for essay in essays if essay.id in folds), lambda e: e.prompt).items():
        found = []
        for fold in range(FOLDS):
            places = {essay: min((fold - folds[essay.id]) % FOLDS, 2) for essay in members}
            parts = grouped(members, places.__getitem__)
            found.append(kappas(stage, Split(parts[2], parts[1], parts[0])))
        traits = {name: mean([own[name] for own in found]) for name in found[0]}
        by_prompt.append(mean(list(traits.values())))
        print(f"Prompt {prompt}: {by_prompt[-1]:.3f}", *(f"{name} {kappa:.3f}" for name, kappa in traits.items()))
    whole = Estimate.of(mean, np.array(by_prompt))
    print(f"Mean trait QWK by prompt: {whole.value:.3f} ({whole.low:.3f} to {whole.high:.3f})")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
