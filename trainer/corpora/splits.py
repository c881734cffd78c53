"""Shares essays out: training learns, development chooses and calibrates, test only gives figures."""

import math
import zlib
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from trainer.corpora.asap import ASAP
from trainer.corpora.corpus import MarkedEssay

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

_DEVELOPMENT, _TEST = 0.15, 0.10
_FEWEST_FOR_TEST = 200
_FEWEST_PROMPTS_TO_HOLD_OUT = 8
_MOST_FOLDS, _RANDOM_FOLDS = 8, 5


@dataclass(frozen=True)
class Split:
    training: list[MarkedEssay] = field(default_factory=list)
    development: list[MarkedEssay] = field(default_factory=list)
    test: list[MarkedEssay] = field(default_factory=list)

    def only(self, wanted: Callable[[MarkedEssay], bool]) -> "Split":
        return Split(*(list(filter(wanted, part)) for part in (self.training, self.development, self.test)))

    def marked(self, output: str) -> "Split":
        return self.only(lambda essay: output in essay.marks)

    def is_held_out(self, essays: Iterable[MarkedEssay]) -> bool:
        """Whether training saw none of these essays' prompts."""
        seen = {(essay.corpus, essay.prompt) for essay in self.training}
        return not any((essay.corpus, essay.prompt) in seen for essay in essays)


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def split_essays(essays: list[MarkedEssay]) -> Split:
    """It does not depend on the seed, nor for one prompt on which others are present, so that runs can be compared."""
    split = Split()
    for members in grouped(essays, lambda essay: essay.corpus).values():
        development, test = _held_out(members)
        for essay in members:
            (split.development if essay in development else split.test if essay in test else split.training).append(
                essay
            )
    return split


def folds(essays: list[MarkedEssay]) -> dict[str, list[MarkedEssay]]:
    """ASAP's prompts where there are any. Many small prompts share a fold, and a single one is cut at random."""
    essays = [essay for essay in essays if essay.corpus == ASAP] or essays
    prompts = grouped(essays, lambda essay: essay.prompt)
    if len(prompts) == 1:
        return grouped(sorted(essays, key=_random_fold), lambda essay: f"part {_random_fold(essay)}")
    if len(prompts) <= _MOST_FOLDS or not essays[0].corpus.one_rubric:
        return prompts
    largest_first = sorted(prompts.values(), key=len, reverse=True)
    return {f"group {n + 1}": [e for group in largest_first[n::_MOST_FOLDS] for e in group] for n in range(_MOST_FOLDS)}


def _held_out(essays: list[MarkedEssay]) -> tuple[set[MarkedEssay], set[MarkedEssay]]:
    corpus, prompts = essays[0].corpus, grouped(essays, lambda essay: essay.prompt)
    if (
        prompts.keys() & corpus.development_prompts
        and prompts.keys() - corpus.development_prompts - corpus.test_prompts
    ):
        return tuple(
            {e for e in essays if e.prompt in named} for named in (corpus.development_prompts, corpus.test_prompts)
        )  # type: ignore[return-value]
    test_share = _TEST if corpus != ASAP and len(essays) >= _FEWEST_FOR_TEST else 0
    if (
        corpus.one_rubric
        and len(prompts) >= _FEWEST_PROMPTS_TO_HOLD_OUT
        and max(map(len, prompts.values())) < len(essays) / 5
    ):
        return _take([prompts[prompt] for prompt in sorted(prompts, key=_shuffled)], test_share)
    development: set[MarkedEssay] = set()
    test: set[MarkedEssay] = set()
    for members in grouped(essays, lambda essay: essay.standard).values():
        # Copies of one text stay together.
        copies = grouped(members, lambda essay: _shuffled(essay.text))
        taken = _take([copies[order] for order in sorted(copies)], test_share)
        development |= taken[0]
        test |= taken[1]
    return development, test


def _take(units: list[list[MarkedEssay]], test_share: float) -> tuple[set[MarkedEssay], set[MarkedEssay]]:
    total, remaining = sum(map(len, units)), units[1:]
    parts: tuple[set[MarkedEssay], set[MarkedEssay]] = set(), set()
    for part, share in zip(parts, (_DEVELOPMENT, test_share), strict=True):
        while remaining and len(part) < math.ceil(share * total):
            part.update(remaining.pop())
    return parts


def _shuffled(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _random_fold(essay: MarkedEssay) -> int:
    return _shuffled(essay.text) % _RANDOM_FOLDS + 1
