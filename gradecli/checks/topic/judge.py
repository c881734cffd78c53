"""Chooses what each essay is compared with: its group of classmates, the assignment, or both."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gradecli.checks.topic.groups import FEWEST_MEMBERS, assignment_groups
from gradecli.checks.topic.network import Digression
from gradecli.checks.topic.stored import TopicModel
from gradecli.checks.topic.subject import Subject
from gradecli.checks.topic.vocabulary import Terms, Vocabulary
from gradecli.text.hashed_words import Words

FEWEST_WORDS = 25
_FEWEST_STEMS_KNOWN = 300
_KEY_WORDS = 3  # a prompt with fewer can help, but is too slight to overrule a class or to stand alone
_COMMON_GROUND = 0.4  # the share of a class that must be in groups; below it, students chose their own subjects
_SMALL_CLASS = 10
_STRAYS = 0.2  # the prompt alone notices under half of those who write on something else


@dataclass(frozen=True, eq=False)
class _Group:
    subject: Subject
    places: dict[int, int]  # each member's place in the subject, by family


class TopicJudge:
    """`sample` holds different essays, by family: an essay and its near-duplicates count once."""

    def __init__(
        self, vocabulary: Vocabulary, model: TopicModel, prompt: str, sample: Mapping[int, Terms], families: int
    ) -> None:
        self._vocabulary, self._model, self._prompt = vocabulary, model, vocabulary.terms(Words(prompt))
        self._is_slight = (vocabulary.weights(np.unique(self._prompt.stems)) > 1).sum() < _KEY_WORDS
        self._groups: list[_Group] = []
        self._largest = self._best_match = 0.0
        self._outsiders: set[int] = set()
        if len(vocabulary.general.stems) < _FEWEST_STEMS_KNOWN:
            return
        groups = self._find_groups(sample, families)
        if sum(map(len, groups)) < _COMMON_GROUND * len(sample):
            groups = []
        self._admit(groups)
        self._outsiders = set(sample).difference(*groups) if self._groups else set()
        if not self._groups and not self._is_slight:
            self._groups = [_Group(Subject(vocabulary, [], self._prompt), {})]
            # Where each student wrote on something else and many stray from the prompt, it left the choice to them.
            if not groups and len(sample) >= _SMALL_CLASS and self._many_stray(sample):
                self._groups = []

    @property
    def has_grounds(self) -> bool:
        return bool(self._groups)

    def add_groups(self, sample: Mapping[int, Terms], families: int) -> bool:
        """Looks among essays that fitted no group for assignments that the first sample was too thin to show."""
        before = len(self._groups)
        self._admit(self._find_groups(sample, families))
        return len(self._groups) > before

    def judge(self, essay: Terms, family: int) -> Digression | None:
        if len(essay) < FEWEST_WORDS:
            return None
        group = self._groups[0]
        if len(self._groups) > 1:
            weights = self._vocabulary.word_weights(essay)
            group = max(self._groups, key=lambda group: weights @ group.subject.shares(essay.stems))
        return self._model.network.digression(
            group.subject.evidence(essay, group.places.get(family)),
            has_classmates=bool(group.places),
            is_outsider=family in self._outsiders and family not in group.places,
        )

    def _many_stray(self, sample: Mapping[int, Terms]) -> bool:
        strays = sum(self.judge(essay, family) is not None for family, essay in sample.items())
        return strays > _STRAYS * len(sample)

    def _find_groups(self, sample: Mapping[int, Terms], families: int) -> list[dict[int, Terms]]:
        keys, scale = list(sample), max(families / max(len(sample), FEWEST_MEMBERS), 1)
        essays = [essay.stems for essay in sample.values()]
        found = assignment_groups(essays, self._vocabulary, each_stands_for=scale, largest_known=self._largest)
        self._largest = max([self._largest, *(scale * len(group) for group in found)])
        return [{keys[index]: sample[keys[index]] for index in group} for group in found]

    def _admit(self, groups: list[dict[int, Terms]]) -> None:
        """With an assignment to go by, a group that has nothing to do with it is no standard for anyone."""
        subjects = [Subject(self._vocabulary, list(members.values()), self._prompt) for members in groups]
        matches = [self._match(subject) for subject in subjects]
        self._best_match = max([self._best_match, *matches])
        for subject, members, match in zip(subjects, groups, matches, strict=True):
            if not len(self._prompt) or match >= max(self._model.related, self._best_match / 3):
                self._groups.append(self._without_digressions(subject, members))
            elif self._is_slight:
                unprompted = Subject(self._vocabulary, list(members.values()), self._prompt[:0])
                self._groups.append(self._without_digressions(unprompted, members))

    def _without_digressions(self, subject: Subject, members: dict[int, Terms]) -> _Group:
        """What is doubtful at a first reading is taken out, so that those who share a digression each stand alone."""
        doubts = [self._model.network.doubtful(subject.evidence(e, own)) for own, e in enumerate(members.values())]
        cleared = {family: essay[~doubt] for (family, essay), doubt in zip(members.items(), doubts, strict=True)}
        cleared = {family: essay for family, essay in cleared.items() if len(essay) >= FEWEST_WORDS}
        if len(cleared) >= FEWEST_MEMBERS:
            subject = Subject(self._vocabulary, list(cleared.values()), subject.prompt, is_cleared=True)
            members = cleared
        return _Group(subject, {family: place for place, family in enumerate(members)})

    def _match(self, subject: Subject) -> float:
        """How much more the group uses the prompt's key words than essays in general do, plus their likeness."""
        if not len(self._prompt):
            return 0
        stems = np.unique(self._prompt.stems)
        excess = subject.shares(stems) - 2 * self._vocabulary.general.reach_of(stems)
        return float(np.sort(excess)[-_KEY_WORDS:].mean()) + subject.prompt_likeness
