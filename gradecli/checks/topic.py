"""Judges whether an essay, or a passage of it, is about what the assignment and the classmates are about.

Counts alone cannot tell a personal example from a passage on another subject, so a network of a few thousand weights
judges passages of many lengths. It sees how words are distributed, not which they are, and so serves any language.
benchmarks/fit_topic_network.py fits it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.text.counts.statistics import Floats, StemCounts
from gradecli.text.hashed_words import Hashes, Stretch, Words, look_up

NETWORK_FILE = Path(__file__).with_name("topic_network.npz")
BLOCK = 12  # words; passages start and end between blocks
_PASSAGE_BLOCKS = (3, 5, 8, 12, 18, 27, 40)
_PRIOR = 0.7  # essays added to both counts, so that one use of a word says little
_NEIGHBOURHOOD = np.ones(31) / 31
_TYPICAL_MEMBERS = 40
_ANECDOTE = np.unique(Words("I my me was were had he she his her we went said did got told").stems)


@dataclass(frozen=True)
class Digression:
    """The passage that looks most off topic. `whole` says that the essay as a whole does too."""

    stretch: Stretch
    whole: bool


class Topic:
    """What is known of one assignment: the stems of essays that answer it, its own stems, or both."""

    def __init__(self, general: StemCounts, members: Sequence[Hashes], prompt: Hashes) -> None:
        self.general, self.size, self._prompt = general, len(members), np.unique(prompt)
        distinct = [np.unique(member) for member in members]
        self._stems, counts = np.unique(np.concatenate([*distinct, prompt[:0]]), return_counts=True)
        self._counts = np.append(counts, 0)
        # How closely members keep to one vocabulary: stories on one theme do so far less than arguments on one motion.
        typical = [self.strangeness(member, member) for member in members[:_TYPICAL_MEMBERS]] or [np.zeros(1)]
        closeness = np.median([(own.mean(), np.maximum(own, 0).mean()) for own in typical], axis=0) * 5
        sizes = np.log1p([min(self.size, 300), min(len(self._prompt), 600), min(len(general.stems), 6000) / 100]) / 3
        self._context = [*closeness, *sizes, self.size > 0, len(prompt) > 0]

    def uses(self, stems: Hashes, own: Hashes | None = None) -> tuple[NDArray[np.intp], int]:
        """How many members use each stem, and of how many. The member `own` cannot vouch for itself."""
        counts = self._counts[look_up(self._stems, stems)]
        if own is None:
            return counts, self.size
        return counts - (look_up(np.unique(own), stems) >= 0), self.size - 1

    def strangeness(self, stems: Hashes, own: Hashes | None = None) -> NDArray[np.float64]:
        """For each stem, the log of how much commoner it is among essays in general than among the members."""
        counts, size = self.uses(stems, own)
        return np.log((size * self.general.reach_of(stems) + _PRIOR) / (counts + _PRIOR))

    def features(self, stems: Hashes, own: Hashes | None = None) -> tuple[Floats, Floats]:
        """A row for each word, and one for the essay and its class."""
        distinct, first, place, repeats = np.unique(stems, return_index=True, return_inverse=True, return_counts=True)
        counts, size = self.uses(distinct, own)
        reach, strangeness = self.general.reach_of(distinct), self.strangeness(distinct, own)
        rarity = -np.log(reach + 0.002) / 4
        in_prompt = look_up(self._prompt, distinct) >= 0
        last = np.zeros_like(first)
        last[place] = np.arange(len(stems))
        by_stem = [
            strangeness / 2,
            np.log1p(np.minimum(counts, 30)) / 3,
            counts / max(size, 1),
            rarity,
            reach == 0,
            np.log(self.general.repeats_of(distinct)),
            np.log(repeats) / 2,
            (last - first) / len(stems),
            in_prompt,
            in_prompt * rarity,
            look_up(_ANECDOTE, distinct) >= 0,
        ]
        # A word that the essay also uses in the midst of on-topic words ties its passage to the topic.
        on_topic = (np.maximum(-strangeness, 0) + 2 * in_prompt * rarity)[place]
        nearby = np.convolve(on_topic, _NEIGHBOURHOOD)[len(_NEIGHBOURHOOD) // 2 :][: len(stems)]
        elsewhere = (np.bincount(place, nearby)[place] - nearby) / np.maximum(repeats[place] - 1, 1)
        words = np.column_stack([np.column_stack(by_stem)[place], elsewhere * 2])
        return words.astype(np.float32), np.array([*self._context, np.log(min(len(stems), 1200) / 400)], np.float32)

    def digression(self, stems: Hashes, own: Hashes | None = None, suspicion: float = 0) -> Digression | None:
        """`suspicion` is added to the log odds that the whole essay is off topic."""
        weights = _network()
        words, context = self.features(stems, own)
        hidden = np.maximum(words @ weights["words"] + context @ weights["words_context"] + weights["words_bias"], 0)
        sums = np.vstack([np.zeros_like(hidden[0]), np.add.reduceat(hidden, np.arange(0, len(stems), BLOCK)).cumsum(0)])
        blocks = passages(len(sums) - 1)
        extents = np.minimum(blocks * BLOCK, len(stems))
        inside, lengths = sums[blocks[:, 1]] - sums[blocks[:, 0]], np.diff(extents)
        outside = (sums[-1] - inside) / (len(stems) - lengths + BLOCK)
        summary = np.hstack([inside / lengths, outside, np.log(np.minimum(lengths, 600) / 100), lengths / len(stems)])
        hidden = summary @ weights["passages"] + context @ weights["passages_context"] + weights["passages_bias"]
        whole, passage = (np.maximum(hidden, 0) @ weights["verdict"]) - weights["thresholds"][:, None]
        strays = bool(whole[0] + suspicion > 0)
        if not strays and passage.max() <= 0:
            return None
        first, last = extents[passage.argmax()].tolist()
        return Digression((first, last), strays)


@lru_cache(maxsize=256)
def passages(blocks: int) -> NDArray[np.intp]:
    """First block and one past the last, for the whole essay and then for every passage that is judged."""
    parts = [(start, start + n) for n in _PASSAGE_BLOCKS if n < blocks for start in range(blocks - n + 1)]
    return np.array([(0, blocks), *parts])


@cache
def _network() -> dict[str, Floats]:
    with np.load(NETWORK_FILE, allow_pickle=False) as stored:
        return dict(stored)
