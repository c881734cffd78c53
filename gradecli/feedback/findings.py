"""What one essay could do better, each point tied to a sentence of it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Result
from gradecli.feedback.quotations import own_words
from gradecli.text.sentences import sentence_spans

Span = tuple[int, int]

QUOTED_WORDS = 32
ONE_PARAGRAPH_WORDS = 250
_ENGLISH = re.compile(r"\b(?:the|and|that|is|of)\b")
_COURTESIES = ("Dear", "Thank", "Thanks", "Sincerely,")
_SMALL_I = re.compile(r"(?<=\s)i(?= [a-z]|['’](?:m|ve|ll|d)\b)")
_ENDS_SENTENCE = re.compile(r"[a-z]{4}[.?]\s+$")
_NEW_POINT = re.compile(
    r"(?:(?:The|My|A) )?(?:Second(?:ly)?|Third(?:ly)?|Another|Next|Lastly|Finally|Furthermore|Moreover|In addition"
    r"|In conclusion|To conclude|On the other hand)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Finding:
    """`weight` is about 1 for a fault that a reader would notice. `details` fill the blanks of the advice."""

    kind: str
    weight: float
    span: Span
    quotation: str
    details: dict[str, str | int] = field(default_factory=dict)


class Writing:
    """A scored essay, sentence by sentence."""

    def __init__(self, result: Result) -> None:
        self.result, self.text = result, result.text
        self.sentences = sentence_spans(self.text) or [(0, len(self.text))]
        self.words = [self.text[start:end].split() for start, end in self.sentences]
        self.length = max(sum(map(len, self.words)), 1)
        self.annotations: dict[str, list[Annotation]] = defaultdict(list)
        for annotation in result.annotations:
            self.annotations[annotation.kind].append(annotation)

    @cached_property
    def own(self) -> str:
        return own_words(self.text)

    @cached_property
    def is_english(self) -> bool:
        return len(_ENGLISH.findall(self.text)) > 0.04 * self.length

    @cached_property
    def paragraphs(self) -> int:
        """Those of some length: a title, a greeting or a signature is none."""
        return sum(len(line.split()) >= 12 for line in self.text.splitlines())

    @cached_property
    def full_sentences(self) -> list[Span]:
        """Without titles, greetings and the thanks that close a letter, unless there is nothing else."""
        pairs = zip(self.sentences, self.words, strict=True)
        return [span for span, words in pairs if len(words) >= 6 and words[0] not in _COURTESIES] or self.sentences

    def sentence_at(self, place: int) -> Span:
        return self.sentences[max(bisect_right(self.sentences, (place, len(self.text))) - 1, 0)]

    def quote(self, span: Span, focus: int | None = None) -> str:
        """The student's exact words, cut down to those around `focus` where there are too many."""
        words = self.text[slice(*span)].split()
        before = len(self.text[span[0] : focus].split()) if focus is not None else 0
        first = max(min(before - QUOTED_WORDS // 2, len(words) - QUOTED_WORDS), 0)
        shown = " ".join(words[first : first + QUOTED_WORDS])[:300]
        return "…" * (first > 0) + shown + "…" * (first + QUOTED_WORDS < len(words))

    def finding(self, kind: str, weight: float, place: int, **details: str | int) -> Finding:
        """About the sentence that holds `place`."""
        span = self.sentence_at(place)
        return Finding(kind, weight, span, self.quote(span, place), details)


def faults(writing: Writing) -> list[Finding]:
    """At most one of each kind."""
    finders = (_spelling, _long_sentence, _overused, _capitals, _one_paragraph, _openings, _choppy, _repeated)
    return [finding for finder in finders for finding in finder(writing)]


def lacks_paragraphs(results: Iterable[Result]) -> bool:
    """Whether nearly every long essay is one block, which says more about the file than about the students."""
    blocks = ["\n" not in result.text.strip() for result in results if result.words >= ONE_PARAGRAPH_WORDS]
    return sum(blocks) >= 0.8 * len(blocks)


def _spelling(writing: Writing) -> Iterator[Finding]:
    by_word = defaultdict(list)
    for slip in (slip for slip in writing.annotations[AnnotationKind.SPELLING] if slip.note):
        by_word[writing.text[slip.start : slip.end].lower()].append(slip)
    if by_word:
        # The word most worth learning is one that keeps coming back, and whose correction is not in doubt.
        slip = max(by_word.values(), key=lambda uses: ("/" not in uses[0].note, len(uses), len(uses[0].note)))[0]
        weight = min(max(min(len(by_word) / 3, 100 * len(by_word) / writing.length), 0.8), 3)
        right = slip.note.replace(" / ", "” or “")
        yield writing.finding("spelling", weight, slip.start, word=writing.text[slip.start : slip.end], right=right)


def _long_sentence(writing: Writing) -> Iterator[Finding]:
    lengths = {
        (a.start, a.end): len(writing.text[a.start : a.end].split())
        for a in writing.annotations[AnnotationKind.LONG_SENTENCE]
    }
    if lengths:
        span = max(lengths, key=lengths.__getitem__)
        weight = min(0.6 + 5 * sum(lengths.values()) / writing.length, 3.5)
        yield Finding("long-sentence", weight, span, writing.quote(span), {"count": lengths[span]})


def _overused(writing: Writing) -> Iterator[Finding]:
    by_word = defaultdict(list)
    for use in writing.annotations[AnnotationKind.OVERUSED]:
        by_word[writing.text[use.start : use.end].lower()].append(use)
    if by_word:
        word, uses = max(by_word.items(), key=lambda item: len(item[1]))
        count = len(re.findall(rf"\b{re.escape(word)}\b", writing.own, re.IGNORECASE))
        remedy = uses[0].note.partition("Try ")[2].rstrip(".")
        weight, shown = min(1 + 20 * count / writing.length, 2), re.sub(r"^i\b", "I", word)
        yield writing.finding("overused", weight, uses[len(uses) // 2].start, word=shown, count=count, remedy=remedy)


def _capitals(writing: Writing) -> Iterator[Finding]:
    text, own = writing.text, writing.own
    openings = [
        start
        for (start, _), words in zip(writing.sentences, writing.words, strict=True)
        if own[start : start + 1].islower()
        and words[0].islower()
        and (not start or _ENDS_SENTENCE.search(own[max(start - 12, 0) : start]))
    ]
    small_is = [match.start() for match in _SMALL_I.finditer(own)] if writing.is_english else []
    if (count := len({*openings, *small_is})) >= 2:
        place = (openings if len(openings) >= len(small_is) else small_is)[0]
        word = text[place : place + 40].split()[0].rstrip(",.;:?!")
        yield writing.finding("capitals", min(0.4 + count / 5, 2.5), place, word=word, right=word[0].upper() + word[1:])


def _one_paragraph(writing: Writing) -> Iterator[Finding]:
    if writing.length >= ONE_PARAGRAPH_WORDS and writing.paragraphs == 1:
        turns = [start for start, _ in writing.sentences[2:] if _NEW_POINT.match(writing.text, start)]
        if turns:
            yield writing.finding("one-paragraph", 2, turns[0])


def _openings(writing: Writing) -> Iterator[Finding]:
    """Three in a row may be rhetoric. Four is seldom meant."""
    firsts = [words[0].lower().strip(",") if words else "" for words in writing.words]
    for index in range(len(firsts) - 3):
        if len(set(firsts[index : index + 4])) == 1 and firsts[index].isalpha():
            yield writing.finding(
                "openings", 1.1, writing.sentences[index + 2][0], word=writing.words[index][0].strip(",")
            )
            return


def _choppy(writing: Writing) -> Iterator[Finding]:
    for index in range(len(writing.sentences) - 3):
        run = writing.words[index : index + 4]
        span = writing.sentences[index][0], writing.sentences[index + 3][1]
        if (
            all(3 <= len(words) <= 8 and words[-1][-1] == "." for words in run)
            and "\n" not in writing.text[slice(*span)]
        ):
            pair = span[0], writing.sentences[index + 1][1]
            if writing.own[slice(*span)] == writing.text[slice(*span)]:
                yield Finding("choppy", 1.2, pair, writing.quote(pair))
                return


def _repeated(writing: Writing) -> Iterator[Finding]:
    parts = [part.text for part in writing.result.left_out if part.kind == FlagCode.REPETITION]
    if parts and len(words := max(parts, key=len).split()) >= 8:
        quotation = " ".join(words[:12]) + "…" * (len(words) > 12)
        yield Finding("repeated", min(1 + 6 * len(words) / writing.length, 4), (0, 0), quotation)
