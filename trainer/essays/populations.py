"""Describes the writing that each of a bundle's scales was made for, and its language."""

from collections import Counter

import numpy as np

from gradecli.models.population import Population
from gradecli.text.cleaning import WORD, count_words
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.essays.built import Scorer
from trainer.essays.norms import SHORT_ANSWERS, Judged, population_name

_COMMON_WORDS = 60
_FEWEST_IN_CLASS = 20
# How far, in standard deviations within a class, a class may lie beyond the most extreme training class.
_MARGIN = 0.75


def describe_populations(judged: Judged, scorer: Scorer) -> dict[str, Population]:
    return {
        name: _population(name, essays, judged, scorer)
        for name, essays in grouped(judged.rows, population_name).items()
    }


def common_words(texts: list[str]) -> tuple[str, float]:
    """The commonest words, and the share of a text that they make up, which is steady in any language."""
    sample = [WORD.findall(text.lower()) for text in texts[:: max(len(texts) // 2000, 1)]]
    common = dict(Counter(word for words in sample for word in set(words)).most_common(_COMMON_WORDS))
    share = np.median([sum(map(common.__contains__, words)) / max(len(words), 1) for words in sample])
    return " ".join(sorted(common)), round(float(share), 4)


def _population(name: str, essays: list[MarkedEssay], judged: Judged, scorer: Scorer) -> Population:
    prompts = grouped(essays, lambda essay: essay.prompt).values()
    classes = [members for members in prompts if len(members) >= _FEWEST_IN_CLASS] or [essays]
    medians = {}
    described = [scorer.described(members) | {"novelty": judged.novelties(members)} for members in classes]
    for feature in described[0]:
        values = [own[feature] for own in described]
        middles, margin = [np.median(part) for part in values], _MARGIN * np.mean([part.std() for part in values])
        low, high = min(middles) - margin, max(middles) + margin
        if feature == "words":
            low, high = min(middles) * 0.6, max(middles) * 1.5
        medians[feature] = (round(float(low), 4), round(float(high), 4))
    fewest, most = np.quantile([count_words(essay.text) for essay in essays], (0.005, 0.995)).astype(int).tolist()
    answers = "short answers about a passage by US students in grades 8 and 10"
    return Population(answers if name == SHORT_ANSWERS else essays[0].corpus.description, fewest, most, medians)
