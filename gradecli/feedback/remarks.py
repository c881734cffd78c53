"""What is left of the program's feedback once the teacher has had the last word."""

from collections.abc import Collection
from dataclasses import replace

from gradecli.core.records import Annotation, AnnotationKind, Result
from gradecli.core.remarks import Remark, Subject, Verdict

_ERRORS = (AnnotationKind.SPELLING, AnnotationKind.GRAMMAR, AnnotationKind.PUNCTUATION)


def highlight_key(annotation: Annotation) -> str:
    return Remark(Subject.HIGHLIGHT, annotation.start, annotation.end, "", kind=annotation.kind).key


def without_overruled(result: Result) -> Result:
    """Without the highlights that the teacher has dismissed, or put in other words."""
    overruled = {remark.key for remark in result.remarks if remark.verdict is not Verdict.ACCEPTED}
    if not overruled:
        return result
    return replace(result, annotations=tuple(a for a in result.annotations if highlight_key(a) not in overruled))


def teachers_notes(result: Result, errors_marked: Collection[int] = ()) -> list[Remark]:
    """Comments on words, and the highlights that were reworded or accepted, in the essay's order.

    `errors_marked` has the starts of the errors that the page explains already.
    """
    ignored = result.accommodation.ignored if result.accommodation else frozenset()
    notes = [
        remark
        for remark in result.remarks
        if remark.subject in (Subject.WORDS, Subject.HIGHLIGHT) and remark.verdict is not Verdict.DISMISSED
        if remark.verdict is Verdict.WRITTEN
        or not (remark.kind in ignored or (remark.kind in _ERRORS and remark.start in errors_marked))
    ]
    return sorted(notes, key=lambda remark: (remark.start, remark.end))
