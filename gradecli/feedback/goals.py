"""Things to try, which claim no fault and are useful whether or not the model has read the essay rightly."""

import re
from collections import Counter
from collections.abc import Iterator

from gradecli.core.records import AnnotationKind, Genre, PartKind
from gradecli.feedback.gaps import CLOSES, Gap, StepKind, gap_at
from gradecli.feedback.outline import OTHER_SIDE, SIGNPOST, STANCE, conclusion, other_side, position, sure_points
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import Span, Writing

_BRIEF_ESSAY, _FULL_ESSAY, _FULL_PARAGRAPH = 200, 300, 120  # words
_LIKELY_ERROR, _MANY_ERRORS = 0.8, 3
_SHORTER = 0.6  # than the longest paragraph
_SOURCE = re.compile(r"(?i)\b(?:article|text|passage|author|paragraph)\b")
_QUOTATION_MARK = re.compile(r"[\"“”‘]|\s'|''")
_JUMP = 0.6  # the probability under which a paragraph may not follow. Most that are so low are sound all the same
_LINKS = re.compile(
    r"(?i)\b(?:first|second|third|next|last|final|an?other|also|too|addition|further|more|however|but|besides|although"
    r"|while|this|these|that|such|similar|along|only|contin|conclu|reason|then|now|again|overall)"
)


def goals(writing: Writing, genre: Genre) -> Iterator[Gap]:
    argues = genre == Genre.ARGUMENT and bool(writing.result.parts) and not writing.is_story
    yield from _development(writing, argues, genre == Genre.NARRATIVE)
    if argues:
        yield from _for_an_argument(writing)
    if tangle := _most_errors(writing):
        yield gap_at(writing, StepKind.REWRITE, 0.88, tangle)
    if writing.struggles and (counts := Counter(writing.sentence_at(error.start) for error in writing.broken)):
        worst = max(counts, key=lambda span: counts[span] / (writing.words(span) + 10))
        yield gap_at(writing, StepKind.CLEAR, 2, worst)
    # Spares, for when the better steps are about one sentence.
    kind = StepKind.SCENE if genre == Genre.NARRATIVE else StepKind.DEVELOP
    yield from (gap_at(writing, kind, 0.45, span) for span in _statements(writing, (0, len(writing.text))))
    yield gap_at(writing, StepKind.ENDING, 0.4, writing.full_sentences[-1])


def _development(writing: Writing, argues: bool, narrates: bool) -> list[Gap]:
    shortest = _shortest_paragraph(writing)
    is_full = shortest and writing.words(shortest) >= _FULL_PARAGRAPH
    weight = 1.6 if writing.length < _BRIEF_ESSAY else 0.6 if is_full else 0.9
    if argues and shortest:
        return [gap_at(writing, _kind_of_support(writing, shortest), weight, writing.sentence_at(shortest[0]))]
    if argues and (stand := position(writing)):
        return [gap_at(writing, StepKind.REASON, weight, stand)]
    kind = StepKind.SCENE if narrates else StepKind.DEVELOP
    return [gap_at(writing, kind, weight, span) for span in _statements(writing, shortest or (0, len(writing.text)))]


def _kind_of_support(writing: Writing, paragraph: Span) -> StepKind:
    """Where the student has done better in another paragraph, that is the model to follow."""
    body = writing.paragraphs[1:-1]
    has_source = _SOURCE.search(writing.text, *paragraph) or _QUOTATION_MARK.search(writing.text, *paragraph)
    if not has_source and _SOURCE.search(writing.text) and any(cites(writing.own[slice(*span)]) for span in body):
        return StepKind.CITE
    is_short = writing.words(paragraph) < min(_SHORTER * max(map(writing.words, body)), _FULL_PARAGRAPH)
    return StepKind.SHORT_PARAGRAPH if is_short and writing.is_whole else StepKind.SUPPORT


def _for_an_argument(writing: Writing) -> Iterator[Gap]:
    stand, ending, last = position(writing), conclusion(writing), writing.full_sentences[-2:]
    if (stand or ending) and writing.length >= _FULL_ESSAY:
        shortest = _shortest_paragraph(writing)
        points, view = [point.sentence for point in sure_points(writing)], other_side(writing)
        for start, end in _body(writing):
            first = writing.sentence_at(start)
            if (
                (start, end) != shortest
                and not OTHER_SIDE.search(writing.text, start, end)
                and writing.text[first[1] - 1] != "?"
            ):
                yield gap_at(writing, StepKind.CHALLENGE, 0.6 if view or first not in points else 0.85, first)
    if jump := _jump(writing):
        yield gap_at(writing, StepKind.LINK, 0.7, jump)
    if stand and stand[0] <= writing.sentences[0][0]:
        yield gap_at(writing, StepKind.OPENING, 0.8, stand)
    closes = any(part.end > last[0][0] for part in writing.parts(PartKind.CONCLUSION))
    closes = closes or bool(STANCE.search(writing.text, last[0][0]))
    # A last paragraph that starts no new point may well be a summing-up that the model has missed.
    closes = closes or (len(writing.paragraphs) >= 3 and not SIGNPOST.match(writing.text, writing.paragraphs[-1][0]))
    if not closes and not CLOSES.search(writing.text, min(last[0][0], writing.paragraphs[-1][0])):
        yield gap_at(writing, StepKind.SUM_UP, 0.87, last[-1])


def _most_errors(writing: Writing) -> Span | None:
    """A sentence so full of them that it is better written again than mended."""
    errors = [note for note in writing.result.annotations if (note.confidence or 0) >= _LIKELY_ERROR]
    counts = Counter(writing.sentence_at(error.start) for error in errors)
    grammar = {writing.sentence_at(error.start) for error in errors if error.kind == AnnotationKind.GRAMMAR}
    return next(
        (s for s, n in counts.most_common() if n >= _MANY_ERRORS and s in grammar and writing.words(s) <= 33), None
    )


def _body(writing: Writing) -> list[Span]:
    """An introduction may go on into a second paragraph, to put the question or to give the writer's view."""
    body = writing.paragraphs[1:-1]
    if body and len(writing.sentences_in(writing.paragraphs[0])) == 1:
        (start, end), stand = body[0], position(writing)
        if "?" in writing.own[start:end] or (stand and start <= stand[0] < end):
            return body[1:]
    return body


def _shortest_paragraph(writing: Writing) -> Span | None:
    """Of the body. One of a single sentence is more often a heading or a bridge than a point."""
    body = [span for span in _body(writing) if len(writing.sentences_in(span)) > 1 or writing.words(span) > 25]
    return min(body, key=writing.words, default=None)


def _statements(writing: Writing, within: Span) -> list[Span]:
    """Sentences that a reader could want more of, from a paragraph's start or the essay's middle. One is a spare."""
    inside = [span for span in writing.full_sentences if within[0] <= span[0] < within[1]] or writing.full_sentences
    fit = [
        (start, end)
        for start, end in inside
        if 7 <= writing.words((start, end)) <= 40
        and BLANK not in writing.own[start:end]
        and writing.text[end - 1] != "?"
    ] or inside
    return fit[0 if within[0] else (len(fit) - 1) // 2 :][:2]


def _jump(writing: Writing) -> Span | None:
    """The start of a later body paragraph that has no linking word."""
    follows = {passage.start: passage.follows for passage in writing.result.evidence if passage.follows is not None}
    openings = (writing.sentence_at(start) for start, _ in writing.paragraphs[2:-1])
    return next((s for s in openings if follows.get(s[0], 1) < _JUMP and not _LINKS.search(writing.text, *s)), None)
