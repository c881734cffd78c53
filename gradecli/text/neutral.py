"""Removes from English text what must not move a mark: names, a corpus's placeholders and the variety of spelling."""

import re

from gradecli.text.cleaning import WORD, plain_text
from gradecli.text.lexicon import Lexicon

NAME = "Sam"
NUMBER = "10"

_NAME_PLACEHOLDER = re.compile(
    r"(?i:generic_[a-z]+)|\b[A-Z]{3,20}(?:_[A-Z]{2,20})+\b|@(?:CAPS|PERSON|LOCATION|ORGANIZATION|DR|STATE|CITY|EMAIL)\d*"
)
_NUMBER_PLACEHOLDER = re.compile(r"@(?:NUM|DATE|PERCENT|TIME|MONEY)\d*")
# ASAP took the verb "may" for the month, and that is nearly every one of its month markers.
_MONTH_PLACEHOLDER = re.compile(r"@MONTH\d*")
PLACEHOLDERS = ((_NAME_PLACEHOLDER, NAME), (_NUMBER_PLACEHOLDER, NUMBER), (_MONTH_PLACEHOLDER, "may"))
_NAME_RUN = re.compile(rf"\b{NAME}(?:[ -]{NAME})+\b")
_TITLES = ("Mr. ", "Mrs. ", "Ms. ", "Dr. ")
_OPENERS = frozenset('.?!":(')
# Times that students must have written a word in lower case for its capitalised form to pass as that word.
_COMMON, _KNOWN, _SEEN = 30, 5, 2


def neutral_text(text: str, lexicon: Lexicon | None) -> str:
    """The text that a network reads. Without a lexicon, as for other languages, it is only made plain."""
    text = plain_text(text)
    for pattern, stand_in in PLACEHOLDERS:
        text = pattern.sub(stand_in, text)
    if lexicon is None:
        return text

    def neutral_word(match: re.Match[str]) -> str:
        word = match.group()
        if word.islower() and "'" not in word:
            return lexicon.american.get(word, word)
        stem = word.removesuffix("'s")
        if stem[0].isupper() and is_name(stem, opens_sentence(text, match.start()), lexicon):
            return NAME + word[len(stem) :]
        return american_spelling(stem, lexicon) + word[len(stem) :]

    return _NAME_RUN.sub(NAME, WORD.sub(neutral_word, text))


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(start - 5, 0) : start]
    return not before.strip() or (before.rstrip()[-1] in _OPENERS and not before.endswith(_TITLES))


def american_spelling(word: str, lexicon: Lexicon) -> str:
    american = lexicon.american.get(word.lower())
    if american is None:
        return word
    return american if word.islower() else american.upper() if word.isupper() else american.capitalize()


def is_name(word: str, is_first: bool, lexicon: Lexicon) -> bool:
    lower = lexicon.american.get(word.lower(), word.lower())
    if len(word) == 1 or lower in lexicon.stop_words or lower in ("mr", "mrs", "ms", "dr"):
        return False
    count = lexicon.counts.get(lower, 0)
    listed = lower.title() in lexicon.proper or word in lexicon.proper
    if lower not in lexicon.words:
        return listed or count < _SEEN
    if is_first or word.isupper():
        return listed and count < _COMMON
    return listed or count < _KNOWN
