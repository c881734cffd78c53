"""What one essay could do better, each point tied to the student's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from gradecli.core.records import AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback.outline import OTHER_SIDE, other_side, position
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import ONE_BLOCK_WORDS, Span, Writing

NOTICEABLE = 1.0
_SURE_CLAIM = 0.6
_BARE, _THIN = 8, 45  # words after a claim
_BRIEF_ESSAY, _BRIEF_ENDING = 200, 25
_SHORTEST_QUOTATION = 40  # characters
_CLOSES = re.compile(r"(?i)conclu|\b(?:to sum|in summary|all in all|overall|in the end|(?:is|are|that'?s) why)\b")


class StepKind(StrEnum):
    """Those from `DEVELOP` on are things to try, and claim no fault."""

    POSITION = "position"
    EVIDENCE = "evidence"
    EXPLAIN = "explain"
    COUNTERCLAIM = "counterclaim"
    REBUTTAL = "rebuttal"
    CONCLUSION = "conclusion"
    SHORT_ENDING = "short-ending"
    EMPTY = "empty"
    REPEATED = "repeated"
    PARAGRAPHS = "paragraphs"
    LONG_SENTENCE = "long-sentence"
    OVERUSED = "overused"
    DEVELOP = "develop"
    SUPPORT = "support"
    SCENE = "scene"
    LINK = "link"
    OPENING = "opening"
    ENDING = "ending"


@dataclass(frozen=True)
class Gap:
    """`weight` is 1 or more for what a reader would notice. `details` fill the blanks of the advice."""

    kind: StepKind
    weight: float
    span: Span  # empty for text that was left out
    quotation: str
    details: dict[str, str | int] = field(default_factory=dict)


def find_gaps(writing: Writing, genre: Genre = Genre.ARGUMENT, *, paragraphs_kept: bool = True) -> list[Gap]:
    """At most one of each kind, and only what is very likely so."""
    finders = [_empty, _repeated, _long_sentence, _overused]
    if genre != Genre.NARRATIVE:
        finders.append(_unexplained_quotation)
    if paragraphs_kept:
        finders.append(_one_block)
    if genre == Genre.ARGUMENT:
        finders += [_position, _evidence, _other_side, _conclusion]
    return [gap for finder in finders for gap in finder(writing)]


def goals(writing: Writing, genre: Genre) -> Iterator[Gap]:
    """Things to try, which are useful whether or not the model has read the essay rightly."""
    full, argues = writing.full_sentences, genre == Genre.ARGUMENT
    weight = 1.6 if writing.length < _BRIEF_ESSAY else 0.9
    if argues and (points := [point for point in writing.points if point.claim.confidence >= _SURE_CLAIM]):
        yield _gap(writing, StepKind.SUPPORT, weight, min(points, key=lambda p: writing.words(p.rest)).sentence)
    else:
        kind = StepKind.SCENE if genre == Genre.NARRATIVE else StepKind.DEVELOP
        yield _gap(writing, kind, weight, _least_developed(writing))
    if argues and (jump := _weakest_link(writing)):
        yield _gap(writing, StepKind.LINK, 0.55, jump)
    stand = position(writing) if argues else None
    if stand and stand[0] <= full[0][0]:
        yield _gap(writing, StepKind.OPENING, 0.8, stand)
    yield _gap(writing, StepKind.ENDING, 0.5, full[-1])


def _gap(writing: Writing, kind: StepKind, weight: float, span: Span, **details: str | int) -> Gap:
    return Gap(kind, weight, span, writing.quote(span), details)


def _position(writing: Writing) -> Iterator[Gap]:
    if PartKind.POSITION in writing.result.missing_parts:
        yield _gap(writing, StepKind.POSITION, 3, writing.full_sentences[0])


def _evidence(writing: Writing) -> Iterator[Gap]:
    """Counts words and not the model's evidence, which it often takes for more of the claim."""
    if len(writing.paragraphs) < 3:
        return
    points = [point for point in writing.points if point.claim.confidence >= _SURE_CLAIM]
    if points and (words := writing.words((least := min(points, key=lambda p: writing.words(p.rest))).rest)) < _THIN:
        weight = 2.8 if words < _BARE else 2.2 - words / _THIN
        if writing.words(least.sentence) < _THIN:
            yield _gap(writing, StepKind.EVIDENCE, weight, least.sentence)


def _unexplained_quotation(writing: Writing) -> Iterator[Gap]:
    for start, end in writing.paragraphs[1:-1]:
        closing = writing.own[start:end].rstrip(". ")
        opens, closes = start + len(closing.rstrip(BLANK)), start + len(closing)
        if closes - opens >= _SHORTEST_QUOTATION and writing.text[closes - 1] in '"”':
            yield _gap(writing, StepKind.EXPLAIN, 2, (writing.sentence_at(opens)[0], end))
            return


def _other_side(writing: Writing) -> Iterator[Gap]:
    missing = writing.result.missing_parts
    if PartKind.COUNTERCLAIM in missing and (stand := position(writing)) and not OTHER_SIDE.search(writing.text):
        yield _gap(writing, StepKind.COUNTERCLAIM, 1.3, stand)
    elif PartKind.REBUTTAL in missing and (view := other_side(writing)):
        yield _gap(writing, StepKind.REBUTTAL, 1.7, view)


def _conclusion(writing: Writing) -> Iterator[Gap]:
    last = writing.paragraphs[-1]
    if PartKind.CONCLUSION in writing.result.missing_parts:
        if not _CLOSES.search(writing.text, writing.full_sentences[-3:][0][0]):
            yield _gap(writing, StepKind.CONCLUSION, 2.3, writing.full_sentences[-1])
    elif len(writing.paragraphs) >= 3 and writing.words(last) < _BRIEF_ENDING:
        endings = writing.parts(PartKind.CONCLUSION, sure=0.7)
        if endings and last[0] <= endings[0].start < last[1]:
            yield _gap(writing, StepKind.SHORT_ENDING, 1.4, last)


def _empty(writing: Writing) -> Iterator[Gap]:
    """An opening or an ending may rightly be general."""
    framing = writing.parts(PartKind.LEAD, PartKind.POSITION, PartKind.CLAIM, PartKind.CONCLUSION)
    padded = any(flag.code == FlagCode.PADDING for flag in writing.result.flags)
    spans = [
        (note.start, note.end)
        for note in writing.marked(AnnotationKind.EMPTY)
        if padded or not any(part.start <= note.start < part.end for part in framing)
    ]
    if spans:
        yield _gap(writing, StepKind.EMPTY, 3.2 if padded else 1.1, max(spans, key=writing.words))


def _repeated(writing: Writing) -> Iterator[Gap]:
    parts = [part.text for part in writing.result.left_out if part.kind == FlagCode.REPETITION]
    if parts and len(words := max(parts, key=len).split()) >= 8:
        quotation = " ".join(words[:12]) + "…" * (len(words) > 12)
        yield Gap(StepKind.REPEATED, min(1 + 6 * len(words) / writing.length, 4), (0, 0), quotation)


def _one_block(writing: Writing) -> Iterator[Gap]:
    if writing.length >= ONE_BLOCK_WORDS and sum(len(line.split()) >= 12 for line in writing.text.splitlines()) == 1:
        yield _gap(writing, StepKind.PARAGRAPHS, 2.4, writing.full_sentences[0])


def _long_sentence(writing: Writing) -> Iterator[Gap]:
    spans = [(note.start, note.end) for note in writing.marked(AnnotationKind.LONG_SENTENCE)]
    if spans:
        span, weight = max(spans, key=writing.words), min(0.7 + 4 * sum(map(writing.words, spans)) / writing.length, 3)
        yield Gap(StepKind.LONG_SENTENCE, weight, span, writing.quote(span, 14), {"count": writing.words(span)})


def _overused(writing: Writing) -> Iterator[Gap]:
    uses = [(writing.text[use.start : use.end].lower(), use) for use in writing.marked(AnnotationKind.OVERUSED)]
    if uses:
        word = max((word for word, _ in uses), key=[word for word, _ in uses].count)
        use = next(use for other, use in uses if other == word)
        count = len(re.findall(rf"\b{re.escape(word)}\b", writing.own, re.IGNORECASE))
        details: dict[str, str | int] = {"word": re.sub(r"^i\b", "I", word), "count": count}
        details["remedy"] = use.note.partition("Try ")[2].rstrip(".") or "another word"
        span = writing.around((use.start, use.end), 8)
        yield Gap(StepKind.OVERUSED, min(0.7 + 20 * count / writing.length, 1.5), span, writing.quote(span), details)


def _least_developed(writing: Writing) -> Span:
    """Where a point is left: at the end of the shortest body paragraph, or else in the middle."""
    full = writing.full_sentences
    statements = [
        s for s in full[1:-1] if BLANK not in writing.own[slice(*s)] and writing.text[s[1] - 1] != "?"
    ] or full
    for start, end in sorted(writing.paragraphs[1:-1], key=writing.words):
        if inside := [span for span in statements if start <= span[0] < end]:
            return inside[-1]
    return statements[len(statements) // 2]


def _weakest_link(writing: Writing) -> Span | None:
    return None
