"""Finds sentences by their punctuation."""

import re

_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Jr", "Sr", "vs", "e.g", "i.e", "a.m", "p.m", "U.S", "D.C")
_NOT_ABBREVIATION = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS)
# Students often leave out the space after a full stop, or the capital after it, but seldom both.
_END = rf"""[.?!](?<![.?!]{{2}}){_NOT_ABBREVIATION}[.?!]*+["'”’)]*+(?:(?=\s|$)|(?=[A-Z][a-z ])(?<!\b[A-Z]\.))"""
_PUNCTUATED = re.compile(_END)
_PUNCTUATED_OR_PARAGRAPH = re.compile(rf"{_END}|\n[^\S\n]*\n")


def sentence_spans(text: str, *, paragraphs: bool = True) -> list[tuple[int, int]]:
    """Start and end of each sentence. With `paragraphs`, a blank line ends one too."""
    ends = [match.end() for match in (_PUNCTUATED_OR_PARAGRAPH if paragraphs else _PUNCTUATED).finditer(text)]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        piece = text[start:end]
        if any(character.isalnum() for character in piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans
