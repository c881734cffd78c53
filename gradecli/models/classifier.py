"""A model that gives a label: its reader, its calibration, and how it takes a text longer than any it learned from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gradecli.core.records import Score
from gradecli.core.rubrics import BUILT_IN, Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.models.bundle import Bundle
from gradecli.models.classifier_calibration import Calibration, Outputs
from gradecli.models.classifier_readers import BAG_FILE, TF_IDF_FILE, BagOfWords, Reader, TfIdf, TransformerReader
from gradecli.models.manifest import ClassifierManifest
from gradecli.text.email_text import email_text
from gradecli.text.lexicon import LEXICON_FILE, Lexicon
from gradecli.text.sentences import sentence_spans

POLITENESS = BUILT_IN["politeness"].lead

Span = tuple[int, int]

_TOKEN = re.compile(r"\S+")
# The rudest passage starts to outweigh the rest at the first of these chances of being impolite, and stands for the
# whole email at the second. Plain business is near even odds, and a long email is sure to have some.
_DOUBTFUL, _RUDE = 0.55, 0.8


@dataclass(frozen=True)
class Classifier:
    reader: Reader
    calibration: Calibration
    criterion: Criterion
    lexicon: Lexicon | None
    longest: int  # words; a longer text is read in passages of half this length

    @classmethod
    def open(cls, bundle: Bundle, device: str) -> "Classifier":
        folder, criterion = bundle.folder, stored_rubric(bundle).lead
        stored = bundle.manifest_as(ClassifierManifest).classifier
        lexicon = Lexicon.load(folder) if (folder / LEXICON_FILE).is_file() else None
        return cls(open_reader(folder, device), stored.calibration, criterion, lexicon, stored.longest)

    def score(self, text: str) -> Score:
        return self.calibration.score(self.outputs(text), self.criterion)

    def outputs(self, text: str) -> Outputs:
        passages = [text[start:end] for start, end in self._passages(text)]
        return self._combine([self._read(passage) for passage in passages], passages)

    def chance_of_rudeness(self, text: str) -> float:
        return rudeness(self.score(text))

    def _read(self, passage: str) -> Outputs:
        return self.reader.outputs(email_text(passage, self.lexicon))

    def _combine(self, read: Sequence[Outputs], passages: Sequence[str]) -> Outputs:
        """The mean, unless a passage is rude: pages of courtesy do not take back one insult."""
        if len(read) == 1:
            return read[0]
        table = np.array(read)
        mean = np.average(table, axis=0, weights=[len(passage.split()) for passage in passages])
        if not set(POLITENESS.labels) <= set(self.criterion.labels):
            return mean
        rude = self.criterion.labels.index(POLITENESS.labels[0])
        leaning = table[:, 0] if table.shape[1] == 1 else np.logaddexp.reduce(table, axis=1) - table[:, rude]
        rudest = table[leaning.argmin()]
        chances = self.calibration.score(rudest, self.criterion).probabilities or {}
        return mean + np.interp(chances[POLITENESS.labels[0]], [_DOUBTFUL, _RUDE], [0, 1]) * (rudest - mean)

    def _passages(self, text: str) -> list[Span]:
        if len(text.split()) <= self.longest:
            return [(0, len(text))]
        size = self.longest // 2
        passages: list[Span] = []
        words = size
        for start, end, count in _pieces(text, size):
            if words + count > size:
                passages.append((start, end))
                words = count
            else:
                passages[-1] = (passages[-1][0], end)
                words += count
        if len(passages) > 1 and words < size / 3:  # a signature alone would be judged as a curt email
            passages[-2:] = [(passages[-2][0], passages[-1][1])]
        return passages or [(0, len(text))]


def rudeness(score: Score) -> float:
    """The probability of the least polite label."""
    return next(iter((score.probabilities or {}).values()))


def stored_rubric(bundle: Bundle) -> Rubric:
    """The built-in politeness rubric, with the labels and scale that this model was trained on."""
    stored = bundle.manifest_as(ClassifierManifest).classifier
    criterion = label_criterion(stored.labels, stored.scale, stored.cuts)
    description = f"Emails: {' or '.join(reversed(criterion.labels))}."
    return Rubric(POLITENESS.name, (criterion,), criterion.scale, description=description)


def label_criterion(labels: Sequence[str], scale: Scale, cuts: Sequence[float]) -> Criterion:
    return replace(POLITENESS, labels=tuple(labels), scale=scale, cuts=tuple(cuts))


def open_reader(folder: Path, device: str) -> Reader:
    if (folder / TF_IDF_FILE).is_file():
        return TfIdf.load(folder)
    return BagOfWords.load(folder) if (folder / BAG_FILE).is_file() else TransformerReader(folder, device)


def _pieces(text: str, size: int) -> Iterator[tuple[int, int, int]]:
    """Start, end and number of words of each sentence, cut into runs of `size` words where it has more."""
    for start, end in sentence_spans(text, paragraphs=False):
        words = list(_TOKEN.finditer(text, start, end))
        for first in range(0, len(words), size):
            run = words[first : first + size]
            yield run[0].start(), run[-1].end(), len(run)
