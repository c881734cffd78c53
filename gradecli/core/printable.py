"""Keeps users' text harmless wherever it is shown."""

import re
import unicodedata

# Control codes, lone surrogates, what XML forbids, and the overrides that reverse the text that follows them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_BEYOND_ASCII = re.compile("[^ -~]{31,}")
_MOST_MARKS = 30  # Unicode's limit for stream-safe text


def printable(text: str) -> str:
    """The text with a space for each unsafe character, so that offsets into it still hold."""
    return _UNSAFE.sub(" ", text)


def without_piled_marks(text: str) -> str:
    """No language has so many marks on one letter, and normalising a pile takes time by the square of its height."""
    return text if text.isascii() else _BEYOND_ASCII.sub(_thinned, text)


def _thinned(run: re.Match[str]) -> str:
    kept, marks = [], 0
    for character in run[0]:
        if unicodedata.combining(unicodedata.normalize("NFKD", character)[0]):
            marks += 1
            if marks > _MOST_MARKS:
                continue
        elif character.isalnum():
            marks = 0
        kept.append(character)
    return "".join(kept)
