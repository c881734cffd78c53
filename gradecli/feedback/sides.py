"""Finds where a writer says a thing and then its opposite, in their own voice."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from gradecli.feedback import cues
from gradecli.feedback.outline import stems
from gradecli.feedback.writing import Span, Writing

# What is said, after a word that may deny it.
_SAYINGS = re.compile(
    r"(?i)\b(?:should(?P<a> not|n'?t)? (?P<should>(?:be |have )?\w+)"
    r"|(?:is|be|are|'s)(?P<b> not|n'?t)? (?:very |really |an? )?"
    r"(?P<judged>valuable|useful|helpful|(?:good|bad) idea))\b"
)
_DOUBTS = re.compile(r"(?i)\b(?:don'?t|do not|wouldn'?t|would not) (?:\w+ )?(?:think|believe|feel|be)\b|disagree")
_DENIAL = re.compile(r"(?i)\b(?:no|not|never|nothing|doubt|fail\w*)\b|n'?t\b")
_HEDGED = re.compile(
    r"(?i)\b(?:if|but|however|although|though|while|unless|whether|only|just|some|others?|or not|instead|against)\b|\?"
)
_SUBJECT = 60  # characters before the verb


@lru_cache(maxsize=1)  # praise and steps both ask, one essay at a time
def opposed_views(writing: Writing) -> tuple[Span, Span] | None:
    """The two must open alike, and neither may be hedged, or someone else's."""
    for (first, said, is_denied, subject), (second, other, is_other_denied, other_subject) in combinations(
        _sayings(writing), 2
    ):
        if said == other and is_denied != is_other_denied and subject & other_subject and first != second:
            return first, second
    return None


def _sayings(writing: Writing) -> Iterator[tuple[Span, str, bool, set[str]]]:
    for found in _SAYINGS.finditer(writing.own):
        span = writing.sentence_at(found.start())
        sentence, paragraph = writing.said(span), writing.paragraph_at(span[0])
        is_anothers = cues.REPORTS.search(sentence) or cues.OTHER_SIDE.search(writing.text, paragraph[0], span[1])
        if not (is_anothers or _HEDGED.search(sentence) or cues.TURNS.match(writing.text, paragraph[0])):
            said, lead = (found["should"] or found["judged"]).lower(), writing.text[span[0] : found.start()]
            if _DENIAL.search(_DOUBTS.sub("", lead)):
                continue
            denials = (found["a"] or found["b"], said.startswith("bad "), _DOUBTS.search(lead))
            subject = stems(lead[-_SUBJECT:]) - {"think", "belie", "that"}
            yield span, said.replace("bad ", "good "), bool(sum(map(bool, denials)) % 2), subject
