"""How well `--marks` follows a teacher, judged on the essays that the teacher did not mark.

python -m benchmarks.teacher_marks CORPORA

People's marks in a corpus stand in for the teacher's. Intervals resample both the essays and the draws of marked ones.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.marked_classes import NEW_CRITERIA, SPOILERS, Class, asap_classes, held_out_classes
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.evaluation.measures.mark_agreement import length_baseline
from gradecli.evaluation.metrics import quadratic_weighted_kappa
from gradecli.marking.class_scale import ClassScale, saved_scale, teacher_scale
from gradecli.marking.profiles import Profiles
from gradecli.marking.teaching import gain_of_ten
from gradecli.models.bundle import Bundle
from trainer.corpora.corpus import outputs_of
from trainer.essays.norms import trait_name

_RESAMPLES = 300
_CLASS_SIZE = 150
_PERSUADE_MARKS, _ELLIPSE_MARKS = (12, 20, 60, 200), (12, 20, 60)


@dataclass(frozen=True, eq=False)
class Teacher:
    group: Class
    criterion: Criterion
    marks: np.ndarray

    @classmethod
    def of(cls, group: Class, output: str, trait: str | None) -> "Teacher":
        marks = np.array([essay.marks[output] for essay in group.essays])
        return cls(group, Criterion("mark", trait, group.essays[0].scales[output]), marks)

    def fit(self, rows: Sequence[int], *, learns: bool = True) -> ClassScale:
        group, scale = self.group, self.criterion.scale
        given = {"mark": {row: scale.fraction(self.marks[row]) for row in rows}}
        profiles = replace(group.profiles, is_current=learns)
        return teacher_scale(Rubric("trial", (self.criterion,), scale), group.traits, profiles, given, group.spoilings)

    def trial(self, rows: list[int], unjudged: list[int], *, learns: bool = True) -> "Trial":
        fitted = self.fit(rows, learns=learns)
        suggested = self.suggested(fitted, self.group.profiles, range(len(self.marks)))
        suggested[unjudged] = np.nan
        return Trial(self, rows, fitted, suggested)

    def suggested(self, fitted: ClassScale, profiles: Profiles, rows: Sequence[int]) -> np.ndarray:
        """The mark, the unrounded mark and the range's ends, by row. Not numbers where it is left for the teacher."""
        rubric = Rubric("trial", (self.criterion,), self.criterion.scale)
        scores = (fitted.scores(rubric, profiles, row).get("mark") for row in rows)
        return np.array([(s.mark, s.raw, s.low, s.high) if s else [np.nan] * 4 for s in scores])


@dataclass(frozen=True, eq=False)
class Trial:
    """One draw of marked essays. `suggested` is not a number for those."""

    teacher: Teacher
    rows: list[int]
    fitted: ClassScale
    suggested: np.ndarray

    def kappa(self, rows: np.ndarray) -> float:
        rows = rows[~np.isnan(self.suggested[rows, 0])]
        return quadratic_weighted_kappa(self.teacher.marks[rows], self.suggested[rows, 0])


Trials = list[list[Trial]]  # by teacher and draw


def run(teachers: Sequence[Teacher], count: int, draws: int, *, learns: bool = True) -> Trials:
    def trial(teacher: Teacher, seed: int) -> Trial:
        rows = np.random.default_rng(seed).permutation(len(teacher.marks))[:count].tolist()
        return teacher.trial(rows, rows, learns=learns)

    return [[trial(teacher, seed) for seed in range(draws)] for teacher in teachers]


def kappas(trials: Trials) -> np.ndarray:
    """The mean QWK, then that of each resample. Resamples are the same at every call, so differences are paired."""
    random, figures = np.random.default_rng(0), []
    for own in trials:
        size = len(own[0].teacher.marks)
        samples = [(np.arange(size), np.arange(len(own)))]
        samples += [
            (random.integers(size, size=size), random.integers(len(own), size=len(own))) for _ in range(_RESAMPLES)
        ]
        figures.append([np.nanmean([own[draw].kappa(rows) for draw in draws]) for rows, draws in samples])
    return np.mean(figures, 0)


def shown(figures: np.ndarray) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(figures[0], *np.quantile(figures[1:], [0.025, 0.975]))


def mean_of(trials: Trials, measure: Callable[[Trial], float]) -> float:
    return float(np.nanmean([measure(trial) for own in trials for trial in own]))


def _in_range(trial: Trial) -> float:
    judged = ~np.isnan(trial.suggested[:, 0])
    marks, (*_, low, high) = trial.teacher.marks[judged], trial.suggested[judged].T
    return float(np.mean((low <= marks) & (marks <= high))) if judged.any() else np.nan


def _length_alone(trial: Trial) -> float:
    marks, others = trial.teacher.marks, np.delete(np.arange(len(trial.suggested)), trial.rows)
    words = np.log1p([len(trial.teacher.group.essays[row].text.split()) for row in others.tolist()])
    return quadratic_weighted_kappa(
        marks[others], length_baseline(words, marks[trial.rows], trial.teacher.criterion.scale)
    )


def compare(title: str, teachers: Sequence[Teacher], count: int, draws: int) -> tuple[Trials, np.ndarray, np.ndarray]:
    trials = run(teachers, count, draws)
    learnt, plain = kappas(trials), kappas(run(teachers, count, draws, learns=False))
    print(
        f"{title}, {count} marks: QWK {shown(learnt)}; shift and stretch {plain[0]:.3f}, gain {shown(learnt - plain)}; "
        f"length alone {mean_of([own[:3] for own in trials], _length_alone):.3f}; "
        f"in range {mean_of(trials, _in_range):.1%}; "
        f"learnt in {mean_of(trials, lambda trial: bool(trial.fitted.agreement['mark'].learnt)):.0%} of draws, "
        f"left for the teacher in {mean_of(trials, lambda trial: not trial.fitted.conversions):.0%}",
        flush=True,
    )
    return trials, learnt, plain


def print_spoiling(trials: Trials) -> None:
    for way in SPOILERS:
        moves = []
        for trial in (trial for own in trials for trial in own if way in trial.teacher.group.spoilt):
            teacher, (rows, copies) = trial.teacher, trial.teacher.group.spoilt[way]
            before = teacher.suggested(trial.fitted, teacher.group.profiles, rows)
            moves.append(np.mean(teacher.suggested(trial.fitted, copies, range(len(rows)))[:, 1] - before[:, 1]))
        if moves:
            print(f"  {way}: the mark moves {np.mean(moves):+.2f}, and {np.max(moves):+.2f} in the worst draw")


def print_carried(trials: Trials) -> None:
    """Each prompt's scale on the other prompt's essays, as when a saved scale meets another assignment."""
    figures = []
    for own, other in zip(trials, (each[0].teacher for each in trials[::-1]), strict=True):
        rubric, group = Rubric("trial", (other.criterion,), other.criterion.scale), other.group
        for trial in own:
            assert trial.fitted.fit
            carried = saved_scale(rubric, group.traits, trial.fitted.fit, group.profiles, is_same_model=True)
            fits = (carried, trial.teacher.fit(trial.rows, learns=False))
            marks = (other.suggested(fit, group.profiles, range(len(other.marks)))[:, 0] for fit in fits)
            figures.append([quadratic_weighted_kappa(other.marks, each) for each in marks])
    print("  carried to the other prompt: QWK {:.3f}; shift and stretch {:.3f}".format(*np.mean(figures, 0)))


def print_choosing(teachers: Sequence[Teacher], draws: int) -> None:
    """Ten marks more after twenty, from a class of 150, judged on the essays outside that class."""
    chosen: Trials = [[] for _ in teachers]
    at_random: Trials = [[] for _ in teachers]
    gains = []
    for at, teacher in enumerate(teachers):
        for seed in range(draws):
            members = np.random.default_rng(seed).permutation(len(teacher.marks))[:_CLASS_SIZE].tolist()
            first, waiting = teacher.trial(members[:20], members), members[20:]
            chosen[at].append(teacher.trial(first.rows + first.fitted.outlook(waiting, 10)[0], members))
            at_random[at].append(teacher.trial(members[:30], members))
            before, after = (np.nanmean((t.suggested[:, 1] - teacher.marks) ** 2) for t in (first, chosen[at][-1]))
            assert first.fitted.guide
            gains.append((gain_of_ten(first.fitted.guide[1].learnt, waiting), 1 - (after / before) ** 0.5))
    print(f"  ten more after 20, chosen against drawn: QWK {shown(kappas(chosen) - kappas(at_random))}", end="; ")
    print("error promised to fall {:.1%}, and fell {:.1%}".format(*np.mean(gains, 0)))


def persuade(classes: Sequence[Class], draws: int) -> None:
    teachers = [Teacher.of(group, "overall", "overall") for group in classes]
    found = {count: compare("PERSUADE overall", teachers, count, draws) for count in _PERSUADE_MARKS}
    most = max(found)
    print(f"  {most} marks against 20: {shown(found[most][1] - found[20][1])}")
    print(f"  {most} marks against 20 that only shift and stretch: {shown(found[most][1] - found[20][2])}")
    for group, few, many in zip(classes, found[20][0], found[most][0], strict=True):
        print(f"  {group.name}: {kappas([few])[0]:.3f} with 20, {kappas([many])[0]:.3f} with {most}")
    print_spoiling(found[most][0])
    print_carried(found[most][0])
    print_choosing(teachers, draws)
    random = np.random.default_rng(0)
    small = [group.some(random.permutation(len(group.essays))[:_CLASS_SIZE]) for group in classes for _ in range(10)]
    doubled = [
        Teacher(group, Criterion("mark", "overall", Scale(0, 20)), 2 * Teacher.of(group, "overall", None).marks + 1)
        for group in small
    ]
    compare("PERSUADE, classes of 150, 2 x mark + 1 out of 20", doubled, 20, max(draws // 5, 1))


def ellipse(group: Class, draws: int) -> None:
    teachers = [Teacher.of(group, "grammar", "overall")]
    found = {count: compare("ELLIPSE's grammar as overall", teachers, count, draws)[0] for count in _ELLIPSE_MARKS}
    most = max(found)
    print_spoiling(found[most])
    print_choosing(teachers, draws)
    said = [trial.fitted.agreement["mark"].learnt for trial in found[most][0]]
    for sentence in sorted(set(said), key=said.count, reverse=True):
        print(f"  in {said.count(sentence)} of {len(said)} draws: {sentence}")
    compare("ELLIPSE's grammar as a criterion with no trait", [Teacher.of(group, "grammar", None)], most, draws)


def asap(classes: Sequence[Class], draws: int) -> None:
    by_prompt = []
    for whole in classes:
        teachers = []
        for output in outputs_of(whole.essays):
            marked = np.flatnonzero([output in essay.marks for essay in whole.essays])
            group = whole.some(np.random.default_rng(0).permutation(marked)[:400])
            if output in NEW_CRITERIA:
                compare(f"{whole.name}, {output}, never trained on", [Teacher.of(group, output, None)], 20, draws)
            else:
                teachers.append(Teacher.of(group, output, trait_name(group.essays[0], output)))
        trials, plain = (run(teachers, 20, max(draws // 2, 1), learns=learns) for learns in (True, False))
        whole_kappa = (
            mean_of(each, lambda trial: trial.kappa(np.arange(len(trial.suggested)))) for each in (trials, plain)
        )
        by_prompt.append([*whole_kappa, mean_of(trials, _length_alone)])
    title = "ASAP, 20 marks, mean over traits and then prompts"
    print("{}: QWK {:.3f}; shift and stretch {:.3f}; length alone {:.3f}".format(title, *np.mean(by_prompt, 0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="essay", help="a bundled model's name, or a folder")
    parser.add_argument("--development", action="store_true", help="use the development prompts, for tuning")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the readings, for the next run")
    parser.add_argument("--folds", type=Path, help="the work folder of `grade train --cross-validate`, to add ASAP")
    parser.add_argument("--draws", type=int, default=20, help="how many times the marked essays are drawn")
    options = parser.parse_args()
    if options.folds and not any(options.folds.glob("seed-*/fold-8/predictions.json")):
        parser.error(f"{options.folds} does not hold ASAP's eight folds")
    bundle, where = Bundle.open(options.model), {"development": options.development, "cache": options.cache}
    persuade(held_out_classes(options.corpora, "persuade", bundle, **where), options.draws)
    ellipse(held_out_classes(options.corpora, "ellipse", bundle, **where)[0], options.draws)
    if options.folds:
        asap(list(asap_classes(options.corpora, options.folds)), options.draws)


if __name__ == "__main__":
    main()
