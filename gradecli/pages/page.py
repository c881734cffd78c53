"""What a student's page holds, whatever its format. Confidence, flags and other students never get this far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Result, Status
from gradecli.core.rubrics import Rubric
from gradecli.feedback.coach import Coaching

MOST_SPELLINGS = 12  # different words; more than this discourages, and is not learned
LEGEND = {
    AnnotationKind.STRONG: "A strong sentence",
    AnnotationKind.WEAK: "A sentence to rework",
    AnnotationKind.LONG_SENTENCE: "A very long sentence",
    AnnotationKind.SPELLING: "Check the spelling",
    AnnotationKind.OVERUSED: "A word you use often",
    AnnotationKind.REPEATED: "Repeated, so counted once",
    AnnotationKind.PASTED: "From the assignment, so not counted",
}
ORIGIN = "A computer program made these highlights and suggestions. It can be wrong, so ask your teacher if in doubt."
_LEFT_OUT: dict[str, AnnotationKind | None] = {
    FlagCode.REPETITION: AnnotationKind.REPEATED,
    FlagCode.COPIED_PROMPT: AnnotationKind.PASTED,
    FlagCode.GIBBERISH: None,
}
_NO_TEXT = {
    Status.MISSING: "No work has been received from you for this assignment.",
    Status.BLANK: "The work received from you has no writing in it. If that is a surprise, tell your teacher.",
}
_UNREAD = "Your work could not be opened to make this page. Ask your teacher about it."
_NO_ADVICE = "There are no automatic suggestions for this piece. Talk it over with your teacher."
_LINE = re.compile(r"[^\n]*\S[^\n]*")


@dataclass(frozen=True)
class Run:
    text: str
    kinds: tuple[str, ...] = ()
    suggestion: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    marks: tuple[tuple[str, str], ...]  # the one that stands for the whole comes first
    band: str
    comment: str
    coaching: Coaching | None
    notice: str
    paragraphs: tuple[tuple[Run, ...], ...]
    legend: dict[AnnotationKind, str]


def make_page(result: Result, rubric: Rubric, coaching: Coaching | None, with_marks: bool) -> Page:
    text, annotations = _whole_text(result)
    shown = _limit_spellings(text, annotations)
    kinds = {annotation.kind for annotation in shown}
    legend = {kind: label for kind, label in LEGEND.items() if kind in kinds}
    if len(shown) < len(annotations):
        legend[AnnotationKind.SPELLING] += f" (the first {MOST_SPELLINGS} words)"
    identity = [result.id if result.name and result.name != result.id else "", result.class_name]
    marks = result.final_marks() if with_marks else {}
    total = rubric.total(marks)
    band = None if total is None else rubric.band(total)
    return Page(
        title=printable(f"Feedback for {result.name or result.id}"),
        subtitle=printable(" · ".join(filter(None, identity))),
        marks=tuple((printable(name), printable(mark)) for name, mark in _marks(marks, total, rubric)),
        band=printable(": ".join(filter(None, (band.label, band.description)))) if band else "",
        comment=printable(result.comment).strip(),
        coaching=coaching and Coaching(printable(coaching.strength), tuple(map(printable, coaching.next_steps))),
        notice="" if coaching else _NO_ADVICE if text.strip() else _NO_TEXT.get(result.status, _UNREAD),
        paragraphs=tuple(tuple(_runs(text, *line.span(), shown)) for line in _LINE.finditer(text)),
        legend=legend,
    )


def _marks(marks: dict[str, float | str], total: float | None, rubric: Rubric) -> Iterator[tuple[str, str]]:
    if total is not None and wording.has_total(rubric):
        yield "Total", f"{wording.mark(total)} / {wording.mark(rubric.scale.high)}"
    for criterion in sorted(rubric.criteria, key=lambda criterion: not criterion.weight):
        if criterion.name in marks:
            yield criterion.title, f"{wording.mark(marks[criterion.name])} / {wording.mark(criterion.scale.high)}"


def _whole_text(result: Result) -> tuple[str, list[Annotation]]:
    """The essay as the student wrote it: what the checks left out of the mark goes back in its place."""
    text, annotations = result.text, [note for note in result.annotations if note.kind in LEGEND]
    parts = [part for part in result.left_out if part.kind in _LEFT_OUT and part.position is not None]
    for part in reversed(parts):
        place = min(part.position or 0, len(text))
        before, after = text[:place], text[place:]
        gap = "\n" if not before or before.endswith("\n") or (not after and "\n" in part.text) else " "
        lead = gap if before[-1:].strip() else ""
        added = f"{lead}{part.text}{gap}"
        text = before + added + after
        annotations = [
            Annotation(n.kind, n.start + len(added) * (n.start >= place), n.end + len(added) * (n.end > place), n.note)
            for n in annotations
        ]
        if kind := _LEFT_OUT[part.kind]:
            annotations.append(Annotation(kind, place + len(lead), place + len(lead) + len(part.text)))
    return printable(text), annotations


def _limit_spellings(text: str, annotations: list[Annotation]) -> list[Annotation]:
    slips = [text[note.start : note.end].lower() for note in annotations if note.kind == AnnotationKind.SPELLING]
    first = list(dict.fromkeys(slips))[:MOST_SPELLINGS]
    return [
        note
        for note in annotations
        if note.kind != AnnotationKind.SPELLING or text[note.start : note.end].lower() in first
    ]


def _runs(text: str, start: int, end: int, annotations: list[Annotation]) -> Iterator[Run]:
    inside = [note for note in annotations if note.start < end and note.end > start]
    edges = {start, end} | {edge for note in inside for edge in (note.start, note.end) if start < edge < end}
    for left, right in pairwise(sorted(edges)):
        here = [note for note in inside if note.start <= left < note.end]
        suggestion = next(
            (note.note for note in here if note.kind == AnnotationKind.SPELLING and note.end == right), ""
        )
        yield Run(text[left:right], tuple(dict.fromkeys(note.kind for note in here)), printable(suggestion))
