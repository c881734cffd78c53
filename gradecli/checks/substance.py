"""Flags from a model's own reading: sentences that say nothing, and words that make no sentences."""

from collections.abc import Sequence

import numpy as np

from gradecli.checks.gibberish import Nonsense
from gradecli.checks.segments import Segment, best_segments
from gradecli.core.records import Flag, FlagCode, Passage
from gradecli.models.manifest import NonsenseLimits, PaddingLimits
from gradecli.models.reading import EMPTY, WordReadings, empty_words
from gradecli.text.hashed_words import Stretch, Words
from gradecli.text.prose import Prose

_STRONGEST, _STRETCH_COST = 3.0, 10.0  # log odds: of one word, and of starting a stretch
_CLEAR = 2.2  # for each word of a stretch that is left out


def padding_flags(text: str, passages: Sequence[Passage], limits: PaddingLimits) -> tuple[Flag, ...]:
    empty, total = empty_words(text, passages)
    if empty < max(limits.share * total, limits.words):
        return ()
    first = next(passage for passage in passages if (passage.emptiness or 0) >= EMPTY)
    opening = " ".join(text[first.start : first.end].split()[:8])[:80]
    message = (
        f"About {empty} of its {total} words seem to give no reason, fact or example, as in “{opening}…”. "
        "They counted for little."
    )
    return (Flag(FlagCode.PADDING, message),)


def nonsense_segments(odds: np.ndarray) -> list[Segment]:
    return best_segments(odds.clip(-_STRONGEST, _STRONGEST), _STRETCH_COST)


def read_nonsense(prose: Prose, readings: WordReadings, limits: NonsenseLimits) -> Nonsense | None:
    segments = nonsense_segments(readings.nonsense)
    if sum(segment.evidence for segment in segments) < limits.flagged:
        return None
    starts = [start for start, _ in Words(prose.text).spans]

    def in_words(found: list[Segment]) -> list[Stretch]:
        places = [(prose.spans[s.stretch[0], 0], prose.spans[s.stretch[1] - 1, 1]) for s in found]
        return [(first, last) for first, last in np.searchsorted(starts, places).tolist() if first < last]

    certain = [s for s in segments if s.evidence >= max(limits.left_out, _CLEAR * (s.stretch[1] - s.stretch[0]))]
    return Nonsense(in_words(segments), in_words(certain))
