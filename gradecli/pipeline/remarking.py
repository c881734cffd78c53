"""Fits a stored report to new marks, without reading its essays again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Mark, Result, Score, Status
from gradecli.core.run_info import Agreement, Graded, InMemory, ProfileLayout, RunInfo, ScaleKind
from gradecli.core.version import __version__
from gradecli.marking import class_scale, review, severity
from gradecli.marking.class_scale import ClassScale
from gradecli.marking.profiles import Profiles, stored_profile
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.pipeline import carry_over
from gradecli.pipeline.markers.essay_class import EssayClass, is_odd
from gradecli.pipeline.plan import NO_MARKS
from gradecli.store.report import SavedReport
from gradecli.store.saved_scale import SavedScale
from gradecli.store.teacher_marks import STALE_WARNING, stale_warnings


@dataclass(frozen=True, eq=False)
class Suggestions:
    """The class as the teacher's marks so far would have it."""

    kind: ScaleKind
    agreement: dict[str, Agreement]
    warnings: tuple[str, ...]
    _results: Mapping[str, Result]
    _given: Mapping[str, GivenMarks]
    _fitted: tuple[EssayClass, ClassScale] | None

    def scores(self, student: str) -> dict[str, Score]:
        result = self._results[student]
        return (
            self._fitted[0].scores(result.profile, self._fitted[1])
            if self._fitted and result.profile
            else result.scores
        )

    def next_ids(self, count: int) -> list[str]:
        """The unmarked, unflagged essays that would teach most. There are none until something has been marked."""
        return self._fitted[0].next_to_mark(self._fitted[1], self._given, count)[0] if self._fitted else []

    def outlook(self) -> str:
        """What ten more marks would gain, where that can be told."""
        return self._fitted[0].next_to_mark(self._fitted[1], self._given, 0)[1] if self._fitted else ""


class Remarker:
    """Suggestions stay as they are for work other than essays, and where the report's model cannot be found."""

    def __init__(self, report: SavedReport, results: Iterable[Result] | None = None) -> None:
        self.info = report.info
        self._results = {result.id: result for result in (report if results is None else results)}
        self._class: EssayClass | None = None
        self._obstacles: tuple[str, ...] = ()
        try:
            bundle = Bundle.open(self.info.model, verify=False)
            if isinstance(bundle.manifest, EssayManifest):
                self._class = self._essay_class(bundle)
        except GradeError as error:
            self._obstacles = (f"Your marks are kept, but cannot move the suggested ones. {error}",)

    def suggest(self, marks: Mapping[str, Mapping[str, Mark]]) -> Suggestions:
        """`marks` has all of the teacher's by student, the report's own included."""
        given = {
            id: _given(result, replace(GivenMarks.of(result), marks=dict(marks.get(id, {}))))
            for id, result in self._results.items()
            if id in marks or result.by_marker
        }
        if fitted := self._fit(given):
            scale = fitted[1]
            return Suggestions(scale.kind, scale.agreement, scale.warnings, self._results, given, fitted)
        return Suggestions(self.info.scale_kind, self.info.agreement, self._obstacles, self._results, given, None)

    def regraded(self, given: Mapping[str, GivenMarks], results: Iterable[Result] | None = None) -> Graded:
        """What grading the same work with `--marks` would give. Those not in `given` keep what they have."""
        own = self._results
        listed = [*own.values()] if results is None else [replace(r, profile=own[r.id].profile) for r in results]
        given = {result.id: _given(result, given.get(result.id, GivenMarks.of(result))) for result in listed}
        created = datetime.now().astimezone().isoformat(timespec="seconds")
        kept = (
            w
            for w in self.info.warnings
            if NO_MARKS not in w and not w.startswith((STALE_WARNING, severity.UNMODERATED))
        )
        info = replace(self.info, version=__version__, created=created, warnings=(*stale_warnings(given), *kept))
        if fitted := self._fit(given):
            essays, scale = fitted
            info = self._described(essays, scale, given, info)
            listed = [essays.marked(result, scale) if result.profile else result for result in listed]
        info = severity.moderate(given, info, wanted=False)[1]
        listed = [review.with_urgency(given[result.id].applied_to(review.as_scored(result))) for result in listed]
        options = dict(pairwise(info.options))
        budget = review.Budget.parse(options["--review"]) if "--review" in options else None
        chosen = review.to_review(map(review.Waiting.of, listed), budget, info.confidence_threshold is not None)
        return InMemory(info, [replace(r, review=True) if r.id in chosen else r for r in listed])

    def _fit(self, given: Mapping[str, GivenMarks]) -> tuple[EssayClass, ClassScale] | None:
        if not (essays := self._class):
            return None
        marked = sum(bool(each.marks) for each in given.values())
        if not essays.profiles.is_current and not marked and not self.info.agreement:
            return None
        if essays.saved and carry_over.is_superseded(essays.saved, essays.bundle, marked):
            essays = replace(essays, saved=None)
        return essays, essays.fit(given)

    def _described(
        self, essays: EssayClass, scale: ClassScale, given: Mapping[str, GivenMarks], info: RunInfo
    ) -> RunInfo:
        outdated = {
            *class_scale.mark_warnings(info.rubric, info.agreement),
            *class_scale.curve_warnings(len(essays.ids)),
        }
        if self._class and self._class.saved:
            outdated |= {class_scale.ANOTHER_ASSIGNMENT, carry_over.carried_note(self._class.saved, essays.bundle)}
        info = essays.described(
            scale, given, replace(info, warnings=tuple(w for w in info.warnings if w not in outdated))
        )
        return carry_over.with_origin(info, essays.saved, essays.bundle) if essays.profiles.is_current else info

    def _essay_class(self, bundle: Bundle) -> EssayClass:
        info, layout = self.info, self.info.profile_layout
        stored = SavedScale.from_json(info.fitted_scale) if info.fitted_scale else None
        scored = [result for result in self._results.values() if result.status is Status.SCORED]
        needed = {criterion.trait for criterion in info.rubric.criteria if criterion.trait}
        if not layout:
            layout = ProfileLayout(tuple(sorted(needed)))
            scored = [replace(result, profile=_recovered(result, info, stored, layout)) for result in scored]
            self._results |= {result.id: result for result in scored}
        if not layout.traits or not needed <= set(layout.traits) <= set(bundle.manifest_as(EssayManifest).traits):
            raise GradeError(f"The model '{bundle.reference}' has other traits than this report. Grade again.")
        try:
            profiles = Profiles.read(layout, (result.profile for result in scored))
        except ValueError as error:
            raise GradeError("What the report keeps of its essays is damaged. Grade again.") from error
        # Profiles that were recovered once stay narrow in every later report.
        is_whole = layout is info.profile_layout and len(layout.traits) == len(bundle.manifest_as(EssayManifest).traits)
        profiles = replace(profiles, is_current=is_whole and info.model_checksum == bundle.checksum)
        ids, odd = [result.id for result in scored], frozenset(result.id for result in scored if is_odd(result.flags))
        saved = None if info.agreement else stored
        return EssayClass(bundle, info.rubric, profiles, ids, odd, saved, info.scale_kind == "curve")


def _given(result: Result, given: GivenMarks) -> GivenMarks:
    """With the markers' own marks that still stand behind it."""
    if not result.by_marker:
        return given
    return GivenMarks.of(replace(given, by_marker=result.by_marker).applied_to(result))


def _recovered(result: Result, info: RunInfo, scale: SavedScale | None, layout: ProfileLayout) -> str:
    """A report of the first release has no profiles, so its unrounded marks are taken back to the standard scale."""
    fractions = dict.fromkeys(layout.traits, 0.5)
    for criterion in info.rubric.criteria:
        if criterion.trait and (score := result.scores.get(criterion.name)):
            fraction = criterion.scale.fraction(score.raw)
            if conversion := scale.conversions.get(criterion.name) if scale else None:
                fraction = (fraction - conversion.shift) / max(sum(conversion.weights.values()), 0.05)
            fractions[criterion.trait] = float(np.clip(fraction, -0.5, 1.5))
    return stored_profile(layout, list(fractions.values()), [1.0] * len(fractions), [], [])
