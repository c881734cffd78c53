"""What is known of one assignment's subject, and how an essay's words and passages stand to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.topic.core import on_subject
from gradecli.checks.topic.vocabulary import Terms, Vocabulary, unit
from gradecli.text.counts.statistics import Floats
from gradecli.text.hashed_words import Hashes, Words, look_up

BLOCK = 12  # words; passages start and end between blocks
_PASSAGE_BLOCKS = (3, 5, 8, 12, 18, 27, 40)
_PRIOR = 0.7  # essays added to both counts, so that one use of a word says little
_NEIGHBOURHOOD = np.ones(31) / 31
_TYPICAL_MEMBERS = 40
_KEY_WORDS = 48  # of the prompt and of the class, with which each word of an essay is compared
_FEWEST_USERS = 3  # so that no essay finds its own words among the class's
_ANECDOTE = np.unique(Words("I my me was were had he she his her we went said did got told").stems)


@dataclass(frozen=True, eq=False)
class Evidence:
    words: Floats  # a row for each word
    passages: Floats  # a row for each of `passages`
    context: Floats  # of the essay and its class


class _Usage:
    """How many members use each stem."""

    def __init__(self, members: Sequence[Terms]) -> None:
        self._members = [np.unique(terms.stems) for terms in members]
        self._stems, counts = np.unique(np.concatenate([*self._members, np.zeros(0, np.uint64)]), return_counts=True)
        self._counts = np.append(counts, 0)

    def of(self, stems: Hashes, own: int | None = None) -> NDArray[np.intp]:
        counts = self._counts[look_up(self._stems, stems)]
        return counts if own is None else counts - (look_up(self._members[own], stems) >= 0)


class Subject:
    """Known from essays that answer the assignment, from its prompt, or from both.

    `is_cleared` says that the members' own digressions have been taken out, so that all that is left may vouch.
    Where a method takes `own`, that is the place of a member who may not vouch: the essay's own writer.
    """

    def __init__(
        self, vocabulary: Vocabulary, members: Sequence[Terms], prompt: Terms, *, is_cleared: bool = False
    ) -> None:
        self._vocabulary, self.size, self.prompt, self._is_cleared = vocabulary, len(members), prompt, is_cleared
        vouching = on_subject(vocabulary, members, prompt)
        self._on_subject, self._anywhere = _Usage(vouching), _Usage(members)
        self._prompt_stems, self._prompt_meaning = np.unique(prompt.stems), vocabulary.meaning(prompt)
        self._member_meanings = [vocabulary.meaning(terms) for terms in vouching]
        self._meaning = sum(self._member_meanings, np.zeros_like(self._prompt_meaning))
        self._key_words = [self._prompt_key_words(), self._class_key_words(Terms.joined(prompt[:0], *vouching))]
        self.prompt_likeness = float(self.meaning() @ self._prompt_meaning)
        # How closely members keep to one subject: stories on one theme do so far less than arguments on one motion.
        typical = [self._closeness(terms, own) for own, terms in enumerate(members[:_TYPICAL_MEMBERS])]
        closeness = np.median(typical or [(0, 0, 0)], axis=0)
        known = len(vocabulary.general.stems)
        sizes = np.log1p([min(self.size, 300), min(len(self._prompt_stems), 600), min(known, 6000) / 100]) / 3
        self._context = [*closeness, self.prompt_likeness * 2, *sizes, self.size > 0, len(prompt) > 0, is_cleared]

    def meaning(self, own: int | None = None) -> Floats:
        return unit(self._meaning if own is None else self._meaning - self._member_meanings[own])

    def shares(self, stems: Hashes) -> NDArray[np.float64]:
        return self._on_subject.of(stems) / max(self.size, 1)

    def evidence(self, essay: Terms, own: int | None = None) -> Evidence:
        weights, vectors = self._vocabulary.word_weights(essay), self._vocabulary.vectors[essay.rows]
        standards = np.column_stack([self.meaning(own), self._prompt_meaning])
        by_meaning = [
            vectors @ standards * 3,
            *((key_words @ vectors.T).max(axis=0, initial=0) * 2 for key_words in self._key_words),
            essay.rows > 0,
        ]
        return Evidence(
            np.column_stack([self._overlap(essay.stems, own), *by_meaning]).astype(np.float32),
            _passage_meanings(vectors * weights[:, None], weights, standards),
            np.array([*self._context, np.log(min(len(essay), 1200) / 400)], np.float32),
        )

    def _prompt_key_words(self) -> Floats:
        _, first, repeats = np.unique(self.prompt.stems, return_index=True, return_counts=True)
        return self._weightiest(self.prompt[first], repeats)

    def _class_key_words(self, text: Terms) -> Floats:
        stems, first = np.unique(text.stems, return_index=True)
        users = self._on_subject.of(stems)
        return self._weightiest(text[first], users * (users >= _FEWEST_USERS))

    def _weightiest(self, distinct: Terms, counts: NDArray[np.intp]) -> Floats:
        weights = self._vocabulary.weights(distinct.stems) * counts
        chosen = np.argsort(-weights, kind="stable")[:_KEY_WORDS]
        return self._vocabulary.vectors[distinct.rows[chosen[weights[chosen] > 0]]]

    def _closeness(self, member: Terms, own: int) -> tuple[float, float, float]:
        reach = self._vocabulary.general.reach_of(member.stems)
        strangeness = _strangeness(reach, self._anywhere.of(member.stems, own), self.size - 1)
        likeness = self._member_meanings[own] @ self.meaning(own)
        return strangeness.mean() * 5, np.maximum(strangeness, 0).mean() * 5, float(likeness) * 2

    def _overlap(self, stems: Hashes, own: int | None) -> NDArray[np.float64]:
        """How each word is spread over the essay, the class, the prompt and essays in general."""
        distinct, first, place, repeats = np.unique(stems, return_index=True, return_inverse=True, return_counts=True)
        general, size = self._vocabulary.general, self.size - (own is not None)
        reach, counts = general.reach_of(distinct), self._on_subject.of(distinct, own)
        anywhere = self._anywhere.of(distinct, own)
        if not self._is_cleared:
            # Away from the subject a word counts only as far as its use on the subject, or chance, accounts for it.
            anywhere = np.minimum(anywhere, 3 * counts + np.rint(size * reach).astype(np.intp))
        strangeness, rarity = _strangeness(reach, counts, size), -np.log(reach + 0.002) / 4
        in_prompt = look_up(self._prompt_stems, distinct) >= 0
        last = np.zeros_like(first)
        last[place] = np.arange(len(stems))
        by_stem = [
            strangeness / 2,
            np.log1p(np.minimum(counts, 30)) / 3,
            counts / max(size, 1),
            _strangeness(reach, anywhere, size) / 2,
            np.log((anywhere + 1) / (counts + 1)),
            rarity,
            reach == 0,
            np.log(general.repeats_of(distinct)),
            np.log(repeats) / 2,
            (last - first) / len(stems),
            in_prompt,
            in_prompt * rarity,
            look_up(_ANECDOTE, distinct) >= 0,
        ]
        # A word that the essay also uses in the midst of on-topic words ties its passage to the subject.
        on_topic = (np.maximum(-strangeness, 0) + 2 * in_prompt * rarity)[place]
        nearby = np.convolve(on_topic, _NEIGHBOURHOOD)[len(_NEIGHBOURHOOD) // 2 :][: len(stems)]
        elsewhere = (np.bincount(place, nearby)[place] - nearby) / np.maximum(repeats[place] - 1, 1)
        return np.column_stack([np.column_stack(by_stem)[place], elsewhere * 2])


@lru_cache(maxsize=256)
def passages(blocks: int) -> NDArray[np.intp]:
    """First block and one past the last, for the whole essay and then for every passage that is judged."""
    parts = [(start, start + n) for n in _PASSAGE_BLOCKS if n < blocks for start in range(blocks - n + 1)]
    return np.array([(0, blocks), *parts])


def passage_sums(values: Floats) -> Floats:
    """From a row for each word to a row for each passage."""
    blocks = -(-len(values) // BLOCK)
    padded = np.zeros(((blocks + 1) * BLOCK, values.shape[1]), np.float32)
    padded[BLOCK : BLOCK + len(values)] = values
    sums, bounds = padded.reshape(blocks + 1, BLOCK, -1).sum(axis=1).cumsum(axis=0), passages(blocks)
    return sums[bounds[:, 1]] - sums[bounds[:, 0]]


def _strangeness(reach: Floats, counts: NDArray[np.intp], size: int) -> NDArray[np.float64]:
    """The log of how much commoner a stem is among essays in general than among the members."""
    return np.log((size * reach + _PRIOR) / (counts + _PRIOR))


def _passage_meanings(weighted: Floats, weights: Floats, standards: Floats) -> Floats:
    """How like the standards a passage and the rest of its essay are, how like each other, and how single-minded."""
    sums = passage_sums(weighted)
    inside, outside = unit(sums), unit(sums[0] - sums)
    # The words of a passage with a subject of its own point one way, further than chance would take them.
    focus = (inside * sums).sum(axis=1) / np.sqrt(passage_sums(np.square(weights)[:, None])[:, 0] + 1)
    alike = np.column_stack([inside @ standards, outside @ standards, (inside * outside).sum(axis=1)])
    return np.column_stack([alike * 3, np.log1p(focus)])
