"""An essay's argument as the model read it. A part that it is unsure of is left out, and never called missing."""

import re
from dataclasses import dataclass

from gradecli.core.records import FlagCode, Part, PartKind
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import LONG_REPEAT, Point, Span, Writing

SURE = {
    PartKind.POSITION: 0.55,
    PartKind.CLAIM: 0.5,
    PartKind.EVIDENCE: 0.7,
    PartKind.COUNTERCLAIM: 0.5,
    PartKind.REBUTTAL: 0.6,
    PartKind.CONCLUSION: 0.6,
}
_SURE_ALONE = 0.7  # for a claim that no paragraph break vouches for
STANCE = re.compile(
    r"(?i)\bI(?: \w+){0,2} (?:think|beli?ei?ve|(?:dis)?agree|am (?:for|against))\b|\bmy opinion|\bshould"
)
# A second opinion on the model: with none of these words there is surely no other side, and with one there may be.
OTHER_SIDE = re.compile(
    r"(?i)\b(?:some|others?|many|people|critics?|opponents?|you|they|one|theorists?|students|parents)(?: \w+){0,4} "
    r"(?:say|argue|claim|object|disagree|think|believe|feel)s?\b|\bon the other hand|\b(?:al|even )though\b"
)
_RAISES_OTHER_SIDE = re.compile(
    r"(?i)(?:[^\s.?!]+ ){0,8}?(?:some|others?|many|critics?|opponents?|people|you|one)(?: \w+){0,3} "
    r"(?:(?:may|might|would|could|will) (?:say|think|believe)|argue|claim|object|disagree)\b"
    r"|(?:\w+,? ){0,2}?(?:some|others?)(?: \w+)? (?:say|think|believe)\b"
)
_NO_VIEW = re.compile(
    r"(?i)\bwh?ea?ther\b|^should|\b(?:some|other|many) (?:\w+ )?(?:say|think|believe)"
    r"|\b(?:what|if) I (?:think|agree)|\b(?:first|second|third|another) reason"
)
_OBJECTS = re.compile(r"(?i)(?:\w+,? )?(?:some|others?|critics|opponents)(?: \w+){0,2} (?:argue|disagree)\b")
OWN_VIEW = re.compile(r"(?i)\bI (?:\w+ly )?(?:think|beli?ei?ve|(?:dis)?agree)\b|\bin my opinion")
SIGNPOST = re.compile(
    r"(?i)(?:(?:the|my|a) )?(?:first|second|third|fourth|another|(?:one|other) reason|next|last|final)(?:ly)?\b"
    r"(?! (?:year|week))"
)
DETAIL = re.compile(r"(?i)\d|\bfor (?:example|instance)\b|\baccording to\b")
_MOST_PARAGRAPHS, _MOST_POINTS = 7, 5
_QUOTED_WORDS = {"position": 30, "evidence": 13}


@dataclass(frozen=True)
class Entry:
    kind: str  # a key of `advice.PARTS`: a part's kind, or only where it stands if its job is not sure
    span: Span
    quotation: str


def outline(writing: Writing) -> tuple[Entry, ...]:
    """In the essay's own order. Evidence comes straight after the claim that it supports."""
    stand, view = position(writing), other_side(writing)
    found = [(PartKind.POSITION, stand), (PartKind.COUNTERCLAIM, view), (PartKind.CONCLUSION, conclusion(writing))]
    for point in sure_points(writing)[:_MOST_POINTS]:
        if point.sentence != stand:
            found += [(PartKind.CLAIM, point.sentence), (PartKind.EVIDENCE, _evidence(writing, point))]
    if view:
        answers = (writing.opening(part) for part in _sure(writing, PartKind.REBUTTAL))
        found.append((PartKind.REBUTTAL, next((s for s in answers if 0 <= s[0] - view[1] < 300), None)))
    kinds: dict[Span, str] = {span: kind for kind, span in reversed(found) if span}
    if 3 <= len(writing.paragraphs) <= _MOST_PARAGRAPHS:
        kinds |= _other_paragraphs(writing, list(kinds))
    if not stand or writing.struggles or not _is_complete(writing, kinds):
        return ()
    return tuple(Entry(kinds[s], s, writing.quote(s, _QUOTED_WORDS.get(kinds[s], 20))) for s in sorted(kinds))


def _is_complete(writing: Writing, kinds: dict[Span, str]) -> bool:
    """An outline that skips a reason or the ending misrepresents the essay, and so does one of half sentences."""
    starts, named = {start for start, _ in kinds}, list(kinds.values())
    later = (
        writing.sentences_in((writing.paragraphs[0][1], writing.paragraphs[-1][0]))
        if PartKind.CONCLUSION in named
        else writing.sentences
    )
    return (
        writing.is_whole
        and len(named) >= 3
        and named.count("next") <= 1
        and (PartKind.CONCLUSION in named or PartKind.CONCLUSION in writing.result.missing_parts)
        and starts <= {start for start, _ in writing.sentences}
        and all(start in starts for start, _ in later if SIGNPOST.match(writing.text, start))
        and all(any(start <= at < end for at in starts) for start, end in writing.paragraphs[1:])
    )


def _other_paragraphs(writing: Writing, named: list[Span]) -> dict[Span, str]:
    """An outline that skipped a paragraph would seem to say that it does nothing."""
    kinds = {}
    for start, end in writing.paragraphs[1:]:
        if not any(start <= span[0] < end for span in named):
            kind = PartKind.CLAIM if SIGNPOST.match(writing.text, start) else "next"
            kinds[writing.sentence_at(start)] = PartKind.COUNTERCLAIM if _OBJECTS.match(writing.text, start) else kind
    return kinds


def sure_points(writing: Writing) -> list[Point]:
    least = SURE[PartKind.CLAIM] if len(writing.paragraphs) >= 3 else _SURE_ALONE
    return [
        point
        for point in writing.points
        if point.claim.confidence >= least
        and writing.text[point.sentence[1] - 1] != "?"
        and not _RAISES_OTHER_SIDE.match(writing.text, point.sentence[0])
    ]


def position(writing: Writing) -> Span | None:
    """The wording can vouch for one that the model only leans to, and picks the sentence out of a longer part."""
    for part in writing.parts(PartKind.POSITION):
        spans = [(max(a, part.start), min(b, part.end)) for a, b in writing.sentences_in((part.start, part.end))]
        spans = [span for span in spans if writing.text[span[1] - 1] != "?" and writing.words(span) >= 4]
        stated = [
            span
            for span in spans
            if STANCE.search(writing.text, *span) and not _NO_VIEW.search(writing.text[slice(*span)])
        ]
        if stated or (
            len(spans) == 1
            and not _NO_VIEW.search(writing.text[slice(*spans[0])])
            and part.confidence >= SURE[PartKind.POSITION]
        ):
            return (stated or spans)[0]
    if not writing.result.parts or PartKind.POSITION in writing.result.missing_parts:
        return None
    opening = writing.sentences_in(writing.paragraphs[0]) if len(writing.paragraphs) > 1 else writing.sentences[:2]
    stated = [s for s in opening if OWN_VIEW.search(writing.own, *s) and writing.text[s[1] - 1] != "?"]
    stated = [span for span in stated if not _NO_VIEW.search(writing.text[slice(*span)])]
    return stated[0] if len(stated) == 1 and 6 <= writing.words(stated[0]) <= 50 else None


def other_side(writing: Writing) -> Span | None:
    spans = (writing.opening(part) for part in _sure(writing, PartKind.COUNTERCLAIM))
    return next((span for span in spans if _RAISES_OTHER_SIDE.match(writing.text, span[0])), None)


def conclusion(writing: Writing) -> Span | None:
    """Only one that the essay ends with. Where a long repeat was left out, that may have been the real ending."""
    if any(p.kind == FlagCode.REPETITION and len(p.text.split()) >= LONG_REPEAT for p in writing.result.left_out):
        return None
    last = writing.full_sentences[-2:][0][0]
    span = next((writing.opening(part) for part in _sure(writing, PartKind.CONCLUSION) if part.end > last), None)
    return span if span and span[0] > writing.full_sentences[0][0] and span[1] > writing.paragraphs[-1][0] else None


def _sure(writing: Writing, kind: PartKind) -> list[Part]:
    return writing.parts(kind, sure=SURE[kind])


def _evidence(writing: Writing, point: Point) -> Span | None:
    """The sentence with a detail in it where there is one, else the first."""
    start, end = point.rest[0], min(point.rest[1], writing.paragraph_at(point.sentence[0])[1])
    parts = _sure(writing, PartKind.EVIDENCE)
    spans = [
        s for s in writing.sentences_in((start, end)) if s[0] >= start and any(p.start <= s[0] < p.end for p in parts)
    ]
    details = [span for span in spans if DETAIL.search(writing.text, *span) or BLANK in writing.own[slice(*span)]]
    return next(
        (span for span in details + spans if writing.words(span) >= 7 and writing.text[span[1] - 1] != "?"), None
    )
