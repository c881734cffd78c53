"""The few kinds of error that one student makes most."""

from collections import defaultdict
from dataclasses import dataclass, replace

from gradecli.core.records import Annotation, AnnotationKind
from gradecli.feedback.advice import RULES
from gradecli.feedback.writing import Writing

MOST_PATTERNS, MOST_MARKED = 3, 5  # the second is for each; more discourages, and is not learned
_SURE, _SURE_EXAMPLE = 0.7, 0.8
_CONTEXT = 4  # words on each side of an example


@dataclass(frozen=True)
class Pattern:
    name: str  # a key of `advice.RULES`
    example: Annotation  # with a suggestion
    quotation: str  # the example among its neighbours
    others: tuple[Annotation, ...]  # all that are sure, in the essay's order


def error_patterns(writing: Writing) -> list[Pattern]:
    """The commonest first. A kind with no sure correction to learn from is left to the teacher."""
    groups = defaultdict(list)
    for error in map(_with_pattern, writing.result.annotations):
        if error.pattern in RULES and (error.pattern == "spelling" or _confidence(error) >= _SURE):
            groups[_name(writing.text, error)].append(error)
    patterns = []
    for name, errors in groups.items():
        words = [writing.text[error.start : error.end].lower() for error in errors]
        # The one most worth learning is one that keeps coming back.
        uses = {e: words.count(word) for e, word in zip(errors, words, strict=True) if e.suggestion}
        if examples := [error for error in uses if _confidence(error) >= _SURE_EXAMPLE]:
            example = max(examples, key=lambda error: _confidence(error) + 0.03 * min(uses[error], 3))
            quotation = writing.quote(writing.around((example.start, example.end), _CONTEXT))
            patterns.append(Pattern(name, example, quotation, tuple(error for error in errors if error != example)))
    return sorted(patterns, key=lambda pattern: (-len(pattern.others), -_confidence(pattern.example)))


def shortened(pattern: Pattern) -> Pattern:
    """With only as many marked as a student will mend, and those the surest."""
    surest = sorted(pattern.others, key=lambda error: -_confidence(error))[: MOST_MARKED - 1]
    return replace(pattern, others=tuple(error for error in pattern.others if error in surest))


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
    """To a student, “dont” is a matter of apostrophes."""
    only_apostrophe = (error.suggestion or "").replace("'", "").lower() == text[error.start : error.end].lower()
    return "apostrophe" if error.pattern == "spelling" and only_apostrophe else str(error.pattern)
