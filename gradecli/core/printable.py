"""Keeps users' text harmless wherever it is shown."""

import re

# Control codes, lone surrogates, what XML forbids, and the overrides that reverse the text that follows them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with a space for each unsafe character, so that offsets into it still hold."""
    return _UNSAFE.sub(" ", text)
