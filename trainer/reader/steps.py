"""Deals the sentences and essays for one step of tuning."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import PartKind
from gradecli.text.edits import KEEP
from gradecli.text.prose import Prose, ProseReader
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.known import PERSUADE
from trainer.lessons import spoiling
from trainer.lessons.arguments import NO_PART, Argument
from trainer.lessons.miswriting import Miswriter, run_on
from trainer.lessons.syllabus import Lessons
from trainer.lessons.tagging import Tagged

# Whose the edits of a sentence are: a corrector's, ours in a clean sentence, or ours in one only presumed clean.
REAL, WRITTEN_IN, PRESUMED = range(3)
# Sentences of each kind in a step.
_CORRECTED, _MISWRITTEN, _FILLER, _NONSENSE = 13, 11, 5, 2
_EMPTY_ESSAYS, _SUBSTANTIAL = 0.08, 0.16  # the chance that a step has one
_WELL_WRITTEN = 4  # PERSUADE's mark
_REASONS = [list(PartKind).index(PartKind(kind)) for kind in ("claim", "evidence", "counterclaim", "rebuttal")]


@dataclass(frozen=True, eq=False)
class Pupil:
    """An essay to learn from, by its marks, its parts or both."""

    text: str
    marked: MarkedEssay | None = None
    argument: Argument | None = None


@dataclass(frozen=True, eq=False)
class SentenceLabels:
    """A row a sentence, with nan for what is not known."""

    parts: NDArray[np.float64]  # the fraction of its words in each kind
    effectiveness: NDArray[np.float64]
    empty: NDArray[np.float64]
    trust: NDArray[np.float64]  # in `empty`


@dataclass(frozen=True, eq=False)
class Version:
    """An essay as it was or spoilt, as the numbers of its sentences in the step."""

    sentences: list[int]
    marked: MarkedEssay | None = None
    paragraphs: NDArray[np.bool_] | None = None
    follows: list[bool] | None = None  # whether each sentence has its own predecessor
    has_parts: bool = True


@dataclass(eq=False)
class Step:
    sentences: list[Tagged] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    nonsense: list[bool] = field(default_factory=list)
    labels: list[SentenceLabels] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)

    def add(
        self, sentences: Sequence[Tagged], source: int, labels: SentenceLabels | None = None, *, nonsense: bool = False
    ) -> list[int]:
        first = len(self.sentences)
        self.sentences += sentences
        self.sources += [source] * len(sentences)
        self.nonsense += [nonsense] * len(sentences)
        self.labels.append(labels or _labels(len(sentences), np.nan))
        return list(range(first, len(self.sentences)))

    def label(self, name: str) -> NDArray[np.float64]:
        return np.concatenate([getattr(labels, name) for labels in self.labels])


class Dealer:
    def __init__(self, lessons: Lessons, reader: ProseReader) -> None:
        self.lessons, self.reader, self.prose = lessons, reader, cache(reader)
        self.miswriter = (
            Miswriter(lessons.corrected, reader.speller.tables) if reader.speller and lessons.corrected else None
        )
        self.real = [sentence.tagged for sentence in lessons.corrected] + list(map(_kept, lessons.flawless * 2))
        self._clean = [sentence.clean for sentence in lessons.corrected] + lessons.flawless * 3
        empty = (self.prose(text) for text in lessons.empty_essays)
        self._filler = lessons.filler * 2 + [
            p.text[a:b] for p in empty for a, b in p.sentence_spans.tolist() if b > a + 30
        ]
        counts = reader.lexicon.counts if reader.lexicon else {}
        self._vocabulary = sorted(counts, key=lambda word: -counts[word])

    def __call__(self, pupils: Sequence[Pupil], random: Random, real: Sequence[Tagged] = ()) -> Step:
        """`real` are sentences with their correctors' edits. Without any, a few are drawn."""
        step = Step()
        filler = self._add_filler(step, self.prose(pupils[0].text), random)
        for pupil in pupils:
            prose = self.prose(pupil.text)
            sentences = step.add(self._read_through(pupil, random), PRESUMED, essay_labels(prose, pupil.argument))
            original = Version(sentences, pupil.marked, follows=[True] * len(sentences))
            step.versions += versions(original, prose.opens_paragraph, filler, random)
        for texts, chance, empty in (
            (self.lessons.empty_essays, _EMPTY_ESSAYS, 1),
            (self.lessons.reasoned + self.lessons.passages, _SUBSTANTIAL, 0),
        ):
            if texts and random.random() < chance:
                read = self.prose(random.choice(texts)).sentences()
                sentences = step.add(self._roughened(read, random), WRITTEN_IN, _labels(len(read), empty))
                padded = spoiling.padded(sentences, filler, random)
                step.versions += [Version(sentences, has_parts=False), Version(padded, has_parts=False)]
        if self.miswriter:
            step.add(real or random.choices(self.real, k=_CORRECTED), REAL)
            self._add_miswritten(step, self.miswriter, random)
        return step

    def _add_filler(self, step: Step, prose: Prose, random: Random) -> list[int]:
        if not self._filler or not self.reader.lexicon:
            return []
        texts = [spoiling.on_topic(t, prose, self.reader.lexicon, random) for t in random.sample(self._filler, _FILLER)]
        labels = _labels(len(texts), 1)
        labels.parts[:] = np.arange(NO_PART + 1) == NO_PART
        return step.add(self._roughened([self.reader(text).masked for text in texts], random), WRITTEN_IN, labels)

    def _roughened(self, sentences: list[list[str]], random: Random) -> list[Tagged]:
        """Synthetic texts are flawless, which must not be what gives them away."""
        times = random.choice((0, 0, 0.5, 1.5))
        return [self.miswriter(words, random, times) if self.miswriter else _untagged(words) for words in sentences]

    def _read_through(self, pupil: Pupil, random: Random) -> list[Tagged]:
        """An argument keeps its parts and mark whatever errors are written into it. Marks for language would not."""
        sentences, marked = self.prose(pupil.text).sentences(), pupil.marked
        if not self.miswriter or (marked and marked.corpus != PERSUADE):
            return list(map(_untagged, sentences))
        well_written = marked and marked.marks["overall"] >= _WELL_WRITTEN
        if random.random() > (0.5 if well_written else 0.15):
            return list(map(_untagged, sentences))
        times = random.uniform(0.3, 1.2)
        miswritten = [self.miswriter(words, random, times) for words in sentences]
        return miswritten if well_written else [_untagged(sentence.words) for sentence in miswritten]

    def _add_miswritten(self, step: Step, miswriter: Miswriter, random: Random) -> None:
        clean = random.choices(self._clean, k=_MISWRITTEN)
        miswritten = [miswriter(words, random, random.uniform(0.5, 2)) for words in clean]
        if random.random() < 0.5:
            miswritten.sort(key=lambda sentence: len(sentence.words))
            miswritten[1:3] = [run_on(miswritten[1], miswritten[2], random)]
        step.add(miswritten, WRITTEN_IN)
        long = [words for words in random.choices(self._clean, k=_NONSENSE) if len(words) > 8]
        step.add([_untagged(spoiling.nonsense(words, self._vocabulary, random)) for words in long], REAL, nonsense=True)


def versions(original: Version, paragraphs: NDArray[np.bool_], filler: list[int], random: Random) -> list[Version]:
    """Sentences are encoded one by one, so spoiling their order or adding to them costs almost nothing."""
    sentences, order = original.sentences, spoiling.disordered(paragraphs.tolist(), random)
    follows = (np.diff([-1, *order]) == 1).tolist()
    found = [original, Version([sentences[at] for at in order], follows=follows, has_parts=False)]
    if paragraphs[1:].any():
        found.append(Version(sentences, paragraphs=paragraphs))
    if filler and random.random() < 0.6:
        some = random.sample(filler, random.randint(1, len(filler)))
        found.append(replace(original, sentences=spoiling.padded(sentences, some, random), follows=None))
    return found


def essay_labels(prose: Prose, argument: Argument | None) -> SentenceLabels:
    """Students write empty sentences too, though seldom where they give reasons, so elsewhere the label counts less."""
    labels = _labels(len(prose.starts), 0)
    labels.trust[:] = 0.3
    if argument:
        kinds, ratings = argument.labels(prose.spans[:, 0])
        is_word = np.array([word[0].isalnum() for word in prose.words]) + 1e-3
        words = np.add.reduceat(np.eye(NO_PART + 1)[kinds] * is_word[:, None], prose.starts)
        labels.parts[:] = words / words.sum(1, keepdims=True)
        labels.effectiveness[:] = ratings[(prose.starts + np.append(prose.starts[1:], len(kinds))) // 2]
        labels.trust[:] = 0.2 + 0.4 * labels.parts[:, _REASONS].sum(1)
    return labels


def _labels(count: int, empty: float) -> SentenceLabels:
    return SentenceLabels(
        np.full((count, NO_PART + 1), np.nan), np.full(count, np.nan), np.full(count, float(empty)), np.ones(count)
    )


def _untagged(words: list[str]) -> Tagged:
    return Tagged(words, [None] * len(words))


def _kept(words: list[str]) -> Tagged:
    return Tagged(words, [KEEP if word else None for word in words])
