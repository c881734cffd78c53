"""Reads an essay as it would be without its errors of spelling, or of all conventions."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import Accommodation
from gradecli.models.reader.essay_reader import EssayReader
from gradecli.models.reader.sentences import ERRORS, FACTS, Sentences
from gradecli.models.reading import Reading, WordReadings
from gradecli.text.edits import edited
from gradecli.text.prose import Prose
from gradecli.text.spelling.tables import SpellingTables

_LIKELY = 0.5  # that a word needs an edit, for it to be made
_POSSIBLE = 0.2  # for it to be forgiven; under this is the doubt that a reader has about faultless prose too
_ERRORS, _MISSPELLINGS = [FACTS.index(name) for name in ERRORS], FACTS.index("misspellings")


def read_mended(reader: EssayReader, text: str, accommodation: Accommodation) -> Reading:
    """A reader already sees misspellings put right. Other errors colour its sentence vectors, so they are mended."""
    prose = reader.prose(text)
    written = sentences = reader.sentences([prose])[0]
    mended = prose
    if written.words and accommodation is Accommodation.CONVENTIONS and reader.prose.speller:
        mended = with_likely_edits(prose, written.words, reader.prose.speller.tables)
        sentences = reader.sentences([mended])[0]
    forgiven = replace(written, vectors=sentences.vectors, facts=_facts(mended, sentences, accommodation))
    return reader.judge(prose, forgiven)


def with_likely_edits(prose: Prose, readings: WordReadings, tables: SpellingTables) -> Prose:
    """Every sentence keeps its place, so that what is found in it still points at the student's own."""
    pieces = [[word] for word in prose.masked]
    openings = {*prose.starts.tolist(), len(pieces)}
    for at in np.flatnonzero(readings.wrong * readings.confidence >= _LIKELY).tolist():
        word, edit = prose.masked[at], readings.edits[at]
        if not word or pieces[at] != [word]:
            continue
        if edit not in ("join", "swap"):
            new = edited(word, edit, tables)
            pieces[at] = [word] if new is None or (not new and at in openings) else new
        elif at + 1 not in openings:
            after = prose.masked[at + 1]
            pieces[at : at + 2] = [[word + after], []] if edit == "join" else [[after], [word]]
    counts = np.array(list(map(len, pieces)))
    words = [word for piece in pieces for word in piece]
    spans, starts = np.repeat(prose.spans, counts, 0), (np.cumsum(counts) - counts)[prose.starts]
    return replace(prose, words=words, masked=words, spans=spans, starts=starts, misspellings={})


def _facts(prose: Prose, sentences: Sentences, accommodation: Accommodation) -> NDArray[np.float32]:
    facts = sentences.facts.copy()
    facts[:, _MISSPELLINGS] = 0
    if readings := sentences.words:
        if accommodation is Accommodation.CONVENTIONS:
            forgiven = readings.wrong >= _POSSIBLE
        else:
            # A word that the speller put wrongly, or could not put right, reads as an error of another kind.
            forgiven = np.array([edit == "join" for edit in readings.edits])
            forgiven[list(prose.misspellings)] = True
        kept, whole = (np.add.reduceat(wrong, prose.starts) for wrong in (readings.wrong * ~forgiven, readings.wrong))
        facts[:, _ERRORS] *= (kept / np.maximum(whole, 1e-9))[:, None]
    return facts
