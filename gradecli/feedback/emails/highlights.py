"""Marks the phrases of an email that read as rude or as courteous. A doubtful one is left unmarked."""

import re
from collections.abc import Callable, Iterator

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.emails.layout import Span, layout_of
from gradecli.feedback.emails.phrases import COURTEOUS, HASTE, RUDE, SHARP, TASK
from gradecli.text.sentences import sentence_spans

MOST_MARKED = 4  # of each kind

# Chances of being impolite. That of the whole email must pass the first before any sentence is blamed.
_RUDE_EMAIL, _CIVIL_EMAIL = 0.5, 0.2
_RUDE_WITH_PATTERN, _RUDE_ALONE = 0.25, 0.7  # a sentence alone reads milder than in its email
_COURTEOUS = 0.15
_WHOLE_SENTENCE = ("order", "sarcasm", "threat")
_LONGEST_REWORDED = 14  # words
_LONGEST_SENTENCE = 600  # characters; more is text without stops, and no phrase
_CLAUSE_END = re.compile(r"(?:[,;:] | [-–—] |[–—])(?:(?:and|but|so) )?")
_HASTE = re.compile(rf"[ ,]*{HASTE}", re.IGNORECASE)

Judge = Callable[[str], float]


def highlight(text: str, chance: float, judge: Judge, *, is_english: bool) -> tuple[Annotation, ...]:
    """`judge` gives the chance that some words are impolite, and `chance` is what it gave the whole email."""
    layout = layout_of(text)
    spans = layout.sentences if is_english else sentence_spans(text)
    spans = [(start, end) for start, end in spans if end - start <= _LONGEST_SENTENCE]
    if chance >= _RUDE_EMAIL:
        chances = {span: judge(text[slice(*span)]) for span in spans}
        found = (_rude(text, span, chances[span], judge, is_english) for span in sorted(spans, key=chances.__getitem__))
        marked = list(filter(None, found))[-MOST_MARKED:]
    elif chance <= _CIVIL_EMAIL and is_english:
        # Thanks in a rude email are as likely to be sarcasm, so only a civil one is praised.
        farewell, at = layout.closing.partition("\n")[0].rstrip(), text.rfind(layout.closing)
        marked = list(_courteous(text, [*spans, (at, at + len(farewell))], judge))
    else:
        marked = []
    return tuple(sorted(marked, key=lambda annotation: annotation.start))


def _rude(text: str, span: Span, chance: float, judge: Judge, is_english: bool) -> Annotation | None:
    sentence = text[slice(*span)]
    matches = ((name, found) for name, phrase in RUDE.items() if is_english and (found := phrase.find(sentence)))
    name, match = next(matches, (SHARP, None))
    if chance < (_RUDE_WITH_PATTERN if match else _RUDE_ALONE):
        return None
    request = _as_request(sentence, judge) if name == "order" else None
    start, end = _clause(sentence, match) if match and name not in _WHOLE_SENTENCE else (0, len(sentence))
    note = f"{RUDE[name].title}. {RUDE[name].why}"
    return Annotation(AnnotationKind.LOWERED, span[0] + start, span[0] + end, note, request, name)


def _as_request(order: str, judge: Judge) -> str | None:
    """A plain order as a question, where the model finds that this is all it took."""
    task = TASK.fullmatch(" ".join(_HASTE.sub("", order).split()))
    if not task or len(task[1].split()) > _LONGEST_REWORDED or re.search(r"[,;:]|\b(?:or|please)\b", task[1]):
        return None
    words = task[1].lower() if task[1].isupper() else task[1][0].lower() + task[1][1:]
    request = f"Could you please {words}?"
    return request if judge(request) <= _COURTEOUS else None


def _courteous(text: str, spans: list[Span], judge: Judge) -> Iterator[Annotation]:
    """One for a sentence, and one of each sort."""
    left = dict(COURTEOUS)
    for offset, stop in spans:
        sentence = text[offset:stop]
        found = next(((name, match) for name, phrase in left.items() if (match := phrase.find(sentence))), None)
        if found and len(COURTEOUS) - len(left) < MOST_MARKED and judge(sentence) <= _COURTEOUS:
            phrase, (start, end) = left.pop(found[0]), _clause(sentence, found[1])
            note = f"{phrase.title}. {phrase.why}"
            yield Annotation(AnnotationKind.RAISED, offset + start, offset + end, note, pattern=found[0])


def _clause(sentence: str, match: re.Match[str]) -> Span:
    breaks = list(_CLAUSE_END.finditer(sentence))
    start = max((each.end() for each in breaks if each.end() <= match.start()), default=0)
    return start, min((each.start() for each in breaks if each.start() >= match.end()), default=len(sentence))
