"""The few kinds of error that one student makes most."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.advice import RULES
from gradecli.feedback.writing import Span, Writing

MOST_PATTERNS, MOST_MARKED = 3, 5  # the second is for each; more discourages, and is not learned
# A page marks a dozen errors, so each must be far surer than one in the teacher's report.
_SURE = {
    "spelling": 0,  # its confidence is mostly in the correction, and only the example is corrected
    "missing-word": 0.98,
    "extra-word": 0.98,
    "preposition": 0.98,
    "run-on": 0.92,
    "one-word": 0.95,
    "confused": 0.93,
    "capital": 0.93,
    "number": 0.93,
}
_SURE_OTHERWISE, _SURE_EXAMPLE = 0.96, 0.85
_HABIT, _REPEATED = 4, 0.08  # uses of one word, and what each adds to its claim to be marked
_MINDED = {"spelling": 2.5, "run-on": 1.5, "comma": 0.6}
_NO_PAUSE = re.compile(r" (?:and|or|that|which|who|because|to|of|is|are)\b")
# Right as they stand, or a matter of taste.
_ALLOWED = re.compile(
    r"(?i)can not|(?:class|school|course) work|health care|(?:I|we|you|they|he|she|it) \w+"
    r"|history|math|science|biology|chemistry|algebra|internet|earth|principal|com|org|gov|edu|html"
)
_LEADS_IN = re.compile(
    r"(?i)(?:\S+ ){0,2}\S+$|(?:if|when|while|although|though|even|since|after|as|by|once)(?: [^\s,]+){,13}$"
)
_JOINS = re.compile(r" (?:but|so) (?:I|i|we|you|he|she|it|they|there|the|this|students|people)\b")
# After these words the model's correction is often one of two, or no error at all.
_DOUBTFUL_AFTER = {
    "agreement": re.compile(r"(?i)\b(?:this|that|these|those) \Z"),  # "this is some": both words must change
    "number": re.compile(
        r"(?i)\b(?:(?:lots?|kinds?|types?) of|more|this|that|an?|is (?:\w+ )?some) \Z"
    ),  # the noun may be uncountable
    "verb-form": re.compile(r"\b(?:I|[Ww]e|[Tt]hey|[Yy]ou) \Z"),  # the tense is the writer's to choose
    "capital": re.compile(r"(?:[\"”…]|\.\.|\b(?:etc|www|vs)\.)\s*\Z"),  # the sentence may go on after a quotation
}
_DOUBTFUL_BEFORE = {
    "too": re.compile(r" (?:\w+[^us\W]s|people|children)\b"),  # "to weeks" is two
    "an": re.compile(r" other\b"),  # another
    "their": re.compile(r" sel[fv]"),
    "won't": re.compile(r" to\b"),  # want
    "i'm": re.compile(r" (?:the|this|that|my|his|her|their|our|your)\b"),  # in
}
_MAY_LACK_APOSTROPHE = re.compile(r"(?:s|nt|yre|ure|uve|ll)$")
_HANGING = re.compile(r"(?i)\b(?:if|when|while|although)\b[^,]{,60}\Z|\bbecause i\b")  # its main clause is to come
_AN_ACT = re.compile(r"(?:\S+ ){0,3}\w{3,}ing ")  # "pupils helping others is good"
_BEFORE_A_CLAUSE = re.compile(r"(?i)(?:\A|\w\w[.,?!]|\b(?:and|but|so|because|think|if|when|feel|know|believe))\s*\Z")
_AFTER_A_HELPING_VERB = re.compile(r"(?i)\b(?:will|would|can|could|should|might|must|to|not)(?: also| \w+ly)? \Z")
_CONTEXTS = (3, 2)  # words on each side of an example
_MOST_UNSEEN = 0.33  # other errors to be expected among them
_WITHIN_A_WORD = ("spelling", "apostrophe", "one-word", "confused")  # which can be corrected without neighbours
_TWO_SENTENCES = re.compile(r"\. (?!Which|Because|Like|Such)[A-Z]")
# After a stop, any other word may start a fragment, where it is the stop that is wrong.
_OPENS = re.compile(r"i(?:['’]\w+)?|the|th(?:is|ey|ere|ese)|it|we|he|she|you|my|if|in|some|many|people|students|also")


@dataclass(frozen=True)
class Pattern:
    name: str  # a key of `advice.RULES`
    example: Annotation  # with a suggestion, unless it is a misspelling
    quotation: str  # the example among its neighbours
    others: tuple[Annotation, ...]  # those to mark, in the essay's order
    count: int  # of all in the report
    is_clean: bool = True  # whether the quotation is right once corrected, and so fit for the student to see


def error_patterns(writing: Writing) -> list[Pattern]:
    """The commonest first. A kind with no sure correction to learn from is left to the teacher."""
    groups = defaultdict(list)
    errors = [error for error in map(_with_pattern, writing.result.annotations) if error.pattern]
    for error in (error for error in errors if error.pattern in RULES):
        groups[_name(writing.text, error)].append(error)
    patterns = []
    for name, own in groups.items():
        uses = Counter(writing.text[error.start : error.end].lower() for error in own)
        claims = {
            error: _confidence(error) + _REPEATED * min(uses[writing.text[error.start : error.end].lower()], _HABIT)
            for error in own
            if _is_sure(writing, error)
        }
        sure = sorted(claims, key=claims.__getitem__, reverse=True)
        examples = [error for error in sure if error.suggestion and _confidence(error) >= _SURE_EXAMPLE]
        clean = {
            error: span for error in examples[: 3 * MOST_MARKED] if (span := _clean_around(writing, error, errors))
        }
        examples = list(clean) or examples * (name in _WITHIN_A_WORD)
        if name == "spelling" and not examples:
            examples = [replace(error, suggestion=None) for error in sure[:1]]
        if examples:
            best = max(examples[:MOST_MARKED], key=lambda error: _worth(writing.text, error, errors))
            others = sorted(
                [error for error in sure if error.start != best.start][: MOST_MARKED - 1], key=lambda e: e.start
            )
            quotation = writing.quote(clean.get(best) or writing.around((best.start, best.end), _CONTEXTS[0]))
            patterns.append(Pattern(name, best, quotation, tuple(others), len(own), best in clean))
    # A teacher minds a comma less than a word, and always sees misspellings.
    return sorted(patterns, key=lambda each: (-each.count * _MINDED.get(each.name, 1), -_confidence(each.example)))


def _is_sure(writing: Writing, error: Annotation) -> bool:
    """And that the rule as it is worded explains it."""
    if _confidence(error) < _SURE.get(str(error.pattern), _SURE_OTHERWISE):
        return False
    opening = writing.text[writing.sentence_at(error.start)[0] : error.start]
    wrong, right = writing.text[error.start : error.end], error.suggestion or ""
    if error.pattern == "comma":
        leads_in = _LEADS_IN.match(opening + wrong) and not _NO_PAUSE.match(writing.text, error.end)
        return bool(leads_in or _JOINS.match(writing.text, error.end))
    if error.pattern == "run-on":
        is_alone = all(other.start != error.end + 1 for other in writing.result.annotations if other.pattern)
        return bool(_TWO_SENTENCES.search(right)) and is_alone and not _HANGING.search(opening)
    if error.pattern == "spelling" and _confidence(error) < _SURE_EXAMPLE and _MAY_LACK_APOSTROPHE.search(wrong):
        return False
    if error.pattern == "agreement" and _AN_ACT.match(opening):
        return False
    before = writing.text[max(error.start - 20, 0) : error.start]
    return not _is_doubtful(str(error.pattern), before, wrong, right, writing.text[error.end : error.end + 20])


def _is_doubtful(pattern: str, before: str, wrong: str, right: str, after: str) -> bool:
    """Corrections that the model is sure of, and that a teacher often would not make."""
    leads, follows = _DOUBTFUL_AFTER.get(pattern), _DOUBTFUL_BEFORE.get(right.lower())
    return any(
        (
            leads and leads.search(before),
            follows and follows.match(after),
            wrong.isupper() and len(wrong) > 1 and not after[:2].islower(),
            pattern in ("one-word", "extra-word", "needless-capital", "capital") and _ALLOWED.fullmatch(wrong),
            pattern == "capital" and before.rstrip()[-1:] in (".", "") and not _OPENS.fullmatch(wrong),
            # Among other capitals or after a mark it may be right.
            pattern == "needless-capital"
            and not (re.search(r" [a-z]+ \Z", before) and (wrong + after[:2])[1:].islower()),
            pattern == "apostrophe" and wrong[0].isupper() and right[:1].islower(),
            right.lower() in ("gonna", "wanna", "gotta"),
            right.startswith("i "),
            pattern == "capital" and wrong.endswith("ing") and before.rstrip()[-1:].isalpha(),
            right.lower() == "it's" and not _BEFORE_A_CLAUSE.search(before),  # "the food its bad" wants "is"
        )
    )


def _clean_around(writing: Writing, error: Annotation, errors: list[Annotation]) -> Span | None:
    """The error among as many neighbours as are likely to be right once it is corrected."""
    sentence = writing.sentence_at(error.start)
    unseen = (writing.slips(sentence) - (error.kind == AnnotationKind.GRAMMAR)) / max(writing.words(sentence), 1)
    for start, end in (writing.around((error.start, error.end), words) for words in _CONTEXTS):
        is_alone = not any(other != error and other.start < end and start < other.end for other in errors)
        if is_alone and unseen * writing.words((start, end)) <= _MOST_UNSEEN:
            return start, end
    return None


def _worth(text: str, error: Annotation, errors: list[Annotation]) -> float:
    """The best example keeps coming back, and has no other error beside it that would seem to be approved."""
    uses = sum(text[other.start : other.end] == text[error.start : error.end] for other in errors)
    neighbours = sum(abs(other.start - error.start) < 30 for other in errors)
    return _confidence(error) + _REPEATED * min(uses, _HABIT) - 0.04 * neighbours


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
    if error.pattern == "number" and _AFTER_A_HELPING_VERB.search(text, max(error.start - 25, 0), error.start):
        return "verb-form" if len(error.suggestion or "") < error.end - error.start else "number"
    if (error.suggestion or "").lower() == "its":  # which owns a thing, against the rule for apostrophes
        return "confused"
    only_apostrophe = (error.suggestion or "").replace("'", "").lower() == text[error.start : error.end].lower()
    return "apostrophe" if error.pattern == "spelling" and only_apostrophe else str(error.pattern)
