"""An essay's argument as the model read it. A part that it is unsure of is left out, and never called missing."""

import re
from dataclasses import dataclass

from gradecli.core.records import Part, PartKind
from gradecli.feedback.writing import Point, Span, Writing

SURE = {
    PartKind.POSITION: 0.7,
    PartKind.CLAIM: 0.65,
    PartKind.EVIDENCE: 0.75,
    PartKind.COUNTERCLAIM: 0.6,
    PartKind.REBUTTAL: 0.6,
    PartKind.CONCLUSION: 0.8,
}
# A second opinion on the model: with none of these words there is surely no other side, and with one there may be.
OTHER_SIDE = re.compile(
    r"(?i)\b(?:some|others?|many|people|critics?|opponents?|you|they|one|theorists?|students|parents)(?: \w+){0,4} "
    r"(?:say|argue|claim|object|disagree|think|believe|feel)s?\b|\bon the other hand|\b(?:al|even )though\b"
)
_MOST_POINTS, _FEWEST_ENTRIES = 5, 2
_QUOTED_WORDS = {PartKind.POSITION: 30, PartKind.EVIDENCE: 13}


@dataclass(frozen=True)
class Entry:
    kind: PartKind
    span: Span
    quotation: str


def outline(writing: Writing) -> tuple[Entry, ...]:
    """In the essay's own order. Evidence comes straight after the claim that it supports."""
    found = [(PartKind.POSITION, position(writing)), (PartKind.COUNTERCLAIM, view := other_side(writing))]
    for point in [p for p in writing.points if p.claim.confidence >= SURE[PartKind.CLAIM]][:_MOST_POINTS]:
        found += [(PartKind.CLAIM, point.sentence), (PartKind.EVIDENCE, _evidence(writing, point))]
    if view:
        answers = (writing.opening(part) for part in _sure(writing, PartKind.REBUTTAL))
        found.append((PartKind.REBUTTAL, next((s for s in answers if 0 <= s[0] - view[1] < 300), None)))
    found.append((PartKind.CONCLUSION, conclusion(writing)))
    entries = [Entry(kind, span, writing.quote(span, _QUOTED_WORDS.get(kind, 20))) for kind, span in found if span]
    return tuple(sorted(entries, key=lambda entry: entry.span)) if len(entries) >= _FEWEST_ENTRIES else ()


def position(writing: Writing) -> Span | None:
    spans = (writing.opening(part) for part in _sure(writing, PartKind.POSITION))
    return next((span for span in spans if writing.text[span[1] - 1] != "?"), None)


def other_side(writing: Writing) -> Span | None:
    spans = (writing.opening(part) for part in _sure(writing, PartKind.COUNTERCLAIM))
    return next((span for span in spans if OTHER_SIDE.search(writing.text, *span)), None)


def conclusion(writing: Writing) -> Span | None:
    """Only one that the essay ends with."""
    last = writing.full_sentences[-3:][0][0]
    return next((writing.opening(part) for part in _sure(writing, PartKind.CONCLUSION) if part.end > last), None)


def _sure(writing: Writing, kind: PartKind) -> list[Part]:
    return writing.parts(kind, sure=SURE[kind])


def _evidence(writing: Writing, point: Point) -> Span | None:
    start, end = point.rest
    return next((writing.opening(p) for p in _sure(writing, PartKind.EVIDENCE) if start <= p.start < end), None)
