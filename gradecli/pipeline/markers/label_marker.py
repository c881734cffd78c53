"""Marks a class with a classifier. A label needs nothing from classmates."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Result, Submission
from gradecli.core.run_info import RunInfo
from gradecli.models.parallel import map_chunks
from gradecli.pipeline.markers.label_scorer import LabelScorer

_CHUNK = 8


class LabelMarker:
    def __init__(self, scorer: LabelScorer) -> None:
        self.scorer = scorer

    @property
    def device(self) -> str:
        return self.scorer.device

    def read(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        return map_chunks(lambda chunk: [self.scorer.score(submission) for submission in chunk], submissions, _CHUNK)

    def fit_class(self, results: Iterable[Result], given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        return replace(info, confidence_threshold=self.scorer.threshold, meaning=self.scorer.meaning)

    def finish(self, result: Result) -> Result:
        return result
