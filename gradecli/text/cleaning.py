"""Makes a text the same whatever typed, saved or exported it."""

import re
import unicodedata

import ftfy

from gradecli.core.printable import without_piled_marks
from gradecli.text.mapped import MappedText, Replacement
from gradecli.text.word_cache import cached_by_word

_TYPOGRAPHY = str.maketrans(
    {"´": "'", "`": "'", "′": "'", "‹": "'", "›": "'", "¨": '"', "«": '"', "»": '"', "″": '"', "‐": "-", "‑": "-"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
)
_DASH = re.compile(r"[‒–—―]+|-{2,}")
# A pattern that opens with a plain character is found several times as fast, so these look behind only after it.
_SINGLE_QUOTED = re.compile(r"'(?<![\w']')(?=\w)((?:[^']|(?<=\w)'(?=\w)){1,400})(?<=\S)'(?![\w'])")
_ILLEGIBLE = re.compile(r"\?(?<!\S\?)\?{2,}(?!\S)")
_RUN = re.compile(r"\?\?+|!!+|\.\.\.\.+")
_ADDRESS = re.compile(r"https?://\S+|www\.\S+")
_SPACES = re.compile(r"\s\s+|[^\S ]")
# With the letter before an accent, which the two will become.
_NOT_ASCII = re.compile("(?:[A-Za-z](?=[\u0300-\u036f]))?[^\0-\x7f]+")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def _shortened(run: re.Match[str]) -> str:
    return "..." if run[0][0] == "." else run[0][0]


def _plain_characters(text: str) -> str:
    mended = ftfy.fix_text(without_piled_marks(text), unescape_html=False)
    return unicodedata.normalize("NFKC", mended.translate(_TYPOGRAPHY))


_STEPS: list[tuple[re.Pattern[str], Replacement]] = [
    (re.compile("`"), "'"),
    (re.compile("''"), '"'),
    (_ADDRESS, "website"),
    (_DASH, " - "),
    (_SINGLE_QUOTED, r'"\1"'),
    (_ILLEGIBLE, ""),
    (_RUN, _shortened),
]


def plain_text(text: str) -> str:
    """One line with plain quotes and dashes. Marks rest on this, so layout and typography cannot move them."""
    text = " ".join((text if text.isascii() else _plain_characters(text)).split())
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def mapped_plain_text(text: str) -> MappedText:
    """The same, with the way back to what was written."""
    mapped = MappedText.of(text)
    if not text.isascii():
        mapped = mapped.sub(_NOT_ASCII, lambda run: _plain_run(run[0]))
    for pattern, replacement in [(_SPACES, " "), *_STEPS, (_SPACES, " ")]:
        mapped = mapped.sub(pattern, replacement)
    return mapped


_plain_run = cached_by_word(_plain_characters)


def count_words(text: str) -> int:
    """As a word processor counts them, less stray punctuation."""
    return sum(piece.isalnum() or any(map(str.isalnum, piece)) for piece in text.split())
