"""Weighs the evidence on each passage. No single measure tells a personal example from another subject."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.topic.subject import BLOCK, Evidence, passage_sums, passages
from gradecli.text.counts.statistics import Floats
from gradecli.text.hashed_words import Stretch


@dataclass(frozen=True)
class Digression:
    """The passage that looks most off topic. `whole` says that the essay as a whole does too."""

    stretch: Stretch
    whole: bool


@dataclass(frozen=True, eq=False)
class TopicNetwork:
    """A layer over words and one over passages. It sees how words stand to the subject, never which they are."""

    words: Floats
    words_context: Floats
    words_bias: Floats
    passages: Floats
    passages_context: Floats
    passages_bias: Floats
    verdict: Floats
    thresholds: Floats  # by the prompt alone, then with classmates; in each, for the whole essay and for a passage
    outsider: Floats  # log odds against an essay that fitted no group, as a story passes for a personal example
    doubt: Floats  # how far under its threshold a passage must be, in log odds, to vouch for others

    def log_odds(self, evidence: Evidence) -> Floats:
        """For the whole essay, and then for each passage."""
        words, context = evidence.words, evidence.context
        hidden = np.maximum(words @ self.words + context @ self.words_context + self.words_bias, 0)
        inside, lengths = passage_sums(hidden), passage_sums(np.ones((len(words), 1), np.float32))
        outside = (inside[0] - inside) / (len(words) - lengths + BLOCK)
        sizes = [np.log(np.minimum(lengths, 600) / 100), lengths / len(words)]
        summary = np.hstack([inside / lengths, outside, *sizes, evidence.passages])
        hidden = summary @ self.passages + context @ self.passages_context + self.passages_bias
        return np.maximum(hidden, 0) @ self.verdict

    def digression(self, evidence: Evidence, *, has_classmates: bool, is_outsider: bool = False) -> Digression | None:
        odds, (whole, passage) = self.log_odds(evidence), self.thresholds[int(has_classmates)]
        strays = bool(odds[0] + self.outsider * is_outsider > whole)
        if not strays and odds.max() <= passage:
            return None
        first, last = _stretches(len(evidence.words))[odds.argmax()].tolist()
        return Digression((first, last), strays)

    def doubtful(self, evidence: Evidence) -> NDArray[np.bool_]:
        """Which words of a classmate's essay lie in a passage that is flagged, or nearly."""
        marked = np.zeros(len(evidence.words), bool)
        for first, last in _stretches(len(marked))[self.log_odds(evidence) + self.doubt > self.thresholds[1, 1]]:
            marked[first:last] = True
        return marked


def _stretches(words: int) -> NDArray[np.intp]:
    return np.minimum(passages(-(-words // BLOCK)) * BLOCK, words)
