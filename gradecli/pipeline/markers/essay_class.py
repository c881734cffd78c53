"""The second pass over essays. It needs only their profiles, so a run and a stored report share it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Flag, FlagCode, Result, Score
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import MarkerFigures, RunInfo
from gradecli.core.scale import Scale
from gradecli.marking import class_scale, severity
from gradecli.marking.class_scale import ClassScale
from gradecli.marking.profiles import Profiles
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.store.saved_scale import SavedScale

_FRESH_MARKS = 12  # that take the place of a scale from another assignment
_CHOSEN = 24  # twice what the Mark first sheet takes, since it passes over those on the Review sheet


@dataclass(frozen=True, eq=False)
class EssayClass:
    bundle: Bundle
    rubric: Rubric
    profiles: Profiles
    ids: list[str]  # of the profiles' rows
    odd: frozenset[str]  # flagged for something that would make a mark a poor lesson
    saved: SavedScale | None
    curve: bool

    @property
    def manifest(self) -> EssayManifest:
        return self.bundle.manifest_as(EssayManifest)

    def fit(self, given: Mapping[str, GivenMarks]) -> ClassScale:
        rows = enumerate(map(given.get, self.ids))
        marked = {row: own for row, own in rows if own and (own.marks or own.by_marker)}
        markers = tuple(figures for criterion in self.rubric.criteria for figures in self._markers(criterion, marked))
        return replace(self._scale(marked, markers), markers=markers)

    def next_to_mark(self, scale: ClassScale, given: Mapping[str, GivenMarks], count: int) -> tuple[list[str], str]:
        """The essays whose marks would teach most, and what ten more would gain."""
        done = self.odd | {id for id, each in given.items() if each.marks}
        rows, outlook = scale.outlook([row for row, id in enumerate(self.ids) if id not in done], count)
        return [self.ids[row] for row in rows], outlook

    def described(self, scale: ClassScale, given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        traits, lead = self.manifest.traits, self.rubric.lead.trait
        population = self.manifest.populations[(traits[lead] if lead else next(iter(traits.values()))).population]
        mark_next, outlook = self.next_to_mark(scale, given, _CHOSEN)
        return replace(
            info,
            scale_kind=scale.kind,
            meaning=class_scale.meaning(scale, self.rubric, traits, population.description),
            warnings=(*info.warnings, *scale.warnings),
            agreement=scale.agreement,
            fitted_scale=SavedScale.of(scale.fit, info).to_json() if scale.fit else None,
            profile_layout=self.profiles.layout,
            mark_next=tuple(mark_next),
            outlook=outlook,
            markers=scale.markers,
        )

    def marked(self, result: Result, scale: ClassScale) -> Result:
        """An earlier draft is marked again too, so that a new scale does not pass for progress."""
        scores, earlier = self.scores(result.profile, scale), result.earlier
        if earlier and earlier.profile:
            earlier = replace(earlier, scores=self.scores(earlier.profile, scale))
        lead = scores.get(self.rubric.lead.name)
        unsure = low_confidence(lead, self.rubric.lead.scale) if lead else None
        flags = (unsure if unsure and f.code is FlagCode.LOW_CONFIDENCE else f for f in result.flags)
        return replace(result, scores=scores, earlier=earlier, flags=tuple(flags))

    def scores(self, profile: str, scale: ClassScale) -> dict[str, Score]:
        return scale.scores(self.rubric, Profiles.read(self.profiles.layout, [profile]), 0)

    def _markers(self, criterion: Criterion, marked: Mapping[int, GivenMarks]) -> list[MarkerFigures]:
        name, fractions = criterion.name, self.profiles.fractions
        model = fractions[criterion.trait] if criterion.trait else self.profiles.table["traits"].mean(1)
        essays = [(float(model[row]), own.by_marker[name]) for row, own in marked.items() if name in own.by_marker]
        return severity.compare(criterion, essays)

    def _scale(self, marked: Mapping[int, GivenMarks], markers: Sequence[MarkerFigures]) -> ClassScale:
        rubric, traits, saved = self.rubric, self.manifest.traits, self.saved
        if saved and len(marked) < saved.marks:
            is_same = saved.model_checksum == self.bundle.checksum
            scale = class_scale.saved_scale(rubric, traits, saved.fit, self.profiles, is_same_model=is_same)
            if class_scale.ANOTHER_ASSIGNMENT not in scale.warnings or len(marked) < _FRESH_MARKS:
                return scale
        if marked:
            given = {
                c.name: {r: fmean(f) for r, own in marked.items() if (f := severity.on_one_scale(own, c, markers))}
                for c in rubric.criteria
            }
            spoilings = self.manifest.reader.spoilings if self.manifest.reader else {}
            return class_scale.teacher_scale(rubric, traits, self.profiles, given, spoilings)
        if self.curve:
            return class_scale.curve_scale(rubric, traits, self.profiles.fractions)
        return class_scale.standard_scale(rubric, traits)


def is_odd(flags: Iterable[Flag]) -> bool:
    return any(flag.code is not FlagCode.LOW_CONFIDENCE for flag in flags)


def low_confidence(score: Score, scale: Scale) -> Flag:
    low, high = scale.show(score.low), scale.show(score.high)
    between = f"Between {low} and {high}." if score.low < score.high else "Harder than most to judge."
    return Flag(FlagCode.LOW_CONFIDENCE, between)
