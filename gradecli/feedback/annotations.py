"""Highlights in an essay. Each kind is precise before it is complete: a child is not shown an error that is none."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from gradecli.core.records import Accommodation, Annotation, AnnotationKind, FlagCode, Result
from gradecli.feedback.errors import Proofreader, sure_errors
from gradecli.feedback.quotations import BLANK, own_words
from gradecli.feedback.strengths import strong_sentence
from gradecli.feedback.style import LONG_SENTENCE, long_sentences, overused_words
from gradecli.feedback.writing import Writing
from gradecli.models.reading import EMPTY, Reading, WordReadings
from gradecli.text.prose import Prose, ProseReader

# Repeated and pasted text is not in the scored text; reports show it from `Result.left_out`.
KINDS = {
    AnnotationKind.STRONG: "a sentence that does a job in the argument, with no error in sight",
    AnnotationKind.WEAK: "a sentence with a slip that did little for the mark",  # only in reports of version 1
    AnnotationKind.SPELLING: "a likely misspelling",
    AnnotationKind.GRAMMAR: "a likely error of grammar",
    AnnotationKind.PUNCTUATION: "a likely error of punctuation or capitals",
    AnnotationKind.LONG_SENTENCE: f"{LONG_SENTENCE} words or more without a stop",
    AnnotationKind.OVERUSED: "a general word used many times",
    AnnotationKind.EMPTY: "a sentence that seems to say nothing, and counted for little",
    AnnotationKind.REPEATED: "repeats earlier text, and was scored only once",
    AnnotationKind.PASTED: "the assignment's own words, which were not scored",
    AnnotationKind.RAISED: "reads as courteous",
    AnnotationKind.LOWERED: "could read as rude",
}
MOST_ANNOTATIONS = 200  # besides errors, which are all kept
_SURELY_EMPTY, _SHORTEST_EMPTY = 0.95, 30  # a probability, and characters
_OF_GRAMMAR = re.compile(r"delete|swap|(?:form|replace|before) \w+")  # edits


class Annotator:
    """Without a speller, as for other languages than English, only overlong sentences are marked."""

    def __init__(self, reader: ProseReader, thresholds: Mapping[str, float]) -> None:
        self._reader, self._thresholds = reader, thresholds
        self._proofreader = Proofreader(reader.speller) if reader.speller else None

    def errors(
        self,
        result: Result,
        prose: Prose | None = None,
        words: WordReadings | None = None,
        damaged: Sequence[tuple[int, int]] | None = None,
    ) -> list[Annotation] | None:
        """A slip in a sentence that was misread may not be the student's. None where no error can be known.

        Without `damaged`, the stretches that were misread, any doubt about the file counts against all of it.
        """
        if damaged is None:
            damaged = [(0, len(result.text))] * any(flag.code == FlagCode.EXTRACTION for flag in result.flags)
        if not self._proofreader or (0, len(result.text)) in damaged:
            return None
        if result.accommodation is Accommodation.CONVENTIONS:
            return None
        prose = prose or self._reader(result.text)
        possible = self._proofreader.possible_errors(prose, words, _undamaged(own_words(result.text), prose, damaged))
        return _not_ignored(sure_errors(possible, self._thresholds), result)

    def annotate(
        self, result: Result, errors: Sequence[Annotation], reading: Reading | None = None
    ) -> tuple[Annotation, ...]:
        writing = Writing(result)
        own, lexicon = writing.own, self._reader.lexicon
        found = _not_ignored(long_sentences(result.text, own), result)
        if self._proofreader:
            found += [*overused_words(own), *_empty_sentences(result)]
            if lexicon and reading and reading.prose and reading.words:
                found[:0] = strong_sentence(writing, reading.prose, reading.words, errors, lexicon)
        found = [*found[:MOST_ANNOTATIONS], *errors]
        return tuple(sorted(found, key=lambda annotation: (annotation.start, -annotation.end)))


def with_slips(result: Result, reading: Reading) -> Result:
    """Most errors are too doubtful to mark one by one, but their sum tells a clear sentence from a tangled one."""
    prose, words = reading.prose, reading.words
    if not prose or not words:
        return result
    own = own_words(result.text)
    counts = [
        at not in prose.misspellings and own[start].isalpha() and bool(_OF_GRAMMAR.fullmatch(edit))
        for at, (start, edit) in enumerate(zip(prose.spans[:, 0].tolist(), words.edits, strict=True))
    ]
    sums = np.append(0, np.cumsum(words.wrong * counts))
    edges = (sums[np.searchsorted(prose.spans[:, 0], (each.start, each.end))] for each in result.evidence)
    passages = (replace(p, slips=round(float(b - a), 1)) for p, (a, b) in zip(result.evidence, edges, strict=True))
    return replace(result, evidence=tuple(passages))


def _undamaged(own: str, prose: Prose, damaged: Sequence[tuple[int, int]]) -> str:
    if not damaged:
        return own
    characters, spans = list(own), prose.sentence_spans
    starts, ends = np.array(damaged).T
    firsts = np.searchsorted(spans[:, 1], starts.tolist(), "right").tolist()
    lasts = np.searchsorted(spans[:, 0], ends.tolist()).tolist()
    for sentence in {at for first, last in zip(firsts, lasts, strict=True) for at in range(first, last)}:
        start, end = spans[sentence].tolist()
        characters[start:end] = BLANK * (end - start)
    return "".join(characters)


def _not_ignored(annotations: Iterable[Annotation], result: Result) -> list[Annotation]:
    return [each for each in annotations if not result.accommodation or each.kind not in result.accommodation.ignored]


def _empty_sentences(result: Result) -> list[Annotation]:
    least = EMPTY if any(flag.code == FlagCode.PADDING for flag in result.flags) else _SURELY_EMPTY
    return [
        Annotation(AnnotationKind.EMPTY, passage.start, passage.end, "It gives no reason, fact or example.")
        for passage in result.evidence
        if (passage.emptiness or 0) >= least and passage.end - passage.start >= _SHORTEST_EMPTY
    ]
