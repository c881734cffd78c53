"""Fits the scale for a whole class, and says in plain words what its marks mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import Agreement, ScaleKind
from gradecli.marking.alignment import Marked, align, is_unhelpful, learn
from gradecli.marking.scales import FEWEST_FOR_CURVE, Conversion, curved, standard
from gradecli.models.traits import Trait

_FEW_MARKS = 8
_SMALL_CURVE = 20


@dataclass(frozen=True)
class ClassScale:
    kind: ScaleKind
    conversions: dict[str, Conversion]  # by criterion; one that is left for the teacher has none
    marks: int = 0
    agreement: dict[str, Agreement] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def standard_scale(rubric: Rubric, traits: Mapping[str, Trait]) -> ClassScale:
    return ClassScale("standard", {c.name: standard(c.trait, traits[c.trait]) for c in rubric.criteria if c.trait})


def curve_scale(rubric: Rubric, traits: Mapping[str, Trait], fractions: Mapping[str, np.ndarray]) -> ClassScale:
    count = len(next(iter(fractions.values())))
    if count < FEWEST_FOR_CURVE:
        warning = f"A curve needs {FEWEST_FOR_CURVE} scored essays or more, so these marks are on the standard scale."
        return replace(standard_scale(rubric, traits), warnings=(warning,))
    conversions = {
        c.name: curved(c.trait, traits[c.trait], fractions[c.trait], c.scale) for c in rubric.criteria if c.trait
    }
    small = (f"With only {count} essays, each mark depends a good deal on who else is in the class.",)
    return ClassScale("curve", conversions, warnings=small if count < _SMALL_CURVE else ())


def saved_scale(rubric: Rubric, traits: Mapping[str, Trait], saved: dict[str, Conversion], marks: int) -> ClassScale:
    return ClassScale("teacher", standard_scale(rubric, traits).conversions | saved, marks)


def teacher_scale(
    rubric: Rubric,
    traits: Mapping[str, Trait],
    fractions: Mapping[str, np.ndarray],
    given: Mapping[int, Mapping[str, float | str]],
) -> ClassScale:
    """`given` has the teacher's marks by position in `fractions`."""
    conversions: dict[str, Conversion] = {}
    agreement: dict[str, Agreement] = {}
    warnings = []
    for criterion in rubric.criteria:
        rows = [row for row, marks in given.items() if criterion.name in marks]
        if not rows:
            continue
        values = np.array([criterion.scale.fraction(float(given[row][criterion.name])) for row in rows])
        marked = Marked(fractions, np.array(rows), values, criterion.scale)
        fitted = align(criterion.trait, traits[criterion.trait], marked) if criterion.trait else learn(marked)
        agreement[criterion.name] = fitted[1]
        if fitted[0]:
            conversions[criterion.name] = fitted[0]
            if is_unhelpful(fitted[1]):
                warnings.append(
                    f"For {criterion.title.lower()}, the model is no better than your average mark at guessing your "
                    f"{len(rows)} marks. Mark more, from across the range, before you rely on the rest."
                )
    aligned = [criterion for criterion in rubric.criteria if criterion.trait and criterion.name in conversions]
    if not aligned:
        unmoved = standard_scale(rubric, traits)
        return replace(unmoved, conversions=unmoved.conversions | conversions, agreement=agreement)
    guide = max(aligned, key=lambda criterion: (agreement[criterion.name].marks, criterion == rubric.lead))
    for criterion in rubric.criteria:
        if criterion.trait and criterion.name not in conversions:
            conversions[criterion.name] = _following(criterion, guide, conversions[guide.name], traits)
    marks = agreement[guide.name].marks
    if marks < _FEW_MARKS:
        warnings.append(
            f"The scale rests on only {marks} of your marks. About twelve, from across the range, fix it well."
        )
    return ClassScale("teacher", conversions, marks, agreement, tuple(warnings))


def meaning(scale: ClassScale, rubric: Rubric, traits: Mapping[str, Trait], description: str) -> tuple[str, ...]:
    """`description` names the writing that the standard scale was made for."""
    measured = [(criterion, traits[criterion.trait]) for criterion in rubric.criteria if criterion.trait]
    sentences = [_SOURCES[scale.kind].format(description=description, marks=scale.marks)]
    if scale.kind == "standard" and any(criterion.scale != trait.scale for criterion, trait in measured):
        lead, trait = next((pair for pair in measured if pair[0] == rubric.lead), measured[0])
        typical = lead.scale.nearest(lead.scale.at(trait.average))
        sentences.append(
            f"That scale has only been stretched to {lead.scale}, so a typical essay gets {typical:g}"
            f"{', under half marks' if trait.average < 0.5 else ''}. Use --marks to fit it to your own standard."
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


def _following(
    criterion: Criterion, guide: Criterion, conversion: Conversion, traits: Mapping[str, Trait]
) -> Conversion:
    assert criterion.trait and guide.trait
    errors = [traits[name].calibration.typical_error for name in (criterion.trait, guide.trait)]
    return conversion.for_trait(criterion.trait, max(errors[0] / errors[1], 1))
