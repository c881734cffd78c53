"""What one essay could do better, each point tied to the student's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from rapidfuzz import fuzz

from gradecli.core.records import AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.outline import body, claims, conclusion, is_wish, main_line, other_side
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import LONG_REPEAT, ONE_BLOCK_WORDS, Span, Writing

NOTICEABLE = 1.0
_BARE, _THIN = 8, 40  # words after a claim
_BRIEF_ENDING, _SAME_WORDS = 25, 95  # words, and a likeness out of 100
_SHORTEST_QUOTATION = 40  # characters
_LONG_PARAGRAPH, _HUGE_PARAGRAPH, _ROOM = 200, 260, 50  # words, the last on each side of a break
_MOST = 0.7  # as a share of the words
_ANSWERS = re.compile(r"(?i)\b(?:but|however|yet|wrong|not true)\b")
_TAKES_UP = re.compile(r"(?i)\s*(?:this|that|these|what|which|so|it|he|she|the (?:quote|author))\b")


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
    MAIN_IDEA = "main-idea"
    PLAN = "plan"
    POINT = "point"
    PARTNER = "partner"
    SECOND_REASON = "second-reason"
    SO_WHAT = "so-what"
    OWN_WORDS = "own-words"
    SOURCE = "source"
    WEIGH = "weigh"
    RUN_ON = "run-on"
    PROOFREAD = "proofread"
    FRAGMENT = "fragment"
    FORMAL = "formal"
    OWN_PARAGRAPH = "own-paragraph"
    THESIS = "thesis"
    SHAPE = "shape"
    TIE = "tie"
    GROUP = "group"
    LEAD_IN = "lead-in"


ABOUT_SENTENCES = {
    StepKind.LONG_SENTENCE, StepKind.OVERUSED, StepKind.REWRITE, StepKind.CLEAR, StepKind.RUN_ON, StepKind.PROOFREAD,
    StepKind.FRAGMENT, StepKind.FORMAL,
}  # fmt: skip
ABOUT_FORM = {
    *ABOUT_SENTENCES,
    StepKind.PARAGRAPHS,
    StepKind.LONG_PARAGRAPH,
    StepKind.GROUP,
}  # the others are about ideas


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
    if genre != Genre.NARRATIVE and not writing.is_story:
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
    points = claims(writing) if writing.is_whole else []
    rests = {first: (first[1], end) for start, end in body(writing) if (first := writing.sentence_at(start)) in points}
    rests = {first: rest for first, rest in rests.items() if not cues.CONCRETE.search(writing.text, first[0], rest[1])}
    if rests and (words := min(map(writing.words, rests.values()))) < _THIN:
        least = min(rests, key=lambda first: writing.words(rests[first]))
        yield gap_at(writing, StepKind.EVIDENCE, 2.8 if words < _BARE else 2.2 - words / _THIN, least)


def _unexplained_quotation(writing: Writing) -> Iterator[Gap]:
    """Not where the next paragraph takes it up."""
    for start, end in body(writing):
        closing = writing.own[start:end].rstrip(". ")
        opens, closes = start + len(closing.rstrip(BLANK)), start + len(closing)
        is_quotation = closes - opens >= _SHORTEST_QUOTATION and writing.text[closes - 1] in '"”'
        if is_quotation and not _TAKES_UP.match(writing.text, end):
            yield gap_at(writing, StepKind.EXPLAIN, 1.5, (writing.sentence_at(opens)[0], end))
            return


def _other_side(writing: Writing) -> Iterator[Gap]:
    missing = writing.result.missing_parts
    stand = main_line(writing) if PartKind.COUNTERCLAIM in missing else None
    if stand and not is_wish(writing) and not cues.OTHER_SIDE.search(writing.text):
        yield gap_at(writing, StepKind.COUNTERCLAIM, 1.3, stand)
    elif PartKind.REBUTTAL in missing and (view := other_side(writing)) and not _ANSWERS.search(writing.text, view[0]):
        yield gap_at(writing, StepKind.REBUTTAL, 1.7, view)


def _conclusion(writing: Writing) -> Iterator[Gap]:
    if not writing.is_whole:
        return
    last = writing.paragraphs[-1]
    if PartKind.CONCLUSION in writing.result.missing_parts:
        if not cues.CLOSES.search(writing.text, writing.full_sentences[-3:][0][0]):
            yield gap_at(writing, StepKind.CONCLUSION, 2.3, writing.full_sentences[-1])
    elif writing.words(last) < _BRIEF_ENDING and (ending := conclusion(writing)) and ending[0] == last[0]:
        yield gap_at(writing, StepKind.SHORT_ENDING, 1.4, last)


def _echo(writing: Writing) -> Iterator[Gap]:
    """Students are taught to restate their view. Only an ending that is all but a copy of the opening is a fault."""
    if len(writing.paragraphs) >= 3:
        opening = [writing.said(span).lower() for span in writing.sentences_in(writing.paragraphs[0])]
        copies = [
            span
            for span in writing.sentences_in(writing.paragraphs[-1])[:10]
            if any(fuzz.ratio(writing.said(span).lower(), each, score_cutoff=_SAME_WORDS) for each in opening)
        ]
        if len(copies) > 1 and sum(map(writing.words, copies)) >= _MOST * writing.words(writing.paragraphs[-1]):
            yield gap_at(writing, StepKind.ECHO, 1.2, copies[0])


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
    lines = sum(len(line.split()) >= 12 for line in writing.text.splitlines())
    if writing.length >= ONE_BLOCK_WORDS and lines in (1, 1 + (len(writing.paragraphs) == 1)):
        later = writing.full_sentences[2:] or writing.full_sentences
        starts = {part.start for part in writing.parts(PartKind.CLAIM, PartKind.CONCLUSION, sure=0.5)}
        turns = [s for s in later if cues.SIGNPOST.match(writing.text, s[0])] or [s for s in later if s[0] in starts]
        yield gap_at(writing, StepKind.PARAGRAPHS, 2.4, turns[0] if turns else later[len(later) // 3])


def _long_paragraph(writing: Writing) -> Iterator[Gap]:
    for start, end in writing.paragraphs if len(writing.paragraphs) > 1 else ():
        count = writing.words((start, end))
        is_most = count >= max(_MOST * writing.length, ONE_BLOCK_WORDS)
        if (count >= _LONG_PARAGRAPH or is_most) and "\n" not in writing.text[start:end]:
            inner = [
                s for s in writing.sentences_in((start, end)) if _ROOM <= writing.words((start, s[0])) <= count - _ROOM
            ]
            turns = [s for cue in (cues.SIGNPOST, cues.ADDS) for s in inner if cue.match(writing.text, s[0])]
            if turns := turns or inner[len(inner) // 2 :] * (is_most or count >= _HUGE_PARAGRAPH):
                yield gap_at(writing, StepKind.LONG_PARAGRAPH, 2 if is_most else 1.2, turns[0])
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
        yield Gap(StepKind.OVERUSED, min(0.7 + 15 * count / writing.length, 1.25), span, writing.quote(span), details)
