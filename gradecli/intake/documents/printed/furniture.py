"""Finds page headers, footers and numbers."""

import re
from collections import Counter

from gradecli.intake.documents.printed.footnotes import note_openings
from gradecli.intake.documents.printed.line import PrintedLine, body_size, by_page
from gradecli.intake.documents.printed.margins import line_pitch

_PAGE_NUMBER = re.compile(
    r"\W{0,3}((?i:page |p\. ?|seite |p[aá]gina |sida )?\d{1,3}( ?([a-z]{2,3}|/|\() ?\d{1,3})?|[ivx]{1,4})\W{0,3}"
    r"|\d{1,3} ?\| ?P ?a ?g ?e"
)
_BROWSER_STAMP = re.compile(r"(file|https?)://\S+ \d+/\d+|\d+[/.]\d+[/.]\d+, \d+:\d\d.*")
_MARGIN = 0.22  # of the page's height; LaTeX's are this wide
_EDGE_LINES = 3


def split_furniture(lines: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """The body; and the headers, footers and page numbers."""
    pages = [sorted(page, key=lambda line: line.baseline) for page in by_page(lines)]
    pitch, size = line_pitch(lines), body_size(lines)
    edges = [edge for page in pages for edge in (page, page[::-1])]
    forms = {(line.page, _form(line)) for edge in edges for line in edge[:_EDGE_LINES]}
    repeats = Counter(form for _, form in forms)
    furniture = {line for page in pages for line in _artifacts(page)}
    for edge in edges:
        for line in edge[:_EDGE_LINES]:
            step, depth = _step_inward(line, edge), _distance_from_edge(line) / line.page_height
            is_apart = step > 1.25 * pitch
            # A student who repeats a paragraph can start two pages with the same full line.
            is_repeated = repeats[_form(line)] >= max(2, len(pages) / 3) and (
                is_apart or (len(line.words) <= 8 and depth < 0.14)
            )
            is_outside = line.size <= size * 1.05 and _is_outside_margins(line, step, pitch)
            if depth < _MARGIN and (is_repeated or is_outside or _gives_page_number(line, edge, is_apart)):
                furniture.add(line)
    furniture -= {line for page in pages for line in note_openings(page) if not line.artifact}
    return [line for line in lines if line not in furniture], [line for line in lines if line in furniture]


def _artifacts(page: list[PrintedLine]) -> list[PrintedLine]:
    """Within the page, one such line is a watermark. More are text that the program did not trouble to tag."""
    marked = [line for line in page if line.artifact]
    inner = [line for line in marked if _distance_from_edge(line) > _MARGIN * line.page_height]
    return marked if len(inner) < 2 else []


def _distance_from_edge(line: PrintedLine) -> float:
    return min(line.baseline - line.size, line.page_height - line.baseline)


def _form(line: PrintedLine) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), round(line.baseline / 6)


def _step_inward(line: PrintedLine, edge: list[PrintedLine]) -> float:
    steps = (abs(other.baseline - line.baseline) for other in edge[edge.index(line) :])
    return next((step for step in steps if step > line.size / 2), line.page_height)


def _is_outside_margins(line: PrintedLine, step: float, pitch: float) -> bool:
    """Word processors print a header half an inch from the edge, and start the body at an inch."""
    distance = _distance_from_edge(line)
    if _BROWSER_STAMP.fullmatch(line.text):
        return distance < 36
    is_apart = step > max(2.5 * line.size, 1.15 * pitch)
    return len(line.words) <= 15 and distance < 48 and is_apart and 66 < distance + step < line.page_height


def _gives_page_number(line: PrintedLine, edge: list[PrintedLine], is_apart: bool) -> bool:
    """A header that a short essay shows only once, such as a surname and page number at the right."""
    if abs(line.baseline - edge[0].baseline) > line.size / 2 or len(edge) == 1:
        return bool(len(edge) == 1 and _PAGE_NUMBER.fullmatch(line.text))
    if _PAGE_NUMBER.fullmatch(line.text):  # unless it ends a sentence that fills the page
        return is_apart or line.text[-1] not in ".)"
    if line.text.lower().startswith("running head:"):
        return True
    number = str(line.page + 1)
    if re.fullmatch(rf"(.{{1,80}}[ |-])?(?i:page) {number}( of \d+)?", line.text):
        return True
    others = [other for other in edge if other is not line]
    at_right = line.left > (min(other.left for other in others) + max(other.right for other in others)) / 2
    is_capitals = is_apart and line.text.isupper() and len(line.words) > 2
    numbers = (number, str(line.page), str(line.page - 1))  # a title page may not count
    if line.words[-1].text in numbers and (at_right or is_capitals or line.stands_apart(-1)):
        return True
    return is_apart and line.words[0].text in numbers and line.stands_apart(1) and line.is_above(edge[-1])
