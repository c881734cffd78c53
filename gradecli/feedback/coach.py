"""Chooses what each student is told: a strength, the outline, two next steps and a few patterns of error."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from gradecli.core.records import Genre, Result
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.feedback import advice
from gradecli.feedback.gaps import ABOUT_FORM, ABOUT_SENTENCES, Gap, StepKind, find_gaps
from gradecli.feedback.goals import goals
from gradecli.feedback.mending import sentence_steps
from gradecli.feedback.outline import Entry, outline
from gradecli.feedback.patterns import MOST_PATTERNS, Pattern, error_patterns
from gradecli.feedback.strengths import praised
from gradecli.feedback.writing import QUOTED_WORDS, Span, Writing

STEPS = 2
_ASKING_FOR_MORE = {
    StepKind.EVIDENCE, StepKind.SUPPORT, StepKind.CITE, StepKind.QUOTE, StepKind.REASON, StepKind.DEVELOP,
    StepKind.SCENE, StepKind.SECOND_REASON, StepKind.SOURCE, StepKind.SHORT_PARAGRAPH, StepKind.WEAKEST,
}  # fmt: skip
_MENDING = {StepKind.LONG_SENTENCE, StepKind.REWRITE, StepKind.RUN_ON, StepKind.PROOFREAD, StepKind.PLAN}
_ADVANCED = {StepKind.COUNTERCLAIM, StepKind.REBUTTAL, StepKind.CHALLENGE, StepKind.WEIGH, StepKind.LONG_OPENING}
_FIRST, _PRAISED, _SECOND_ON_FORM = 10, 0.42, 0.68  # added to a weight, taken from it, and multiplied into it
_TOO_SOON = 0.55  # multiplied into it too
_SHORTEST_QUOTED, _SPRAWLING = 4, 80  # words
# Two of one group would ask for the same thing twice.
_ALIKE = (
    _ASKING_FOR_MORE,
    {StepKind.COUNTERCLAIM, StepKind.REBUTTAL, StepKind.CHALLENGE, StepKind.TWO_VIEWS, StepKind.ONE_SIDE},
    {StepKind.CONCLUSION, StepKind.SHORT_ENDING, StepKind.ECHO, StepKind.SUM_UP, StepKind.WEIGH, StepKind.UNFINISHED},
    {
        StepKind.POSITION, StepKind.MAIN_IDEA, StepKind.PLAN, StepKind.ONE_SIDE, StepKind.ARGUE,
        StepKind.TWO_VIEWS, StepKind.LATE_VIEW, StepKind.OPENING, StepKind.STORY, StepKind.SHARPEN, StepKind.PREVIEW,
        StepKind.LEAD_IN,
    },
    {StepKind.EXPLAIN, StepKind.OWN_WORDS, StepKind.SO_WHAT},
    {StepKind.PARAGRAPHS, StepKind.LONG_PARAGRAPH, StepKind.GROUP, StepKind.SHAPE, StepKind.TRIM},
    {StepKind.SHAPE, StepKind.REASON, StepKind.PLAN},
    {StepKind.LONG_SENTENCE, StepKind.RUN_ON},
    {StepKind.REWRITE, StepKind.PROOFREAD},
    {StepKind.VAGUE, StepKind.OVERUSED},
)  # fmt: skip


@dataclass(frozen=True)
class Strength:
    praise: str
    span: Span | None = None  # None where it is about the whole essay
    quotation: str = ""


@dataclass(frozen=True)
class Step:
    kind: str  # a `StepKind`, or whatever kind an earlier version stored with the teacher's remark
    span: Span  # in the result's text; empty where the quotation is of text that was left out
    title: str
    quotation: str
    advice: str
    others: tuple[Span, ...] = ()  # more sentences to mend in the same way


@dataclass(frozen=True)
class Coaching:
    strength: Strength | None
    outline: tuple[Entry, ...]
    next_steps: tuple[Step, ...]
    patterns: tuple[Pattern, ...]


class Coach:
    """One for a class: it takes each step's wordings in turn. All else depends on the result alone."""

    def __init__(self, genre: Genre = Genre.ARGUMENT, *, paragraphs_kept: bool = True) -> None:
        self._genre, self._paragraphs_kept = genre, paragraphs_kept
        self._turns = count()

    def advise(self, result: Result, turn: int | None = None) -> Coaching:
        """`turn` is the student's place in the report, where the class is not advised in order."""
        writing, turn = Writing(result), next(self._turns) if turn is None else turn
        strength = self._strength(writing)
        steps = self._choose(writing, strength.span)
        return Coaching(
            _remarked_strength(strength, writing),
            outline(writing) if self._genre == Genre.ARGUMENT else (),
            _remarked_steps([_word(gap, turn) for gap in steps], writing),
            tuple(error_patterns(writing)[:MOST_PATTERNS]),
        )

    def gaps(self, result: Result) -> list[Gap]:
        """All that the essay very likely lacks, whether or not its page has room to say so."""
        return find_gaps(Writing(result), self._genre, paragraphs_kept=self._paragraphs_kept)

    def _strength(self, writing: Writing) -> Strength:
        praise, span = praised(writing, self._genre)
        return Strength(" ".join(praise), span, writing.quote(span, 40) if span else "")

    def _choose(self, writing: Writing, praised_span: Span | None) -> list[Gap]:
        """The weightiest, unlike each other and about different sentences."""
        found = [*find_gaps(writing, self._genre, paragraphs_kept=self._paragraphs_kept), *goals(writing, self._genre)]
        found += sentence_steps(writing)
        found = [g for g in found if len(g.quotation.split()) >= _SHORTEST_QUOTED or g.kind == StepKind.LABELS] or found
        urgent = _MENDING if writing.struggles else set()
        too_soon = (_ADVANCED if writing.lacks_basics else set()) | (_ASKING_FOR_MORE if writing.is_unclear else set())
        chosen: list[Gap] = []
        while found and len(chosen) < STEPS:
            # One step is about ideas, unless the form is in a bad way and they have little need of one.
            after_form = any(gap.kind in ABOUT_FORM for gap in chosen)
            weights = [
                gap.weight
                * (_SECOND_ON_FORM if after_form and gap.kind in ABOUT_FORM else 1)
                * (_TOO_SOON if gap.kind in too_soon else 1)
                + _FIRST * (gap.kind in urgent and not chosen)
                - _PRAISED * bool(praised_span and _overlap(gap.span, praised_span) and gap.kind not in _ADVANCED)
                for gap in found
            ]
            chosen.append(best := found[weights.index(max(weights))])
            alike = {best.kind}.union(*(group for group in _ALIKE if best.kind in group))
            # A sentence without end may hold the words of another step.
            taken = best.span if writing.words(best.span) < _SPRAWLING else (best.span[0], best.span[0] + 1)
            found = [gap for gap in found if gap.kind not in alike and not _overlap(gap.span, taken)]
        first = urgent if writing.is_unclear else set()
        chosen.sort(key=lambda gap: (gap.kind not in first, gap.kind in ABOUT_SENTENCES))
        return list(_apart(chosen, praised_span))


def _apart(gaps: list[Gap], praised_span: Span | None) -> Iterator[Gap]:
    """No sentence is given as more practice if the page already speaks of it."""
    taken = [gap.span for gap in gaps] + ([praised_span] if praised_span else [])
    for gap in gaps:
        others = tuple(span for span in gap.others if not any(_overlap(span, each) for each in taken))
        taken += others
        yield replace(gap, others=others)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _word(gap: Gap, turn: int) -> Step:
    title, *wordings = advice.NEXT_STEPS[gap.kind]
    wording = wordings[turn % len(wordings)].format(**gap.details)
    return Step(gap.kind, gap.span, title, gap.quotation, wording, gap.others)


def _remarked_strength(strength: Strength | None, writing: Writing) -> Strength | None:
    remark = next((each for each in writing.result.remarks if each.subject is Subject.STRENGTH), None)
    if remark is None:
        return strength
    span = (remark.start, remark.end) if remark.start < remark.end else None
    return None if remark.verdict is Verdict.DISMISSED else Strength(remark.text, span, _quoted(remark, writing, 40))


def _remarked_steps(steps: list[Step], writing: Writing) -> tuple[Step, ...]:
    """A step that was dismissed leaves a gap: one that the teacher has not seen must not take its place."""
    remarks = {each.kind: each for each in writing.result.remarks if each.subject is Subject.STEP}
    unjudged = [step for step in steps if step.kind not in remarks][: max(STEPS - len(remarks), 0)]
    others = {step.kind: step.others for step in steps}
    kept = [
        Step(kind, (each.start, each.end), each.title, _quoted(each, writing), each.text, others.get(kind, ()))
        for kind, each in remarks.items()
        if each.verdict is not Verdict.DISMISSED
    ]
    order = {step.kind: place for place, step in enumerate(steps)}
    return tuple(sorted([*kept, *unjudged], key=lambda step: order.get(step.kind, STEPS)))


def _quoted(remark: Remark, writing: Writing, words: int = QUOTED_WORDS) -> str:
    return writing.quote((remark.start, remark.end), words) if remark.start < remark.end else remark.quotation
