"""The lines of a PDF, with where each stands on its page."""

import ctypes
import re
import threading
from contextlib import closing
from typing import Any

from gradecli.core.records import LeftOut
from gradecli.files import limits
from gradecli.files.file import DAMAGED, LOCKED
from gradecli.files.limits import Unreadable
from gradecli.intake.documents.document import Document
from gradecli.intake.documents.pages import PrintedLine, rebuild_paragraphs, split_furniture

_PDFIUM = threading.Lock()  # it is not thread-safe
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium marks a hyphen that ends a line
_FEW_WORDS = 15
_SCAN = "The PDF is a scan or photo, with no text to read. Ask for the typed document, or mark it yourself."


def read_pdf(data: bytes) -> Document:
    import pypdfium2 as pdfium

    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise Unreadable(DAMAGED)
    with _PDFIUM:
        try:
            pdf = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            raise Unreadable(LOCKED if "password" in str(error).lower() else DAMAGED) from error
        with closing(pdf):
            lines, pictured = _read_pages(pdf)
    body, furniture = split_furniture(lines)
    scans = [
        page for page in pictured if sum(len(line.text.split()) for line in body if line.page == page) < _FEW_WORDS
    ]
    if not lines or (scans and all(line.page in scans for line in body)):
        raise Unreadable(_SCAN)
    hidden = [line for line in body if line.invisible and line.page not in pictured]
    body = [line for line in body if not line.invisible or line.page in pictured]
    text = rebuild_paragraphs(body)
    left_out = [
        LeftOut(kind, "\n".join(dict.fromkeys(line.text for line in found)))
        for kind, found in (("page header", furniture), ("hidden text", hidden))
        if found
    ]
    return Document(text, _warnings(text, body, scans), tuple(left_out))


def _warnings(text: str, body: list[PrintedLine], scans: list[int]) -> tuple[str, ...]:
    warnings = []
    if scans:
        warnings.append(
            f"Page {', '.join(str(page + 1) for page in scans)} is a picture. Any writing on it was not read."
        )
    if any(line.invisible for line in body):
        warnings.append("The text seems to have been recognised from a scan, so some errors may not be the student's.")
    if sum(len(line.text.split()) for line in body if line.white) > _FEW_WORDS:
        warnings.append("Some of the scored text is white, and may not show on the page. Compare it with the original.")
    words = text.split()
    letters = sum(map(str.isalpha, text))
    if len(words) > 5 and not (2.2 < letters / len(words) < 10 and letters > len(text) / 2):
        warnings.append("The PDF's text came out garbled. Compare it with the original, or ask for the .docx.")
    return tuple(warnings)


def _read_pages(pdf: Any) -> tuple[list[PrintedLine], list[int]]:
    """The lines, and the pages that have pictures on them."""
    from pypdfium2 import raw

    if len(pdf) > limits.PDF_PAGES:
        raise Unreadable(f"The PDF has {len(pdf):,} pages, past the limit of {limits.PDF_PAGES}. Mark it yourself.")
    lines, pictured, characters = [], [], 0
    for number in range(len(pdf)):
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > 2 * limits.ESSAY_CHARACTERS:
                raise Unreadable(
                    f"The text is past the limit of {limits.ESSAY_CHARACTERS:,} characters. Mark it yourself."
                )
            lines += _page_lines(text, number, page.get_height())
            if next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) is not None:
                pictured.append(number)
    return lines, pictured


def _page_lines(text: Any, page: int, page_height: float) -> list[PrintedLine]:
    from pypdfium2 import raw

    # One by one, since PDFium's own string leaves some out and its offsets then miss their boxes.
    characters = "".join(chr(min(raw.FPDFText_GetUnicode(text, at), 0x10FFFF)) for at in range(text.count_chars()))
    lines = []
    for found in _LINE.finditer(characters):
        written = found[0].rstrip()
        left, bottom, _, top = text.get_charbox(found.start(), loose=True)
        right = text.get_charbox(found.start() + len(written) - 1, loose=True)[2]
        drawn = raw.FPDFText_GetTextObject(text, found.start())
        whole = re.sub("[\x02\ufffe]", "-", written).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        line = PrintedLine(
            whole,
            page,
            left,
            right,
            page_height - top,
            max(top - bottom, 1.0),
            page_height,
            artifact=_is_artifact(drawn),
            invisible=raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
            white=_is_white(text, found.start()),
        )
        lines.append(line)
    return lines


def _is_white(text: Any, index: int) -> bool:
    from pypdfium2 import raw

    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFText_GetFillColor(text, index, red, green, blue, alpha)
    return min(red.value, green.value, blue.value) > 245


def _is_artifact(drawn: Any) -> bool:
    """Word and LibreOffice mark page headers and footers so, in a tagged PDF."""
    from pypdfium2 import raw

    name, length = (ctypes.c_ushort * 32)(), ctypes.c_ulong()
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, index), name, ctypes.sizeof(name), length)
        if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
            return True
    return False
