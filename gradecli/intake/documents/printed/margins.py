"""Finds the right margins and the line spacing, from the lines that plainly wrapped."""

from bisect import bisect
from itertools import accumulate, pairwise
from statistics import median

from gradecli.intake.documents.printed.line import PrintedLine

_MOST_MARGINS = 8
_NEARBY = 12


def room_needed(line: PrintedLine) -> float:
    """What the line's first word, with a space, would have taken of the line above."""
    return line.words[0].right - line.words[0].left + 0.3 * line.size


def line_pitch(lines: list[PrintedLine]) -> float:
    """The usual step from one line of a paragraph to the next."""
    pairs = [(above, below) for above, below in pairwise(lines) if above.is_above(below)]
    if wrapped := [below.baseline - above.baseline for above, below in pairs if _wrapped(above, below)]:
        return median(wrapped)
    return min((below.baseline - above.baseline for above, below in pairs), default=14.0)


class Margins:
    """Columns, quotations and text beside a picture each have their own. A line that overruns has no say."""

    def __init__(self, lines: list[PrintedLine]) -> None:
        self._lines = lines
        self._widest = max(line.right for line in lines)
        # A margin lies past the end of a wrapped line, and short of where its next word would have ended.
        spans = {
            index: (above.right, above.right + room_needed(below))
            for index, (above, below) in enumerate(pairwise(lines))
            if _wrapped(above, below)
        }
        self._found: dict[int, float] = {}
        for _ in range(_MOST_MARGINS):
            margin = _most_covered(list(spans.values()))
            agreeing = [index for index, (start, end) in spans.items() if start <= margin <= end]
            if len(agreeing) < (3 if self._found else 1):
                break
            self._found |= dict.fromkeys(agreeing, margin)
            spans = {index: span for index, span in spans.items() if index not in self._found}
        self._known = sorted(self._found)
        flush = sum(margin - lines[index].right < 0.15 * lines[index].size for index, margin in self._found.items())
        self.are_justified = flush >= max(4, 0.8 * len(self._found))

    def room_after(self, index: int) -> float:
        """How far a line stops short of the margin of the nearest lines in its column."""
        line, middle = self._lines[index], bisect(self._known, index)
        nearby = sorted(self._known[max(middle - _NEARBY, 0) : middle + _NEARBY], key=lambda other: abs(other - index))
        beside = [other for other in nearby if self._lines[other].shares_column(line)]
        margins = [self._found[other] for other in beside]
        reached = (margin for margin in margins if margin > line.right - line.size)
        return next(reached, max(margins, default=self._widest)) - line.right


def _wrapped(above: PrintedLine, below: PrintedLine) -> bool:
    return len(above.words) > 3 and above.runs_into(below) and not above.differs_in_type(below)


def _most_covered(spans: list[tuple[float, float]]) -> float:
    edges = sorted([(start, -1) for start, _ in spans] + [(end, 1) for _, end in spans])
    depths = list(accumulate(step for _, step in edges))
    return edges[depths.index(min(depths))][0] if edges else 0.0
