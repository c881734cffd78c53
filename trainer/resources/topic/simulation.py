"""Makes classes out of the corpora, in which some essays have passages from other prompts."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.topic.subject import Evidence, Subject
from gradecli.checks.topic.vocabulary import Terms, Vocabulary, WordVectors
from gradecli.text.hashed_words import Words
from trainer.corpora.essay_sets import DEVELOPMENT, STORIES, EssaySet
from trainer.resources.word_statistics import count_stems

_CLASS_SIZES = (0, 0, 6, 10, 10, 16, 24, 30, 60, 150)
_ROUNDS = {"persuade": 5, "asap": 4, "ellipse": 2}  # the larger prompts can fill more classes
_FOLDS, _JUDGED, _LONGEST, _MOST_ESSAYS = 4, 10, 900, 400
_MOST_SHARING = 12
_MARKER = re.compile(r"@[A-Z]+\d*")  # ASAP's, which would tell its essays from all others


@dataclass(frozen=True, eq=False)
class Example:
    evidence: Evidence
    foreign: NDArray[np.bool_]  # which words came from another prompt
    development: bool
    class_size: int
    is_cleared: bool = False


@dataclass(frozen=True, eq=False)
class _Essay:
    terms: Terms
    foreign: NDArray[np.bool_]

    @classmethod
    def of(cls, terms: Terms, *, foreign: bool = False) -> "_Essay":
        return cls(terms, np.full(len(terms), foreign))


class Simulation:
    def __init__(self, sets: list[EssaySet], vectors: WordVectors, chance: random.Random) -> None:
        self._vectors, self._chance = vectors, chance
        self._essays = {
            s: [terms for text in s.texts[:_MOST_ESSAYS] if len(terms := self._terms(text)) >= 30] for s in sets
        }
        self._set_texts = {s: terms for s in sets if len(terms := self._terms(s.passage)) >= 200}

    def examples(self) -> Iterator[Example]:
        """The general counts may be large or small, and may or may not know the class's prompt or a donor's."""
        names = sorted({s.prompt for s in self._essays})
        folds = {s: names.index(s.prompt) % _FOLDS for s in self._essays}
        counted = [s for s in self._essays if not s.corpus.startswith("asap") and s.prompt not in DEVELOPMENT]
        pools = [[e.stems for s in counted if folds[s] != fold for e in self._essays[s]] for fold in range(_FOLDS)]
        large = [count_stems(pool) for pool in pools]
        small = [count_stems(self._chance.sample(pool, min(300, len(pool)))) for pool in pools]
        for essays in (s for s, own in self._essays.items() if len(own) >= 30):
            fold = folds[essays]
            for size in _CLASS_SIZES * _ROUNDS.get(essays.corpus, 1):
                general = self._chance.choice([large[fold]] * 3 + [large[fold - 1], small[fold]])
                yield from self._class(essays, size, Vocabulary(general, self._vectors))

    def _class(self, essays: EssaySet, size: int, vocabulary: Vocabulary) -> Iterator[Example]:
        chance, own = self._chance, self._essays[essays]
        drawn = chance.sample(own, min(max(size, _JUDGED), len(own)))
        if chance.random() < 0.15:  # short answers
            drawn = [terms[: chance.randint(30, 200)] for terms in drawn]
        elif essays in self._set_texts:  # some quote at length, or else polished prose would always be foreign
            drawn = [self._padded(t, [[self._set_texts[essays]]]).terms if chance.random() < 0.04 else t for t in drawn]
        full = essays.assignment or essays.prompt
        prompts = [full, f"{essays.passage} {full}", essays.one_line] + ["", ""] * bool(size)
        prompt = self._terms(chance.choice(prompts))
        donors = [s for s in self._essays if s.is_other_topic(essays) and self._essays[s]]
        # Within an essay a story is a personal example, and no digression.
        arguments = [s for s in donors if s.prompt not in STORIES]
        members, shared = [_Essay.of(terms) for terms in drawn], self._source(arguments)
        # Only a prompt can show up a digression that most of the class shares.
        most = size if len(prompt) else size // 2
        sharing = min(chance.randint(1, most), _MOST_SHARING) if size and chance.random() < 0.4 else 0
        for place in chance.sample(range(min(size, len(drawn), 2 * _JUDGED)), min(sharing, len(drawn))):
            members[place] = self._padded(drawn[place], [shared])
        # Most classes are as at their second reading, after a first that missed a digression now and then.
        is_cleared = bool(size) and chance.random() < (0.5 if sharing else 0.8)
        pool = [m.terms[~m.foreign] if is_cleared and chance.random() < 0.85 else m.terms for m in members[:size]]
        subject = Subject(vocabulary, pool, prompt, is_cleared=is_cleared)
        for place, member in enumerate(members[:_JUDGED]):
            tricked = self._tricked(drawn[place], donors, arguments)
            for essay in [member] if member.foreign.any() else [member, tricked]:
                if len(essay.terms) <= _LONGEST:
                    evidence = subject.evidence(essay.terms, place if place < size else None)
                    yield Example(evidence, essay.foreign, essays.prompt in DEVELOPMENT, size, is_cleared)

    def _tricked(self, terms: Terms, donors: list[EssaySet], arguments: list[EssaySet]) -> _Essay:
        passages = self._chance.choice([0, 1, 1, 3])
        if not passages:
            return _Essay.of(self._chance.choice(self._source(donors))[: 3 * len(terms)], foreign=True)
        return self._padded(terms, [self._source(arguments) for _ in range(passages)])

    def _source(self, donors: list[EssaySet]) -> list[Terms]:
        """One prompt's essays, or its set text, which stands for what a student would paste from a book."""
        if self._chance.random() < 0.3 and (books := [self._set_texts[s] for s in donors if s in self._set_texts]):
            book = self._chance.choice(books)
            return [book[self._chance.randrange(len(book) - 150) :][:600]]
        return self._chance.choices([self._essays[s] for s in donors], [len(self._essays[s]) for s in donors])[0]

    def _padded(self, terms: Terms, sources: list[list[Terms]]) -> _Essay:
        """The essay with a passage from each source, appended or inserted."""
        chance, foreign = self._chance, np.zeros(len(terms), bool)
        length = max(int(len(terms) * chance.uniform(0.2, 1.1) / len(sources)), 33)
        for donor in map(chance.choice, sources):
            passage = donor[chance.randint(0, max(len(donor) - length, 0)) :][:length]
            place = len(terms) if chance.random() < 0.5 / len(sources) else chance.randrange(len(terms))
            terms = Terms.joined(terms[:place], passage, terms[place:])
            foreign = np.insert(foreign, place, np.ones(len(passage), bool))
        return _Essay(terms, foreign)

    def _terms(self, text: str) -> Terms:
        words = Words(_MARKER.sub("", text))
        return Terms(words.stems, self._vectors.rows(words))
