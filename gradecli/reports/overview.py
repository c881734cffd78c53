"""The figures for a whole class, gathered in one pass that keeps no text."""

import math
from collections import Counter
from dataclasses import dataclass, field

from gradecli.core import wording
from gradecli.core.records import AnnotationKind, FlagCode, Result, Status
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import Graded, RunInfo
from gradecli.core.scale import Scale
from gradecli.marking.holding import needs_a_look

MOST_BARS = 13


@dataclass(frozen=True, slots=True)
class Student:
    """What choosing and ordering students needs. `number` counts from 1, in input order."""

    number: int
    raw: float | None
    urgency: float
    review: bool
    flags: tuple[FlagCode, ...]
    marked: bool
    text_hash: str
    lesson: int | None = None  # its place among the essays whose marks would teach most


@dataclass(frozen=True)
class Spread:
    title: str
    bars: list[tuple[str, int]]


@dataclass
class Overview:
    """Marks are counted as they stand: the teacher's where there is one, else the suggested one."""

    info: RunInfo
    students: list[Student] = field(default_factory=list)
    statuses: Counter[Status] = field(default_factory=Counter)
    flags: Counter[FlagCode] = field(default_factory=Counter)
    marks: dict[str, Counter[float | str]] = field(default_factory=dict)
    totals: Counter[float | str] = field(default_factory=Counter)
    bands: Counter[str] = field(default_factory=Counter)
    suggested: set[str] = field(default_factory=set)  # the criteria that have suggested marks
    kept_columns: dict[str, None] = field(default_factory=dict)
    annotation_kinds: set[AnnotationKind] = field(default_factory=set)
    late: int = 0
    stale: int = 0
    trimmed: int = 0
    with_notes: int = 0
    taken: int = 0  # labels at or above the confidence threshold
    answers: int = 0
    doubtful: Counter[str] = field(default_factory=Counter)  # short answers that await the teacher, by group
    id_width: int = 8
    has_names: bool = False
    has_classes: bool = False

    @classmethod
    def of(cls, graded: Graded) -> "Overview":
        overview = cls(graded.info, marks={criterion.name: Counter() for criterion in graded.info.rubric.criteria})
        lead = graded.info.rubric.lead
        for result in graded:
            overview._count_work(result)
            overview._count_marks(result, lead)
        return overview

    @property
    def rubric(self) -> Rubric:
        return self.info.rubric

    @property
    def criterion_word(self) -> str:
        return "question" if self.rubric.is_quiz else "criterion"

    @property
    def scored(self) -> int:
        return self.statuses[Status.SCORED]

    @property
    def marked(self) -> int:
        return sum(student.marked for student in self.students)

    @property
    def to_review(self) -> list[Student]:
        return sorted((student for student in self.students if student.review), key=lambda student: -student.urgency)

    def suggests(self, criterion: Criterion) -> bool:
        """True also of a criterion with no trait, once it has been learned from the teacher's marks."""
        return bool(criterion.trait) or criterion.name in self.suggested

    def average(self, criterion: Criterion) -> float | None:
        counts = self.marks[criterion.name]
        if criterion.labels or not counts:
            return None
        return sum(float(mark) * students for mark, students in counts.items()) / counts.total()

    def spread(self) -> Spread:
        """How many have each band, else each total, else each mark or label of the lead criterion."""
        rubric, lead = self.rubric, self.rubric.lead
        if lead.labels:
            return Spread(lead.title, [(label, self.marks[lead.name][label]) for label in lead.labels])
        # While totals wait for the teacher's own criteria, a chart of them would leave most of the class out.
        if self.totals and self.totals.total() >= self.scored:
            if rubric.bands:
                bands = sorted(rubric.bands, key=lambda band: band.lowest)
                return Spread("Band", [(band.label, self.bands[band.label]) for band in bands])
            if wording.has_total(rubric):
                return Spread("Total", bars(self.totals, rubric.scale))
        return Spread(lead.title, bars(self.marks[lead.name], lead.scale))

    def routing(self) -> str:
        """For labels and short answers: how many the machine took."""
        threshold = self.info.confidence_threshold
        if threshold is None or not self.scored:
            return ""
        if self.rubric.marks_answers:
            left, groups = self.doubtful.total(), wording.counted(len(self.doubtful), "group")
            return f"Of {wording.counted(self.answers, 'answer')}, " + (
                f"{left:,} in {groups} are doubtful, and left for you to decide." if left else "none is left doubtful."
            )
        return (
            f"The machine took {self.taken:,} of {self.scored:,} ({self.taken / self.scored:.0%}) at confidence "
            f"{threshold:g} or more, and leaves {self.scored - self.taken:,} for a person to decide."
        )

    def _count_work(self, result: Result) -> None:
        self.statuses[result.status] += 1
        self.flags.update({flag.code for flag in result.flags})
        self.kept_columns |= dict.fromkeys(result.columns)
        self.annotation_kinds.update(annotation.kind for annotation in result.annotations)
        self.answers += len(result.answers)
        doubted = {flag.criterion for flag in result.open_flags}
        self.doubtful.update(answer.place(name) for name, answer in result.answers.items() if name in doubted)
        self.late += result.late
        self.stale += bool(result.stale_marks)
        self.trimmed += bool(result.left_out)
        self.with_notes += bool(wording.all_notes(result, self.rubric))
        # A width counts digits, and bold capitals are a quarter wider.
        self.id_width = max(self.id_width, min(len(result.id) * 5 // 4 + 2, 30))
        self.has_names |= bool(result.name)
        self.has_classes |= bool(result.class_name)

    def _count_marks(self, result: Result, lead: Criterion) -> None:
        self.suggested.update(result.scores)
        final = result.final_marks()
        for name, counts in self.marks.items():
            if name in final:
                counts[final[name]] += 1
        if (total := self.rubric.total(final)) is not None:
            self.totals[total] += 1
            self.bands[wording.band_label(self.rubric, final)] += 1
        score = result.scores.get(lead.name)
        if score and self.info.confidence_threshold is not None:
            self.taken += score.confidence >= self.info.confidence_threshold
        self.students.append(
            Student(
                number=len(self.students) + 1,
                raw=score.raw if score else None,
                urgency=result.urgency,
                review=needs_a_look(result, self.rubric),
                flags=tuple(flag.code for flag in result.flags),
                marked=bool(result.teacher_marks),
                text_hash=result.text_hash,
                lesson=self.info.mark_next.index(result.id) if result.id in self.info.mark_next else None,
            )
        )


def bars(counts: Counter[float | str], scale: Scale) -> list[tuple[str, int]]:
    """Students at each mark. A long scale is cut into about ten equal runs of marks, the last taking the top one."""
    if scale.levels:
        reached = Counter(scale.level_of(mark) for mark in counts.elements())
        return [(scale.heading(level), reached[level]) for level in scale.levels]
    marks = scale.marks
    width = 1 if len(marks) <= MOST_BARS else math.ceil((len(marks) - 1) / 10)
    runs = [marks[start : start + width] for start in range(0, len(marks), width)]
    if width > 1 and len(runs[-1]) == 1:
        runs[-2:] = [runs[-2] + runs[-1]]
    students = [0] * len(runs)
    for mark, number in counts.items():
        index = round((scale.nearest(float(mark)) - scale.low) / scale.step)
        students[min(index // width, len(runs) - 1)] += number
    names = [wording.mark(run[0]) + (f"–{wording.mark(run[-1])}" if len(run) > 1 else "") for run in runs]
    return list(zip(names, students, strict=True))
