"""Gathers the answers that say the same, so that a teacher marks them once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gradecli.core.questions import Outcome
from gradecli.marking.answers.judge import Judge, Judged
from gradecli.marking.answers.literal import is_no_answer, numbers_and_rest
from gradecli.marking.answers.views import likeness_vectors
from gradecli.models.answers.pairs import Verdict

_LONGEST = 45  # words: longer answers seldom say just the same, and are dear to compare
_TRIED = 2  # groups for each answer, the likeliest first
_LEAST_LIKENESS = 0.2


def group(judge: Judge, texts: Sequence[str], judged: Sequence[Judged], sure: float) -> list[list[int]]:
    """An answer joins a group if it makes the same points as the first in it, and each is right by the other.

    `texts` are distinct, and the commonest come first.
    """
    vectors = likeness_vectors(texts, judged)
    groups: dict[int, list[int]] = {}
    firsts: dict[object, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        is_empty = is_no_answer(text) and judged[index].expected < 0.5
        alike = firsts[None if is_empty else _kind(text, judged[index])]
        likeness = vectors[alike] @ vectors[index]
        tried = [alike[at] for at in np.argsort(-likeness)[:_TRIED] if is_empty or likeness[at] >= _LEAST_LIKENESS]
        first = next((other for other in tried if is_empty or _say_the_same(judge, texts[other], text, sure)), index)
        if first == index:
            alike.append(index)
        groups.setdefault(first, []).append(index)
    return list(groups.values())


def _kind(text: str, judged: Judged) -> object:
    credited = tuple(point for point in judged.points if point.outcome in (Outcome.MADE, Outcome.PARTLY))
    return credited, frozenset(numbers_and_rest(text)[0] - {1}), bool(judged.doubt)


def _say_the_same(judge: Judge, first: str, second: str, sure: float) -> bool:
    if max(len(first.split()), len(second.split())) > _LONGEST:
        return False
    # The shorter is less likely to say all that the longer does, so that way is tried first.
    shorter, longer = sorted((first, second), key=len)
    return all(
        judge.model.compare(judge.question.text, *pair).chances[Verdict.RIGHT] >= sure
        for pair in ((longer, shorter), (shorter, longer))
    )
