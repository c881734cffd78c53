"""Turns a trained network's predictions into traits: a blend, a standard scale, a typical class and a calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from gradecli.core.rubrics import BUILT_IN
from gradecli.core.scale import Scale
from gradecli.evaluation.metrics import correlation
from gradecli.marking.scales import before_rounding
from gradecli.models.traits import Calibration, Trait, TypicalClass, uncertainty_signals
from trainer.corpora.asap import ASAP
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.known import PERSUADE
from trainer.corpora.splits import Split, grouped
from trainer.essays.built import Scorer
from trainer.essays.calibration import calibrate

SHORT_ANSWERS = "short-answers"
# A held-out essay's standard fraction for each output, from a model that never saw its prompt.
OutOfFold = Mapping[MarkedEssay, Mapping[str, float]]

_SHARED_WITH_ANSWERS = ("overall", "content")
# Three quarters for a reader's two ridges that learnt from prompts with their own scales.
_FIXED_BLEND = np.array([1, 0, 2, 1])
_EVEN_BLEND_WORTH, _SAME_SPREAD_WORTH = 30, 200  # essays
_WIDEST = 1.15
_MOST_FOR_NORMS = 4000  # of one standard
_FEWEST_IN_CLASS = 20


def trait_name(essay: MarkedEssay, output: str) -> str:
    """Short answers are marked to a scale of their own, even where they share an output with essays."""
    return f"response_{output}" if essay.short_answer and output in _SHARED_WITH_ANSWERS else output


def population_name(essay: MarkedEssay) -> str:
    return SHORT_ANSWERS if essay.short_answer else essay.corpus.name


@dataclass(frozen=True, eq=False)
class Judged:
    """The network's predictions of the training and development essays."""

    split: Split
    outputs: list[str]
    rows: dict[MarkedEssay, int]
    quality: np.ndarray
    novelty: np.ndarray

    @classmethod
    def by(cls, scorer: Scorer, split: Split) -> "Judged":
        standards = grouped(split.training, lambda essay: essay.standard).values()
        sample = [essay for essays in standards for essay in essays[:: -(-len(essays) // _MOST_FOR_NORMS)]]
        essays = [*sample, *split.development]
        rows = {essay: row for row, essay in enumerate(essays)}
        return cls(Split(sample, split.development), scorer.outputs, rows, *scorer.predictions(essays))

    def predictions(self, essays: Sequence[MarkedEssay], output: str) -> np.ndarray:
        return self.quality[[self.rows[essay] for essay in essays], :, self.outputs.index(output)].astype(float)

    def novelties(self, essays: Sequence[MarkedEssay]) -> np.ndarray:
        return self.novelty[[self.rows[essay] for essay in essays]]


def fit_traits(judged: Judged, out_of_fold: OutOfFold | None = None) -> dict[str, Trait]:
    essays = [*judged.split.training, *judged.split.development]
    names = {
        trait_name(essay, output): output for essay in essays for output in essay.marks if output in judged.outputs
    }
    return {name: _fit_trait(name, output, judged, out_of_fold or {}) for name, output in names.items()}


def _fit_trait(name: str, output: str, judged: Judged, out_of_fold: OutOfFold) -> Trait:
    marked = judged.split.only(lambda essay: output in essay.marks and trait_name(essay, output) == name)
    anchored = marked.only(lambda essay: essay.corpus.one_rubric)
    own = anchored if anchored.training else marked
    population = [*own.training, *own.development]
    # ASAP's essay traits have no scale of their own, so a 4 is made as rare as a 4 overall in PERSUADE.
    persuade = [essay for essay in judged.rows if essay.corpus == PERSUADE]
    borrowed = bool(persuade) and population[0].corpus == ASAP and not population[0].short_answer
    human = _fractions(persuade, "overall") if borrowed else _fractions(population, output)
    development = own.development or own.training
    population = persuade if borrowed else population
    scale = _standard_scale(population[0], output)

    blend = _blend(judged, population, marked.development or marked.training, output)
    quality = judged.predictions(population, output) @ blend
    weights = blend * before_rounding(float(human.std()), scale) / max(quality.std(), 1e-6)
    if development[0].corpus.one_rubric and judged.split.is_held_out(development):
        weights *= _widening(judged.predictions(development, output) @ weights, development, output, scale)
    shift = float(human.mean() - (judged.predictions(population, output) @ weights).mean())

    def predict(essays: Sequence[MarkedEssay]) -> np.ndarray:
        return shift + judged.predictions(essays, output) @ weights

    if development[0].corpus.one_rubric:
        signals = uncertainty_signals(
            predict(development), judged.predictions(development, output), judged.novelties(development)
        )
        held_out = judged.split.is_held_out(development)
        calibration = calibrate(
            predict(development), _fractions(development, output), signals, scale, held_out=held_out
        )
        seen = development, predict(development)
    else:
        left_out = [e for e, fractions in out_of_fold.items() if output in fractions and trait_name(e, output) == name]
        seen = (
            (left_out, np.array([out_of_fold[e][output] for e in left_out]))
            if left_out
            else (development, predict(development))
        )
        calibration = _approximate(*seen, output, scale, human if borrowed else None)
    typical = _typical_class([*marked.training, *marked.development], judged, output, _correlation(*seen, output))
    return Trait(
        judged.outputs.index(output),
        tuple(weights.tolist()),
        shift,
        scale,
        float(human.mean()),
        population_name(population[0]),
        typical,
        calibration,
    )


def _widening(predicted: np.ndarray, development: list[MarkedEssay], output: str, scale: Scale) -> float:
    """A model is less sure on a new prompt than on those that it learnt, so its marks there would crowd the middle."""
    wanted = before_rounding(float(_fractions(development, output).std()), scale) / max(predicted.std(), 1e-6)
    say = len(development) / (len(development) + _SAME_SPREAD_WORTH)
    return float(np.clip(1 + say * (wanted - 1), 1, _WIDEST))


def _standard_scale(essay: MarkedEssay, output: str) -> Scale:
    if essay.corpus in (ASAP, PERSUADE):
        return BUILT_IN["response" if essay.short_answer else "traits"].scale
    return essay.scales[output]


def _fractions(essays: Sequence[MarkedEssay], output: str) -> np.ndarray:
    return np.array([essay.fraction(output) for essay in essays])


def _blend(judged: Judged, population: list[MarkedEssay], development: list[MarkedEssay], output: str) -> np.ndarray:
    """Non-negative weights for the predictions, drawn toward an even blend.

    Essays on training prompts would favour whichever prediction had memorised their topics, so ASAP's have no say, and
    for its own traits the blend is fixed.
    """
    spreads = np.maximum(judged.predictions(population, output).std(0), 1e-6)
    count = len(spreads)
    if count == 1:
        return 1 / spreads
    development = [essay for essay in development if essay.corpus.one_rubric]
    if not development:
        return _FIXED_BLEND / spreads
    prior = np.sqrt(_EVEN_BLEND_WORTH) * np.eye(count)
    design, wanted = [prior], [prior @ np.full(count, 0.8 / count)]
    for essays in grouped(development, lambda essay: essay.standard).values():
        predictions, human = judged.predictions(essays, output) / spreads, _fractions(essays, output)
        design.append((predictions - predictions.mean(0)) / max(predictions.mean(1).std(), 1e-6))
        wanted.append((human - human.mean()) / max(human.std(), 1e-6))
    weights = nnls(np.vstack(design), np.concatenate(wanted))[0]
    return (weights if weights.any() else 1) / spreads


def _approximate(
    essays: list[MarkedEssay], predicted: np.ndarray, output: str, scale: Scale, borrowed: np.ndarray | None
) -> Calibration:
    """For marks that were not given on the standard scale. On a borrowed one, only their correlation carries over."""
    human = _fractions(essays, output)
    if borrowed is not None:
        predicted, human = predicted.copy(), human.copy()
        for rows in grouped(range(len(essays)), lambda row: essays[row].prompt).values():
            for values in (predicted, human):
                spread = before_rounding(float(borrowed.std()), scale) / max(values[rows].std(), 1e-6)
                values[rows] = borrowed.mean() + (values[rows] - values[rows].mean()) * spread
    signals = uncertainty_signals(predicted, np.zeros((len(essays), 1)), np.ones(len(essays)))
    return calibrate(predicted, np.clip(human, 0, 1), signals, scale, held_out=False)


def _classes(essays: Sequence[MarkedEssay]) -> list[list[int]]:
    prompts = grouped(range(len(essays)), lambda row: (essays[row].corpus, essays[row].prompt)).values()
    return [rows for rows in prompts if len(rows) >= _FEWEST_IN_CLASS] or [list(range(len(essays)))]


def _correlation(essays: list[MarkedEssay], predicted: np.ndarray, output: str) -> float:
    human = _fractions(essays, output)
    within = np.nan_to_num([correlation(human[rows], predicted[rows]) for rows in _classes(essays)])
    return float(np.clip(within.mean(), 0.05, 0.95))


def _typical_class(essays: list[MarkedEssay], judged: Judged, output: str, within_class: float) -> TypicalClass:
    """Prompts with their own scales come first: like a teacher, each marked its class against its own expectations."""
    essays = [essay for essay in essays if not essay.corpus.one_rubric] or essays
    own = alike = _class_moments(essays, output)
    if not essays[0].corpus.one_rubric:
        # A trait may have only two such prompts, so the other traits of that kind of writing steady its figures.
        kind = [e for e in judged.rows if not e.corpus.one_rubric and e.short_answer == essays[0].short_answer]
        alike = np.hstack([_class_moments([e for e in kind if name in e.marks], name) for name in outputs_of(kind)])
    means, variances = alike
    # Not knowing how good a class really is adds to the spread that agrees best with its marks.
    spread = max(float(np.sqrt(variances.mean() + means.var())), 0.01)
    return TypicalClass(float(own[0].mean() + means.mean()) / 2, spread, within_class)


def _class_moments(essays: list[MarkedEssay], output: str) -> np.ndarray:
    """A row of the classes' means, and one of their variances."""
    fractions = _fractions(essays, output)
    return np.array([(fractions[rows].mean(), fractions[rows].var()) for rows in _classes(essays)]).T
