"""Whether a class's work is to be advised on as arguments."""

from collections.abc import Iterable

from gradecli.core.records import Genre, PartKind, Result

_SURE_POSITION = 0.35
_FEWEST_ARGUING = 0.25  # as a share of the class


def class_genre(results: Iterable[Result], given: Genre | None) -> tuple[Genre, tuple[str, ...]]:
    """With a warning where they were taken for arguments and do not look it. A model without parts cannot tell."""
    if given not in (None, Genre.ARGUMENT):
        return given, ()
    arguing = [
        any(part.kind == PartKind.POSITION and part.confidence >= _SURE_POSITION for part in result.parts)
        for result in results
        if result.parts
    ]
    if sum(arguing) >= _FEWEST_ARGUING * len(arguing):
        return Genre.ARGUMENT, ()
    seen = f"This work does not look like arguments: {sum(arguing):,} of {len(arguing):,} clearly take a position."
    if given:
        return given, (f"{seen} If it is stories or reports, grade again with --genre narrative or --genre other.",)
    outcome = "Feedback will not ask for claims or a counterclaim."
    return Genre.OTHER, (f"{seen} {outcome} Say what it is with --genre argument, narrative or other.",)
