"""A scored essay by sentence, paragraph and point, and the way to quote from it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Genre, Part, PartKind, Result, Status
from gradecli.feedback.quotations import own_words
from gradecli.feedback.remarks import without_overruled
from gradecli.feedback.style import without_short_forms
from gradecli.text.sentences import sentence_spans

Span = tuple[int, int]

QUOTED_WORDS = 30
ONE_BLOCK_WORDS = 140
MOST_PARAGRAPHS = 7  # more are seldom paragraphs, but lines
LONG_REPEAT = 30  # words; a shorter one is mostly a topic sentence that takes up the thesis, as students are taught
_LONGEST_QUOTATION = 300  # characters, for text without spaces
_SHORTEST_PARAGRAPH = 9  # words; a title, a greeting or a signature has fewer
_HEADING = re.compile(r"[^\n]{1,70}\n\s*(?=[A-Z\"“])")
_BROKEN_OFF = re.compile(r"\b(?:the|an?|of|to|and|that|in|is|by|for|with|from|why)$")
_CANNOT_END = re.compile(r"\b(?:the|an?|and|but|or|because|my|your|their|our)$")  # as "is" and "why" can
_SLIPS_OFTEN, _UNCLEAR, _FEWEST_SLIPS = 0.045, 0.075, 4  # errors of grammar: for each word, and in all
SOME_SLIPS = 0.03  # for each word
WEAK = -0.1  # a mean effectiveness
_MODEST = 350  # words
_RUNNING_ON = 0.35  # the share of the words that are in overlong sentences
_ENDLESS = 50  # words to a sentence
_DIALOGUE = re.compile(
    r"\b(?:I|[Ww]e) (?:said|asked|answer(?:ed)?|repl(?:y|ied)|told \w+)\b[^.\n]{0,12}[\"“]"
    r"|\b(?:asked|replie[sd]|replys|yelled|shouted|whispered)\b[^.\n]{0,20}[\"“]"
    r"|[\"”],? (?:I said|\w+ (?:asked|replied))"
)
_FEWEST_SPEECHES = 2
_COURTESY = re.compile(r"(?i)(?:dear|hello|thank|thanks|sincerely|yours)\b")
_PAST = re.compile(r"\b(?:was|were|had|did|said|went|got|came|told|took|saw)\b")
_PRESENT = re.compile(r"\b(?:is|are|has|should|can|will)\b")


class Writing:
    def __init__(self, result: Result) -> None:
        self.result, self.text = without_overruled(result), result.text

    @cached_property
    def length(self) -> int:
        return max(len(self.text.split()), 1)

    @cached_property
    def sentences(self) -> list[Span]:
        found: list[Span] = []
        for start, end in sentence_spans(without_short_forms(self.text)):
            goes_on = found and _BROKEN_OFF.search(self.text, max(found[-1][1] - 6, 0), found[-1][1])
            found.append((found.pop()[0] if goes_on else start, end))
        return [self._without_heading(span) for span in found] or [(0, len(self.text))]

    @cached_property
    def own(self) -> str:
        return own_words(self.text)

    @cached_property
    def full_sentences(self) -> list[Span]:
        """Without titles, greetings and the thanks that close a letter, unless there is nothing else."""
        full = [span for span in self.sentences if self.words(span) >= 5 and not _COURTESY.match(self.text, span[0])]
        is_title = full and self.words(full[0]) < _SHORTEST_PARAGRAPH and self.text[full[0][1] - 1].isalpha()
        return full[1 if is_title else 0 :] or self.sentences

    @cached_property
    def last_words(self) -> Span:
        """The last full sentence and any short ones after it, but no thanks or signature. Of a long one, its end."""
        start, end = self.full_sentences[-1]
        for after in self.sentences_in((end, len(self.text))):
            if "\n" in self.text[end : after[1]] or _COURTESY.match(self.text, after[0]):
                break
            end = after[1]
        words = [start + word.start() for word in re.finditer(r"\S+", self.text[start:end])]
        return words[-QUOTED_WORDS] if len(words) > QUOTED_WORDS + 3 else start, end

    @cached_property
    def paragraphs(self) -> list[Span]:
        """A break in the middle of a sentence is the typing's, not the writer's."""
        found = [self.sentences[0]]
        for start, end in self.sentences[1:]:
            last = found[-1]
            runs_on = self.text[last[1] - 1] not in '.?!"”' and (
                self.text[start].islower() or self.text[last[1] - 1] == ","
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
    def slip_rate(self) -> float:
        slips = self.slips((0, len(self.text)))
        return slips / self.length * (slips >= _FEWEST_SLIPS)

    @cached_property
    def runs_on(self) -> bool:
        overlong = sum(self.words((note.start, note.end)) for note in self.marked(AnnotationKind.LONG_SENTENCE))
        return overlong >= _RUNNING_ON * self.length

    @property
    def struggles(self) -> bool:
        """Whether so many sentences are broken or run on that mending them comes before all else."""
        return self.runs_on or self.slip_rate >= _SLIPS_OFTEN

    @property
    def lacks_basics(self) -> bool:
        """Whether a reason with its example, in sound sentences, is still more use than the finer points."""
        is_shaky = self.slip_rate >= SOME_SLIPS or self.effectiveness < WEAK
        return self.struggles or (is_shaky and self.length < _MODEST)

    @cached_property
    def effectiveness(self) -> float:
        """Of all its parts, by their length."""
        return sum(part.effectiveness * (part.end - part.start) for part in self.result.parts) / max(len(self.text), 1)

    @property
    def breaks_off(self) -> bool:
        return bool(_CANNOT_END.search(self.text, self.sentences[-1][0], len(self.text.rstrip())))

    @property
    def is_unclear(self) -> bool:
        """Whether they are so broken that more of them would not help."""
        return self.slip_rate >= _UNCLEAR or (self.runs_on and self.length >= _ENDLESS * len(self.sentences))

    @cached_property
    def is_story(self) -> bool:
        """Told in dialogue or the past tense. An argument about past events is too, but has a clear position."""
        if len(_DIALOGUE.findall(self.text)) >= _FEWEST_SPEECHES and not self.parts(PartKind.POSITION, sure=0.7):
            return True
        if self.parts(PartKind.POSITION, sure=0.55):
            return False
        return len(_PAST.findall(self.text)) > 2 * len(_PRESENT.findall(self.text)) + 2

    def argues(self, genre: Genre) -> bool:
        return genre == Genre.ARGUMENT and not self.is_story

    def parts(self, *kinds: PartKind, sure: float = 0.0) -> list[Part]:
        return [part for part in self.result.parts if part.kind in kinds and part.confidence >= sure]

    def marked(self, kind: AnnotationKind) -> list[Annotation]:
        return [note for note in self.result.annotations if note.kind == kind]

    def slips(self, span: Span) -> float:
        """The errors of grammar to be expected there, or those marked where the report knows no more."""
        expected = sum(each.slips or 0 for each in self.result.evidence if span[0] < each.end <= span[1])
        return max(expected, sum(span[0] <= note.start < span[1] for note in self.marked(AnnotationKind.GRAMMAR)))

    def said(self, span: Span) -> str:
        return self.text[slice(*span)]

    def words(self, span: Span) -> int:
        return len(self.text[slice(*span)].split())

    def starts_sentence(self, span: Span) -> bool:
        """Not where a line was broken in the middle of one."""
        line = self.text[: span[0]].rstrip().rpartition("\n")[2]
        after_heading = len(line.split()) < _SHORTEST_PARAGRAPH and self.said(span)[:1].isupper()
        return not line or after_heading or line[-1] in ".?!\"”')"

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
        if not heading or len(heading[0].split()) >= _SHORTEST_PARAGRAPH or _BROKEN_OFF.search(heading[0].rstrip()):
            return span
        return heading.end(), span[1]


def is_advisable(result: Result) -> bool:
    return result.status == Status.SCORED and all(flag.code != FlagCode.GIBBERISH for flag in result.flags)


def lacks_paragraphs(results: Iterable[Result]) -> bool:
    """Whether nearly every long essay is one block, which says more about the file than about the students."""
    blocks = ["\n" not in result.text.strip() for result in results if result.words >= ONE_BLOCK_WORDS]
    return sum(blocks) >= 0.8 * len(blocks)


def _span_at(spans: list[Span], place: int) -> Span:
    return spans[max(bisect_right(spans, place, key=lambda span: span[0]) - 1, 0)]
