"""Finds what a text repeats of itself."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.cutting import merged, snap
from gradecli.text.hashed_words import Hashes, Stretch, Words, covered, size, stretches

PHRASE = 5  # words that must match in a row
LONG = 30  # a repeated stretch of this many words is never a figure of speech
_CHANGED_WORDS = 2
_SENTENCE_SHARE = 0.9
# A thesis restated in the conclusion is good practice. Repeated sentences only go once they could move a mark.
_HARMLESS_SHARE = 0.06
_OPENING, _LONGEST_THESIS, _MOST_USES = 150, 60, 2  # words, words and times
_FRESH = 0.5  # the share of repeats under which the sentences beside it are new


def repeated_stretches(words: Words) -> list[Stretch]:
    """Second and later copies, even with a word changed here and there."""
    phrases = words.phrases(PHRASE)
    again = np.ones(len(phrases), dtype=bool)
    again[np.unique(phrases, return_index=True)[1]] = False
    repeated = covered(again, PHRASE)
    if repeated.sum() < min(LONG, _HARMLESS_SHARE * len(words)) or not repeated.any():
        return []
    for first, last in _restatements(words, phrases, repeated):
        repeated[first:last] = False
    runs = stretches(repeated, _CHANGED_WORDS)
    long = [snap(words, run, PHRASE - 1) for run in runs if size([run]) >= min(LONG, max(0.4 * len(words), 2 * PHRASE))]
    if long:
        return merged(long)
    whole = [(first, last) for first, last in words.sentences if repeated[first:last].mean() >= _SENTENCE_SHARE]
    return merged(whole) if size(whole) >= _HARMLESS_SHARE * len(words) else []


def _restatements(words: Words, phrases: Hashes, repeated: NDArray[np.bool_]) -> list[Stretch]:
    """Single sentences that take up the opening, as students are taught to, and then go on to something new.

    No words are taken up more than twice: once by a topic sentence, and once by the conclusion. Paragraphs have no say,
    since a file may have lost them.
    """
    sentences, found = words.sentences, list[Stretch]()
    thesis, uses = set(phrases[: min(_OPENING, len(words) // 2)].tolist()), Counter[int]()
    for at, (first, last) in enumerate(sentences[1:-1], 1):
        again = thesis.intersection(phrases[first : max(last - PHRASE + 1, first)].tolist())
        is_alone = all(repeated[start:end].mean() < _FRESH for start, end in (sentences[at - 1], sentences[at + 1]))
        if again and repeated[first:last].any() and last - first <= _LONGEST_THESIS and is_alone:
            uses.update(again)
            found += [(first, last)] * all(uses[phrase] <= _MOST_USES for phrase in again)
    return found
