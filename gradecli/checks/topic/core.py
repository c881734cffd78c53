"""Finds the text in which a class keeps to its subject. Only that text vouches for anyone else's words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.topic.vocabulary import Terms, Vocabulary
from gradecli.text.counts.statistics import Floats
from gradecli.text.hashed_words import look_up

OPENING = 50  # words
_REACH = 45  # words on each side
_SUREST = 0.2  # of each essay
_TRUSTED = 0.25  # of the closeness of the surest text
_UNRELATED, _SYNONYM = 0.2, 0.45  # cosines of a word with the prompt


def on_subject(vocabulary: Vocabulary, essays: Sequence[Terms], prompt: Terms) -> list[Terms]:
    """Each essay without the stretches that are far from the class's subject.

    The subject's key words are those that most essays use and that the prompt names. Essays open on their subject, so
    the openings stand in for a prompt. The text around the key words then gives a fuller picture of the subject.
    """
    if not essays:
        return []
    everything, ends = Terms.joined(*essays), np.cumsum([len(essay) for essay in essays])[:-1]
    stems, first, place = np.unique(everything.stems, return_index=True, return_inverse=True)
    places, weights = np.split(place, ends), vocabulary.weights(stems)
    reach = vocabulary.general.reach_of(stems)

    def shares(texts: list[NDArray[np.intp]]) -> NDArray[np.float64]:
        users = np.bincount(np.concatenate([np.unique(text) for text in texts]), minlength=len(stems))
        return np.maximum(users - 1, 0) / len(essays)

    named = shares([text[:OPENING] for text in places])
    if len(prompt):
        cosines = vocabulary.vectors[everything.rows[first]] @ vocabulary.meaning(prompt)
        by_meaning = np.interp(cosines, (_UNRELATED, _SYNONYM), (0, 1))
        named = named / 6 + np.maximum(look_up(np.unique(prompt.stems), stems) >= 0, by_meaning)
    used = shares(places)
    keyness = weights * used * np.maximum(used - reach, 0) * (named + 0.05)
    surest = [np.argsort(-_surrounded(keyness[text]), kind="stable")[: int(len(text) * _SUREST) + 1] for text in places]

    used = shares([text[chosen] for text, chosen in zip(places, surest, strict=True)])
    keyness = weights * used * np.maximum(used - reach / 2, 0)
    closeness = [_surrounded(keyness[text]) for text in places]
    lowest = _TRUSTED * np.median([own[chosen].mean() for own, chosen in zip(closeness, surest, strict=True)])
    return [essay[own >= lowest] for essay, own in zip(essays, closeness, strict=True)]


def _surrounded(values: NDArray[np.floating]) -> Floats:
    """The lower of the means before and after each word, so that a digression gains nothing from its neighbours."""
    reach = min(_REACH, len(values))
    means = np.convolve(values, np.full(reach, 1 / reach), "valid")
    before, after = (np.clip(np.arange(len(values)) - shift, 0, len(means) - 1) for shift in (reach - 1, 0))
    return np.minimum(means[before], means[after])
