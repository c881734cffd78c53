"""Finds an English email's greeting, sentences and closing, whether or not it has kept its line breaks."""

import re
from dataclasses import dataclass

from gradecli.text.sentences import sentence_spans

Span = tuple[int, int]

_TITLE = r"(?:mrs?|ms|mx|miss|dr|doctor|prof|professor|sirs?|madam|ma'?am|teacher|coach|dean|principal|nurse|boss)"
_HELLO = (
    r"(?:dear(?:est)?|hi+(?:ya)?|hello|hallo|hey+|yo|greetings|howdy|salam|(?:good )?(?:morning|afternoon|evening)"
    r"|good day|(?:most )?(?:respected|esteemed|distinguished|honou?red)|to whom it may concern"
    r"|to the [\w ]{1,40}(?=[,:\r\n]))"
)
_NAME = r"(?-i:[A-ZÀ-Þ][\w'’-]+)"
_ADDRESSED = rf"(?:[ ,]+{_TITLE}\b\.?)*"
# A greeting runs to its comma or the end of its line. Without either, only titles are surely part of it.
_GREETING = re.compile(
    rf"\s*(?:(?:{_HELLO}|{_TITLE})\b(?:(?<=[rsf])\.(?= ))?{_ADDRESSED}"
    rf"(?:(?: (?!i\b)[\w'’/&-]+){{0,4}}? ?(?:[,:!.]+|(?=\r?\n))|(?=\s))"
    rf"|(?P<name>{_NAME}(?: (?:and |& )?{_NAME}){{0,2}}) ?(?:[,:]| ?-+ |(?=\r?\n)))\s*",
    re.IGNORECASE,
)
# These open a sentence far more often than they name a reader.
_NO_NAME = re.compile(
    r"(?:ok(?:ay)?|yes|no|well|wow|so|sorry|thanks?|please|also|again|look|listen|oh|fine|great|sure|right|now|however"
    r"|\w+day|today|tomorrow|\w{4,}ly|congratulations|reminder|note|update|approved|agreed|done|question|fyi|first|really)\b",
    re.IGNORECASE,
)
_FAREWELL = (
    r"(?:(?:with )?(?:(?:my|very|all the|all|many|kind(?:est)?|warm(?:est)?|best|friendly) ){0,2}"
    r"(?:regards|wishes|thanks|best|respect|gratitude|love|greetings|appreciation)|thank you|thx|cheers|take care"
    r"|(?:yours )?(?:sincerely|faithfully|truly|respectfully|cordially|warmly|gratefully|obediently)(?: yours)?|yours"
    r"|your student|(?:good)?bye|see you|god bless|from)"
)
_SIGNED = re.compile(
    rf"(?:(?<=[.?!\n])|^)[ \t]*(?:{_FAREWELL}(?: again| so much| in advance)?[,.! ]*\s*)?"
    rf"-?(?:(?:{_NAME}|[A-Z]\.?)[ .,]*){{0,3}}\s*\Z",
    re.IGNORECASE,
)
_SIGN_OFF_LINE = re.compile(rf"(?m)^[ \t]*{_FAREWELL}(?: [\w ]{{1,25}},|[,.!]?)[ \t]*\r?$", re.IGNORECASE)
_LONGEST_CLOSING = 240  # characters, with a signature block


@dataclass(frozen=True)
class Layout:
    has_greeting: bool
    sentences: list[Span]
    closing: str


def layout_of(text: str) -> Layout:
    greeting = _GREETING.match(text)
    if greeting and greeting["name"] and _NO_NAME.match(greeting["name"]):
        greeting = None
    start = greeting.end() if greeting else 0
    end = _closing_start(text, start)
    spans = [(start + first, start + last) for first, last in sentence_spans(text[start:end])]
    return Layout(bool(greeting), spans, text[end:].strip())


def _closing_start(text: str, body: int) -> int:
    earliest = max(body + 1, len(text) - _LONGEST_CLOSING)
    if line := _SIGN_OFF_LINE.search(text, earliest):
        return line.start()
    found = _SIGNED.search(text, earliest)
    # One word with a full stop, such as "Pathetic.", is a sentence and not a name.
    if not found or (found[0].rstrip().endswith(".") and not re.match(rf"\s*{_FAREWELL}\b", found[0], re.IGNORECASE)):
        return len(text)
    return found.start()
