"""What one essay could do better, each point tied to the student's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from rapidfuzz import fuzz

from gradecli.core.records import AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback.outline import OTHER_SIDE, SIGNPOST, conclusion, other_side, position, sure_points
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import LONG_REPEAT, ONE_BLOCK_WORDS, Span, Writing

NOTICEABLE = 1.0
_BARE, _THIN = 8, 40  # words after a claim
_BRIEF_ENDING, _SAME_WORDS = 25, 88  # words, and a likeness out of 100
_SHORTEST_QUOTATION = 40  # characters
_LONG_PARAGRAPH, _ROOM = 200, 50  # words, the second on each side of a break
CLOSES = re.compile(
    r"(?i)conclu|\b(?:to sum|in summary|all in all|overall|in the end|therefore|so I|(?:is|are|that'?s) why)\b"
)


class StepKind(StrEnum):
    """Those from `DEVELOP` on are things to try, and claim no fault."""

    POSITION = "position"
    EVIDENCE = "evidence"
    EXPLAIN = "explain"
    COUNTERCLAIM = "counterclaim"
    REBUTTAL = "rebuttal"
    CONCLUSION = "conclusion"
    SHORT_ENDING = "short-ending"
    ECHO = "echo"
    EMPTY = "empty"
    REPEATED = "repeated"
    PARAGRAPHS = "paragraphs"
    LONG_PARAGRAPH = "long-paragraph"
    LONG_SENTENCE = "long-sentence"
    OVERUSED = "overused"
    DEVELOP = "develop"
    SUPPORT = "support"
    CITE = "cite"
    SHORT_PARAGRAPH = "short-paragraph"
    REASON = "reason"
    CHALLENGE = "challenge"
    SCENE = "scene"
    LINK = "link"
    OPENING = "opening"
    REWRITE = "rewrite"
    CLEAR = "clear"
    SUM_UP = "sum-up"
    ENDING = "ending"


# The others are about ideas.
ABOUT_FORM = {
    StepKind.PARAGRAPHS,
    StepKind.LONG_PARAGRAPH,
    StepKind.LONG_SENTENCE,
    StepKind.OVERUSED,
    StepKind.REWRITE,
    StepKind.CLEAR,
}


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
        finders += [_one_block, _long_paragraph]
    if genre == Genre.ARGUMENT and not writing.is_story:
        finders += [_position, _evidence, _other_side, _conclusion, _echo]
    return [gap for finder in finders for gap in finder(writing)]


def gap_at(writing: Writing, kind: StepKind, weight: float, span: Span) -> Gap:
    return Gap(kind, weight, span, writing.quote(span))


def _position(writing: Writing) -> Iterator[Gap]:
    if PartKind.POSITION in writing.result.missing_parts:
        yield gap_at(writing, StepKind.POSITION, 3, writing.full_sentences[0])


def _evidence(writing: Writing) -> Iterator[Gap]:
    """Counts words and not the model's evidence, which it often takes for more of the claim."""
    if len(writing.paragraphs) < 3 or not writing.is_whole:
        return
    points = [point for point in sure_points(writing) if writing.words(point.sentence) < _THIN]
    if points and (words := min(writing.words(point.rest) for point in points)) < _THIN:
        least = next(point for point in points if writing.words(point.rest) == words)
        yield gap_at(writing, StepKind.EVIDENCE, 2.8 if words < _BARE else 2.2 - words / _THIN, least.sentence)


def _unexplained_quotation(writing: Writing) -> Iterator[Gap]:
    for start, end in writing.paragraphs[1:-1]:
        closing = writing.own[start:end].rstrip(". ")
        opens, closes = start + len(closing.rstrip(BLANK)), start + len(closing)
        if closes - opens >= _SHORTEST_QUOTATION and writing.text[closes - 1] in '"”':
            yield gap_at(writing, StepKind.EXPLAIN, 2, (writing.sentence_at(opens)[0], end))
            return


def _other_side(writing: Writing) -> Iterator[Gap]:
    missing = writing.result.missing_parts
    stand = (position(writing) or conclusion(writing)) if PartKind.COUNTERCLAIM in missing else None
    if stand and not OTHER_SIDE.search(writing.text):
        yield gap_at(writing, StepKind.COUNTERCLAIM, 1.3, stand)
    elif PartKind.REBUTTAL in missing and (view := other_side(writing)):
        yield gap_at(writing, StepKind.REBUTTAL, 1.7, view)


def _conclusion(writing: Writing) -> Iterator[Gap]:
    if not writing.is_whole:
        return
    last = writing.paragraphs[-1]
    if PartKind.CONCLUSION in writing.result.missing_parts:
        if not CLOSES.search(writing.text, writing.full_sentences[-3:][0][0]):
            yield gap_at(writing, StepKind.CONCLUSION, 2.3, writing.full_sentences[-1])
    elif len(writing.paragraphs) >= 3 and writing.words(last) < _BRIEF_ENDING:
        endings = writing.parts(PartKind.CONCLUSION, sure=0.7)
        if endings and last[0] <= endings[0].start < last[1]:
            yield gap_at(writing, StepKind.SHORT_ENDING, 1.4, last)


def _echo(writing: Writing) -> Iterator[Gap]:
    if len(writing.paragraphs) >= 3:
        opening = [writing.text[slice(*span)].lower() for span in writing.sentences_in(writing.paragraphs[0])]
        for span in writing.sentences_in(writing.paragraphs[-1])[:10]:
            words = writing.text[slice(*span)].lower()
            if writing.words(span) >= 10 and any(fuzz.ratio(words, s, score_cutoff=_SAME_WORDS) for s in opening):
                yield gap_at(writing, StepKind.ECHO, 1.2, span)
                return


def _empty(writing: Writing) -> Iterator[Gap]:
    """An opening, an ending or a topic sentence may rightly be general."""
    framing = writing.parts(PartKind.LEAD, PartKind.POSITION, PartKind.CLAIM, PartKind.CONCLUSION)
    padded = any(flag.code == FlagCode.PADDING for flag in writing.result.flags)
    spans = [
        (note.start, note.end)
        for note in writing.marked(AnnotationKind.EMPTY)
        if (padded or not any(part.start <= note.start < part.end for part in framing))
        and not writing.text[: note.start].rstrip(" \t").endswith("\n")
    ]
    if spans:
        yield gap_at(writing, StepKind.EMPTY, 3.2 if padded else 1.1, max(spans, key=writing.words))


def _repeated(writing: Writing) -> Iterator[Gap]:
    parts = [part.text for part in writing.result.left_out if part.kind == FlagCode.REPETITION]
    if parts and len(words := max(parts, key=len).split()) >= LONG_REPEAT:
        quotation = " ".join(words[:12]) + "…" * (len(words) > 12)
        yield Gap(StepKind.REPEATED, min(1 + 6 * len(words) / writing.length, 4), (0, 0), quotation)


def _one_block(writing: Writing) -> Iterator[Gap]:
    if writing.length >= ONE_BLOCK_WORDS and sum(len(line.split()) >= 12 for line in writing.text.splitlines()) == 1:
        later = writing.full_sentences[2:] or writing.full_sentences
        starts = {part.start for part in writing.parts(PartKind.CLAIM, PartKind.CONCLUSION, sure=0.5)}
        turns = [s for s in later if SIGNPOST.match(writing.text, s[0])] or [s for s in later if s[0] in starts]
        yield gap_at(writing, StepKind.PARAGRAPHS, 2.4, turns[0] if turns else later[len(later) // 3])


def _long_paragraph(writing: Writing) -> Iterator[Gap]:
    for start, end in writing.paragraphs if len(writing.paragraphs) > 1 else ():
        if (count := writing.words((start, end))) >= _LONG_PARAGRAPH and "\n" not in writing.text[start:end]:
            for turn in (s for s in writing.sentences_in((start, end)) if SIGNPOST.match(writing.text, s[0])):
                if _ROOM <= writing.words((start, turn[0])) <= count - _ROOM:
                    yield gap_at(writing, StepKind.LONG_PARAGRAPH, 1.2, turn)
                    return


def _long_sentence(writing: Writing) -> Iterator[Gap]:
    spans = [(note.start, note.end) for note in writing.marked(AnnotationKind.LONG_SENTENCE)]
    if spans:
        span, weight = max(spans, key=writing.words), min(0.7 + 4 * sum(map(writing.words, spans)) / writing.length, 3)
        # The highlight ends at a colon or semicolon, and a student counts the whole sentence.
        start, end = writing.sentence_at(span[0])
        span = (start, end) if end >= span[1] and not re.search(r"[.?!\n]\W*\w", writing.text[start:end]) else span
        yield Gap(StepKind.LONG_SENTENCE, weight, span, writing.quote(span, 14), {"count": writing.words(span)})


def _overused(writing: Writing) -> Iterator[Gap]:
    uses = [(writing.text[use.start : use.end].lower(), use) for use in writing.marked(AnnotationKind.OVERUSED)]
    if uses:
        word = max((word for word, _ in uses), key=[word for word, _ in uses].count)
        use = next(use for other, use in uses if other == word)
        count = len(re.findall(rf"\b{re.escape(word)}\b", writing.own, re.IGNORECASE))
        details: dict[str, str | int] = {"word": re.sub(r"^i\b", "I", word), "count": count}
        details["remedy"] = use.note.partition("Try ")[2].rstrip(".") or "another word"
        span = writing.around((use.start, use.end), 14)
        yield Gap(StepKind.OVERUSED, min(0.7 + 20 * count / writing.length, 1.5), span, writing.quote(span), details)
