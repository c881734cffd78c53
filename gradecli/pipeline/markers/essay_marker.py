"""Marks a class of essays. Between the passes it holds a profile of each essay, and no text."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from gradecli.checks.classmates import Classmates
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Accommodation, Earlier, Flag, Result, Status, Submission
from gradecli.core.run_info import ProfileLayout, RunInfo
from gradecli.feedback.genre import class_genre
from gradecli.marking.profiles import Profiles, layout_of, profile_of
from gradecli.marking.review import urgency
from gradecli.marking.scales import standard
from gradecli.models.accommodating import shortfall
from gradecli.models.parallel import map_chunks
from gradecli.pipeline.markers.essay_class import EssayClass, is_odd, low_confidence
from gradecli.pipeline.markers.essay_scorer import EssayScorer
from gradecli.pipeline.plan import Plan

_CHUNKS = {"cpu": 2, "cuda": 64}


class EssayMarker:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scorer = EssayScorer(plan.bundle, plan.rubric, plan.device, plan.prompt, plan.annotate)
        self.traits = self.scorer.traits
        self.classmates = Classmates(plan.bundle.folder, plan.prompt)
        self._rows: dict[str, int] = {}
        self._layout = ProfileLayout(tuple(self.traits))
        self._accommodations: set[Accommodation] = set()
        self._described = {name: array("f") for name in self.scorer.population.medians}

    @property
    def device(self) -> str:
        return self.scorer.model.device

    def read(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        for result, reading in map_chunks(self.scorer.read, submissions, _CHUNKS[self.device]):
            if reading:
                self._rows[result.id] = len(self._rows)
                self._layout = layout_of(reading, self.traits)
                for name, values in self._described.items():
                    values.append(reading.described[name])
                self._accommodations.update(filter(None, [result.accommodation]))
                self.classmates.add(result)
            yield replace(result, profile=profile_of(reading, self.traits)) if reading else result

    def fit_class(self, results: Iterable[Result], given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        plan, population = self.plan, self.scorer.population
        described = {name: np.array(values) for name, values in self._described.items()}
        self._class_flags = self.classmates.flags(results)
        # Where the whole class is short or long, that is said once and not of each student.
        self._flags_length = population.is_usual_length(described["words"])
        scored = [(r.id, r.profile, is_odd(self._flags(r))) for r in results if r.status is Status.SCORED]
        profiles = Profiles.read(self._layout, (profile for _, profile, _ in scored))
        odd = frozenset(id for id, _, flagged in scored if flagged)
        self._class = EssayClass(
            plan.bundle, plan.rubric, profiles, list(self._rows), odd, plan.saved_scale, plan.curve
        )
        self._scale = self._class.fit(given)
        genre, doubts = class_genre(results, plan.genre)
        shortfalls = sorted({shortfall(self.scorer.model, self.scorer.prose, each) for each in self._accommodations})
        warnings = (*info.warnings, *filter(None, [population.warning(described), *shortfalls]), *doubts)
        return self._class.described(self._scale, given, replace(info, genre=genre, warnings=warnings))

    def finish(self, result: Result) -> Result:
        flags, confidence = self._flags(result), 1.0
        result = replace(result, earlier=result.earlier and self._read_again(result.earlier, result))
        result = self._class.marked(result, self._scale)
        if name := (lead := self.plan.rubric.lead).trait:
            trait, essay = self.traits[name], self._class.profiles.by_trait(self._rows[result.id])
            confidence = standard(name, trait).score(*essay, trait.scale).confidence
            if confidence < trait.calibration.threshold:
                flags += (low_confidence(result.scores[lead.name], lead.scale),)
        return replace(result, flags=flags, urgency=round(urgency(flags, confidence), 3))

    def _flags(self, result: Result) -> tuple[Flag, ...]:
        length = self.scorer.population.length_flags(result.words) if self._flags_length else ()
        return (*result.flags, *self._class_flags.get(result.id, ()), *length)

    def _read_again(self, earlier: Earlier, now: Result) -> Earlier:
        """So that a new model or accommodation does not pass for progress."""
        [(_, reading)] = self.scorer.read([Submission(id=now.id, text=earlier.text, accommodation=now.accommodation)])
        return replace(earlier, scores={}, profile=profile_of(reading, self.traits) if reading else "")
