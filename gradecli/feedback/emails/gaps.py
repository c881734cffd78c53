"""What an English email lacks. Each part is looked for generously, so that nobody is asked for what is there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gradecli.feedback.emails.layout import layout_of
from gradecli.feedback.emails.phrases import COURTEOUS, RUDE, TASK


@dataclass(frozen=True)
class Gap:
    title: str
    advice: str


GAPS = {
    "greeting": Gap("A greeting", "Open with your reader's name: “Dear Ms Lee” or “Hello Mr Diaz”."),
    "reason": Gap("The reason", "Say why you are asking: “I am asking because …” A reason makes a yes easier."),
    "request": Gap(
        "A request, in place of an order", "Ask for what you need: “Could you …?” or “Would it be possible …?”"
    ),
    "thanks": Gap("Thanks", "You are asking for something, so thank your reader: “Thank you for your help.”"),
    "closing": Gap("A closing", "End with “Kind regards” or “Best wishes”, and your name."),
}

_FAVOUR = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|u)|(?:can|could|may) (?:i|we)|would it be (?:possible|ok)"
    r"|is it (?:possible|ok)|any chance|i(?:'?d| would) (?:be \w* ?grateful|appreciate)|(?:please|pls|kindly) \w+)\b",
    re.IGNORECASE,
)
_ASKS = re.compile(r"\?|\b(?:please|pls|plz|kindly|could|would|grateful|appreciate|if you|possible)\b", re.IGNORECASE)
# An offer or an invitation needs neither thanks nor a reason.
_NO_FAVOUR = re.compile(
    r"please (?:find|see|note|accept|feel|do(?: not|n't) hesitate|let me know if|ignore|enjoy|take|start)"
    r"|would you like|(?:can|could|may) (?:i|we) (?:help|offer|bring|do)"
    r"|(?:what|how|where|when) (?:can|could) (?:i|we)",
    re.IGNORECASE,
)
_THANKS = re.compile(r"\b(?:thank|thanx|thx|tnx|ty\b|ta\b|cheers|grat[ei]|appreciat|obliged|bless)", re.IGNORECASE)
_REASON = re.compile(r"\b(?:because|cause|cos|coz|since|as|so|due|but|if|before|after)\b|[,;:]", re.IGNORECASE)
_SIGNED_OFF = re.compile(r"(?:\bfrom [A-Z]\w+(?: \w+)?|(?i:\b(?:thank|see you)[^.?!]{0,40}))\W*$")
# What a reader may well refuse, and would want a reason for.
_BIG_FAVOUR = re.compile(
    r"\b(?:exten[ds]\w*|more time|late|re-?(?:sit|take|grade|mark|open|schedule)|move|change|switch|swap|excused?|raise"
    r"|cancel|postpone|day off|miss|skip|leave early|unlock)\b",
    re.IGNORECASE,
)


def missing_parts(text: str, *, is_rude: bool) -> Iterator[str]:
    """Keys of `GAPS`, in the order of an email. An order is a gap only in a rude email: a direct note is fine."""
    text = text.replace("’", "'")
    layout = layout_of(text)
    sentences = [text[start:end] for start, end in layout.sentences]
    orders = [
        each for each in sentences if RUDE["order"].find(each) and TASK.fullmatch(each) and not _ASKS.search(each)
    ]
    favours = [each for each in sentences if _FAVOUR.search(each) and not _NO_FAVOUR.search(each)]
    if not layout.has_greeting:
        yield "greeting"
    business = [each for each in sentences if not (_THANKS.search(each) or COURTEOUS["good-wishes"].find(each))]
    if (
        (orders or favours)
        and len(business) == 1
        and _BIG_FAVOUR.search(business[0])
        and not _REASON.search(business[0])
    ):
        yield "reason"
    if is_rude and orders and not _ASKS.search(" ".join(sentences)):
        yield "request"
    if (orders or (favours and not is_rude)) and not _THANKS.search(text):
        yield "thanks"
    if not layout.closing and not _SIGNED_OFF.search(text[-80:]):
        yield "closing"
