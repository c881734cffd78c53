"""The few kinds of error that one student makes most."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.advice import RULES
from gradecli.feedback.writing import Writing

MOST_PATTERNS, MOST_MARKED = 3, 5  # the second is for each; more discourages, and is not learned
# A page marks a dozen errors, so each must be far surer than one in the teacher's report.
_SURE = {
    "spelling": 0,  # its confidence is mostly in the correction, and only the example is corrected
    "missing-word": 0.98,
    "extra-word": 0.98,
    "preposition": 0.98,
    "run-on": 0.88,
    "one-word": 0.95,
    "confused": 0.93,
    "capital": 0.93,
    "number": 0.93,
}
_SURE_OTHERWISE, _SURE_EXAMPLE = 0.96, 0.85
_MINDED = {"spelling": 2.5, "run-on": 1.5, "comma": 0.6}
_COUNTED = re.compile(r" (?:\w+[^us\W]s|people|children)\b")
_NO_PAUSE = re.compile(r" (?:and|or|that|which|who|because|to|of|is|are)\b")
# Right as they stand, or a matter of taste.
_ALLOWED = re.compile(
    r"(?i)can not|(?:class|school|course) work|health care|(?:I|we|you|they|he|she|it) \w+"
    r"|history|math|science|biology|chemistry|algebra|internet|earth|principal|com|org|gov|edu|html"
)
_LEADS_IN = re.compile(r"(?i)(?:\S+ ){0,2}\S+$|(?:if|when|while|although|though|even|since|after|as|by|once) [^,]*$")
_JOINS = re.compile(r" (?:but|so) (?:I|i|we|you|he|she|it|they|there|the|this|students|people)\b")
# After these words the model's correction is often one of two, or no error at all.
_DOUBTFUL_AFTER = {
    "agreement": re.compile(r"(?i)\b(?:this|that|these|those) \Z"),  # "this is some": both words must change
    "number": re.compile(
        r"(?i)\b(?:(?:lots?|kinds?|types?) of|more|is (?:\w+ )?some) \Z"
    ),  # the noun may be uncountable
    "verb-form": re.compile(r"\b(?:I|[Ww]e|[Tt]hey|[Yy]ou) \Z"),  # the tense is the writer's to choose
    "capital": re.compile(r"(?:[\"”…]|\.\.|\b(?:etc|www|vs)\.)\s*\Z"),  # the sentence may go on after a quotation
}
_IN_MISTYPED = re.compile(r"im (?:the|this|that|my|his|her|their|our|your)\b")
_NEXT_WORD = re.compile(r" +([^\W\d]+(?:['’]\w+)?)")
_CONTEXT = 4  # words on each side of an example


@dataclass(frozen=True)
class Pattern:
    name: str  # a key of `advice.RULES`
    example: Annotation  # with a suggestion, unless it is a misspelling
    quotation: str  # the example among its neighbours
    others: tuple[Annotation, ...]  # those to mark, in the essay's order
    count: int  # of all in the report


def error_patterns(writing: Writing) -> list[Pattern]:
    """The commonest first. A kind with no sure correction to learn from is left to the teacher."""
    groups = defaultdict(list)
    errors = [error for error in map(_with_pattern, writing.result.annotations) if error.pattern]
    for error in (error for error in errors if error.pattern in RULES):
        groups[_name(writing.text, error)].append(error)
    patterns = []
    for name, own in groups.items():
        sure = sorted((error for error in own if _is_sure(writing, error)), key=_confidence, reverse=True)
        examples = [error for error in sure if error.suggestion and _confidence(error) >= _SURE_EXAMPLE]
        examples = [error for error in examples if name == "spelling" or not _touches_another(error, errors)]
        if name == "spelling" and not examples:
            examples = [replace(error, suggestion=None) for error in sure[:1]]
        if examples:
            best = max(examples[:MOST_MARKED], key=lambda error: _worth(writing.text, error, errors))
            others = sorted(
                [error for error in sure if error.start != best.start][: MOST_MARKED - 1], key=lambda e: e.start
            )
            example = _as_two_sentences(writing.text, best) if name == "run-on" else best
            quotation = writing.quote(writing.around((example.start, example.end), _CONTEXT))
            patterns.append(Pattern(name, example, quotation, tuple(others), len(own)))
    # A teacher minds a comma less than a word, and always sees misspellings.
    return sorted(patterns, key=lambda each: (-each.count * _MINDED.get(each.name, 1), -_confidence(each.example)))


def _is_sure(writing: Writing, error: Annotation) -> bool:
    """And that the rule as it is worded explains it."""
    if _confidence(error) < _SURE.get(str(error.pattern), _SURE_OTHERWISE):
        return False
    if error.pattern == "comma":
        opening = writing.text[writing.sentence_at(error.start)[0] : error.end]
        leads_in = _LEADS_IN.match(opening) and not _NO_PAUSE.match(writing.text, error.end)
        return bool(leads_in or _JOINS.match(writing.text, error.end))
    if error.pattern == "run-on":  # the example takes in the next word
        return ";" not in (_as_two_sentences(writing.text, error).suggestion or "") and all(
            other.start != error.end + 1 for other in writing.result.annotations if other.pattern
        )
    before, words = writing.text[max(error.start - 20, 0) : error.start], writing.text[error.start : error.end + 2]
    wrong, right = writing.text[error.start : error.end], error.suggestion or ""
    if error.pattern in ("one-word", "extra-word", "needless-capital", "capital") and _ALLOWED.fullmatch(wrong):
        return False
    if right == "too" and _COUNTED.match(writing.text, error.end):  # "to weeks" is two
        return False
    if error.pattern == "apostrophe" and wrong[0].isupper() and right[:1].islower():
        return False
    doubtful = _DOUBTFUL_AFTER.get(str(error.pattern))
    if (doubtful and doubtful.search(before)) or _IN_MISTYPED.match(writing.text, error.start):
        return False
    if error.pattern == "needless-capital":  # among other capitals or after a mark it may be right
        return bool(re.search(r" [a-z]+ \Z", before)) and words[1:].islower()
    return not (words.isupper() and error.end - error.start > 1)


def _touches_another(error: Annotation, errors: list[Annotation]) -> bool:
    """Mending one of two neighbours leaves words that are still wrong."""
    return any(other != error and other.start <= error.end + 1 and error.start <= other.end + 1 for other in errors)


def _worth(text: str, error: Annotation, errors: list[Annotation]) -> float:
    """The best example keeps coming back, and has no other error beside it that would seem to be approved."""
    uses = sum(text[other.start : other.end] == text[error.start : error.end] for other in errors)
    neighbours = sum(abs(other.start - error.start) < 30 for other in errors)
    return _confidence(error) + 0.02 * min(uses, 3) - 0.04 * neighbours


def _as_two_sentences(text: str, error: Annotation) -> Annotation:
    """The model mends a run-on with a semicolon, and a child is taught a full stop."""
    if not (error.suggestion or "").endswith((";", ".")) or not (after := _NEXT_WORD.match(text, error.end)):
        return error
    mended = f"{(error.suggestion or '').rstrip(';.')}. {after[1][0].upper()}{after[1][1:]}"
    return replace(error, end=after.end(), suggestion=mended)


def _confidence(error: Annotation) -> float:
    return 1.0 if error.confidence is None else error.confidence


def _with_pattern(note: Annotation) -> Annotation:
    """Reports of version 1 know only misspellings, with one or two corrections in the note."""
    if note.kind != AnnotationKind.SPELLING or note.pattern:
        return note
    return replace(
        note, pattern="spelling", suggestion=note.suggestion or (note.note if "/" not in note.note else None)
    )


def _name(text: str, error: Annotation) -> str:
    """To a student, “dont” is a matter of apostrophes, and “the the” of a word too many."""
    if error.pattern == "article" and text[error.start : error.end].split()[1:] == [error.suggestion]:
        return "extra-word"
    only_apostrophe = (error.suggestion or "").replace("'", "").lower() == text[error.start : error.end].lower()
    return "apostrophe" if error.pattern == "spelling" and only_apostrophe else str(error.pattern)
