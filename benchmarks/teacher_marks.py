"""How well `--marks` follows a few of a teacher's marks, judged on the essays that the teacher did not mark.

python -m benchmarks.teacher_marks DATA WORK

DATA holds asap/ and persuade/. WORK is the folder that `grade train --recipe essay --cross-validate` left.
"""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from gradecli.core.records import Submission
from gradecli.core.rubrics import BUILT_IN, Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.evaluation.measures.mark_agreement import length_baseline
from gradecli.evaluation.metrics import quadratic_weighted_kappa
from gradecli.marking.class_scale import teacher_scale
from gradecli.models.bundle import Bundle
from gradecli.models.parallel import map_chunks
from gradecli.models.traits import Trait
from gradecli.pipeline.markers.essay_scorer import EssayScorer
from trainer.corpora import read_essays
from trainer.corpora.asap import OUTPUTS, read_asap
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import grouped, split_essays
from trainer.essays.norms import trait_name
from trainer.request import Request

MARKS, CLASS_SIZE, DRAWS = 20, 150, 20
NEW_CRITERIA = ("style", "voice")


@dataclass(frozen=True, eq=False)
class Class:
    traits: Mapping[str, Trait]
    fractions: Mapping[str, np.ndarray]
    human: np.ndarray
    words: np.ndarray

    def some(self, rows: np.ndarray) -> "Class":
        return Class(
            self.traits,
            {name: values[rows] for name, values in self.fractions.items()},
            self.human[rows],
            self.words[rows],
        )


def trial(group: Class, criterion: Criterion) -> tuple[float, float, float, float, float]:
    """With the first essays marked: QWK, that of length alone, coverage, mean confidence and the share right."""
    scale, human = criterion.scale, group.human[MARKS:]
    given = {row: {criterion.name: float(group.human[row])} for row in range(MARKS)}
    fitted = teacher_scale(Rubric("trial", (criterion,), scale), group.traits, group.fractions, given)
    length = quadratic_weighted_kappa(human, length_baseline(np.log1p(group.words[MARKS:]), group.human[:MARKS], scale))
    if criterion.name not in fitted.conversions:
        return np.nan, length, np.nan, np.nan, np.nan
    conversion, usual = fitted.conversions[criterion.name], dict.fromkeys(group.fractions, 1.0)
    rows = (
        {name: float(group.fractions[name][row]) for name in conversion.weights}
        for row in range(MARKS, len(group.human))
    )
    scores = [conversion.score(fractions, usual, scale) for fractions in rows]
    marks, lows, highs, confidences = np.array([(s.mark, s.low, s.high, s.confidence) for s in scores]).T
    covered, right = (lows <= human) & (human <= highs), np.abs(marks - human) <= scale.span / 10
    return quadratic_weighted_kappa(human, marks), length, covered.mean(), confidences.mean(), right.mean()


def trials(group: Class, criterion: Criterion, size: int, draws: int = DRAWS) -> np.ndarray:
    random = np.random.default_rng(0)
    return np.array([trial(group.some(random.permutation(len(group.human))[:size]), criterion) for _ in range(draws)])


def report(title: str, figures: np.ndarray) -> None:
    kappa, length, covered, confidence, right = np.nanmean(figures, 0)
    print(
        f"{title}: QWK {kappa:.3f} (length alone {length:.3f}); in range {covered:.1%}; confidence {confidence:.2f}, "
        f"right {right:.2f}; refused {np.isnan(figures[:, 0]).mean():.0%}"
    )


def word_counts(essays: list[MarkedEssay]) -> np.ndarray:
    return np.array([len(essay.text.split()) for essay in essays])


def asap(data: Path, work: Path) -> None:
    by_prompt = []
    essays = read_asap(data / "asap" / "training_set_rel3.tsv", (*OUTPUTS, *NEW_CRITERIA))
    for prompt, members in grouped(essays, lambda essay: essay.prompt).items():
        fold = json.loads((work / "seed-12" / f"fold-{prompt}" / "predictions.json").read_bytes())
        traits = msgspec.convert(fold["traits"], dict[str, Trait])
        fractions = {name: trait.fraction(np.array(fold["quality"])) for name, trait in traits.items()}
        by_trait = []
        for output in outputs_of(members):
            human = np.array([essay.marks.get(output, np.nan) for essay in members])
            group = Class(traits, fractions, human, word_counts(members)).some(np.flatnonzero(~np.isnan(human)))
            trait = None if output in NEW_CRITERIA else trait_name(members[0], output)
            figures = trials(group, Criterion(output, trait, members[0].scales[output]), 700)
            by_trait.append(figures.mean(0)) if trait else report(f"ASAP {prompt}, {output}, never trained on", figures)
        by_prompt.append(np.mean(by_trait, 0))
    report("ASAP, mean over traits and then prompts", np.array(by_prompt))


def persuade(data: Path) -> None:
    scorer, figures = EssayScorer(Bundle.open("essay"), BUILT_IN["overall"], "auto", "", annotate=False), []
    test = split_essays(read_essays(Request((data / "persuade",), Path()))).test
    for members in grouped(test, lambda essay: essay.prompt).values():
        readings = map_chunks(scorer.read, (Submission(id=essay.id, text=essay.text) for essay in members), 4)
        read = [(essay, r.quality) for essay, (_, r) in zip(members, readings, strict=True) if r]
        fractions = {"overall": scorer.traits["overall"].fraction(np.array([quality for _, quality in read]))}
        human = np.array([2 * essay.marks["overall"] + 1 for essay, _ in read])
        group = Class(scorer.traits, fractions, human, word_counts([essay for essay, _ in read]))
        figures += list(trials(group, Criterion("overall", "overall", Scale(0, 20)), CLASS_SIZE, 5 * DRAWS))
    report("PERSUADE test prompts, classes of 150, 2 x mark + 1 out of 20", np.array(figures))


if __name__ == "__main__":
    asap(Path(sys.argv[1]), Path(sys.argv[2]))
    persuade(Path(sys.argv[1]))
