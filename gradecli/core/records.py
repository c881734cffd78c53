"""What passes from stage to stage: a Submission in, a Result out."""

from dataclasses import dataclass, field, fields, is_dataclass
from enum import StrEnum
from typing import Any

import msgspec

from gradecli.core.questions import Answer
from gradecli.core.remarks import Remark

# With `int` named, a whole mark that is read from a file stays whole.
Mark = int | float | str


class Status(StrEnum):
    SCORED = "scored"
    BLANK = "blank"
    TOO_SHORT = "too-short"
    WRONG_LANGUAGE = "wrong-language"
    UNREADABLE = "unreadable"
    MISSING = "missing"


class FlagCode(StrEnum):
    LOW_CONFIDENCE = "low-confidence"
    OFF_TOPIC = "off-topic"
    COPIED_PROMPT = "copied-prompt"
    REPETITION = "repetition"
    GIBBERISH = "gibberish"
    NEAR_DUPLICATE = "near-duplicate"
    UNUSUAL_LENGTH = "unusual-length"
    EXTRACTION = "extraction"
    PADDING = "padding"


class AnnotationKind(StrEnum):
    STRONG = "strong"
    WEAK = "weak"
    SPELLING = "spelling"
    GRAMMAR = "grammar"
    PUNCTUATION = "punctuation"
    LONG_SENTENCE = "long-sentence"
    OVERUSED = "overused"
    EMPTY = "empty"
    REPEATED = "repeated"
    PASTED = "pasted"
    RAISED = "raised"
    LOWERED = "lowered"


class Accommodation(StrEnum):
    """What must neither count nor be shown, for one student."""

    SPELLING = "spelling"
    CONVENTIONS = "conventions"

    @property
    def ignored(self) -> frozenset[AnnotationKind]:
        # An overlong sentence is one that lacks its stops.
        others = (AnnotationKind.GRAMMAR, AnnotationKind.PUNCTUATION, AnnotationKind.LONG_SENTENCE)
        return frozenset((AnnotationKind.SPELLING, *(others if self is Accommodation.CONVENTIONS else ())))


class Genre(StrEnum):
    ARGUMENT = "argument"
    NARRATIVE = "narrative"
    OTHER = "other"


class PartKind(StrEnum):
    LEAD = "lead"
    POSITION = "position"
    CLAIM = "claim"
    EVIDENCE = "evidence"
    COUNTERCLAIM = "counterclaim"
    REBUTTAL = "rebuttal"
    CONCLUSION = "conclusion"


@dataclass(frozen=True)
class Flag:
    """Something for a teacher to check. The message accuses nobody."""

    code: FlagCode
    message: str
    criterion: str | None = None  # the question, where it is about one short answer


@dataclass(frozen=True)
class LeftOut:
    """Text that was handed in but not scored, and where it stood in the scored text, if that is known."""

    kind: str
    text: str
    position: int | None = None


@dataclass(frozen=True)
class Passage:
    """A sentence of the scored text, and how far it raised or lowered the overall mark on the standard scale."""

    start: int
    end: int
    effect: float
    emptiness: float | None = None  # the probability that it says nothing
    follows: float | None = None  # the probability that it follows from the sentence before
    slips: float | None = None  # the number of errors of grammar to be expected in it, marked or not


@dataclass(frozen=True)
class Part:
    """A part of the argument in the scored text. `effectiveness` runs from -1, ineffective, to 1, effective."""

    kind: PartKind
    start: int
    end: int
    confidence: float = 1.0
    effectiveness: float = 0.0


@dataclass(frozen=True)
class Annotation:
    """A highlight in the scored text."""

    kind: AnnotationKind
    start: int
    end: int
    note: str = ""
    suggestion: str | None = None  # for an error: what to put in place of exactly this span, where that is sure
    pattern: str | None = None  # for an error: the kind of mistake, a key of `feedback.errors.RULES`
    confidence: float | None = None  # for an error: that it is one, and that its likeliest correction is right


@dataclass(frozen=True)
class EarlierStep:
    """A next step that was given on earlier work. `kind` is one of `feedback.gaps.StepKind`."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Earlier:
    """The same student's last draft or assignment."""

    text: str = ""  # where it was scored; kept so that every regrade can mark it again, like for like
    text_hash: str = ""
    fractions: dict[str, float] = field(default_factory=dict)  # its final marks, by criterion
    by_teacher: tuple[str, ...] = ()  # the criteria whose mark was the teacher's
    held_back: bool = False
    next_steps: tuple[EarlierStep, ...] = ()
    mistakes: tuple[Annotation, ...] = ()  # those that its page marks
    scores: dict[str, "Score"] = field(default_factory=dict)  # with this run's model, scale and accommodation
    profile: str = field(default="", repr=False)  # that those scores are made from


@dataclass(frozen=True, kw_only=True)
class Work:
    """Whose work it is, where it came from and what of it counts."""

    id: str
    text: str = ""
    reason: str = ""  # why there is no mark, and what to do about it
    flags: tuple[Flag, ...] = ()
    name: str = ""
    class_name: str = ""
    source: str = ""  # the file used, or the table and row
    late: bool = False
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()  # such as the files that were passed over
    columns: dict[str, str] = field(default_factory=dict)  # other columns of the input, only those asked for
    accommodation: Accommodation | None = None
    previous: dict[str, Mark] = field(default_factory=dict)  # the final marks in the earlier report, as it has them
    earlier: Earlier | None = None


@dataclass(frozen=True, kw_only=True)
class Submission(Work):
    """One student's work as read. `status` is set only where it is `unreadable` or `missing`."""

    status: Status | None = None
    damaged: tuple[tuple[int, int], ...] = ()  # stretches of `text` that were misread, so that no error is marked there
    has_own_id: bool = True  # and not a name, file name or row number standing in for one
    aliases: tuple[str, ...] = ()  # other ids and addresses, which no report shows
    responses: dict[str, str] = field(default_factory=dict)  # short answers from a table, by question

    def result(self, status: Status, **changes: Any) -> "Result":
        carried = {part.name: getattr(self, part.name) for part in fields(Work)}
        return Result(status=status, **(carried | changes))


@dataclass(frozen=True)
class Score:
    """A suggested mark, or a label such as `polite`, with its uncertainty."""

    mark: Mark
    raw: float
    low: int | float
    high: int | float
    confidence: float
    teacher: Mark | None = None
    error: float | None = None  # the standard deviation of a human's mark around `raw`
    probabilities: dict[str, float] | None = None  # of each label, where the mark is one


@dataclass(frozen=True, kw_only=True)
class Result(Work):
    """One student's row in a report."""

    status: Status
    words: int = 0
    reading_level: float | None = None  # as a US school grade
    scores: dict[str, Score] = field(default_factory=dict)
    review: bool = False
    urgency: float = 0.0  # orders the review list, highest first
    text_hash: str = ""  # of the work as it was read, so that a teacher's mark can be tied to it
    teacher_marks: dict[str, Mark] = field(default_factory=dict)  # also where there is no suggested mark
    by_marker: dict[str, dict[str, int | float]] = field(default_factory=dict)  # by criterion, where several marked
    stale_marks: dict[str, Mark] = field(default_factory=dict)  # given to an earlier version of the work
    comment: str = ""
    stale_comment: str = ""  # on an earlier version of the work, and so not for the student to see
    remarks: tuple[Remark, ...] = ()
    evidence: tuple[Passage, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    parts: tuple[Part, ...] = ()
    missing_parts: tuple[PartKind, ...] = ()  # only those that it very likely lacks
    reasons: dict[str, str] = field(default_factory=dict)  # a line for each criterion, from its own evidence
    profile: str = field(default="", repr=False)  # what the marks are made from: see `marking.profiles`
    answers: dict[str, Answer] = field(default_factory=dict)  # short answers, by question

    @property
    def open_flags(self) -> list[Flag]:
        """A flag on one short answer is settled only by the teacher's mark for that answer."""
        return [
            flag
            for flag in self.flags
            if not (flag.criterion in self.teacher_marks if flag.criterion else self.teacher_marks)
        ]

    @property
    def was_read(self) -> bool:
        return bool(self.teacher_marks or self.comment.strip() or self.remarks)

    @property
    def disputed(self) -> list[str]:
        """The criteria on which its markers are too far apart, and which nobody has decided since."""
        return [name for name in self.by_marker if name not in self.teacher_marks]

    def final_marks(self) -> dict[str, Mark]:
        """The teacher's mark wherever there is one, else the suggested mark."""
        return {name: score.mark for name, score in self.scores.items()} | self.teacher_marks

    def to_json(self) -> dict[str, Any]:
        """A line of a `.jsonl` report. Optional fields are left out when they are empty."""
        stored = _plain(self)
        always = {name: stored.pop(name) for name in ("id", "status", "words", "text", "scores", "flags", "review")}
        return always | {name: value for name, value in stored.items() if value}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Result":
        """Raises ValueError, naming the field, where it is not such a line."""
        return msgspec.convert(stored, cls)


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Passage | Annotation | Part):  # flat, and there are dozens to an essay
        return {name: item for name, item in vars(value).items() if item is not None}
    if is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items() if item is not None}
    return [_plain(item) for item in value]
