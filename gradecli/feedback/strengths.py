"""What an essay does well. Better nothing than praise for a broken sentence, or for someone else's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.advice import STRENGTHS
from gradecli.feedback.outline import body, claims, conclusion, is_wish, other_side, position, restated
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.writing import Span, Writing
from gradecli.models.reading import WordReadings
from gradecli.text.lexicon import Lexicon
from gradecli.text.prose import Prose

_SHORTEST, _LONGEST = 8, 38  # words
# The number of errors to be expected in the sentence. Where there are many, the model overlooks more.
_MOST_DOUBT, _MOST_DOUBT_AMONG_ERRORS = 0.3, 0.15
_MOST_EMPTINESS = 0.5
_SHORTEST_SUPPORT, _TOPIC_WORDS, _MOST_PARAGRAPHS = 13, 8, 7
_REAL_PARAGRAPH, _FULL_PARAGRAPH, _PLENTY = 25, 90, 250  # words
_INEFFECTIVE = -0.3
_WORTH: dict[str, float] = {PartKind.POSITION: 0.25, PartKind.EVIDENCE: 0.15, PartKind.CLAIM: 0.1}
# Whether a sentence rightly opens with a link such as "However" depends on the one before, which is not checked.
_WELL_FORMED = re.compile(
    r"(?!(?:And|But|So|Or|Because|Like|Which|However|Therefore|Thus|Th(?:is|at|ey)|It(?! is)"
    r"|Yes|No|Don|He|She|\w+ly is)\b)"
    r"[A-Z](?:[^\n](?<!\s[,.])(?<![,.:;][a-zA-Z]))*[.!]"
)
# Slips that the model is known to pass.
_CLUMSY = re.compile(
    r"(?i)\b(?:because|that|is|are|but|and|so),|\breasons?\b.*\bis because|\bopinion,? I (?:\w+ )?(?:think|believe)"
    r"|\bI (?:\w+ly )?(?:dis)?agreed\b|\b(?:stuff|things?|alot|gonna|wanna|imagine that|this (?:is|would|will))\b"
    r"|\bbecause\b.*\bbecause\b|\bi\b(?<=(?-i:i))"
)
_FIGURE = re.compile(r"(?<=[a-z] )(?<!graph )\d\d+\b(?![.)])")
_SAYS_WHY = re.compile(r"\w because (?!of\b)")
_BECAUSE = re.compile(r"(?i)\bbecause\b")
_LINK_WORDS = re.compile(
    r"(?:First(?:ly| of all)?|Second(?:ly)?|Third(?:ly)?|Next|Finally|Lastly|Another reason|In addition|Additionally"
    r"|Furthermore|Moreover|To begin with|However|On the other hand|In conclusion|To conclude|To sum up|Overall)\b"
    r"(?! (?:year|week|time|day|impression))"
)
_SAID_BY_A_SENTENCE = ("stand", "stand-why", "because")
_OF_FORM = ("examples", "signposts", "frame", "paragraphs", "because")


def strong_sentence(
    writing: Writing, prose: Prose, words: WordReadings, faults: Sequence[Annotation], lexicon: Lexicon
) -> Iterator[Annotation]:
    """Decided as the essay is scored, since only then is it known how doubtful each word is."""
    emptiness = {passage.end: passage.emptiness or 0 for passage in writing.result.evidence}
    found = []
    for (start, end), kind in _working_sentences(writing).items() if not writing.is_unclear else ():
        first, last = np.searchsorted(prose.spans[:, 0], (start, end)).tolist()
        doubt = float(words.wrong[first:last].sum())
        effectiveness = min((p.effectiveness for p in writing.result.parts if p.start <= start < p.end), default=0)
        if (
            doubt <= (_MOST_DOUBT_AMONG_ERRORS if writing.struggles else _MOST_DOUBT)
            and effectiveness > _INEFFECTIVE
            and _SHORTEST <= writing.words((start, end)) <= _LONGEST
            and emptiness.get(end, 1) < _MOST_EMPTINESS
            and not any(first <= at < last for at in prose.misspellings)
            # The speller leaves what may be a name alone.
            and all(lexicon.is_spelled_right(w) for w in prose.words[first:last] if w.istitle())
            and not any(fault.start < end and fault.end > start for fault in faults)
            and BLANK not in writing.own[start:end]
            and _WELL_FORMED.fullmatch(writing.text, start, end)
            and not _CLUMSY.search(writing.text, start, end)
        ):
            found.append((_WORTH.get(kind, 0) + effectiveness / 2 - doubt, start, end, kind))
    if not found:
        return
    stems = [word[:5].lower() for word in prose.words if len(word) > 3 and word.lower() not in lexicon.stop_words]
    topic = [stem for stem, uses in Counter(stems).most_common(_TOPIC_WORDS) if uses > 1]
    for _, start, end, kind in sorted(found, reverse=True):
        if any(stem in writing.text[start:end].lower() for stem in topic):
            yield Annotation(
                AnnotationKind.STRONG, start, end, f"A sound sentence, read as {kind.replace('why', 'a reason')}."
            )
            return


def praised(writing: Writing, genre: Genre) -> tuple[list[str], Span | None]:
    """Sentences of praise, and the student's sentence that the last is about where one is fit to be quoted."""
    argues = genre == Genre.ARGUMENT and not writing.is_story
    kinds, span = [*(_of_argument(writing) if argues else ()), *_of_form(writing)], None
    strong = [(note.start, note.end) for note in writing.marked(AnnotationKind.STRONG)]
    if {flag.code for flag in writing.result.flags} & {FlagCode.OFF_TOPIC, FlagCode.PADDING}:
        # Its form may be praised, but not what it says.
        kinds = [kind for kind in (each.replace("full-paragraphs", "paragraphs") for each in kinds) if kind in _OF_FORM]
    elif strong and (job := _working_sentences(writing).get(strong[0])):  # none, where the model saw no errors
        kinds, span = (
            [*[kind for kind in kinds if kind not in _SAID_BY_A_SENTENCE][:1], job if argues else "sentence"],
            strong[0],
        )
    kinds = kinds[:2] or ["draft"]
    links = " and ".join(f"“{word}”" for word in _link_words(writing)[:2])
    return [STRENGTHS[kind].format(word=links) for kind in kinds], span


def _of_argument(writing: Writing) -> Iterator[str]:
    """What fewest students do comes first."""
    stand, points = position(writing), claims(writing)
    if stand and other_side(writing) and not writing.is_unclear:
        yield "both-sides"
    elif stand and len(points) >= 2 and not is_wish(writing) and not writing.is_unclear:
        yield "shape" if conclusion(writing) else "reasons"
    elif stand and _SAYS_WHY.search(writing.text, *stand) and not writing.is_unclear:
        yield "stand-why"
    elif stand or cues.OWN_VIEW.search(writing.own):
        yield "stand"
    if cites(writing.own) and cues.SOURCE.search(writing.text):
        yield "quotes"
    if cues.OWN_LIFE.search(writing.own) and not cues.SOURCE.search(writing.text):
        yield "own-life"
    elif len(cues.EXAMPLE.findall(writing.own)) >= 2 and not writing.is_unclear:
        yield "examples"
    if restated(writing) and not writing.is_unclear:
        yield "returns"


def _of_form(writing: Writing) -> Iterator[str]:
    if len(_link_words(writing)) >= 2:
        yield "signposts"
    first = writing.full_sentences[0]
    if re.match(r"(?:Have|Do|Would|Did|Can) you\b[^.]*\?$", writing.said(first)) and writing.slips(first) < 0.5:
        yield "question"
    if len(set(_FIGURE.findall(writing.own))) >= 2 and not writing.is_unclear:
        yield "figures"
    sizes = [writing.words(span) for span in writing.paragraphs]
    if 3 <= len(sizes) <= _MOST_PARAGRAPHS and min(sizes[:-1]) >= _REAL_PARAGRAPH:
        if len(sizes) > 3 and min(sizes[1:-1]) >= _FULL_PARAGRAPH and not writing.struggles:
            yield "full-paragraphs"
        else:
            yield "frame" if conclusion(writing) and len(body(writing)) >= 2 else "paragraphs"
    elif writing.length >= _PLENTY and writing.is_whole:
        yield "plenty"
    if _BECAUSE.search(writing.own) and not writing.is_unclear:
        yield "because"


def _link_words(writing: Writing) -> list[str]:
    matches = (_LINK_WORDS.match(writing.text, start) for start, _ in writing.paragraphs[1:])
    return list(dict.fromkeys(match[0] for match in matches if match))


def _working_sentences(writing: Writing) -> dict[Span, str]:
    """Whole sentences whose job is sure. In work on a text, a sound one without the writer's voice may be copied."""
    jobs: dict[Span, str] = {}
    points, ending = claims(writing), conclusion(writing)
    for paragraph in writing.paragraphs if writing.result.parts else ():
        if not cues.OTHER_SIDE.search(writing.text, *paragraph):
            for span in (span for span in writing.sentences_in(paragraph) if writing.words(span) >= _SHORTEST_SUPPORT):
                if cues.EXAMPLE.match(writing.text, span[0]):
                    jobs[span] = PartKind.EVIDENCE
                elif _SAYS_WHY.search(writing.text, *span):
                    jobs[span] = "why"
    jobs |= {s: PartKind.CLAIM for s in points if _is_linked(writing, s) or cues.JUDGES.search(writing.text, *s)}
    if cues.SOURCE.search(writing.text) or cites(writing.own):
        jobs = {s: job for s, job in jobs.items() if _is_linked(writing, s) or cues.JUDGES.search(writing.text, *s)}
    cue = cues.JUDGES if ending and cues.SUMS_UP.match(writing.text, ending[0]) else cues.OWN_VIEW
    if ending and cue.search(writing.text, *ending) and not cues.OTHER_SIDE.search(writing.text, *ending):
        jobs[ending] = PartKind.CONCLUSION
    if stand := position(writing):
        jobs[stand] = PartKind.POSITION
    return {span: job for span, job in jobs.items() if not cues.REPORTS.search(writing.said(span))}


def _is_linked(writing: Writing, span: Span) -> bool:
    return bool(cues.SIGNPOST.match(writing.text, span[0]) or cues.ADDS.match(writing.text, span[0]))
