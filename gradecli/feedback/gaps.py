"""What one essay could do better, each point tied to the student's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from rapidfuzz import fuzz

from gradecli.core.records import AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.outline import body, claims, conclusion, is_wish, other_side, stated_view
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.style import without_short_forms
from gradecli.feedback.writing import LONG_REPEAT, MOST_PARAGRAPHS, ONE_BLOCK_WORDS, Span, Writing

NOTICEABLE = 1.0
MOST_OTHERS = 3
_BARE, _THIN = 8, 40  # words after a claim
_BRIEF_ENDING, _SAME_WORDS = 25, 95  # words, and a likeness out of 100
_DOUBLED = 120  # words repeated together, which is more than anyone restates
_SHORTEST_QUOTATION = 40  # characters
_LONG_PARAGRAPH, _HUGE_PARAGRAPH = 200, 260  # words
_INNER_STOP, _QUOTES = re.compile(r"[.?!\n]\W*\w"), re.compile('["“”]')
_MOST = 0.7  # as a share of the words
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
    DOUBLED = "doubled"
    PARAGRAPHS = "paragraphs"
    LONG_PARAGRAPH = "long-paragraph"
    LONG_SENTENCE = "long-sentence"
    OVERUSED = "overused"
    DEVELOP = "develop"
    SUPPORT = "support"
    SHORT_PARAGRAPH = "short-paragraph"
    CITE = "cite"
    REASON = "reason"
    CHALLENGE = "challenge"
    SCENE = "scene"
    REWRITE = "rewrite"
    SUM_UP = "sum-up"
    ENDING = "ending"
    MAIN_IDEA = "main-idea"
    PLAN = "plan"
    SECOND_REASON = "second-reason"
    SO_WHAT = "so-what"
    OWN_WORDS = "own-words"
    SOURCE = "source"
    WEIGH = "weigh"
    RUN_ON = "run-on"
    PROOFREAD = "proofread"
    FRAGMENT = "fragment"
    FORMAL = "formal"
    SHAPE = "shape"
    GROUP = "group"
    ONE_SIDE = "one-side"
    TWO_VIEWS = "two-views"
    ARGUE = "argue"
    LATE_VIEW = "late-view"
    OPENING = "opening"
    LONG_OPENING = "long-opening"
    QUOTE = "quote"
    LABELS = "labels"
    RUDE_WORD = "rude-word"
    STORY = "story"
    UNFINISHED = "unfinished"
    WEAKEST = "weakest"
    SHARPEN = "sharpen"
    PREVIEW = "preview"
    SAME_START = "same-start"
    TRIM = "trim"
    LEAD_IN = "lead-in"
    TELL_BACK = "tell-back"
    VAGUE = "vague"
    SHOUTING = "shouting"


ABOUT_SENTENCES = {
    StepKind.LONG_SENTENCE, StepKind.OVERUSED, StepKind.REWRITE, StepKind.RUN_ON, StepKind.PROOFREAD,
    StepKind.FRAGMENT, StepKind.FORMAL, StepKind.RUDE_WORD, StepKind.SAME_START, StepKind.SHOUTING,
}  # fmt: skip
ABOUT_FORM = {
    *ABOUT_SENTENCES,
    StepKind.PARAGRAPHS,
    StepKind.LONG_PARAGRAPH,
    StepKind.GROUP,
    StepKind.LABELS,
}  # the others are about ideas


@dataclass(frozen=True)
class Gap:
    """`weight` is 1 or more for what a reader would notice. `details` fill the blanks of the advice."""

    kind: StepKind
    weight: float
    span: Span  # empty for text that was left out
    quotation: str
    details: dict[str, str | int] = field(default_factory=dict)
    others: tuple[Span, ...] = ()  # more sentences with the same fault


def find_gaps(writing: Writing, genre: Genre = Genre.ARGUMENT, *, paragraphs_kept: bool = True) -> list[Gap]:
    """At most one of each kind, and only what is very likely so."""
    finders = [_empty, _repeated, _long_sentence, _overused]
    if genre != Genre.NARRATIVE and not writing.is_story:
        finders.append(_unexplained_quotation)
    if paragraphs_kept:
        finders += [_one_block, _long_paragraph]
    if writing.argues(genre):
        finders += [_position, _evidence, _other_side, _conclusion, _echo]
    return [gap for finder in finders for gap in finder(writing)]


def gap_at(writing: Writing, kind: StepKind, weight: float, span: Span, **details: str | int) -> Gap:
    return Gap(kind, weight, span, writing.quote(span), details)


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
        is_cited = cues.SOURCE.search(writing.text) or cites(writing.own[start:end])
        if is_quotation and is_cited and not _TAKES_UP.match(writing.text, end):
            yield gap_at(writing, StepKind.EXPLAIN, 1.5, (writing.sentence_at(opens)[0], end))
            return


def _other_side(writing: Writing) -> Iterator[Gap]:
    missing = writing.result.missing_parts
    stand = stated_view(writing) if PartKind.COUNTERCLAIM in missing else None
    if stand and not is_wish(writing) and not cues.OTHER_SIDE.search(writing.text):
        yield gap_at(writing, StepKind.COUNTERCLAIM, 1.45, stand)
    elif (
        PartKind.REBUTTAL in missing
        and (view := other_side(writing))
        and not cues.ANSWERS.search(writing.text, view[0])
    ):
        yield gap_at(writing, StepKind.REBUTTAL, 1.7, view)


def _conclusion(writing: Writing) -> Iterator[Gap]:
    if not writing.is_whole:
        return
    last = writing.paragraphs[-1]
    if writing.breaks_off:
        yield gap_at(writing, StepKind.UNFINISHED, 3, writing.around((len(writing.text.rstrip()) - 1,) * 2, 12))
    elif PartKind.CONCLUSION in writing.result.missing_parts:
        if not cues.CLOSES.search(writing.text, writing.full_sentences[-3:][0][0]):
            yield gap_at(writing, StepKind.CONCLUSION, 2.3, writing.last_words)
    elif writing.words(last) < _BRIEF_ENDING and (ending := conclusion(writing)) and ending[0] == last[0]:
        is_last = last[1] >= writing.full_sentences[-1][1] and len(writing.paragraphs) <= MOST_PARAGRAPHS
        yield from [gap_at(writing, StepKind.SHORT_ENDING, 1.2, last)] * is_last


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
    if len(spans) > (not padded):
        yield gap_at(writing, StepKind.EMPTY, 3.2 if padded else 1.1, max(spans, key=writing.words))


def _repeated(writing: Writing) -> Iterator[Gap]:
    parts = [part.text for part in writing.result.left_out if part.kind == FlagCode.REPETITION]
    longest = max(parts, key=len, default="")
    words = longest.split()
    if len(words) >= LONG_REPEAT or len(parts) > 1:
        quotation = "…" * longest[:1].islower() + " ".join(words[:20]) + "…" * (len(words) > 20)
        kind = StepKind.DOUBLED if len(words) >= _DOUBLED else StepKind.REPEATED
        yield Gap(kind, min(1 + 6 * len(" ".join(parts).split()) / writing.length, 4), (0, 0), quotation)


def _one_block(writing: Writing) -> Iterator[Gap]:
    lines = sum(len(line.split()) >= 12 for line in writing.text.splitlines())
    if writing.length >= ONE_BLOCK_WORDS and lines in (1, 1 + (len(writing.paragraphs) == 1)):
        yield gap_at(writing, StepKind.PARAGRAPHS, 2.4, writing.full_sentences[0])


def _long_paragraph(writing: Writing) -> Iterator[Gap]:
    """Where its ideas part is for the student to find."""
    for start, end in writing.paragraphs if len(writing.paragraphs) > 1 and writing.is_whole else ():
        count, inner = writing.words((start, end)), writing.sentences_in((start, end))
        is_most = count >= max(_MOST * writing.length, ONE_BLOCK_WORDS)
        turns = count >= _LONG_PARAGRAPH and any(cues.SIGNPOST.match(writing.text, at) for at, _ in inner[2:])
        if (turns or is_most or count >= _HUGE_PARAGRAPH) and "\n" not in writing.text[start:end]:
            yield gap_at(writing, StepKind.LONG_PARAGRAPH, 2 if is_most else 1.2, inner[0], count=count)
            return


def _long_sentence(writing: Writing) -> Iterator[Gap]:
    spans = [(note.start, note.end) for note in writing.marked(AnnotationKind.LONG_SENTENCE)]
    # Where a repeat was left out, two halves of sentences may have met.
    cuts = [part.position or 0 for part in writing.result.left_out]
    if spans := [(start, end) for start, end in spans if not any(start < cut < end for cut in cuts)]:
        weight = min(0.7 + 4 * sum(map(writing.words, spans)) / writing.length, 3)
        # A highlight ends at a colon or any stop, and a student counts the whole sentence.
        wholes = [(writing.sentence_at(start)[0], writing.sentence_at(end - 1)[1]) for start, end in spans]
        sure = [span for span in wholes if not _INNER_STOP.search(without_short_forms(writing.said(span)))]
        span = max(sure or spans, key=lambda each: (not _QUOTES.search(writing.text, *each), writing.words(each)))
        others = tuple(other for other in dict.fromkeys(sure) if other != span)[:MOST_OTHERS]
        yield Gap(StepKind.LONG_SENTENCE, weight, span, writing.quote(span, 14), {"count": writing.words(span)}, others)


def _overused(writing: Writing) -> Iterator[Gap]:
    uses = [(writing.text[use.start : use.end].lower(), use) for use in writing.marked(AnnotationKind.OVERUSED)]
    if uses and not writing.lacks_basics:
        word = max((word for word, _ in uses), key=[word for word, _ in uses].count)
        use = next(use for other, use in uses if other == word)
        count = len(re.findall(rf"\b{re.escape(word)}\b", writing.text, re.IGNORECASE))
        details: dict[str, str | int] = {"word": re.sub(r"^i\b", "I", word), "count": count}
        details["remedy"] = use.note.partition("Try ")[2].rstrip(".") or "another word"
        span = writing.around((use.start, use.end), 14)
        yield Gap(StepKind.OVERUSED, min(0.7 + 15 * count / writing.length, 1.05), span, writing.quote(span), details)
