"""Steps about sentences: one of the student's own to work on, chosen for the trouble that they have most."""

import re
from collections import Counter
from collections.abc import Iterator

from gradecli.core.records import Accommodation, AnnotationKind
from gradecli.feedback import advice, cues
from gradecli.feedback.gaps import Gap, StepKind, gap_at
from gradecli.feedback.writing import Span, Writing

_SHORTEST, _LONGEST_WORKED, _LONGEST = 7, 22, 33  # words of a sentence to write again
_BROKEN, _UNSEEN = 1.5, 0.15  # errors in one sentence
_SOME_SLIPS, _SURE_CORRECTION = 0.03, 0.88  # for each word, and a confidence
_MISSPELT, _FEWEST_MISSPELT = 0.03, 6  # for each word, and in all
_RUN_TOGETHER, _SURE_RUN_ON = 0.12, 0.85  # a share of the sentences, and a confidence
_ENGLISH = re.compile(r"(?i)\b(?:the|and|to|is|of|it|that|they|you|we|for|with)\b")
_FEWEST = 3  # of a habit
_WHOLE_SENTENCE = re.compile(
    r"(?!(?i:because|and|but|so|or|like|which|such|to|for|although|though|even|while|since|unless)\b)"
    r"[A-Za-z](?:[\w'’ -]|, )*\w[.!]"
)
_ONLY_A_CONDITION = re.compile(r"(?i)(?:if|when|as)\b[^,]*")
_SECOND_SUBJECT = re.compile(r"(?<!that)(?<!and)(?<!but)(?<!use)(?<!if)(?<!when)(?<!,) I ")  # two sentences in one
_GRAVE = re.compile(r"(?i)\b(?:die[sd]?|death|kill\w*|suicid\w*|abus\w+|passed away)\b")
_RUDE = re.compile(r"(?i)\b(?:bitch|shit|fuck|cunt|twat|whore)\w*")
_CHAT = re.compile(
    r"(?<![\w.'’])(?:u|ur|bc|idk|lol|omg|cuz|gonna|wanna|gotta|kinda|sorta|y'?all|tho|ain'?t)(?![\w.'’])"
)


def sentence_steps(writing: Writing) -> Iterator[Gap]:
    for finder in (_grammar, _run_ons, _spelling, _fragments, _chat, _rude_word):
        yield from finder(writing)


def _grammar(writing: Writing) -> Iterator[Gap]:
    """A writer who makes many slips cannot find them unaided, and is shown one sentence put right."""
    weight = (
        2.8 if writing.is_unclear else 2 if writing.struggles else 1.35 if writing.slip_rate >= _SOME_SLIPS else 0.85
    )
    whole = [span for span in writing.full_sentences if _is_fit_to_practise(writing, span)]
    if weight > 1 and (worked := [(found, span) for span in whole if (found := _mended(writing, span))]):
        (_, mended), span = max(worked)
        focus = _to_check(writing, (0, len(writing.text)))
        yield gap_at(writing, StepKind.WORKED, weight + 0.1, span, focus=focus, mended=mended)
    broken = [span for span in whole if writing.slips(span) >= _BROKEN * (1 + (weight < 1))]
    fit = [span for span in broken if _SHORTEST <= writing.words(span) <= _LONGEST]
    if fit := fit or broken * (writing.struggles and not writing.runs_on):
        worst = max(fit, key=lambda span: writing.slips(span) / (writing.words(span) + 25))
        yield gap_at(writing, StepKind.REWRITE, weight, worst, focus=_to_check(writing, worst))


def _is_fit_to_practise(writing: Writing, span: Span) -> bool:
    """Not a piece of a sentence, nor one about a death."""
    before, said = writing.text[: span[0]].rstrip(), writing.said(span)
    starts = said[:1].isupper() or before[-1:] in ("", ".", "?", "!")
    return starts and not said[-1:].isalpha() and not _GRAVE.search(said)


def _to_check(writing: Writing, span: Span) -> str:
    kinds = Counter(note.pattern for note in writing.marked(AnnotationKind.GRAMMAR) if span[0] <= note.start < span[1])
    named = [advice.TO_CHECK[kind] for kind, _ in kinds.most_common() if kind in advice.TO_CHECK]
    return " and ".join([*dict.fromkeys(named)][:2]) or advice.TO_CHECK[""]


def _mended(writing: Writing, span: Span) -> tuple[int, str] | None:
    """The number of its errors of grammar, and the sentence without them, where no other error is likely."""
    errors = [note for note in writing.result.annotations if note.pattern and span[0] <= note.start < span[1]]
    count = sum(error.kind == AnnotationKind.GRAMMAR for error in errors)
    if any(error.pattern == "article" for error in errors):  # whether one is needed at all is often misjudged
        return None
    if not (
        count
        and _SHORTEST <= writing.words(span) <= _LONGEST_WORKED
        and writing.slips(span) - count <= _UNSEEN
        and all(error.suggestion and (error.confidence or 0) >= _SURE_CORRECTION for error in errors)
        and _WHOLE_SENTENCE.fullmatch(writing.own, *span)
        and not _SECOND_SUBJECT.search(writing.text, *span)
        and not _ONLY_A_CONDITION.fullmatch(writing.text, *span)
    ):
        return None
    mended = writing.said(span)
    for error in sorted(errors, key=lambda error: -error.start):
        mended = f"{mended[: error.start - span[0]]}{error.suggestion}{mended[error.end - span[0] :]}"
    return (count + (len(errors) > 1), " ".join(mended.split())) if mended[0].isupper() else None


def _run_ons(writing: Writing) -> Iterator[Gap]:
    found = [note for note in writing.result.annotations if note.pattern == "run-on"]
    if len(found) >= max(_FEWEST - 1, _RUN_TOGETHER * len(writing.sentences)):
        own = [note for note in found if not cues.REPORTS.search(writing.said(writing.sentence_at(note.start)))]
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
        fit = [span for span in fit if not _GRAVE.search(writing.text, *span)]
        if worst := max(fit, key=lambda span: counts[span] / (writing.words(span) + 40), default=None):
            weight = min(50 * len(found) / writing.length, 2.7)
            yield Gap(StepKind.PROOFREAD, weight, worst, writing.quote(worst, 45))


def _fragments(writing: Writing) -> Iterator[Gap]:
    """With a comma or many words, the main clause may well follow."""
    found: list[Span] = [span for span in writing.sentences[1:] if writing.own.startswith("Because ", span[0])]
    bare = [span for span in found if "," not in writing.said(span) and writing.words(span) <= 16]
    if len(found) >= _FEWEST - 1 and bare and writing.result.accommodation is not Accommodation.CONVENTIONS:
        yield gap_at(writing, StepKind.FRAGMENT, 1.3 + len(found) / 4, bare[0])


def _chat(writing: Writing) -> Iterator[Gap]:
    found = list(_CHAT.finditer(writing.own))
    if len(found) >= _FEWEST and not writing.is_story and not writing.result.accommodation:
        span = writing.around(found[0].span(), 12)
        words = " and ".join(f"“{word}”" for word in [*dict.fromkeys(match[0] for match in found)][:2])
        yield Gap(StepKind.FORMAL, min(0.7 + len(found) / 4, 2.5), span, writing.quote(span), {"word": words})


def _rude_word(writing: Writing) -> Iterator[Gap]:
    """In an essay it is most often a misspelling, which no speller sees."""
    if (found := _RUDE.search(writing.own)) and not writing.is_story:
        span = writing.around(found.span(), 6)
        yield Gap(StepKind.RUDE_WORD, 5, span, writing.quote(span), {"word": found[0]})
