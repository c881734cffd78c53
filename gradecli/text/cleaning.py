"""Makes a text the same whatever typed, saved or exported it."""

import re
import unicodedata

import ftfy

from gradecli.core.printable import without_piled_marks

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
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def plain_text(text: str) -> str:
    """One line with plain quotes and dashes. Marks rest on this, so layout and typography cannot move them."""
    if not text.isascii():
        mended = ftfy.fix_text(without_piled_marks(text), unescape_html=False)
        text = unicodedata.normalize("NFKC", mended.translate(_TYPOGRAPHY))
    text = " ".join(text.split()).replace("`", "'").replace("''", '"')
    text = _SINGLE_QUOTED.sub(r'"\1"', _DASH.sub(" - ", _ADDRESS.sub("website", text)))
    return " ".join(_RUN.sub(_shortened, _ILLEGIBLE.sub("", text)).split())


def _shortened(run: re.Match[str]) -> str:
    return "..." if run[0][0] == "." else run[0][0]


def count_words(text: str) -> int:
    """As a word processor counts them, less stray punctuation."""
    return sum(piece.isalnum() or any(map(str.isalnum, piece)) for piece in text.split())
