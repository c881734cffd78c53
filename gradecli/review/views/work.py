"""One student's screen."""

import re
from dataclasses import dataclass, replace

from gradecli.core import wording
from gradecli.core.records import FlagCode, LeftOut, Result, Status
from gradecli.core.remarks import Subject, Verdict
from gradecli.feedback.writing import is_advisable
from gradecli.marking.holding import hold
from gradecli.review.fields import MARK
from gradecli.review.marking import Marking
from gradecli.review.proposals import Proposal, proposals
from gradecli.review.views import grid
from gradecli.review.views.text import UNSCORED, Paragraph, paragraphs, stretches_of


@dataclass(frozen=True)
class Dispute:
    criterion: str
    title: str
    marks: list[str]


@dataclass(frozen=True)
class WorkView:
    """`result` has lost whatever the teacher is not to see yet, so that no template can give it away."""

    result: Result
    title: str
    is_nameless: bool
    concerns: list[tuple[str, str]]
    disputes: list[Dispute]
    paragraphs: list[Paragraph]
    proposals: list[Proposal]
    rows: list[grid.Row]
    total: str
    held: str
    has_page: bool
    beside: str  # what there is to compare it with

    @property
    def trimmed(self) -> list[LeftOut]:
        """What was handed in but is no part of the work, such as a name block."""
        return [part for part in self.result.left_out if part.kind not in UNSCORED]

    @property
    def looks(self) -> set[str]:
        return {look for paragraph in self.paragraphs for run in paragraph.runs for look in run.looks.split()}


def offered(marking: Marking, position: int) -> list[Proposal]:
    result = marking.ledger.results[position]
    if marking.is_blind:
        return proposals(replace(result, annotations=()), None)
    if not marking.has_essays:
        return proposals(result, None)
    result = marking.pages.annotated(marking.current(position))
    return proposals(result, marking.pages.coach.advise(result, position) if is_advisable(result) else None)


def title_of(marking: Marking, position: int) -> str:
    if marking.is_nameless(position):
        return f"Essay {marking.first.positions.index(position) + 1} of {len(marking.first.positions)}"
    result = marking.ledger.results[position]
    return result.name or result.id


def work_view(marking: Marking, position: int) -> WorkView:
    rubric, result, pieces = marking.info.rubric, _visible(marking, position), offered(marking, position)
    notes = [each.remark for each in pieces if each.verdict == Verdict.WRITTEN and not each.is_advice]
    held = None if marking.is_blind or rubric.lead.labels else hold(result, rubric)
    is_copy = any(flag.code is FlagCode.NEAR_DUPLICATE for flag in result.flags)
    return WorkView(
        result=result,
        title=title_of(marking, position),
        is_nameless=marking.is_nameless(position),
        concerns=_concerns(result, marking),
        disputes=_disputes(marking, position),
        paragraphs=paragraphs(result.text, list(stretches_of(pieces)), result.parts, notes, result.left_out),
        proposals=[each for each in pieces if marking.has_essays or each.remark.subject is Subject.WORDS],
        rows=grid.rows(result, rubric, marking.asked),
        total=grid.total(result, rubric) if wording.has_total(rubric) or rubric.bands else "",
        held=held.reason if held else "",
        has_page=marking.has_pages and not marking.is_blind,
        beside="Side by side" if is_copy else "Earlier work" if result.earlier and result.earlier.text else "",
    )


def _disputes(marking: Marking, position: int) -> list[Dispute]:
    student = marking.ledger.results[position].id
    return [
        Dispute(each.name, each.title, [grid.typed(mark, each) for mark in (both.before, both.after)])
        for each in marking.info.rubric.criteria
        if (both := marking.ledger.disputes.get((student, MARK + each.name)))
    ]


def _visible(marking: Marking, position: int) -> Result:
    if not marking.is_blind:
        return marking.current(position)
    result = marking.ledger.results[position]
    if marking.is_nameless(position):
        text, marks = _masked(result.text, result.name), result.teacher_marks
        own = tuple(replace(p, text=_masked(p.text, result.name)) for p in result.left_out if p.kind in UNSCORED)
        return Result(id="", status=result.status, text=text, words=result.words, teacher_marks=marks, left_out=own)
    flags = tuple(flag for flag in result.flags if flag.code is not FlagCode.LOW_CONFIDENCE)
    return replace(result, scores={}, reasons={}, parts=(), flags=flags)


def _masked(text: str, name: str) -> str:
    """For a letter that is signed. The length is kept, and so the offsets."""
    words = name.replace(",", " ").split()
    whole = "|".join(r"\s+".join(map(re.escape, order)) for order in (words, [*words[1:], *words[:1]]))
    return re.sub(rf"\b(?:{whole})\b", lambda found: "•" * len(found[0]), text) if len(words) > 1 else text


def _concerns(result: Result, marking: Marking) -> list[tuple[str, str]]:
    found = [] if result.status is Status.SCORED else [(wording.STATUSES[result.status], result.reason)]
    if doubts := [flag.message for flag in result.open_flags if flag.criterion]:
        found.append(("To check", " ".join(doubts)))
    for flag in (flag for flag in result.flags if not flag.criterion):
        # Its message has the range that was suggested before the teacher's marks moved it.
        is_outdated = flag.code is FlagCode.LOW_CONFIDENCE and flag.message.startswith("Between")
        found.append((wording.FLAGS[flag.code], "Harder than most to judge." if is_outdated else flag.message))
    if stale := wording.stale_note(result, marking.info.rubric):
        found.append(("Changed", stale))
    return found
