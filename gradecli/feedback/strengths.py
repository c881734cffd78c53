"""What an essay does well. Better nothing than praise for a broken sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Genre, Part, PartKind
from gradecli.feedback.outline import SURE, conclusion, other_side, position
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import Span, Writing
from gradecli.models.reading import WordReadings
from gradecli.text.prose import Prose

_SHORTEST, _LONGEST = 8, 38  # words
_MOST_DOUBT, _MOST_EMPTINESS = 0.3, 0.5  # the first is the number of errors to be expected in the sentence
_TOPIC_WORDS = 8
_WORTH = {PartKind.COUNTERCLAIM: 0.3, PartKind.POSITION: 0.15, PartKind.EVIDENCE: 0.2, PartKind.CLAIM: 0.1}
_WELL_FORMED = re.compile(r"(?!(?:And|But|So|Or|Because|Like|Which)\b)[A-Z](?:[^\n](?<!\s[,.])(?<![,.][a-zA-Z]))*[.!]")
_DETAIL = re.compile(r"(?i)\d|\bfor (?:example|instance)\b|\baccording to\b|\bsuch as\b")


def strong_sentence(
    writing: Writing, prose: Prose, words: WordReadings, faults: Sequence[Annotation], stop_words: frozenset[str]
) -> Iterator[Annotation]:
    """Decided as the essay is scored, since only then is it known how doubtful each word is."""
    stems = [word[:5] if len(word) > 3 and word not in stop_words else "" for word in map(str.lower, prose.words)]
    topic = {stem for stem, uses in Counter(filter(None, stems)).most_common(_TOPIC_WORDS) if uses > 1}
    emptiness = {passage.end: passage.emptiness or 0 for passage in writing.result.evidence}
    found = []
    for part, (start, end) in _working_sentences(writing):
        first, last = np.searchsorted(prose.spans[:, 0], (start, end)).tolist()
        doubt = float(words.wrong[first:last].sum())
        if (
            doubt <= _MOST_DOUBT
            and _SHORTEST <= writing.words((start, end)) <= _LONGEST
            and emptiness.get(end, 1) < _MOST_EMPTINESS
            and not topic.isdisjoint(stems[first:last])
            and not any(first <= at < last for at in prose.misspellings)
            and not any(fault.start < end and fault.end > start for fault in faults)
            and BLANK not in writing.own[start:end]
            and _WELL_FORMED.fullmatch(writing.text, start, end)
        ):
            found.append((_WORTH.get(part.kind, 0) + part.effectiveness / 2 - doubt, start, end, part.kind))
    if found:
        _, start, end, kind = max(found)
        yield Annotation(AnnotationKind.STRONG, start, end, f"A sound sentence, read as {kind}.")


def praised(writing: Writing, genre: Genre) -> tuple[str, Span | None] | None:
    """A key of `advice.STRENGTHS`, and the sentence that shows it where one is fit to be quoted."""
    if any(flag.code in (FlagCode.OFF_TOPIC, FlagCode.PADDING) for flag in writing.result.flags):
        return None
    for strong in writing.marked(AnnotationKind.STRONG):
        # One without a part is from a model that could not see errors.
        for part in (part for part in writing.result.parts if part.start <= strong.start < part.end):
            return part.kind if genre == Genre.ARGUMENT else "sentence", (strong.start, strong.end)
    kind = _whole_essay(writing) if genre == Genre.ARGUMENT else None
    sizes = [len(writing.sentences_in(paragraph)) for paragraph in writing.paragraphs]
    kind = kind or ("paragraphs" if len(sizes) >= 3 and sum(size > 1 for size in sizes) > len(sizes) / 2 else None)
    return (kind, None) if kind else None


def _whole_essay(writing: Writing) -> str | None:
    stand, reasons = position(writing), writing.parts(PartKind.CLAIM, PartKind.EVIDENCE, sure=SURE[PartKind.CLAIM])
    if stand and reasons:
        return "both-sides" if other_side(writing) else "shape" if conclusion(writing) else "reasons"
    return "stand" if stand else None


def _working_sentences(writing: Writing) -> Iterator[tuple[Part, Span]]:
    """Whole sentences of whose job the model is sure."""
    whole = set(writing.sentences)
    named = {position(writing), other_side(writing), conclusion(writing), *(point.sentence for point in writing.points)}
    for part in writing.result.parts:
        if part.confidence >= SURE.get(part.kind, 2) and part.effectiveness > -0.3:
            for start, end in writing.sentences_in((part.start, part.end)):
                is_detail = part.kind == PartKind.EVIDENCE and _DETAIL.search(writing.text, start, end)
                if (is_detail or (start, end) in named & whole) and part.start <= start and end <= part.end:
                    yield part, (start, end)
