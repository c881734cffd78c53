"""Picks the strongest and the weakest sentence from the evidence of the scoring pass."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.feedback.quotations import BLANK
from gradecli.records import Annotation, FlagCode, Passage, Result

_FEWEST_SENTENCES = 4
_SHORTEST, _LONGEST = 8, 45
_STANDS_OUT = 1.0  # standard deviations from the essay's other sentences
# Often a fragment or a careless line: no capital, an opening -ing word or conjunction, a small "i", or no stop.
_UNFINISHED = re.compile(r"""^(?:[a-z]|\w+ing\b|(?:And|But|So|Because|Like|Just|Which)\b)|\bi\b|[^.?!"”’')]$""")


def telling_passages(result: Result, own: str, faults: Sequence[Annotation]) -> Iterator[Annotation]:
    """Effects are compared word for word, or the longest sentence would always win."""
    if any(flag.code == FlagCode.GIBBERISH for flag in result.flags):
        return
    judged = [passage for passage in result.evidence if _is_own_sentence(own[passage.start : passage.end])]
    if len(judged) < _FEWEST_SENTENCES:
        return
    rates = np.array([passage.effect / len(result.text[passage.start : passage.end].split()) for passage in judged])
    standing = (rates - rates.mean()) / (rates.std() or 1)
    sound = [index for index, passage in enumerate(judged) if _is_sound(passage, result.text, faults)]
    if sound and standing[best := max(sound, key=standing.__getitem__)] >= _STANDS_OUT:
        yield Annotation("strong", judged[best].start, judged[best].end, "Word for word, it did most for the mark.")
    if standing[worst := standing.argmin()] <= -_STANDS_OUT:
        yield Annotation("weak", judged[worst].start, judged[worst].end, "Word for word, it did least for the mark.")


def _is_own_sentence(own: str) -> bool:
    return _SHORTEST <= len(own.split()) <= _LONGEST and own.count(BLANK) < len(own) / 4 and "\n" not in own


def _is_sound(passage: Passage, text: str, faults: Sequence[Annotation]) -> bool:
    has_fault = any(fault.start < passage.end and fault.end > passage.start for fault in faults)
    return not has_fault and not _UNFINISHED.search(text[passage.start : passage.end])
