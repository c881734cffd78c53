"""What an essay does well. Better nothing than praise for a broken sentence, or for someone else's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gradecli.core.records import Annotation, AnnotationKind, FlagCode, Genre, PartKind
from gradecli.feedback import cues
from gradecli.feedback.advice import STRENGTHS
from gradecli.feedback.outline import (
    body,
    claims,
    conclusion,
    final_view,
    is_restated,
    main_line,
    other_side,
    position,
    stated_view,
)
from gradecli.feedback.quotations import BLANK, cites
from gradecli.feedback.sides import opposed_views
from gradecli.feedback.writing import MOST_PARAGRAPHS, Span, Writing
from gradecli.models.reading import WordReadings
from gradecli.text.lexicon import Lexicon
from gradecli.text.prose import Prose

_SHORTEST, _LONGEST = 8, 38  # words
# The number of errors to be expected in the sentence. Where there are many, the model overlooks more.
_MOST_DOUBT, _MOST_DOUBT_AMONG_ERRORS = 0.3, 0.2
_MOST_EMPTINESS = 0.5
_SHORTEST_SUPPORT, _TOPIC_WORDS = 13, 8
_REAL_PARAGRAPH, _SURE_EVIDENCE = 25, 0.8  # words, and a confidence
_EFFECTIVE, _SURE_VIEW = 0.35, 0.7  # a mean effectiveness, and a confidence
_DETAILED = 100  # words of evidence
_RARE, _EVERYDAY = 3, 3000  # uses of a word: in the essay, and in the lexicon's corpus
_FEWEST_FRESH, _MOST_FRESH = {"why": 1, "detail": 3}, 5
_FRESH = 0.07  # the worth of such a word
_WORTH: dict[str, float] = {PartKind.POSITION: 0.2, PartKind.EVIDENCE: 0.3, PartKind.CLAIM: 0.2, "why": 0.25}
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
    r"|\b(?:sentence|paragraph|essay|quote|prompt)\b"
    r"|\bbecause\b.*\bbecause\b|\bi\b(?<=(?-i:i))"
)
_SAYS_WHY = re.compile(r"\w because (?!of\b)")
_OWN_CASE = re.compile(
    r"(?i)\b(?:for (?:example|instance),? (?:when )?I (?:was|had|went)|I remember|my own experience)"
)
_UNSURE = re.compile(r"(?i)not sure|maybe|n'?t know")
_EXPLAINED = re.compile(
    rf"{BLANK}{{45}}[^A-Za-z]*(?:\([^)]*\)\W*)?(?:This|That|Which)(?: \w+){{0,2}} "
    r"(?:shows?|means?|proves?|would|could|will)"
)
_VOICE = re.compile(r"\b(?:[Ii]f|could|would|I|my|you|they)\b")
_OWN_VOICE = re.compile(r"\b(?:I|my|would)\b")
_LINK_WORDS = re.compile(
    r"(?:First(?:ly| of all)?|Second(?:ly)?|Third(?:ly)?|Next|Finally|Lastly|Another reason|In addition|Additionally"
    r"|Furthermore|Moreover|To begin with|However|On the other hand|In conclusion|To conclude|To sum up|Overall)\b"
    r"(?! (?:year|week|time|day|impression))"
)
# A sentence's job or a piece of praise, and the lesser praise that it already holds.
_HOLDS: dict[str, set[str]] = {
    **{kind: {"view"} for kind in ("conclusion", "stand", "map", "both-sides")},
    **{kind: {"example", "details"} for kind in ("examples", "someone", "own-life")},
    **{kind: {"facts", "text"} for kind in ("quotes", "explains")},
    "position": {"stand", "stand-why", "view"},
    "why": {"stand-why", "reasons"},
    "evidence": {"examples", "example", "details"},
    **{kind: {"details"} for kind in ("detail", "depth")},
    "stand-why": {"reasons", "view"},
    "shape": {"view", "paragraphs"},
    "frame": {"paragraphs"},
}
_OF_FORM = ("examples", "signposts", "frame", "question", "paragraphs")


def strong_sentence(
    writing: Writing, prose: Prose, words: WordReadings, faults: Sequence[Annotation], lexicon: Lexicon
) -> Iterator[Annotation]:
    """Decided as the essay is scored, since only then is it known how doubtful each word is."""
    emptiness = {passage.end: passage.emptiness or 0 for passage in writing.result.evidence}
    stems = [word[:5].lower() for word in prose.words if len(word) > 3 and word.lower() not in lexicon.stop_words]
    uses, found = Counter(stems), []
    topic = [stem for stem, count in uses.most_common(_TOPIC_WORDS) if count > 1]
    for (start, end), job in _working_words(writing).items():
        first, last = np.searchsorted(prose.spans[:, 0], (start, end)).tolist()
        doubt, sentence = float(words.wrong[first:last].sum()), writing.sentence_at(start)
        if (
            doubt <= (_MOST_DOUBT_AMONG_ERRORS if writing.struggles else _MOST_DOUBT)
            and emptiness.get(sentence[1], 1) < _MOST_EMPTINESS
            and any(stem in writing.said(sentence).lower() for stem in topic)
            and not any(first <= at < last for at in prose.misspellings)
            # The speller leaves what may be a name alone.
            and all(lexicon.is_spelled_right(w) for w in prose.words[first:last] if w.isalpha())
            and not any(fault.start < end and fault.end > start for fault in faults)
        ):
            # Words that are neither everyday ones nor the subject's show what this writer has thought of.
            own = {word.lower() for word in prose.words[first:last] if word.isalpha()}
            fresh = sum(lexicon.counts.get(word, 0) < _EVERYDAY and 0 < uses[word[:5]] <= _RARE for word in own)
            effectiveness = min((p.effectiveness for p in writing.result.parts if p.start <= start < p.end), default=0)
            worth = _WORTH.get(job, 0) + _FRESH * min(fresh, _MOST_FRESH)
            if fresh >= _FEWEST_FRESH.get(job, 0):
                found.append((worth + effectiveness / 4 - doubt, start, end, job))
    if found:
        _, start, end, job = max(found)
        yield Annotation(AnnotationKind.STRONG, start, end, f"Sound words, read as {job.replace('why', 'reason')}.")


def praised(writing: Writing, genre: Genre) -> tuple[list[str], Span | None]:
    """Sentences of praise, and the student's words that the last is about where some are fit to be quoted."""
    argues = writing.argues(genre)
    of_ideas = _of_argument(writing) if argues else _of_support(writing) if genre == Genre.ARGUMENT else ()
    kinds, span = [*of_ideas, *_of_form(writing)], None
    kinds += [kind for kind in _of_effort(writing) if not any(kind in _HOLDS.get(each, ()) for each in kinds)]
    strong = [(note.start, note.end) for note in writing.marked(AnnotationKind.STRONG)]
    if {flag.code for flag in writing.result.flags} & {FlagCode.OFF_TOPIC, FlagCode.PADDING}:
        # Its form may be praised, but not what it says.
        kinds = [kind for kind in kinds if kind in _OF_FORM]
    elif strong and (job := _working_words(writing).get(strong[0])):  # none, where the model saw no errors
        whole = [kind for kind in kinds if kind not in _HOLDS.get(job, ())]
        kinds, span = [*whole[:1], job if argues else "sentence"], strong[0]
    links = " and ".join(f"“{word}”" for word in _link_words(writing)[:2])
    return [STRENGTHS[kind].format(word=links, who=_told_of(writing)) for kind in kinds[:2] or ["draft"]], span


def _of_argument(writing: Writing) -> Iterator[str]:
    """What fewest students do comes first."""
    is_firm = _is_firm(writing)
    stand = position(writing) if is_firm else None
    if is_firm and (view := other_side(writing)) and (stand or final_view(writing)):
        yield (
            "answers"
            if cues.ANSWERS.search(writing.text, view[0] + 20, writing.paragraph_at(view[0])[1])
            else "both-sides"
        )
    yield from _of_support(writing)
    if writing.effectiveness >= _EFFECTIVE and len(body(writing)) >= 2:
        yield "depth"
    if not stand:
        return
    starts = {start for start, _ in writing.paragraphs}
    shares = any(cues.SIGNPOST.match(writing.text, start) for start, _ in writing.sentences if start not in starts)
    is_mixed = shares or len(starts) > MOST_PARAGRAPHS
    if cues.LISTS.search(writing.said(stand)) and len(body(writing)) >= 2 and not writing.struggles:
        yield "map"
    elif len(claims(writing)) >= 2 and len(body(writing)) >= 2 and not writing.is_unclear and not is_mixed:
        yield "shape"
    else:
        yield "stand-why" if _SAYS_WHY.search(writing.text, *stand) else "stand"
    if is_restated(writing):
        yield "returns"


def _of_support(writing: Writing) -> Iterator[str]:
    if cues.SOURCE.search(writing.text):
        if _EXPLAINED.search(writing.own):
            yield "explains"
        elif cites(writing.own):
            yield "quotes"
    elif _told_of(writing):
        yield "someone"
    elif len(cues.OWN_LIFE.findall(writing.own)) > 1 or _OWN_CASE.search(writing.own):
        yield "own-life"
    elif len(cues.EXAMPLE.findall(writing.own)) >= 2:
        yield "examples"


def _told_of(writing: Writing) -> str:
    """Someone from the writer's life, who is more than named in passing."""
    for found in (found for found in cues.OWN_LIFE.finditer(writing.own) if found["who"]):
        if len(re.findall(rf"(?i)\b(?:s?he|her|his|him|{found['who']})\b", writing.own[found.end() :][:250])) > 1:
            return found["who"].lower()
    return ""


def _is_firm(writing: Writing) -> bool:
    return not (cues.WAVERS.search(writing.own) or opposed_views(writing))


def _of_form(writing: Writing) -> Iterator[str]:
    if len(_link_words(writing)) >= 2:
        yield "signposts"
    first = writing.full_sentences[0]
    if re.match(r"(?:Have|Do|Would|Did|Can) you\b[^.]*\?$", writing.said(first)) and writing.slips(first) < 0.5:
        yield "question"
    sizes = [writing.words(span) for span in writing.paragraphs]
    if (
        len(sizes) <= MOST_PARAGRAPHS
        and min(sizes) >= _REAL_PARAGRAPH
        and conclusion(writing)
        and len(body(writing)) > 1
    ):
        yield "frame"


def _of_effort(writing: Writing) -> Iterator[str]:
    """Little things, for a writer of whom nothing else can be said."""
    is_read = bool(writing.parts(PartKind.POSITION, sure=_SURE_VIEW))
    if (is_read or cues.STANCE.search(writing.own)) and not writing.is_story and _SAYS_WHY.search(writing.own):
        yield "reasons"
    elif (is_read or stated_view(writing) or cues.OWN_VIEW.search(writing.own)) and _is_firm(writing):
        yield "view"
    if cues.SOURCE.search(writing.text) and not writing.is_unclear:
        yield "facts" if re.search(r"\d\d", writing.text) else "text"
    elif cues.EXAMPLE.search(writing.own):
        yield "example"
    elif sum(writing.words((part.start, part.end)) for part in writing.parts(PartKind.EVIDENCE)) >= _DETAILED:
        yield from ["details"] * (writing.is_whole and not writing.is_unclear)
    sizes = [writing.words(span) for span in writing.paragraphs]
    if 3 <= len(sizes) <= MOST_PARAGRAPHS and min(sizes) >= _REAL_PARAGRAPH and sum(sizes) > 0.9 * writing.length:
        yield "paragraphs"


def _link_words(writing: Writing) -> list[str]:
    matches = (_LINK_WORDS.match(writing.text, start) for start, _ in writing.paragraphs[1:])
    words = list(dict.fromkeys(match[0] for match in matches if match))
    return [] if {"Lastly", "Finally"} <= {*words} else words


def _working_words(writing: Writing) -> dict[Span, str]:
    """Whole sentences whose job is sure. A sound clause of a broken one seldom makes sense alone."""
    is_on_a_text = bool(cues.SOURCE.search(writing.text) or cites(writing.own))
    return {
        span: job
        for span, job in _working_sentences(writing, list(_own_side(writing)), is_on_a_text).items()
        if _WELL_FORMED.fullmatch(writing.text, *span)
        and _SHORTEST <= writing.words(span) <= _LONGEST
        and BLANK not in writing.own[slice(*span)]
        and not _CLUMSY.search(writing.text, *span)
    }


def _own_side(writing: Writing) -> Iterator[Span]:
    """The sentences that come before any word of the other side in their paragraph, and report nobody."""
    for start, end in writing.paragraphs if writing.result.parts else ():
        turns = filter(None, (cue.search(writing.text, start, end) for cue in (cues.OTHER_SIDE, cues.CONCEDES)))
        stop = start if cues.TURNS.match(writing.text, start) else min((turn.start() for turn in turns), default=end)
        yield from (
            span
            for span in writing.sentences_in((start, end))
            if span[1] <= stop and "?" not in writing.said(span) and not cues.REPORTS.search(writing.said(span))
        )


def _working_sentences(writing: Writing, own_side: Sequence[Span], is_on_a_text: bool) -> dict[Span, str]:
    """In work on a text, a sound sentence without the writer's voice may be copied."""
    jobs: dict[Span, str] = {}
    for span in (span for span in own_side if writing.words(span) >= _SHORTEST_SUPPORT):
        if cues.EXAMPLE.match(writing.text, span[0]):
            jobs[span] = PartKind.EVIDENCE
        elif _SAYS_WHY.search(writing.text, *span):
            jobs[span] = "why"
        elif any(part.start <= span[0] < part.end for part in writing.parts(PartKind.EVIDENCE, sure=_SURE_EVIDENCE)):
            jobs |= {span: "detail"} if _VOICE.search(writing.text, *span) else {}
    if is_on_a_text:
        jobs = {span: job for span, job in jobs.items() if job == "why" or _OWN_VOICE.search(writing.text, *span)}
    if not _is_firm(writing):
        return jobs
    if main_line(writing):
        points = (s for s in claims(writing) if _is_linked(writing, s) or cues.JUDGES.search(writing.text, *s))
        jobs |= dict.fromkeys(points, PartKind.CLAIM)
    if (ending := final_view(writing)) and not _UNSURE.search(writing.text, *ending):
        jobs[ending] = PartKind.CONCLUSION
    if stand := position(writing):
        jobs[stand] = PartKind.POSITION
    return {span: job for span, job in jobs.items() if not cues.REPORTS.search(writing.said(span))}


def _is_linked(writing: Writing, span: Span) -> bool:
    return bool(cues.SIGNPOST.match(writing.text, span[0]) or cues.ADDS.match(writing.text, span[0]))
