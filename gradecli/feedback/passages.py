"""Picks the strongest and the weakest sentence of an English essay from the evidence of the scoring pass.

The evidence alone too often picks a sentence that a teacher would not, so each must show a move or a slip to point to.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Passage, Result
from gradecli.feedback.moves import DESCRIPTIONS, move_of
from gradecli.feedback.quotations import BLANK

_FEWEST_SENTENCES = 4
_SHORTEST, _LONGEST, _LONGEST_STRONG = 8, 45, 35
_STANDS_OUT = 0.5  # standard deviations from the essay's other sentences
_SLIP = re.compile(r"(?<!\S)i\b(?![.-])|^[a-z]|[a-z] [,.]|[a-z],[a-z]|\ba (?!one|u[ns]|eu)[aeiou]")
_LEADS_IN = r"(?:If|When|Whenever|While|Although|Though|Even|Since|Unless|Whether|After|Before|As|By|For|With|To)\b"
_NEW_CLAUSE = r", (?:[A-Z][a-z]|(?:it|they|we|he|she|this|that|there|you|I)\b)"
_DOUBTFUL = re.compile(
    r"^(?:And|But|So|Or|Also|Because|Like|Just|Instead of|Which|Such|Not|(?!During|\w*thing)\w+ing)\b"  # a fragment?
    rf"|^{_LEADS_IN}[^,]*$"  # the same, or a missing comma
    rf"|^(?!{_LEADS_IN})(?:\S+ ){{4}}.*{_NEW_CLAUSE}|,.*{_NEW_CLAUSE}"  # two sentences joined by a comma?
    r"""|[^.?!"”’')]$"""
)


def telling_passages(result: Result, own: str, faults: Sequence[Annotation], *, polished: bool) -> Iterator[Annotation]:
    """`polished` says that the essay's grammar is good enough for a sentence of it to be praised."""
    if any(flag.code == FlagCode.GIBBERISH for flag in result.flags):
        return
    judged = [passage for passage in result.evidence if _is_own_sentence(own[passage.start : passage.end])]
    if len(judged) < _FEWEST_SENTENCES:
        return
    # Word for word, or the longest sentence would always win.
    rates = np.array([passage.effect / len(result.text[passage.start : passage.end].split()) for passage in judged])
    standings = (rates - rates.mean()) / (rates.std() or 1)
    ranked = [(standings[index], judged[index]) for index in standings.argsort()]
    high = (passage for standing, passage in reversed(ranked) if polished and standing >= _STANDS_OUT)
    for best in (passage for passage in high if _is_sound(passage, own, faults)):
        if move := move_of(own[best.start : best.end]):
            note = f"It {DESCRIPTIONS[move]}, and is among those that did most for the mark."
            yield Annotation(AnnotationKind.STRONG, best.start, best.end, note)
            break
    low = (passage for standing, passage in ranked if standing <= -_STANDS_OUT)
    if worst := next((passage for passage in low if _has_slip(passage, own, faults)), None):
        yield Annotation(
            AnnotationKind.WEAK,
            worst.start,
            worst.end,
            "It has a slip, and is among those that did least for the mark.",
        )


def _is_own_sentence(own: str) -> bool:
    return _SHORTEST <= len(own.split()) <= _LONGEST and own.count(BLANK) < len(own) / 4 and "\n" not in own


def _has_slip(passage: Passage, own: str, faults: Sequence[Annotation]) -> bool:
    inside = (fault for fault in faults if fault.start < passage.end and fault.end > passage.start)
    return any(fault.kind not in (AnnotationKind.OVERUSED, AnnotationKind.EMPTY) for fault in inside) or bool(
        _SLIP.search(own[passage.start : passage.end])
    )


def _is_sound(passage: Passage, own: str, faults: Sequence[Annotation]) -> bool:
    sentence = own[passage.start : passage.end]
    is_marked = any(fault.start < passage.end and fault.end > passage.start for fault in faults)
    return len(sentence.split()) <= _LONGEST_STRONG and not (
        is_marked or BLANK in sentence or _SLIP.search(sentence) or _DOUBTFUL.search(sentence)
    )
