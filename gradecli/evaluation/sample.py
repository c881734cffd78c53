"""Sets each result beside its human marks, and counts what could not be judged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gradecli.core.records import Result, Work
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.cases import Case
from gradecli.evaluation.human_marks import HumanMark, MarkColumns
from gradecli.text.fingerprint import text_hash


@dataclass
class Counts:
    """Every chosen row is in exactly one of these, but for `in_training`, which is part of `judged`."""

    judged: int = 0
    in_training: int = 0
    skipped_as_trained: int = 0
    given_with_marks: int = 0
    without_human_mark: int = 0
    not_scored: Counter[str] = field(default_factory=Counter)  # by status


@dataclass
class Sample:
    marks: Sequence[MarkColumns]
    prompt_header: str | None = None
    group_headers: Sequence[str] = ()
    training_hashes: frozenset[str] = frozenset()
    text_header: str | None = None  # for essays, which are trained on with their headings and lists of sources
    counts: Counts = field(default_factory=Counts)
    cases: dict[str, list[Case]] = field(default_factory=dict)  # by criterion
    texts: dict[str, str] = field(default_factory=dict)  # by id, for the audit

    @property
    def headers(self) -> list[str]:
        """The columns that each result must carry."""
        marks = [header for columns in self.marks for header in columns.headers]
        return [*filter(None, [self.prompt_header, self.text_header]), *self.group_headers, *marks]

    def prompt_of(self, work: Work) -> str:
        return work.columns[self.prompt_header] if self.prompt_header else ""

    def text_of(self, work: Work) -> str:
        """The text as training reads it, so that its hash is the one that training knows."""
        return work.columns[self.text_header] if self.text_header else work.text

    def was_trained_on(self, work: Work) -> bool:
        return any(text_hash(text) in self.training_hashes for text in {work.text, self.text_of(work)})

    def human_marks(self, cells: dict[str, str]) -> list[tuple[Criterion, HumanMark]]:
        return [(columns.criterion, mark) for columns in self.marks if (mark := columns.read(cells))]

    def add(self, result: Result) -> None:
        marks = self.human_marks(result.columns)
        if result.teacher_marks:
            self.counts.given_with_marks += 1
            return
        if not marks:
            self.counts.without_human_mark += 1
            return
        if result.scores:
            self.counts.judged += 1
            self.counts.in_training += result.text_hash in self.training_hashes or self.was_trained_on(result)
        else:
            self.counts.not_scored[result.status] += 1
        prompt = self.prompt_of(result)
        groups = tuple(result.columns[header] for header in self.group_headers)
        flags = tuple(flag.code for flag in result.flags)
        for criterion, human in marks:
            case = Case(human, result.scores.get(criterion.name), result.words, flags, prompt, groups, result.id)
            self.cases.setdefault(criterion.name, []).append(case)
