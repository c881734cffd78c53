"""A page as a plain PDF, for a system that gives the feedback the name of the student's own PDF."""

import ctypes
import textwrap
import unicodedata
from collections.abc import Iterable
from io import BytesIO

import pypdfium2
from pypdfium2 import raw

from gradecli.pages.page import Page
from gradecli.pages.returning.systems import NotReturnable
from gradecli.pages.text_page import page_lines

# In points. Courier makes the width of a line certain, and the sheet fits both A4 and Letter.
_WIDTH, _HEIGHT, _MARGIN, _SIZE, _LEADING = 595, 792, 54, 10.5, 14
_COLUMNS, _LINES = int((_WIDTH - 2 * _MARGIN) / (0.6 * _SIZE)), (_HEIGHT - 2 * _MARGIN) // _LEADING


def render_pdf(pages: Iterable[Page], title: str) -> bytes:
    lines = []
    for page in pages:
        said = [page.comment, *(note.text for note in (*page.notes, *page.next_steps, page.strength) if note)]
        if any(letter.isalpha() and _latin(letter) == "?" for letter in "".join(said)):
            raise NotReturnable("Canvas needs a PDF for them, and your comment has letters that its font lacks")
        for line in "\n".join(page_lines(page)).split("\n"):
            lines += textwrap.wrap("".join(map(_latin, line.expandtabs())), _COLUMNS) or [""]
    with pypdfium2.PdfDocument.new() as document:
        for first in range(0, len(lines), _LINES):
            sheet = document.new_page(_WIDTH, _HEIGHT)
            for row, line in enumerate(lines[first : first + _LINES], 1):
                if line:
                    _write(document, sheet, line, _HEIGHT - _MARGIN - row * _LEADING)
            sheet.gen_content()
        document.save(buffer := BytesIO())
    return buffer.getvalue()


def _write(document: pypdfium2.PdfDocument, sheet: pypdfium2.PdfPage, line: str, height: float) -> None:
    text = raw.FPDFPageObj_NewTextObj(document, b"Courier", _SIZE)
    letters = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
    raw.FPDFText_SetText(text, ctypes.cast(letters, raw.FPDF_WIDESTRING))
    raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, _MARGIN, height)
    raw.FPDFPage_InsertObject(sheet, text)


def _latin(letter: str) -> str:
    """The fonts that every PDF reader has hold only the letters of western Europe."""
    forms = (form.encode("cp1252", "ignore") for form in (letter, unicodedata.normalize("NFKD", letter)))
    return next(filter(None, forms), b"?").decode("cp1252")
