"""Counts syllables without a download."""

import re

_VOWEL_GROUP = re.compile(r"[aeiouyà-æè-ïò-öù-ü]+")
_SILENT_ENDING = re.compile(r"(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscxzghl]es)$")


def estimate_syllables(word: str) -> int:
    """Vowel groups, less a silent ending. A bundle's lexicon lists the words for which this is wrong."""
    return max(len(_VOWEL_GROUP.findall(word)) - bool(_SILENT_ENDING.search(word)), 1)
