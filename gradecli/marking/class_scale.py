"""Fits the scale for a whole class, and says in plain words what its marks mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gradecli.core.records import Score
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import Agreement, MarkerFigures, ScaleKind
from gradecli.marking import teaching
from gradecli.marking.alignment import is_unhelpful
from gradecli.marking.profiles import Profiles, Subject
from gradecli.marking.scales import FEWEST_FOR_CURVE, Conversion, curved, standard
from gradecli.models.manifest import Spoiling
from gradecli.models.traits import Trait

_FEW_MARKS = 8
_SMALL_CURVE = 20
ANOTHER_ASSIGNMENT = (
    "These essays seem to be on another assignment than the one that your scale was learnt on, so only how you weigh "
    "the traits is used, and even that may not hold here. Mark a dozen of them to fit a scale of their own."
)


@dataclass(frozen=True)
class TeacherFit:
    """What a teacher's marks gave, by criterion."""

    marks: int
    portable: dict[str, Conversion]  # from the traits alone
    learnt: dict[str, Conversion]  # better ones, which hold only for the same model and subject
    rewarded: dict[str, str]  # what was learnt, in words
    subject: Subject | None


@dataclass(frozen=True)
class ClassScale:
    kind: ScaleKind
    conversions: dict[str, Conversion]  # by criterion; one that is left for the teacher has none
    fit: TeacherFit | None = None
    agreement: dict[str, Agreement] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    guide: tuple[Criterion, teaching.Taught] | None = None  # the criterion with the most marks
    markers: tuple[MarkerFigures, ...] = ()

    def scores(self, rubric: Rubric, profiles: Profiles, row: int) -> dict[str, Score]:
        return {
            criterion.name: conversion.for_essay(profiles, row).score(*profiles.by_trait(row), criterion.scale)
            for criterion in rubric.criteria
            if (conversion := self.conversions.get(criterion.name))
        }

    def outlook(self, waiting: Sequence[int], count: int) -> tuple[list[int], str]:
        return teaching.outlook(*self.guide, waiting, count) if self.guide else ([], "")


def standard_scale(rubric: Rubric, traits: Mapping[str, Trait]) -> ClassScale:
    return ClassScale("standard", {c.name: standard(c.trait, traits[c.trait]) for c in rubric.criteria if c.trait})


def curve_scale(rubric: Rubric, traits: Mapping[str, Trait], fractions: Mapping[str, np.ndarray]) -> ClassScale:
    count = len(next(iter(fractions.values())))
    if count < FEWEST_FOR_CURVE:
        return replace(standard_scale(rubric, traits), warnings=curve_warnings(count))
    conversions = {
        c.name: curved(c.trait, traits[c.trait], fractions[c.trait], c.scale) for c in rubric.criteria if c.trait
    }
    return ClassScale("curve", conversions, warnings=curve_warnings(count))


def _fitted_scale(rubric: Rubric, traits: Mapping[str, Trait], fit: TeacherFit) -> ClassScale:
    """It is still the standard scale where only criteria that the model lacks were taught."""
    unmoved, moved = standard_scale(rubric, traits).conversions, fit.portable | fit.learnt
    return ClassScale("teacher" if moved.keys() & unmoved or not unmoved else "standard", unmoved | moved, fit)


def saved_scale(
    rubric: Rubric, traits: Mapping[str, Trait], fit: TeacherFit, profiles: Profiles, *, is_same_model: bool
) -> ClassScale:
    """Another version of the model, or a class on another subject, gets only what rests on the traits."""
    subject = profiles.subject
    is_elsewhere = bool(is_same_model and fit.subject and subject and fit.subject.is_unlike(subject))
    portable, learnt = (
        {name: each for name, each in conversions.items() if each.applies_to(profiles.layout)}
        for conversions in (fit.portable, fit.learnt if is_same_model and not is_elsewhere else {})
    )
    richer = {name for name, conversion in (portable | learnt).items() if conversion.is_learnt}
    rewarded = {name: said for name, said in fit.rewarded.items() if name in richer}
    scale = _fitted_scale(rubric, traits, replace(fit, portable=portable, learnt=learnt, rewarded=rewarded))
    return replace(scale, warnings=(ANOTHER_ASSIGNMENT,) * is_elsewhere)


def teacher_scale(
    rubric: Rubric,
    traits: Mapping[str, Trait],
    profiles: Profiles,
    given: Mapping[str, Mapping[int, float]],
    spoilings: Mapping[str, Spoiling],
) -> ClassScale:
    """`given` has the teacher's marks by criterion and row, as fractions of the scale."""
    taught = {
        criterion: teaching.teach(criterion, traits, spoilings, profiles, given[criterion.name])
        for criterion in rubric.criteria
        if given.get(criterion.name)
    }
    agreement = {criterion.name: each.agreement for criterion, each in taught.items()}
    if not (guide := _guide(rubric, agreement)):
        return standard_scale(rubric, traits)
    scale = standard_scale(rubric, traits)
    if any(each.conversion for each in taught.values()):
        portable = {criterion.name: each.portable for criterion, each in taught.items() if each.portable}
        if guide.trait and (plain := taught[guide].plain):
            unmarked = (criterion for criterion in rubric.criteria if criterion.trait and criterion not in taught)
            portable |= {criterion.name: _following(criterion, guide, plain, traits) for criterion in unmarked}
        learnt = {c.name: t.conversion for c, t in taught.items() if t.conversion and t.conversion is not t.portable}
        rewarded = {name: each.learnt for name, each in agreement.items() if each.learnt}
        fit = TeacherFit(agreement[guide.name].marks, portable, learnt, rewarded, profiles.subject if learnt else None)
        scale = _fitted_scale(rubric, traits, fit)
    return replace(scale, agreement=agreement, warnings=mark_warnings(rubric, agreement), guide=(guide, taught[guide]))


def curve_warnings(count: int) -> tuple[str, ...]:
    if count < FEWEST_FOR_CURVE:
        return (f"A curve needs {FEWEST_FOR_CURVE} scored essays or more, so these marks are on the standard scale.",)
    small = f"With only {count} essays, each mark depends a good deal on who else is in the class."
    return (small,) if count < _SMALL_CURVE else ()


def mark_warnings(rubric: Rubric, agreement: Mapping[str, Agreement]) -> tuple[str, ...]:
    warnings = [
        f"For {criterion.title.lower()}, the model is no better than your average mark at guessing your "
        f"{agreement[criterion.name].marks} marks. Mark more, from across the range, before you rely on the rest."
        for criterion in rubric.criteria
        if criterion.trait and criterion.name in agreement and is_unhelpful(agreement[criterion.name])
    ]
    guide = _guide(rubric, agreement)
    if guide and guide.trait and (marks := agreement[guide.name].marks) < _FEW_MARKS:
        warnings.append(
            f"The scale rests on only {marks} of your marks. About twelve, from across the range, fix it well."
        )
    return tuple(warnings)


def meaning(scale: ClassScale, rubric: Rubric, traits: Mapping[str, Trait], description: str) -> tuple[str, ...]:
    """`description` names the writing that the standard scale was made for."""
    measured = [(criterion, traits[criterion.trait]) for criterion in rubric.criteria if criterion.trait]
    sentences = [_SOURCES[scale.kind].format(description=description, marks=scale.fit and scale.fit.marks)]
    if scale.fit and scale.fit.rewarded and not scale.agreement:
        titles = {criterion.name: criterion.title for criterion in rubric.criteria}
        sentences += [f"{titles.get(name, name)}: {said}" for name, said in scale.fit.rewarded.items()]
    if scale.kind == "standard" and any(criterion.scale != trait.scale for criterion, trait in measured):
        lead, trait = next((pair for pair in measured if pair[0] == rubric.lead), measured[0])
        typical = lead.scale.nearest(lead.scale.at(trait.average))
        target = "your levels" if lead.scale.levels else lead.scale
        is_low = trait.average < 0.5 and not lead.scale.levels
        sentences.append(
            f"That scale has only been stretched to {target}, so a typical essay gets {lead.scale.show(typical)}"
            f"{', under half marks' * is_low}. Use --marks to fit it to your own standard."
        )
    sentences.append(
        "A person's mark falls within the range about nine times in ten. Confidence is the chance that it is within a "
        "tenth of the scale of the suggested mark. People often disagree too, so a mark with no flag can still be "
        "wrong."
    )
    rough = [
        c.title.lower() for c, trait in measured if not trait.calibration.held_out and c.name not in scale.agreement
    ]
    if scale.kind == "curve" or rough:
        sentences.append(f"The ranges{'' if scale.kind == 'curve' else ' for ' + ', '.join(rough)} are approximate.")
    if len(measured) > 2:
        sentences.append(
            "The traits mostly rise and fall together: a gap of one mark between two of them means little."
        )
    return tuple(sentences)


_SOURCES = {
    "standard": "Marks are on the standard scale, which was made for {description}. It is not your own standard.",
    "curve": "Marks are curved: this class was given a typical average and spread, however good it really is.",
    "teacher": "Marks are aligned to {marks} of your own. Where you gave a mark, yours is final.",
}


def _guide(rubric: Rubric, agreement: Mapping[str, Agreement]) -> Criterion | None:
    marked = (criterion for criterion in rubric.criteria if criterion.name in agreement)
    return max(marked, key=lambda c: (bool(c.trait), agreement[c.name].marks, c == rubric.lead), default=None)


def _following(
    criterion: Criterion, guide: Criterion, conversion: Conversion, traits: Mapping[str, Trait]
) -> Conversion:
    assert criterion.trait and guide.trait
    errors = [traits[name].calibration.typical_error for name in (criterion.trait, guide.trait)]
    return conversion.for_trait(criterion.trait, max(errors[0] / errors[1], 1))
