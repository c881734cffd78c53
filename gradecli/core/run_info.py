"""What a report says about the run that made it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal, Protocol

import msgspec

from gradecli.core.questions import Question
from gradecli.core.records import Genre, Result
from gradecli.core.rubrics import Rubric

ScaleKind = Literal["standard", "curve", "teacher"]


@dataclass(frozen=True)
class Agreement:
    """How well a criterion follows the teacher's own marks, each judged by a fit that left it out."""

    marks: int
    error: float | None  # mean absolute error in marks; None with too few marks to tell
    error_of_average: float | None  # the same for giving everyone the teacher's average
    verdict: str  # one plain sentence
    learnt: str = ""  # what these marks reward that the standard scale does not, where that is followed

    @property
    def said(self) -> str:
        return f"{self.verdict} {self.learnt}".strip()


@dataclass(frozen=True)
class MarkerFigures:
    """One of several markers, on one criterion. Distances are in marks."""

    marker: str
    criterion: str
    marks: int
    severity: float  # how far below the average of all the markers
    margin: float  # of its 95% interval
    is_linked: bool  # by shared essays, without which severity cannot be told from the students' ability
    is_allowed_for: bool  # in the common scale
    shared: int  # marks that another gave too
    same: int  # of those
    distance: float | None  # from those, on average
    correlation: float | None  # with the model


@dataclass(frozen=True)
class ProfileLayout:
    """What each result's `profile` holds."""

    traits: tuple[str, ...]
    evidence: tuple[str, ...] = ()
    state: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 0  # its width


@dataclass(frozen=True)
class RunInfo:
    version: str
    created: str  # ISO 8601, with the time zone
    inputs: tuple[str, ...]
    model: str  # a bundled model's name, or a folder's path
    model_checksum: str
    device: str
    rubric: Rubric  # on the run's scale
    scale_kind: ScaleKind = "standard"
    prompt: str = ""
    genre: Genre = Genre.ARGUMENT  # what the feedback takes the work to be
    confidence_threshold: float | None = None  # for labels: under it, a person decides
    meaning: tuple[str, ...] = ()  # what the marks mean and how far to trust them, in plain sentences
    warnings: tuple[str, ...] = ()  # about the whole class, to be shown prominently
    notes: tuple[str, ...] = ()  # about the input, such as files that matched nobody
    agreement: dict[str, Agreement] = field(default_factory=dict)
    options: tuple[str, ...] = ()  # command-line words that reading the same input again needs, such as --text Q2
    fitted_scale: dict[str, Any] | None = None  # a teacher's scale, as `--save-scale` stores it
    profile_layout: ProfileLayout | None = None
    mark_next: tuple[str, ...] = ()  # the ids of the essays whose marks would teach most, in order
    outlook: str = ""  # what ten more marks would gain
    markers: tuple[MarkerFigures, ...] = ()
    questions: tuple[Question, ...] = ()  # where the work is short answers
    reviewed: bool = False  # `grade review` wrote it, so it may be the only home of the teacher's marks

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "RunInfo":
        """Raises ValueError, naming the field, where it is damaged."""
        return msgspec.convert(stored, cls)


class Graded(Protocol):
    """A finished run, or a report read back. It can be iterated many times, always in input order, from disk."""

    @property
    def info(self) -> RunInfo: ...

    def __iter__(self) -> Iterator[Result]: ...

    def __len__(self) -> int: ...


@dataclass(frozen=True, eq=False)
class InMemory:
    """A `Graded` for the marking page, which keeps a whole class at hand."""

    info: RunInfo
    results: list[Result]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)
