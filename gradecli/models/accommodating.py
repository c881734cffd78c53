"""Has any essay model read a text without regard to some of its errors."""

from dataclasses import replace

import numpy as np

from gradecli.core.records import Accommodation
from gradecli.models.reader.essay_reader import EssayReader
from gradecli.models.reader.mending import read_mended
from gradecli.models.reading import EssayModel, Reading
from gradecli.text.prose import Prose, ProseReader


def read_accommodated(model: EssayModel, prose: ProseReader, text: str, accommodation: Accommodation) -> Reading:
    if isinstance(model, EssayReader):
        return read_mended(model, text, accommodation)
    corrected, origins = _respelled(prose(text))
    reading = model.read([corrected])[0]
    passages = (replace(each, start=origins[each.start], end=origins[each.end]) for each in reading.passages)
    return replace(reading, passages=tuple(passages))


def shortfall(model: EssayModel, prose: ProseReader, accommodation: Accommodation) -> str:
    """What a teacher must be told that this model cannot leave out of a mark."""
    if not prose.speller:
        return "This model has no speller, so errors are hidden for students with accommodations, but they still count."
    if accommodation is Accommodation.CONVENTIONS and not (isinstance(model, EssayReader) and model.layout.edits):
        return (
            "This model can correct only spelling. For students whose conventions are to be ignored, errors of grammar "
            "and punctuation are hidden, but may still lower the marks."
        )
    return ""


def _respelled(prose: Prose) -> tuple[str, list[int]]:
    """The text with its misspellings put right, and the place in the student's text of each place in it."""
    pieces, origins, done = [], [], 0
    for at, found in sorted(prose.misspellings.items()):
        start, end = prose.spans[at].tolist()
        pieces += [prose.text[done:start], found.likeliest]
        origins += [*range(done, start), *np.linspace(start, end, len(found.likeliest), False, dtype=int).tolist()]
        done = end
    return "".join([*pieces, prose.text[done:]]), [*origins, *range(done, len(prose.text) + 1)]
