"""The form of an email that a classifier reads."""

import re

from gradecli.text.cleaning import WORD, plain_text
from gradecli.text.lexicon import Lexicon
from gradecli.text.neutral import NAME

_EMPHASIS = re.compile(r"([?!])\1+")
_NAME_RUN = re.compile(rf"\b{NAME}(?:[ -]{NAME})+\b")
_NOT_NAMES = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december christmas english god mr mrs ms dr madam sir hi ok fyi asap pls plz thx thanx
    """.split()  # noqa: SIM905
)
# Times that students must have written a word in lower case for its capitalised form to pass as that word.
_COMMON, _SEEN = 30, 2


def email_text(text: str, lexicon: Lexicon | None) -> str:
    """Plain text, with one name for everybody where the language is English.

    Essays lose more than this. In an email "!!!", words in capitals and a capitalised insult all carry tone.
    """
    text = plain_text(_EMPHASIS.sub(r"\1 \1", text))
    if lexicon is None:
        return text
    return _NAME_RUN.sub(NAME, WORD.sub(lambda match: _neutral_word(match.group(), lexicon), text))


def _neutral_word(word: str, lexicon: Lexicon) -> str:
    stem = word.removesuffix("'s")
    if word.islower():
        return lexicon.american.get(word, word)
    return NAME + word[len(stem) :] if _is_name(stem, lexicon) else word


def _is_name(word: str, lexicon: Lexicon) -> bool:
    lower = word.lower()
    if word.isupper() or not word[0].isupper() or lower in _NOT_NAMES or lower in lexicon.stop_words:
        return False
    if abs(lexicon.valence.get(lower, 0)) >= 1:
        return False
    if word in lexicon.proper:
        return lower not in lexicon.words or lexicon.counts.get(lower, 0) < _COMMON
    return lower not in lexicon.words and lexicon.counts.get(lower, 0) < _SEEN
