"""Marks a class of essays. Between the passes it holds a few numbers for each essay, and no text."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from gradecli.checks.classmates import Classmates
from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Accommodation, Earlier, Flag, FlagCode, Result, Score, Submission
from gradecli.core.run_info import RunInfo
from gradecli.feedback.genre import class_genre
from gradecli.marking import class_scale
from gradecli.marking.review import urgency
from gradecli.marking.scales import standard
from gradecli.models.accommodating import shortfall
from gradecli.models.manifest import EssayManifest
from gradecli.models.parallel import map_chunks
from gradecli.pipeline.markers.essay_scorer import EssayScorer
from gradecli.pipeline.plan import Plan
from gradecli.store.saved_scale import SavedScale

_CHUNKS = {"cpu": 2, "cuda": 64}
_ByTrait = dict[str, np.ndarray]


class EssayMarker:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.scorer = EssayScorer(plan.bundle, plan.rubric, plan.device, plan.prompt, plan.annotate)
        self.traits = self.scorer.traits
        self.classmates = Classmates(plan.bundle.folder, plan.prompt)
        self._rows: dict[str, int] = {}
        self._quality = array("f")
        self._accommodations: set[Accommodation] = set()
        self._described = {name: array("f") for name in self.scorer.population.medians}

    @property
    def device(self) -> str:
        return self.scorer.model.device

    def read(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        for result, reading in map_chunks(self.scorer.read, submissions, _CHUNKS[self.device]):
            if reading:
                self._rows[result.id] = len(self._rows)
                self._quality.frombytes(reading.quality.tobytes())
                for name, values in self._described.items():
                    values.append(reading.described[name])
                self._accommodations.update(filter(None, [result.accommodation]))
                self.classmates.add(result)
            yield result

    def fit_class(self, results: Iterable[Result], given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        layout, population = self.plan.bundle.manifest_as(EssayManifest).layout, self.scorer.population
        quality = np.array(self._quality).reshape(len(self._rows), layout.predictions, len(layout.outputs))
        described = {name: np.array(values) for name, values in self._described.items()}
        self._fractions, self._uncertainties = self._estimates(quality, described["novelty"])
        self._class_flags = self.classmates.flags(results)
        # Where the whole class is short or long, that is said once and not of each student.
        self._flags_length = population.is_usual_length(described["words"])
        self._scale = scale = self._choose_scale(given)
        genre, doubts = class_genre(results, self.plan.genre)
        fitted = SavedScale(info.model, info.model_checksum, info.rubric, scale.marks, scale.conversions)
        shortfalls = sorted({shortfall(self.scorer.model, self.scorer.prose, each) for each in self._accommodations})
        return replace(
            info,
            genre=genre,
            scale_kind=scale.kind,
            meaning=class_scale.meaning(scale, info.rubric, self.traits, population.description),
            warnings=(
                *info.warnings,
                *filter(None, [population.warning(described), *shortfalls]),
                *scale.warnings,
                *doubts,
            ),
            agreement=scale.agreement,
            fitted_scale=fitted.to_json() if scale.kind == "teacher" else None,
        )

    def finish(self, result: Result) -> Result:
        row, rubric = self._rows[result.id], self.plan.rubric
        fractions, uncertainties = (
            {name: float(v[row]) for name, v in table.items()} for table in (self._fractions, self._uncertainties)
        )
        scores = self._scores(fractions, uncertainties)
        flags = [*result.flags, *self._class_flags.get(result.id, ())]
        if self._flags_length:
            flags += self.scorer.population.length_flags(result.words)
        confidence = 1.0
        if name := rubric.lead.trait:
            trait = self.traits[name]
            confidence = standard(name, trait).score(fractions, uncertainties, trait.scale).confidence
            if confidence < trait.calibration.threshold:
                flags.append(_low_confidence(scores[rubric.lead.name]))
        result = replace(result, earlier=result.earlier and self._marked_again(result.earlier, result))
        return replace(result, scores=scores, flags=tuple(flags), urgency=round(urgency(flags, confidence), 3))

    def _estimates(self, quality: np.ndarray, novelty: np.ndarray) -> tuple[_ByTrait, _ByTrait]:
        """The fractions of the standard scales, and how much harder than usual each is to judge."""
        traits = self.traits.items()
        fractions = {name: trait.fraction(quality) for name, trait in traits}
        return fractions, {
            name: trait.error(quality, novelty) / trait.calibration.typical_error for name, trait in traits
        }

    def _scores(self, fractions: Mapping[str, float], uncertainties: Mapping[str, float]) -> dict[str, Score]:
        return {
            criterion.name: conversion.score(fractions, uncertainties, criterion.scale)
            for criterion in self.plan.rubric.criteria
            if (conversion := self._scale.conversions.get(criterion.name))
        }

    def _marked_again(self, earlier: Earlier, now: Result) -> Earlier:
        """So that a new scale, model or accommodation does not pass for progress."""
        [(_, reading)] = self.scorer.read([Submission(id=now.id, text=earlier.text, accommodation=now.accommodation)])
        if not reading:
            return replace(earlier, scores={})
        estimates = self._estimates(reading.quality, np.array(reading.described["novelty"]))
        fractions, uncertainties = ({name: float(value) for name, value in table.items()} for table in estimates)
        return replace(earlier, scores=self._scores(fractions, uncertainties))

    def _choose_scale(self, given: Mapping[str, GivenMarks]) -> class_scale.ClassScale:
        rubric = self.plan.rubric
        marks = {
            self._rows[student]: entry.marks
            for student, entry in given.items()
            if entry.marks and student in self._rows
        }
        if (saved := self.plan.saved_scale) and len(marks) < saved.marks:
            return class_scale.saved_scale(rubric, self.traits, saved.conversions, saved.marks)
        if marks:
            return class_scale.teacher_scale(rubric, self.traits, self._fractions, marks)
        if self.plan.curve:
            return class_scale.curve_scale(rubric, self.traits, self._fractions)
        return class_scale.standard_scale(rubric, self.traits)


def _low_confidence(score: Score) -> Flag:
    between = f"Between {score.low:g} and {score.high:g}." if score.low < score.high else "Harder than most to judge."
    return Flag(FlagCode.LOW_CONFIDENCE, between)
