"""Finds footnotes and endnotes, and the marks in the text that point to them."""

import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from gradecli.intake.documents.printed.line import PrintedLine, Word, body_size, by_page
from gradecli.intake.documents.printed.margins import line_pitch

_MARK = re.compile(r"\d{1,3}(?!\d)|[*∗†‡§]{1,3}|[ivx]{1,5}(?![a-z])")


def split_footnotes(lines: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The body without the notes' marks, and the notes."""
    size, pitch = body_size(lines), line_pitch(lines)
    marks: dict[str, float] = {}  # with the size of the text that each stands in
    notes: dict[PrintedLine, None] = {}
    answered = set()
    for page in by_page(lines):
        marks |= {mark: line.size for line in page for mark in _marks_in(line)}
        for column in _columns(page):
            # A note with no room on its page goes on at the foot of the next, without a mark.
            carried = next(reversed(notes)).size if notes else None
            starts = (at for at in range(len(column)) if _opens_notes(column, at, marks, carried, size, pitch))
            foot = column[next(starts, len(column)) :]
            for line in foot:
                if line.size > foot[0].size * 1.05:
                    break
                notes[line] = None
                answered.add(_opening_mark(line))
    body = [stripped for line in lines if line not in notes and (stripped := _without_marks(line, answered))]
    return body, list(notes)


def note_openings(page: list[PrintedLine]) -> set[PrintedLine]:
    """These stand where a footer might, and "Ibid." may recur as one does."""
    marks = {mark for line in page for mark in _marks_in(line)}
    return {line for line in page if len(line.words) > 1 and _opening_mark(line) in marks}


def _columns(page: list[PrintedLine]) -> list[list[PrintedLine]]:
    """Each from top to bottom. Notes may be drawn first, or after all the columns."""
    runs = [[page[0]]]
    for above, line in pairwise(page):
        if line.baseline < above.baseline - line.size:
            runs.append([])
        runs[-1].append(line)
    if len(runs) == 2 and runs[1][-1].is_above(runs[0][0]):
        return [runs[1] + runs[0]]
    return runs


def _opens_notes(
    column: list[PrintedLine], index: int, marks: dict[str, float], carried: float | None, size: float, pitch: float
) -> bool:
    line = column[index]
    mark = _opening_mark(line)
    above = column[index - 1]
    is_apart = index == 0 or above.size > line.size or line.baseline - above.baseline > min(1.2 * pitch, 2 * line.size)
    is_raised = bool(line.words[0].raised) and line.words[0].raised[0][0] == 0
    if mark in marks and is_apart and (is_raised or line.size < 0.95 * marks[mark]):
        return True
    if line.size > 0.95 * size or not is_apart or index == 0 or above.size <= line.size:
        return False
    is_at_foot = column[-1].baseline > 0.75 * line.page_height and column[-1].size <= line.size
    if not is_at_foot:
        return False
    is_carried = line.size == carried and (line.text[0].islower() or any(map(_opening_mark, column[index:][:30])))
    return is_carried or bool(mark and (is_raised or marks))


def _opening_mark(line: PrintedLine) -> str:
    word = line.words[0]
    opening = word.text[: word.raised[0][1]] if word.raised and word.raised[0][0] == 0 else word.text.lstrip("[")
    found = _MARK.match(_plain(opening))
    return found[0] if found else ""


def _marks_in(line: PrintedLine) -> list[str]:
    raised = [
        _plain(word.text[start:end])
        for index, word in enumerate(line.words)
        for start, end in word.raised
        if index or start
    ]
    return [mark for piece in raised for mark in piece.split(",") if _MARK.fullmatch(mark)]


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark[:20]).strip("[]()")


def _without_marks(line: PrintedLine, marks: set[str]) -> PrintedLine | None:
    if not any(word.raised for word in line.words):
        return line
    words = tuple(word for word in (_unmarked(word, marks) for word in line.words) if word.text)
    return replace(line, words=words) if words else None


def _unmarked(word: Word, marks: set[str]) -> Word:
    text = word.text
    for start, end in reversed(word.raised):
        if marks.issuperset(_plain(text[start:end]).strip(",").split(",")):
            text = text[:start] + text[end:]
    return replace(word, text=text, raised=())
