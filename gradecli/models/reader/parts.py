"""Turns each sentence's probabilities into the parts of an argument."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Part, PartKind
from gradecli.text.prose import Prose

KINDS = tuple(PartKind)  # the network's last kind, after these, is no part at all
COUNTERCLAIM = KINDS.index(PartKind.COUNTERCLAIM)
_SHORT_LINE = 9  # words


def choose_kinds(
    chances: NDArray[np.floating], weights: Sequence[float], unlikely: Sequence[float]
) -> NDArray[np.intp]:
    """`weights` favour the scarce kinds. Finding no counterclaim tells a student to add one, so it must be unlikely."""
    kinds = (chances * weights).argmax(1)
    if COUNTERCLAIM not in kinds and chances[:, COUNTERCLAIM].max() >= unlikely[COUNTERCLAIM]:
        kinds[chances[:, COUNTERCLAIM].argmax()] = COUNTERCLAIM
    return kinds


def missing_kinds(
    chances: NDArray[np.floating], kinds: NDArray[np.intp], unlikely: Sequence[float]
) -> tuple[PartKind, ...]:
    best = chances.max(0)
    return tuple(kind for at, kind in enumerate(KINDS) if at not in kinds and best[at] < unlikely[at])


def find_parts(
    prose: Prose, kinds: NDArray[np.intp], chances: NDArray[np.floating], effectiveness: NDArray[np.floating]
) -> Iterator[Part]:
    """Neighbours of one kind make one part, within a paragraph."""
    spans, paragraphs = prose.sentence_spans, np.cumsum(prose.opens_paragraph)
    for (kind, _), run in groupby(range(len(kinds)), lambda at: (kinds[at], paragraphs[at])):
        if kind < len(KINDS):
            own = list(run)
            start, end = _without_headings(prose.text, int(spans[own[0], 0]), int(spans[own[-1], 1]))
            confidence, rating = float(chances[own, kind].mean()), float(effectiveness[own].mean().clip(-1, 1))
            yield Part(KINDS[kind], start, end, round(confidence, 2), round(rating, 2))


def _without_headings(text: str, start: int, end: int) -> tuple[int, int]:
    """A title or greeting has no stop, so it is read with the sentence after it. It is no part of that."""
    line, broken, rest = text[start:end].partition("\n")
    is_heading = (
        broken and len(line.split()) < _SHORT_LINE and rest.lstrip()[:1].isupper() and line.rstrip()[-1] not in ".?!"
    )
    return (
        _without_headings(text, end - len(rest.lstrip()), end)
        if is_heading and len(text[start:end]) < 2000
        else (start, end)
    )
