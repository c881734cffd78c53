"""What an essay does well. Better nothing than praise for a broken sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Genre, Part, PartKind
from gradecli.feedback.outline import DETAIL, OWN_VIEW, SIGNPOST, SURE, conclusion, other_side, position, sure_points
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import Span, Writing
from gradecli.models.reading import WordReadings
from gradecli.text.prose import Prose

_SHORTEST, _LONGEST = 8, 38  # words
_MOST_DOUBT, _MOST_EMPTINESS = 0.3, 0.5  # the first is the number of errors to be expected in the sentence
_SHORTEST_DETAIL, _TOPIC_WORDS, _MOST_PARAGRAPHS = 13, 8, 9
_REAL_PARAGRAPH, _FULL_PARAGRAPH = 25, 5  # words, and sentences
_INEFFECTIVE = -0.3
_WORTH = {PartKind.COUNTERCLAIM: 0.3, PartKind.POSITION: 0.15, PartKind.EVIDENCE: 0.2, PartKind.CLAIM: 0.1}
# Whether a sentence rightly opens with a link such as "However" depends on the one before, which is not checked.
_WELL_FORMED = re.compile(
    r"(?!(?:And|But|So|Or|Because|Like|Which|However|Therefore|Thus)\b)[A-Z](?:[^\n](?<!\s[,.])(?<![,.:;][a-zA-Z]))*[.!]"
)
_BECAUSE = re.compile(r"(?i)\bbecause\b")
_OF_FORM = ("examples", "signposts", "paragraphs")
_EXAMPLE = re.compile(r"(?i)\bfor (?:example|instance)\b")


def strong_sentence(
    writing: Writing, prose: Prose, words: WordReadings, faults: Sequence[Annotation], stop_words: frozenset[str]
) -> Iterator[Annotation]:
    """Decided as the essay is scored, since only then is it known how doubtful each word is."""
    emptiness = {passage.end: passage.emptiness or 0 for passage in writing.result.evidence}
    found = []
    for part, (start, end) in _working_sentences(writing):
        first, last = np.searchsorted(prose.spans[:, 0], (start, end)).tolist()
        doubt = float(words.wrong[first:last].sum())
        if (
            doubt <= _MOST_DOUBT
            and _SHORTEST <= writing.words((start, end)) <= _LONGEST
            and emptiness.get(end, 1) < _MOST_EMPTINESS
            and not any(first <= at < last for at in prose.misspellings)
            and not any(fault.start < end and fault.end > start for fault in faults)
            and BLANK not in writing.own[start:end]
            and _WELL_FORMED.fullmatch(writing.text, start, end)
        ):
            found.append((_WORTH.get(part.kind, 0) + part.effectiveness / 2 - doubt, start, end, part.kind))
    if not found:
        return
    stems = [word[:5].lower() for word in prose.words if len(word) > 3 and word.lower() not in stop_words]
    topic = [stem for stem, uses in Counter(stems).most_common(_TOPIC_WORDS) if uses > 1]
    for _, start, end, kind in sorted(found, reverse=True):
        if any(stem in writing.text[start:end].lower() for stem in topic):
            yield Annotation(AnnotationKind.STRONG, start, end, f"A sound sentence, read as {kind}.")
            return


def praised(writing: Writing, genre: Genre) -> tuple[list[str], Span | None]:
    """Keys of `advice.STRENGTHS`, and the sentence that the last is about where one is fit to be quoted."""
    argues, kinds = genre == Genre.ARGUMENT and not writing.is_story, list(_whole_essay(writing, genre))
    flags = {flag.code for flag in writing.result.flags}
    plain = ["because" if _BECAUSE.search(writing.own) else "draft"]
    if flags & {FlagCode.OFF_TOPIC, FlagCode.PADDING}:  # its form may be praised, but not what it says
        kinds = ["paragraphs" if kind == "full-paragraphs" else kind for kind in kinds]
        return [kind for kind in kinds if kind in _OF_FORM][:2] or plain, None
    for strong in writing.marked(AnnotationKind.STRONG):
        # One without a part is from a model that could not see errors.
        for part in (part for part in writing.result.parts if part.start <= strong.start < part.end):
            return [
                *[kind for kind in kinds if kind not in ("stand", "ending")][:1],
                part.kind if argues else "sentence",
            ], (
                strong.start,
                strong.end,
            )
    return kinds[:2] or plain, None


def _whole_essay(writing: Writing, genre: Genre) -> Iterator[str]:
    if genre == Genre.ARGUMENT and not writing.is_story:
        stand = position(writing)
        if stand and sure_points(writing):
            yield "both-sides" if other_side(writing) else "shape" if conclusion(writing) else "reasons"
        elif stand or OWN_VIEW.search(writing.own):
            yield "stand"
        if cites(writing.own):
            yield "quotes"
        if len(_EXAMPLE.findall(writing.own)) >= 2:
            yield "examples"
        if sum(bool(SIGNPOST.match(writing.text, start)) for start, _ in writing.paragraphs[1:]) >= 2:
            yield "signposts"
        if conclusion(writing) and not (stand and sure_points(writing)):
            yield "ending"
    sizes = [len(writing.sentences_in(paragraph)) for paragraph in writing.paragraphs]
    if (
        3 <= len(sizes) <= _MOST_PARAGRAPHS
        and sum(writing.words(span) >= _REAL_PARAGRAPH for span in writing.paragraphs) >= 3
    ):
        is_full = len(sizes) > 3 and min(sizes[1:-1]) >= _FULL_PARAGRAPH and not writing.struggles
        yield "full-paragraphs" if is_full else "paragraphs"


def _working_sentences(writing: Writing) -> Iterator[tuple[Part, Span]]:
    """Whole sentences of whose job the model is sure."""
    named = {
        (PartKind.POSITION, position(writing)),
        (PartKind.COUNTERCLAIM, other_side(writing)),
        (PartKind.CONCLUSION, conclusion(writing)),
        *((PartKind.CLAIM, point.sentence) for point in sure_points(writing)),
    }
    for part in writing.result.parts:
        if part.effectiveness > _INEFFECTIVE:
            for start, end in writing.sentences_in((part.start, part.end)):
                is_detail = (
                    part.kind == PartKind.EVIDENCE
                    and part.confidence >= SURE[part.kind]
                    and writing.words((start, end)) >= _SHORTEST_DETAIL
                    and DETAIL.search(writing.text, start, end)
                )
                if (is_detail or (part.kind, (start, end)) in named) and part.start <= start and end <= part.end:
                    yield part, (start, end)
