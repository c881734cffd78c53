"""Chooses what each essay is compared with: its group of classmates, the assignment, or both."""

from collections.abc import Mapping

import numpy as np

from gradecli.checks.groups import FEWEST_MEMBERS, assignment_groups, stem_weights
from gradecli.checks.topic import Digression, Topic
from gradecli.text.counts.statistics import StemCounts
from gradecli.text.hashed_words import Hashes, Words

FEWEST_WORDS = 25
_FEWEST_STEMS_KNOWN = 300
_SHORTEST_PROMPT = 3  # words that say something about the subject
_COMMON_GROUND = 0.4  # the share of a class that must be in groups; below it, students chose their own subjects
_SMALL_CLASS = 10
_RELATED = 0.05
# Log odds against an essay that fitted no group. The network alone often takes a story for a personal example.
_OUTSIDER = 1.5


class TopicJudge:
    """`sample` holds the stems of different essays, by family: an essay and its near-duplicates count once."""

    def __init__(self, general: StemCounts, prompt: str, sample: Mapping[int, Hashes], families: int) -> None:
        self._general = general
        self._prompt = Words(prompt).stems
        if (stem_weights(np.unique(self._prompt), general) > 1).sum() < _SHORTEST_PROMPT:
            self._prompt = self._prompt[:0]
        self._groups: list[tuple[Topic, dict[int, Hashes]]] = []
        self._largest = self._best_match = 0.0
        self._outsiders: set[int] = set()
        if len(general.stems) < _FEWEST_STEMS_KNOWN:
            return
        groups = self._find_groups(sample, families)
        if sum(map(len, groups)) < _COMMON_GROUND * len(sample):
            groups = []
        self._admit(groups)
        self._outsiders = set(sample).difference(*groups) if self._groups else set()
        if len(self._prompt) and not self._groups:
            alone = Topic(general, [], self._prompt)
            # Where each student wrote on something else and few on the prompt's words, it left the choice to them.
            strays = sum(alone.digression(stems) is not None for stems in sample.values())
            if groups or len(sample) < _SMALL_CLASS or strays <= len(sample) / 2:
                self._groups.append((alone, {}))

    @property
    def has_grounds(self) -> bool:
        return bool(self._groups)

    def add_groups(self, sample: Mapping[int, Hashes], families: int) -> bool:
        """Looks among essays that fitted no group for assignments that the first sample was too thin to show."""
        before = len(self._groups)
        self._admit(self._find_groups(sample, families))
        return len(self._groups) > before

    def judge(self, stems: Hashes, family: int) -> Digression | None:
        if len(stems) < FEWEST_WORDS:
            return None
        topic, members = self._groups[0]
        if len(self._groups) > 1:
            distinct, counts = np.unique(stems, return_counts=True)
            weights = np.sqrt(counts) * stem_weights(distinct, self._general)
            topic, members = max(self._groups, key=lambda group: weights @ _shares(group[0], distinct))
        is_outsider = family in self._outsiders and family not in members
        return topic.digression(stems, members.get(family), _OUTSIDER * is_outsider)

    def _find_groups(self, sample: Mapping[int, Hashes], families: int) -> list[dict[int, Hashes]]:
        keys, scale = list(sample), max(families / max(len(sample), FEWEST_MEMBERS), 1)
        found = assignment_groups([*sample.values()], self._general, each_stands_for=scale, largest_known=self._largest)
        self._largest = max([self._largest, *(scale * len(group) for group in found)])
        return [{keys[index]: sample[keys[index]] for index in group} for group in found]

    def _admit(self, groups: list[dict[int, Hashes]]) -> None:
        """With an assignment to go by, a group that has nothing to do with it is no standard for anyone."""
        topics = [Topic(self._general, list(members.values()), self._prompt) for members in groups]
        matches = [self._match(topic) for topic in topics]
        self._best_match = max([self._best_match, *matches])
        lowest = max(_RELATED, self._best_match / 3)
        self._groups += [
            (t, members) for t, members, match in zip(topics, groups, matches, strict=True) if match >= lowest
        ]

    def _match(self, topic: Topic) -> float:
        """How much more the group uses the prompt's three most taken-up words than essays in general do."""
        if not len(self._prompt):
            return 1
        stems = np.unique(self._prompt)
        excess = _shares(topic, stems) - 2 * self._general.reach_of(stems)
        return float(np.sort(excess)[-_SHORTEST_PROMPT:].mean())


def _shares(topic: Topic, stems: Hashes) -> np.ndarray:
    return topic.uses(stems)[0] / max(topic.size, 1)
