"""Turns printed lines back into paragraphs, without the page headers and numbers."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from gradecli.intake.documents.hyphens import BREAK, Hyphenation

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_PAGE_NUMBER = re.compile(r"\W{0,3}(page |p\. ?)?\d{1,3}( ?(of|/) ?\d{1,3})?\W{0,3}", re.IGNORECASE)
_BROWSER_STAMP = re.compile(r"(file|https?)://\S+ \d+/\d+|\d+[/.]\d+[/.]\d+, \d+:\d\d.*")
_BULLET = re.compile("^[•◦▪●\uf0b7\uf0a7] *")
_MARGIN = 0.14  # of the page's height
_EDGE_LINES = 3


@dataclass(frozen=True)
class PrintedLine:
    """Lengths are in points, and `top` is measured down from the top of the page."""

    text: str
    page: int
    left: float
    right: float
    top: float
    height: float
    page_height: float
    artifact: bool = False
    invisible: bool = False
    white: bool = False


def split_furniture(lines: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The body; and the headers, footers and page numbers."""
    pages = defaultdict(list)
    for line in lines:
        pages[line.page].append(line)
    edges = {line for page in pages.values() for line in _edge_lines(page)}
    repeats = Counter(form for _, form in {(line.page, _form(line)) for line in edges})
    pitch = _line_pitch(lines)
    furniture = {
        line
        for line in edges
        if line.artifact
        or _PAGE_NUMBER.fullmatch(line.text)
        or (_BROWSER_STAMP.fullmatch(line.text) and _distance_from_edge(line) < 36)
        or (repeats[_form(line)] >= max(2, len(pages) / 2) and _is_set_apart(line, pages[line.page], pitch))
        or _is_running_head(line, pages[line.page])
        or (len(pages) == 1 and _is_outside_margins(line, lines, pitch))
    }
    return [line for line in lines if line not in furniture], [line for line in lines if line in furniture]


def rebuild_paragraphs(lines: list[PrintedLine]) -> str:
    if not lines:
        return ""
    margin, pitch = max(line.right for line in lines), _line_pitch(lines)
    texts = [_BULLET.sub("", line.text.translate(_LIGATURES)) or " " for line in lines]
    hyphenation = Hyphenation(texts)
    pieces = [texts[0]]
    for (above, below), text in zip(pairwise(lines), texts[1:], strict=True):
        hyphenated = BREAK.search(pieces[-1])
        if _starts_paragraph(above, below, margin, pitch) and not (hyphenated and text[0].islower()):
            pieces.append("\n\n")
        elif hyphenated:
            pieces[-1] = hyphenation.line_end(pieces[-1], text)
        elif not re.search(r"\w[/—–]$", pieces[-1]):
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces)


def _starts_paragraph(above: PrintedLine, below: PrintedLine, margin: float, pitch: float) -> bool:
    """A line that ends although the next word would have fitted has ended its paragraph."""
    next_word = (len(below.text.split()[0]) + 1) * (below.right - below.left) / len(below.text)
    ended_early = margin - above.right > 1.3 * next_word + above.height
    indented = below.left - above.left > below.height and (above.text[-1] in '.!?"”' or below.text[0].isupper())
    heading = below.text.istitle() and len(below.text.split()) < 4 and below.text[-1] not in '.!?"”,'
    return ended_early or indented or heading or _is_gap(above, below, pitch) or bool(_BULLET.match(below.text))


def _is_gap(above: PrintedLine, below: PrintedLine, pitch: float) -> bool:
    return above.page == below.page and below.top - above.top > 1.25 * pitch


def _line_pitch(lines: list[PrintedLine]) -> float:
    """The usual step from one line of a paragraph to the next."""
    steps = sorted(step for above, below in pairwise(lines) if (step := below.top - above.top) > above.height / 2)
    return steps[len(steps) // 4] if steps else 14.0


def _distance_from_edge(line: PrintedLine) -> float:
    return min(line.top, line.page_height - line.top - line.height)


def _edge_lines(page: list[PrintedLine]) -> list[PrintedLine]:
    ordered = sorted(page, key=lambda line: line.top)
    outer = ordered[:_EDGE_LINES] + ordered[-_EDGE_LINES:]
    return [line for line in outer if _distance_from_edge(line) < _MARGIN * line.page_height]


def _form(line: PrintedLine) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.top / 6)


def _is_set_apart(line: PrintedLine, page: list[PrintedLine], pitch: float) -> bool:
    """A student who repeats a paragraph can start two pages with the same full line."""
    return len(line.text.split()) <= 8 or _step_inward(line, page) > 1.25 * pitch


def _is_outside_margins(line: PrintedLine, page: list[PrintedLine], pitch: float) -> bool:
    """Word processors print a header half an inch from the edge, and start the body at an inch."""
    step, distance = _step_inward(line, page), _distance_from_edge(line)
    small = line.height <= median(other.height for other in page) * 1.05 and len(line.text.split()) <= 10
    return (
        small
        and distance < 45
        and step > max(2.5 * line.height, 1.25 * pitch)
        and 66 < distance + step < line.page_height
    )


def _step_inward(line: PrintedLine, page: list[PrintedLine]) -> float:
    inward = 1 if line.top < line.page_height / 2 else -1
    steps = (step for other in page if (step := (other.top - line.top) * inward) > line.height / 2)
    return min(steps, default=line.page_height)


def _is_running_head(line: PrintedLine, page: list[PrintedLine]) -> bool:
    """A header that a one-page essay shows only once, such as a surname and page number at the right."""
    others = [other for other in page if other is not line]
    if not others or min(other.top for other in others) < line.top < max(other.top for other in others):
        return False
    numbered = re.fullmatch(rf"(.{{1,60}}[ |-])?(?i:page) {line.page + 1}( of \d+)?", line.text)
    at_right = line.left > (min(other.left for other in others) + max(other.right for other in others)) / 2
    return bool(numbered or (at_right and re.fullmatch(rf".{{1,40}} {line.page + 1}", line.text)))
