"""What the program would tell a student, piece by piece, each with the teacher's verdict on it."""

from collections.abc import Iterator
from dataclasses import dataclass

from gradecli.core.records import Annotation, AnnotationKind, Result
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.feedback.coach import Coaching

_TITLES = {Subject.WORDS: "Your note", Subject.STRENGTH: "What went well"}
# What a student reads where the teacher accepts a highlight. The others' notes are worded for a student already.
_TO_THE_STUDENT = {
    AnnotationKind.STRONG: "This is a good, clear sentence.",
    AnnotationKind.WEAK: "Read this sentence again. Can you make it clearer?",
    AnnotationKind.SPELLING: "Check this spelling.",
    AnnotationKind.LONG_SENTENCE: "This sentence is very long. Find where a new idea starts, and break it there.",
    AnnotationKind.OVERUSED: "You use this word many times. Try a more exact one.",
    AnnotationKind.EMPTY: "This could be in any essay. Put a fact or an example in its place.",
}


@dataclass(frozen=True)
class Proposal:
    remark: Remark  # as the teacher left it, or else as accepting would make it
    is_judged: bool
    is_on_page: bool

    @property
    def title(self) -> str:
        remark = self.remark
        return _TITLES.get(remark.subject) or remark.title or remark.kind.replace("-", " ").capitalize()

    @property
    def verdict(self) -> str:
        return self.remark.verdict if self.is_judged else ""

    @property
    def is_advice(self) -> bool:
        return self.remark.subject in (Subject.STEP, Subject.STRENGTH)


def proposals(result: Result, coaching: Coaching | None) -> list[Proposal]:
    """Those in the text in its order, then the strength and the steps."""
    found = {
        remark.key: Proposal(remark, False, is_on_page)
        for remark, is_on_page in (*_highlights(result, coaching), *_advice(result.text, coaching))
    }
    found |= {each.key: Proposal(each, True, each.verdict is not Verdict.DISMISSED) for each in result.remarks}
    in_text = sorted((each for each in found.values() if not each.is_advice), key=lambda each: each.remark.start)
    advice = (each for each in found.values() if each.is_advice)
    return [*in_text, *sorted(advice, key=lambda each: (each.remark.subject is Subject.STEP, each.remark.start))]


def _highlights(result: Result, coaching: Coaching | None) -> Iterator[tuple[Remark, bool]]:
    patterns = coaching.patterns if coaching else ()
    shown = {(error.kind, error.start) for pattern in patterns for error in (pattern.example, *pattern.others)}
    praised = coaching.strength.span if coaching and coaching.strength else None
    for each in result.annotations:
        if each.kind is AnnotationKind.STRONG and (each.start, each.end) == praised:
            continue  # it is judged as the strength
        quotation = result.text[each.start : each.end]
        remark = Remark(Subject.HIGHLIGHT, each.start, each.end, quotation, Verdict.ACCEPTED, _wording(each), each.kind)
        yield remark, (each.kind, each.start) in shown


def _advice(text: str, coaching: Coaching | None) -> Iterator[tuple[Remark, bool]]:
    if coaching and (strength := coaching.strength):
        start, end = strength.span or (0, 0)
        yield Remark(Subject.STRENGTH, start, end, text[start:end], Verdict.ACCEPTED, strength.praise), True
    for step in coaching.next_steps if coaching else ():
        quotation = text[slice(*step.span)] or step.quotation
        yield Remark(Subject.STEP, *step.span, quotation, Verdict.ACCEPTED, step.advice, step.kind, step.title), True


def _wording(annotation: Annotation) -> str:
    if annotation.kind is AnnotationKind.SPELLING:  # its note is only the correction, or in version 1 a choice of two
        correction = annotation.suggestion or "” or “".join(part.strip() for part in annotation.note.split("/"))
        return f"Write “{correction}”." if correction else _TO_THE_STUDENT[annotation.kind]
    if annotation.suggestion:
        return f"Write “{annotation.suggestion}”. {annotation.note}".strip()
    return _TO_THE_STUDENT.get(annotation.kind) or annotation.note
