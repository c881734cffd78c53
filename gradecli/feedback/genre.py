"""Whether a class's work is to be advised on as arguments."""

from collections.abc import Iterable

from gradecli.core.records import Genre, PartKind, Result
from gradecli.feedback.writing import Writing

_FEWEST_ARGUING = 0.25  # as a share of the class
_SMALL_CLASS = 8  # in which a lack of positions may well be the students' own


def class_genre(results: Iterable[Result], given: Genre | None) -> tuple[Genre, tuple[str, ...]]:
    """With a warning where they were taken for arguments and do not look it. A model without parts cannot tell."""
    if given and given != Genre.ARGUMENT:
        return given, ()
    read = [(w.is_story, bool(w.parts(PartKind.POSITION))) for w in (Writing(r) for r in results if r.parts)]
    arguing = [not is_story and (has_position or len(read) < _SMALL_CLASS) for is_story, has_position in read]
    if sum(arguing) >= _FEWEST_ARGUING * len(arguing):
        return Genre.ARGUMENT, ()
    seen = f"This work does not look like arguments: {sum(arguing):,} of {len(arguing):,} seem to argue for a view."
    if given:
        return given, (f"{seen} If it is stories or reports, grade again with --genre narrative or --genre other.",)
    outcome = "Feedback will not ask for claims or a counterclaim."
    return Genre.OTHER, (f"{seen} {outcome} Say what it is with --genre argument, narrative or other.",)
