"""Steps about sentences: one of the student's own to work on, chosen for the trouble that they have most."""

import re
from collections import Counter
from collections.abc import Iterator

from gradecli.core.records import Accommodation, AnnotationKind
from gradecli.feedback import advice
from gradecli.feedback.gaps import Gap, StepKind, gap_at
from gradecli.feedback.writing import Span, Writing

_SHORTEST, _LONGEST = 7, 33  # words of a sentence to write again
_BROKEN, _TANGLED = 1.5, 3  # errors in one sentence
_MISSPELT, _FEWEST_MISSPELT = 0.03, 6  # for each word, and in all
_RUN_TOGETHER, _SURE_RUN_ON = 0.15, 0.9  # a share of the sentences, and a confidence
_ENGLISH = re.compile(r"(?i)\b(?:the|and|to|is|of|it|that|they|you|we|for|with)\b")
_FEWEST = 3  # of a habit
_CHAT = re.compile(
    r"(?<![\w.'’])(?:u|ur|bc|idk|lol|omg|cuz|gonna|wanna|gotta|kinda|sorta|y'?all|tho|ain'?t)(?![\w.'’])"
)


def sentence_steps(writing: Writing) -> Iterator[Gap]:
    for finder in (_grammar, _run_ons, _spelling, _fragments, _chat):
        yield from finder(writing)


def _grammar(writing: Writing) -> Iterator[Gap]:
    broken = [span for span in writing.full_sentences if writing.slips(span) >= _BROKEN]
    fit = [span for span in broken if _SHORTEST <= writing.words(span) <= _LONGEST] or broken * (
        writing.struggles and not writing.runs_on
    )
    if not fit:
        return
    worst = max(fit, key=lambda span: writing.slips(span) / (writing.words(span) + 25))
    if writing.is_unclear:
        yield gap_at(writing, StepKind.CLEAR, 2.8, worst)
    elif writing.struggles or writing.slips(worst) >= _TANGLED:
        kinds = Counter(n.pattern for n in writing.marked(AnnotationKind.GRAMMAR) if worst[0] <= n.start < worst[1])
        named = [advice.TO_CHECK[kind] for kind, _ in kinds.most_common() if kind in advice.TO_CHECK]
        details: dict[str, str | int] = {"focus": " and ".join([*dict.fromkeys(named)][:2]) or advice.TO_CHECK[""]}
        yield Gap(StepKind.REWRITE, 2 if writing.struggles else 0.95, worst, writing.quote(worst), details)


def _run_ons(writing: Writing) -> Iterator[Gap]:
    found = [note for note in writing.result.annotations if note.pattern == "run-on"]
    if len(found) >= max(_FEWEST, _RUN_TOGETHER * len(writing.sentences)):
        surest = max(found, key=lambda note: note.confidence or 0)
        if (surest.confidence or 0) >= _SURE_RUN_ON:
            weight = min(1 + 4 * len(found) / len(writing.sentences), 2.6)
            span = writing.sentence_at(surest.start)
            yield Gap(StepKind.RUN_ON, weight, span, writing.quote(span, 45))


def _spelling(writing: Writing) -> Iterator[Gap]:
    found = writing.marked(AnnotationKind.SPELLING)
    if len(found) >= max(_FEWEST_MISSPELT, _MISSPELT * writing.length):
        counts = Counter(writing.sentence_at(note.start) for note in found)
        english = [span for span in counts if _ENGLISH.search(writing.text, *span)] or counts
        worst = max(english, key=lambda span: counts[span] / (writing.words(span) + 40))
        yield gap_at(writing, StepKind.PROOFREAD, min(50 * len(found) / writing.length, 2.7), worst)


def _fragments(writing: Writing) -> Iterator[Gap]:
    """With a comma or many words, the main clause may well follow."""
    found: list[Span] = [span for span in writing.sentences[1:] if writing.own.startswith("Because ", span[0])]
    bare = [span for span in found if "," not in writing.said(span) and writing.words(span) <= 16]
    if len(found) >= _FEWEST and bare and writing.result.accommodation is not Accommodation.CONVENTIONS:
        yield gap_at(writing, StepKind.FRAGMENT, 1.6, bare[0])


def _chat(writing: Writing) -> Iterator[Gap]:
    found = list(_CHAT.finditer(writing.own))
    if len(found) >= _FEWEST and not writing.is_story and not writing.result.accommodation:
        span = writing.around(found[0].span(), 12)
        words = " and ".join(f"“{word}”" for word in [*dict.fromkeys(match[0] for match in found)][:2])
        yield Gap(StepKind.FORMAL, 1.25, span, writing.quote(span), {"word": words})
