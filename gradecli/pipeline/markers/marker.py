"""What a run needs from a kind of model."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Result, Submission
from gradecli.core.run_info import RunInfo


class Marker(Protocol):
    @property
    def device(self) -> str: ...

    def read(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        """The first pass: each piece of work alone, in order."""

    def fit_class(self, results: Iterable[Result], given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        """Decide what needs the whole class, and say what was decided."""

    def finish(self, result: Result) -> Result:
        """The second pass: give a scored result its marks and flags."""
