"""A scored essay by sentence, paragraph and point, and the way to quote from it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Part, PartKind, Result, Status
from gradecli.feedback.quotations import own_words
from gradecli.feedback.remarks import without_overruled
from gradecli.text.sentences import sentence_spans

Span = tuple[int, int]

QUOTED_WORDS = 30
ONE_BLOCK_WORDS = 180
LONG_REPEAT = 30  # words; a shorter one is mostly a topic sentence that takes up the thesis, as students are taught
_LONGEST_QUOTATION = 300  # characters, for text without spaces
_SHORTEST_PARAGRAPH = 9  # words; a title, a greeting or a signature has fewer
_HEADING = re.compile(r"[^\n]{1,70}\n\s*(?=[A-Z\"“])")
_UNFINISHED = re.compile(r"(?:\b(?:the|an?|of|to|and|that|in|is)|,)$")
_SHORT_FORM = re.compile(r"\b(?:Profs?|Gov|Sen|Rev|Capt|Mt|[Pp]ara?|[Pp]g)\. *\Z")
_MANY_ERRORS, _FEWEST_ERRORS = 0.035, 4  # of grammar or run-ons: for each word, and in all
_RUNNING_ON = 0.35  # the share of the words that are in overlong sentences
_COURTESY = re.compile(r"(?i)(?:dear|thank|thanks|sincerely|yours)\b")
_PAST = re.compile(r"\b(?:was|were|had|did|said|went|got|came|told|took|saw)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|should|can|will)\b")


@dataclass(frozen=True)
class Point:
    """A claim, and whatever stands between it and the next step of the argument."""

    claim: Part
    sentence: Span
    rest: Span


class Writing:
    def __init__(self, result: Result) -> None:
        self.result, self.text = without_overruled(result), result.text

    @cached_property
    def length(self) -> int:
        return max(len(self.text.split()), 1)

    @cached_property
    def sentences(self) -> list[Span]:
        found: list[Span] = []
        for start, end in sentence_spans(self.text):
            goes_on = found and _SHORT_FORM.search(self.text, max(start - 8, 0), start)
            found.append((found.pop()[0] if goes_on else start, end))
        return [self._without_heading(span) for span in found] or [(0, len(self.text))]

    @cached_property
    def own(self) -> str:
        return own_words(self.text)

    @cached_property
    def full_sentences(self) -> list[Span]:
        """Without titles, greetings and the thanks that close a letter, unless there is nothing else."""
        full = [span for span in self.sentences if self.words(span) >= 5 and not _COURTESY.match(self.text, span[0])]
        return full or self.sentences

    @cached_property
    def paragraphs(self) -> list[Span]:
        """A break in the middle of a sentence is the typing's, not the writer's."""
        found = [self.sentences[0]]
        for start, end in self.sentences[1:]:
            last = found[-1]
            runs_on = self.text[last[1] - 1] not in '.?!"”' and (
                self.text[start].islower() or _UNFINISHED.search(self.text[max(last[1] - 6, 0) : last[1]])
            )
            if "\n" in self.text[last[1] : start] and not runs_on:
                found.append((start, end))
            else:
                found[-1] = (last[0], end)
        return [span for span in found if self.words(span) >= _SHORTEST_PARAGRAPH] or found

    @cached_property
    def is_whole(self) -> bool:
        """Where repeats were left out, its paragraphs are not those that the student sees."""
        return all(part.kind != FlagCode.REPETITION for part in self.result.left_out)

    @cached_property
    def broken(self) -> list[Annotation]:
        """The errors that make a sentence hard to follow, as a misspelling or a lost comma seldom does."""
        return [n for n in self.result.annotations if n.kind == AnnotationKind.GRAMMAR or n.pattern == "run-on"]

    @cached_property
    def struggles(self) -> bool:
        """Whether so many sentences are broken or run on that mending them comes before all else."""
        overlong = sum(self.words((note.start, note.end)) for note in self.marked(AnnotationKind.LONG_SENTENCE))
        return overlong >= _RUNNING_ON * self.length or len(self.broken) >= max(
            _MANY_ERRORS * self.length, _FEWEST_ERRORS
        )

    @cached_property
    def is_story(self) -> bool:
        """Told in the past tense. An argument about past events is too, but has a clear position."""
        if self.parts(PartKind.POSITION, sure=0.55):
            return False
        return len(_PAST.findall(self.text)) > 2 * len(_PRESENT.findall(self.text)) + 2

    @cached_property
    def points(self) -> list[Point]:
        """Where there are paragraphs, the first only announces the points and a later one makes a single point."""
        claims, body = self.parts(PartKind.CLAIM), self.paragraphs[1:]
        if len(body) > 1:
            openings = ((start, self.sentences_in((start, end))[:2][-1][1]) for start, end in body)
            firsts = (next((claim for claim in claims if start <= claim.start < end), None) for start, end in openings)
            claims = list(filter(None, firsts))
        turns = [*claims, *self.parts(PartKind.COUNTERCLAIM, PartKind.CONCLUSION)]
        points = []
        for claim in claims:
            sentence = self.opening(claim)
            end = min((turn.start for turn in turns if turn.start >= sentence[1]), default=len(self.text))
            if len(body) > 1:
                end = max(end, self.paragraph_at(claim.start)[1])
            points.append(Point(claim, sentence, (sentence[1], end)))
        return points

    def parts(self, *kinds: PartKind, sure: float = 0.0) -> list[Part]:
        return [part for part in self.result.parts if part.kind in kinds and part.confidence >= sure]

    def marked(self, kind: AnnotationKind) -> list[Annotation]:
        return [note for note in self.result.annotations if note.kind == kind]

    def words(self, span: Span) -> int:
        return len(self.text[slice(*span)].split())

    def sentence_at(self, place: int) -> Span:
        return _span_at(self.sentences, place)

    def paragraph_at(self, place: int) -> Span:
        return _span_at(self.paragraphs, place)

    def sentences_in(self, span: Span) -> list[Span]:
        return [(start, end) for start, end in self.sentences if start < span[1] and end > span[0]]

    def opening(self, part: Part) -> Span:
        """Its first sentence that is long enough to say something."""
        inside = [(max(a, part.start), min(b, part.end)) for a, b in self.sentences_in((part.start, part.end))]
        return next((span for span in inside if self.words(span) >= 5), (part.start, part.end))

    def quote(self, span: Span, most: int = QUOTED_WORDS) -> str:
        """The student's exact words, with an ellipsis wherever their sentence goes on."""
        words = self.text[slice(*span)].split()
        kept = words if len(words) <= most + 3 else words[:most]
        shown = " ".join(kept)[:_LONGEST_QUOTATION]
        is_cut = shown != " ".join(words) or span[1] < self.sentence_at(span[1] - 1)[1]
        return "…" * (span[0] > self.sentence_at(span[0])[0]) + (shown.rstrip(",;:. ") + "…" if is_cut else shown)

    def around(self, span: Span, words: int) -> Span:
        """With up to `words` more on each side, from its own sentence."""
        first, last = self.sentence_at(span[0])[0], self.sentence_at(span[1] - 1)[1]
        before = [first + word.start() for word in re.finditer(r"\S+", self.text[first : span[0]])][-words:]
        after = [span[1] + word.end() for word in re.finditer(r"\S+", self.text[span[1] : last])][:words]
        return min([span[0], *before]), max([span[1], *after])

    def _without_heading(self, span: Span) -> Span:
        heading = _HEADING.match(self.text, *span)
        return (heading.end(), span[1]) if heading and len(heading[0].split()) < _SHORTEST_PARAGRAPH else span


def is_advisable(result: Result) -> bool:
    return result.status == Status.SCORED and all(flag.code != FlagCode.GIBBERISH for flag in result.flags)


def lacks_paragraphs(results: Iterable[Result]) -> bool:
    """Whether nearly every long essay is one block, which says more about the file than about the students."""
    blocks = ["\n" not in result.text.strip() for result in results if result.words >= ONE_BLOCK_WORDS]
    return sum(blocks) >= 0.8 * len(blocks)


def _span_at(spans: list[Span], place: int) -> Span:
    return spans[max(bisect_right(spans, place, key=lambda span: span[0]) - 1, 0)]
