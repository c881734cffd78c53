"""Puts a page's comments into the margin of the student's own Word document. Its words and their look stay."""

import re
from bisect import bisect_left, bisect_right
from copy import deepcopy
from difflib import SequenceMatcher
from io import BytesIO
from itertools import accumulate
from typing import Any
from zipfile import ZipFile

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.run import Run

from gradecli.files import limits
from gradecli.files.file import File, parsing
from gradecli.files.limits import Unreadable
from gradecli.pages.page import Page
from gradecli.pages.returning.margin import Comment, Span, comments, written_text

AUTHOR = "Feedback"
_TOKEN = re.compile(r"\w+|\S")
# Word allows no comment in a text box.
_ELSEWHERE = "ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom"
_PIECES = f"(.//w:p | .//w:r/w:t | .//w:r/w:tab | .//w:r/w:br | .//w:r/w:cr)[not({_ELSEWHERE})]"
_LEAST_FOUND = 0.5  # of the essay's words


def with_comments(file: File, page: Page) -> bytes:
    """Raises Unreadable where the document cannot take them."""
    data = file.read(limits.DOCUMENT_BYTES)
    with parsing():
        with ZipFile(BytesIO(data)) as package:
            limits.check_size(sum(part.file_size for part in package.infolist()), limits.DOCUMENT_BYTES, "The file")
        document = docx.Document(BytesIO(data))
        body = _Body(document)
        alignment = _Alignment(written_text(page), body.text)
        placed = [_placed(comment, alignment) for comment in comments(page)]
        # From the end, so that a split never moves a place that is still to come.
        for place in sorted({place for span, _ in placed for place in span}, reverse=True):
            body.split_at(place)
        body = _Body(document)
        for span, lines in sorted(placed, key=lambda each: each[0][0]):
            if lines:
                comment = document.add_comment(body.runs(span), "\n".join(lines), AUTHOR, initials="")
                # A document without Word's own comment style would show them as large as its text.
                for run in (run for paragraph in comment.paragraphs for run in paragraph.runs):
                    run.font.size = Pt(9)
        document.save(buffer := BytesIO())
    return buffer.getvalue()


class _Alignment:
    """Word by word, since the graded text has lost its name block and its odd spaces."""

    def __init__(self, graded: str, own: str) -> None:
        ours, theirs = (list(_TOKEN.finditer(text)) for text in (graded, own))
        matcher = SequenceMatcher(None, [word[0] for word in ours], [word[0] for word in theirs], autojunk=False)
        self._starts, self._ends = [word.start() for word in ours], [word.end() for word in ours]
        self._found = {
            a + at: theirs[b + at].span() for a, b, size in matcher.get_matching_blocks() for at in range(size)
        }
        if len(self._found) <= _LEAST_FOUND * len(ours):
            raise Unreadable("The essay is not in the document's own paragraphs.")
        self.opening = self._found[min(self._found)]

    def find(self, span: Span) -> Span | None:
        first, last = bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]) - 1
        is_found = first <= last and first in self._found and last in self._found
        return (self._found[first][0], self._found[last][1]) if is_found else None


def _placed(comment: Comment, alignment: _Alignment) -> tuple[Span, tuple[str, ...]]:
    """A comment whose words are not found goes to the top if it can quote them, and is otherwise not made."""
    if comment.span and (found := alignment.find(comment.span)):
        return found, comment.lines
    if comment.quotation:
        return alignment.opening, (f"“{comment.quotation}”", *comment.lines)
    return alignment.opening, () if comment.span else comment.lines


class _Body:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pieces = document.element.body.xpath(_PIECES)
        texts = [piece.text or "" if piece.tag == qn("w:t") else "\n" for piece in self._pieces]
        self.text, self._starts = "".join(texts), [0, *accumulate(map(len, texts))]

    def runs(self, span: Span) -> list[Run]:
        """The first and the last."""
        ends = (self._pieces[bisect_right(self._starts, place) - 1] for place in (span[0], span[1] - 1))
        return [Run(piece.getparent(), self._document) for piece in ends]

    def split_at(self, place: int) -> None:
        """A comment can begin or end only between runs, so one run becomes two with the same look."""
        at = bisect_right(self._starts, place) - 1
        if at == len(self._pieces) or self._pieces[at].tag == qn("w:p"):
            return
        piece, offset = self._pieces[at], place - self._starts[at]
        run = piece.getparent()
        if not offset and all(each.tag == qn("w:rPr") for each in piece.itersiblings(preceding=True)):
            return
        rest = run.makeelement(run.tag, run.attrib)
        rest.extend(map(deepcopy, run.findall(qn("w:rPr"))))
        following = list(piece.itersiblings())
        rest.extend([_cut_off(piece, offset) if offset else piece, *following])
        run.addnext(rest)


def _cut_off(piece: Any, offset: int) -> Any:
    piece.set(qn("xml:space"), "preserve")
    tail = deepcopy(piece)
    piece.text, tail.text = piece.text[:offset], piece.text[offset:]
    return tail
