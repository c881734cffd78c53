"""Finds what a student quotes, which is someone else's writing and is never corrected."""

import re

_REST_OF_SINGLE = r"(?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w)){1,400}(?<=\S)['’](?!\w)"
_QUOTED = re.compile(
    r'"(?=\S)[^"]{1,600}(?<=\S)"|"(?<!\S")[^"]{1,600}"|“[^“”]{1,1500}[”"]|„[^“]{1,600}“|«[^»]{1,600}»'
    rf"|'(?<!\w')'?{_REST_OF_SINGLE}|‘(?<!\w‘){_REST_OF_SINGLE}"
)
# Addresses, handles, and the placeholders that stand for names in anonymised work.
_NOT_PROSE = re.compile(r"(?<!\S)(?=[^\s@_/#]*[@_/#]|www\.|\S+\.(?:com|org|net|edu|gov)\b)\S+")
_SIGN_OF_NOT_PROSE = re.compile(r"@|_|/|#|www\.|\.(?:com|org|net|edu|gov)")  # far quicker to rule out
BLANK = "\0"
_CITES = re.compile(rf"(?i)\b(?:says?|said|states?|stated|according to|paragraph)\b[^.{BLANK}]{{0,40}}{BLANK}{{40}}")


def cites(own: str) -> bool:
    """Whether text that has been through `own_words` brings in a quotation of some length."""
    return BLANK in own and bool(_CITES.search(own))


def own_words(text: str) -> str:
    """The text with quotations and addresses blanked out. Every offset still holds."""
    for pattern in (_QUOTED, _NOT_PROSE) if _SIGN_OF_NOT_PROSE.search(text) else (_QUOTED,):
        text = pattern.sub(lambda match: BLANK * len(match.group()), text)
    return text
