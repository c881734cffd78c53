"""Finds what a text repeats of itself."""

import numpy as np

from gradecli.checks.cutting import merged, snap
from gradecli.text.hashed_words import Stretch, Words, covered, size, stretches

PHRASE = 5  # words that must match in a row
LONG = 30  # a repeated stretch of this many words is never a figure of speech
_CHANGED_WORDS = 2
_SENTENCE_SHARE = 0.9
# A thesis restated in the conclusion is good practice. Repeated sentences only go once they could move a mark.
_HARMLESS_SHARE = 0.06


def repeated_stretches(words: Words) -> list[Stretch]:
    """Second and later copies, even with a word changed here and there."""
    phrases = words.phrases(PHRASE)
    again = np.ones(len(phrases), dtype=bool)
    again[np.unique(phrases, return_index=True)[1]] = False
    repeated = covered(again, PHRASE)
    if repeated.sum() < min(LONG, _HARMLESS_SHARE * len(words)) or not repeated.any():
        return []
    runs = stretches(repeated, _CHANGED_WORDS)
    long = [snap(words, run, PHRASE - 1) for run in runs if size([run]) >= min(LONG, max(0.4 * len(words), 2 * PHRASE))]
    if long:
        return merged(long)
    whole = [(first, last) for first, last in words.sentences if repeated[first:last].mean() >= _SENTENCE_SHARE]
    return merged(whole) if size(whole) >= _HARMLESS_SHARE * len(words) else []
