"""Gathers printed lines into paragraphs, by indents, gaps, changes of type and lines that end early."""

import re
from itertools import chain, pairwise

from gradecli.intake.documents.document import BULLET, CAPTION, PAGE_BREAK
from gradecli.intake.documents.printed.hyphens import BREAK, Hyphenation
from gradecli.intake.documents.printed.line import PrintedLine
from gradecli.intake.documents.printed.margins import Margins, line_pitch, room_needed

Paragraph = list[PrintedLine]

_LIST_NUMBER = re.compile(r"\(?(\d{1,2}|[a-z])[.)] |\[\d+\] ")
_LEADER = re.compile(r"(\. ?){4}\s*\w{1,4}$")
_OPEN_END = re.compile(r"\w[/—–]$")
_CAPTION_LINES = 5
_POINTERS = ("in", "see", "(see", "See", "at", "from")


def split_paragraphs(lines: list[PrintedLine]) -> list[Paragraph]:
    if not lines:
        return []
    layout = _Layout(lines)
    paragraphs = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if layout.starts_paragraph(index, paragraphs[-1]):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def split_captions(lines: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The body, and the captions, which may stand in the middle of a paragraph."""
    pitch, captions = line_pitch(lines), []

    def is_apart(index: int) -> bool:
        above, below = lines[index - 1 : index + 1]
        return not 0 < below.baseline - above.baseline < 1.25 * pitch or above.differs_in_type(below)

    for start in range(1, len(lines)):
        # "... as shown in" may end a column, and "Figure 1. The" start the next.
        if CAPTION.match(lines[start].text) and is_apart(start) and lines[start - 1].words[-1].text not in _POINTERS:
            following = range(start + 1, min(start + _CAPTION_LINES + 1, len(lines)))
            ends = (end for end in following if is_apart(end) or not _fills_column(lines, start, end - 1))
            captions += lines[start : next(ends, start)]
    taken = set(captions)
    return [line for line in lines if line not in taken], captions


def _fills_column(lines: list[PrintedLine], start: int, index: int) -> bool:
    width = max(line.right - line.left for line in lines[max(start - 3, 0) : start])
    line = lines[index]
    return line.runs_into(lines[index + 1]) and line.right - line.left + 2 * room_needed(lines[index + 1]) > width


def joined(paragraphs: list[Paragraph]) -> str:
    hyphenation = Hyphenation([line.text for line in chain.from_iterable(paragraphs)])
    pieces = []
    for paragraph, following in pairwise([*paragraphs, []]):
        for line, below in pairwise(paragraph):
            if BREAK.search(line.text):
                pieces.append(hyphenation.line_end(line.text, below.text))
            else:
                pieces += [line.text, "" if _OPEN_END.search(line.text) or _is_drop_capital(line, below) else " "]
        pieces.append(paragraph[-1].text)
        if following:
            pieces.append("\n\n" + PAGE_BREAK * (following[0].page != paragraph[-1].page))
    return "".join(pieces)


class _Layout:
    def __init__(self, lines: list[PrintedLine]) -> None:
        self._lines, self._margins, self._pitch = lines, Margins(lines), line_pitch(lines)
        self._count = len(lines)
        # Where paragraphs are marked by an indent or a gap, a line that is only a little short means nothing.
        ends = [
            self._is_gap(index) or self._is_indented(index)
            for index in range(2, len(lines))
            if lines[index - 1].ends_sentence and not lines[index - 2].ends_sentence and self._spare_room(index) > 0
        ]
        self._is_marked = sum(ends) * 2 >= max(len(ends), 1)

    def starts_paragraph(self, index: int, paragraph: Paragraph) -> bool:
        above, line = self._lines[index - 1 : index + 1]
        if _is_drop_capital(above, line) or (BREAK.search(above.text) and line.text[0].islower()):
            return False
        spare = self._spare_room(index) / above.size
        if BULLET.match(line.text) or _is_contents_entry(above):
            return True
        if above.runs_into(line):
            return self._breaks_a_sentence(index, paragraph, spare)
        if self._is_gap(index) and not self._keeps_its_spacing(paragraph, line):
            return True
        is_hanging = len(paragraph) == 1 and bool(BULLET.match(above.text) or _LIST_NUMBER.match(above.text))
        is_short = self._margins.are_justified and self._margins.room_after(index - 1) > above.size
        return (
            spare > (1.5 if not above.ends_sentence else 4 if self._is_marked and above.is_above(line) else 0.5)
            or (is_short and above.ends_sentence)
            or (not is_hanging and (self._is_indented(index) or self._follows_one_liner(index, paragraph)))
            or (above.ends_sentence and len(paragraph) > 1 and spare > 0 and self._shift(index) < -line.size)
            or _changes_type(paragraph, line)
            or (line.text.istitle() and len(line.words) < 4 and line.text[-1].isalpha() and self._is_short(index))
        )

    def _breaks_a_sentence(self, index: int, paragraph: Paragraph, spare: float) -> bool:
        """Some students start a paragraph without a capital, but a sentence also goes on below a picture."""
        above, line = self._lines[index - 1 : index + 1]
        is_gap = self._is_gap(index) and not self._keeps_its_spacing(paragraph, line)
        if spare > 6 or above.size > 1.15 * line.size:
            return True
        if spare > 0:
            return is_gap or self._is_indented(index) or _changes_type(paragraph, line)
        return is_gap and line.size / 2 < line.baseline - above.baseline - self._pitch < 1.2 * self._pitch

    def _spare_room(self, index: int) -> float:
        """What would have been left of the line above, had this line's first word been put on it."""
        return self._margins.room_after(index - 1) - room_needed(self._lines[index])

    def _is_short(self, index: int) -> bool:
        return self._margins.room_after(index) > 8 * self._lines[index].size

    def _is_gap(self, index: int) -> bool:
        above, line = self._lines[index - 1 : index + 1]
        pitch = max(self._pitch, 1.2 * min(above.size, line.size))
        return above.is_above(line) and line.baseline - above.baseline > pitch + line.size / 4

    def _keeps_its_spacing(self, paragraph: Paragraph, line: PrintedLine) -> bool:
        steps = [below.baseline - above.baseline for above, below in pairwise([*paragraph[-2:], line])]
        return len(steps) == 2 and abs(steps[0] - steps[1]) < 1

    def _shift(self, index: int) -> float:
        """How far right of the line above this one starts. Nothing, at the top of a column."""
        above, line = self._lines[index - 1 : index + 1]
        return line.left - above.left if above.is_above(line) else 0.0

    def _follows_one_liner(self, index: int, paragraph: Paragraph) -> bool:
        """A paragraph of one line, and the next, are indented alike."""
        above, line = self._lines[index - 1 : index + 1]
        is_level = len(paragraph) == 1 and above.ends_sentence and abs(line.left - above.left) < 1
        return is_level and any(self._shift(at) < -0.7 * line.size for at in (index + 1, index + 2) if at < self._count)

    def _is_indented(self, index: int) -> bool:
        """From the line above; or, since that may be indented too or in another column, from the line below."""
        above, line = self._lines[index - 1 : index + 1]
        if self._shift(index) > 0.7 * line.size:
            return True
        if index + 1 < self._count and line.is_above(self._lines[index + 1]):
            is_first = above.ends_sentence and self._spare_room(index + 1) < line.size and not self._is_gap(index + 1)
            return is_first and self._shift(index + 1) < -0.7 * line.size
        return above.page != line.page and above.shares_column(line) and line.left - above.left > line.size


def _changes_type(paragraph: Paragraph, line: PrintedLine) -> bool:
    """A heading has no font in common with the text beside it. Nor has a long title in italics, within a sentence."""
    above = paragraph[-1]
    is_heading = len(paragraph) < 4 and above.fonts == paragraph[0].fonts
    return above.differs_in_type(line) and (is_heading or above.ends_sentence)


def _is_contents_entry(line: PrintedLine) -> bool:
    return bool(_LEADER.search(line.text[-20:])) or (line.words[-1].text.isdigit() and line.stands_apart(-1))


def _is_drop_capital(line: PrintedLine, below: PrintedLine) -> bool:
    return len(line.text.strip("“‘\"'")) == 1 and line.size > 1.8 * below.size and below.baseline < line.baseline
