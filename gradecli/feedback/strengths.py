"""Finds one thing that an essay does well, and the words that show it."""

import re
from collections.abc import Iterator

from gradecli.feedback.findings import Finding, Writing
from gradecli.feedback.quotations import BLANK

# Moves that can be told from their wording, the more demanding first.
_MOVES = {
    "other-side": r"\b(?:some|other|many|critics|opponents)(?: \w+)? (?:may|might|would|could|will) "
    r"(?:say|argue|claim|object|disagree)\b|\b(?:critics|opponents) (?:say|argue|claim)\b",
    "example": r"\bfor (?:example|instance)\b",
    "contrast": r"^(?:although|even though|on the other hand|however,)|, (?:although|whereas|yet) ",
    "reason": r"\b\w+ \w+ \w+,? because \w+ \w+ \w+ \w+",
    "signpost": r"^(?:(?:first|second|third)(?:ly|,| of all)|finally,|another reason|in conclusion|in addition)",
    "position": r"\bI (?:think|believe|ask|urge)\b.{0,80}\b(?:should|must|to)\b|\bin my opinion\b",
}
_CITES = re.compile(r"\b(?:says?|said|states?|stated|according to|writes?|wrote|paragraph)\b", re.IGNORECASE)
_SHORTEST, _LONGEST = 7, 40
_QUOTED_CHARACTERS = 25


def strength(writing: Writing) -> Finding:
    """The model's strongest sentence where there is one, else a move that the student makes, else the plain facts."""
    strong = writing.annotations["strong"]
    moves = list(_moves(writing))
    if strong:
        span = writing.sentence_at(strong[0].start)
        kind = next((kind for kind, place in moves if writing.sentence_at(place) == span), "strong")
        return writing.finding(kind, 1, strong[0].start)
    if moves:
        return writing.finding(moves[0][0], 1, moves[0][1])
    return writing.finding("start", 1, writing.full_sentences[0][0])


def _moves(writing: Writing) -> Iterator[tuple[str, int]]:
    faulty = [note.start for kind in ("spelling", "long-sentence") for note in writing.annotations[kind]]
    sized = [
        s for s, words in zip(writing.sentences, writing.words, strict=True) if _SHORTEST <= len(words) <= _LONGEST
    ]
    # A sentence with no highlight in it makes the better model to copy.
    sized.sort(key=lambda span: any(span[0] <= place < span[1] for place in faulty))
    for start, end in sized:
        own = writing.own[start:end]
        if own.count(BLANK) >= _QUOTED_CHARACTERS and _CITES.search(own):
            yield "quotation", start
    for kind, pattern in _MOVES.items():
        yield from ((kind, start) for start, end in sized if re.search(pattern, writing.own[start:end], re.IGNORECASE))
