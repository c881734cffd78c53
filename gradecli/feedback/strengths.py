"""Finds one thing that an essay does well, and the words that show it."""

import re
from collections.abc import Iterator

from gradecli.core.records import AnnotationKind
from gradecli.feedback.findings import Finding, Writing
from gradecli.feedback.moves import MOVES, move_of
from gradecli.feedback.quotations import BLANK

_CITES = re.compile(r"\b(?:says?|said|states?|stated|according to|writes?|wrote|paragraph)\b", re.IGNORECASE)
_SHORTEST, _LONGEST = 7, 40
_QUOTED_CHARACTERS = 25


def strength(writing: Writing) -> Finding:
    """The highlighted strong sentence where there is one, else a move that the student makes, else the plain facts."""
    for strong in writing.annotations[AnnotationKind.STRONG]:
        if kind := move_of(writing.own[strong.start : strong.end]):
            return writing.finding(kind, 1, strong.start)
    kind, place = next(_moves(writing), ("start", writing.full_sentences[0][0]))
    return writing.finding(kind, 1, place)


def _moves(writing: Writing) -> Iterator[tuple[str, int]]:
    faulty = [
        note.start
        for kind in (AnnotationKind.SPELLING, AnnotationKind.LONG_SENTENCE)
        for note in writing.annotations[kind]
    ]
    sized = [
        s for s, words in zip(writing.sentences, writing.words, strict=True) if _SHORTEST <= len(words) <= _LONGEST
    ]
    # A sentence with no highlight in it makes the better model to copy.
    sized.sort(key=lambda span: any(span[0] <= place < span[1] for place in faulty))
    for start, end in sized:
        own = writing.own[start:end]
        if own.count(BLANK) >= _QUOTED_CHARACTERS and _CITES.search(own):
            yield "quotation", start
    for kind, pattern in MOVES.items():
        yield from ((kind, start) for start, end in sized if re.search(pattern, writing.own[start:end], re.IGNORECASE))
