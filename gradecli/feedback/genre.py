"""Whether a class's work is to be advised on as arguments."""

from collections.abc import Iterable
from itertools import islice

from gradecli.core.records import Genre, Result
from gradecli.feedback.outline import position
from gradecli.feedback.writing import Writing

_FEWEST_ARGUING = 0.2  # as a share of the class
_SAMPLE = 200
_SMALL_CLASS = 8  # in which a lack of positions may well be the students' own


def class_genre(results: Iterable[Result], given: Genre | None) -> tuple[Genre, tuple[str, ...]]:
    """With a warning where they were taken for arguments and do not look it. A model without parts cannot tell."""
    if given and given != Genre.ARGUMENT:
        return given, ()
    read = [Writing(result) for result in islice(results, _SAMPLE) if result.parts]
    arguing = [not each.is_story and (len(read) < _SMALL_CLASS or bool(position(each))) for each in read]
    if sum(arguing) >= _FEWEST_ARGUING * len(arguing):
        return Genre.ARGUMENT, ()
    seen = f"This work does not look like arguments: {sum(arguing):,} of {len(arguing):,} seem to argue for a view."
    if given:
        return given, (f"{seen} If it is stories or reports, grade again with --genre narrative or --genre other.",)
    outcome = "Feedback will not ask for claims or a counterclaim."
    return Genre.OTHER, (f"{seen} {outcome} Say what it is with --genre argument, narrative or other.",)
