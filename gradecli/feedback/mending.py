"""Steps about sentences: one of the student's own to work on, chosen for the trouble that they have most."""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from gradecli.core.records import Accommodation, AnnotationKind
from gradecli.feedback import advice, cues
from gradecli.feedback.gaps import MOST_OTHERS, Gap, StepKind, gap_at
from gradecli.feedback.quotations import BLANK
from gradecli.feedback.writing import SOME_SLIPS, Span, Writing

_SHORTEST, _LONGEST = 7, 33  # words of a sentence to write again
_BROKEN = 1.5  # errors in one sentence
_BEGINNER, _BEGINNERS_WORDS = 0.13, 300  # errors for each word: too many to find by ear
_MISSPELT, _FEWEST_MISSPELT = 0.03, 6  # for each word, and in all
_RUN_TOGETHER, _SURE_RUN_ON = 0.12, 0.85  # a share of the sentences, and a confidence
_ENGLISH = re.compile(r"(?i)\b(?:the|and|to|is|of|it|that|they|you|we|for|with)\b")
_FEWEST_ALIKE, _ALIKE = 5, 0.22  # sentences with one first word, and their share
_SHOUTED = 0.7  # of the words
_FEWEST = 3  # of a habit
_RUDE = re.compile(r"(?i)\b(?:bitch|shit|fuck|cunt|twat|whore)\w*")
_CHAT = re.compile(
    r"(?<![\w.'’])(?:u|ur|bc|idk|lol|omg|cuz|gonna|wanna|gotta|kinda|sorta|y'?all|tho|ain'?t)(?![\w.'’])"
)


def sentence_steps(writing: Writing) -> Iterator[Gap]:
    for finder in (_grammar, _run_ons, _spelling, _fragments, _same_start, _chat, _shouting, _rude_word):
        yield from finder(writing)


def _grammar(writing: Writing) -> Iterator[Gap]:
    """The sentence is not shown put right: too often an error would be left in what the student takes for a model."""
    if writing.slip_rate >= _BEGINNER and writing.length < _BEGINNERS_WORDS and writing.result.parts:
        yield gap_at(writing, StepKind.PLAN, 3, writing.full_sentences[0])
        return
    weight = (
        2.8 if writing.is_unclear else 2 if writing.struggles else 1.35 if writing.slip_rate >= SOME_SLIPS else 0.85
    )
    whole = [span for span in writing.full_sentences if _is_fit_to_practise(writing, span)]
    broken = [span for span in whole if writing.slips(span) >= _BROKEN + (weight < 1) / 2]
    fit = [span for span in broken if _SHORTEST <= writing.words(span) <= _LONGEST]
    if fit := fit or broken * (writing.struggles and not writing.runs_on):
        worst = max(fit, key=lambda span: writing.slips(span) / (writing.words(span) + 25))
        others = sorted(nlargest(MOST_OTHERS, (span for span in fit if span != worst), key=writing.slips))
        details: dict[str, str | int] = {"focus": _to_check(writing, worst)}
        yield Gap(StepKind.REWRITE, weight, worst, writing.quote(worst), details, tuple(others))


def _is_fit_to_practise(writing: Writing, span: Span) -> bool:
    """Not a piece of a sentence, nor one with a quotation, nor one about a death."""
    said = writing.said(span)
    is_whole = writing.starts_sentence(span) and not said[-1:].isalpha()
    return is_whole and BLANK not in writing.own[slice(*span)] and not cues.GRAVE.search(said)


def _to_check(writing: Writing, span: Span) -> str:
    kinds = Counter(note.pattern for note in writing.marked(AnnotationKind.GRAMMAR) if span[0] <= note.start < span[1])
    named = [advice.TO_CHECK[kind] for kind, _ in kinds.most_common() if kind in advice.TO_CHECK]
    return " and ".join([*dict.fromkeys(named)][:2]) or advice.TO_CHECK[""]


def _run_ons(writing: Writing) -> Iterator[Gap]:
    found = [note for note in writing.result.annotations if note.pattern == "run-on"]
    if len(found) >= max(_FEWEST - 1, _RUN_TOGETHER * len(writing.sentences)):
        said = {note: writing.said(writing.sentence_at(note.start)) for note in found}
        own = [note for note in found if not (cues.REPORTS.search(said[note]) or cues.GRAVE.search(said[note]))]
        surest = max(own, key=lambda note: note.confidence or 0, default=None)
        if surest and (surest.confidence or 0) >= _SURE_RUN_ON:
            weight = min(1.1 + 5 * len(found) / len(writing.sentences), 2.6)
            span = writing.sentence_at(surest.start)
            yield Gap(StepKind.RUN_ON, weight, span, writing.quote(span, 45))


def _spelling(writing: Writing) -> Iterator[Gap]:
    found = [note for note in writing.marked(AnnotationKind.SPELLING) if "'" not in (note.suggestion or "")]
    if len(found) >= max(_FEWEST_MISSPELT, _MISSPELT * writing.length):
        counts = Counter(writing.sentence_at(note.start) for note in found)
        fit = [span for span in counts if counts[span] > 1 and _ENGLISH.search(writing.text, *span)]
        fit = [span for span in fit if not cues.GRAVE.search(writing.text, *span)]
        if worst := max(fit, key=lambda span: counts[span] / (writing.words(span) + 40), default=None):
            weight = min(50 * len(found) / writing.length, 2.7)
            yield Gap(StepKind.PROOFREAD, weight, worst, writing.quote(worst, 45))


def _fragments(writing: Writing) -> Iterator[Gap]:
    """With a comma or many words, the main clause may well follow."""
    found: list[Span] = [span for span in writing.sentences[1:] if writing.own.startswith("Because ", span[0])]
    bare = [span for span in found if "," not in writing.said(span) and writing.words(span) <= 16]
    if len(found) >= _FEWEST - 1 and bare and writing.result.accommodation is not Accommodation.CONVENTIONS:
        yield gap_at(writing, StepKind.FRAGMENT, 1.3 + len(found) / 4, bare[0])


def _same_start(writing: Writing) -> Iterator[Gap]:
    starts = {span: writing.own[slice(*span)].partition(" ")[0].rstrip(",").capitalize() for span in writing.sentences}
    for word, count in Counter(word for word in starts.values() if word.isalpha() and word != "The").most_common(1):
        if count >= max(_FEWEST_ALIKE, _ALIKE * len(starts)) and writing.is_whole and not writing.struggles:
            span = [span for span in starts if starts[span] == word][count // 2]
            yield gap_at(writing, StepKind.SAME_START, 0.5 + 1.5 * count / len(starts), span, count=count, word=word)


def _chat(writing: Writing) -> Iterator[Gap]:
    found = list(_CHAT.finditer(writing.own))
    if len(found) >= _FEWEST and not writing.is_story and not writing.result.accommodation:
        span = writing.around(found[0].span(), 12)
        words = " and ".join(f"“{word}”" for word in [*dict.fromkeys(match[0] for match in found)][:2])
        yield Gap(StepKind.FORMAL, min(0.7 + len(found) / 4, 2.5), span, writing.quote(span), {"word": words})


def _shouting(writing: Writing) -> Iterator[Gap]:
    in_capitals = sum(word.isupper() for word in writing.text.split()) >= _SHOUTED * writing.length
    if in_capitals and writing.result.accommodation is not Accommodation.CONVENTIONS:
        yield gap_at(writing, StepKind.SHOUTING, 3.5, writing.last_words)


def _rude_word(writing: Writing) -> Iterator[Gap]:
    """In an essay it is most often a misspelling, which no speller sees."""
    if (found := _RUDE.search(writing.own)) and not writing.is_story:
        span = writing.around(found.span(), 6)
        yield Gap(StepKind.RUDE_WORD, 5, span, writing.quote(span), {"word": found[0]})
