"""Finds what a student quotes, which is someone else's writing and is never corrected."""

import re

_QUOTED = re.compile(
    r'"(?=\S)[^"]{1,600}(?<=\S)"|(?<!\S)"[^"]{1,600}"|“[^“”]{1,1500}[”"]|„[^“]{1,600}“|«[^»]{1,600}»'
    r"|(?<!\w)(?:''|['‘])(?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,400}(?<=\S)['’](?!\w)"
)
# Addresses, handles, and the placeholders that stand for names in anonymised work.
_NOT_PROSE = re.compile(r"(?<!\S)(?=[^\s@_/#]*[@_/#]|www\.|\S+\.(?:com|org|net|edu|gov)\b)\S+")
BLANK = "\0"


def own_words(text: str) -> str:
    """The text with quotations and addresses blanked out. Every offset still holds."""
    for pattern in (_QUOTED, _NOT_PROSE):
        text = pattern.sub(lambda match: BLANK * len(match.group()), text)
    return text
