"""The text of a PDF, and how far it can be trusted."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

from gradecli.core.printable import printable
from gradecli.core.records import LeftOut
from gradecli.files import limits
from gradecli.files.file import DAMAGED, LOCKED
from gradecli.files.limits import Unreadable
from gradecli.intake.documents.document import Document
from gradecli.intake.documents.printed.columns import in_reading_order
from gradecli.intake.documents.printed.footnotes import split_footnotes
from gradecli.intake.documents.printed.furniture import split_furniture
from gradecli.intake.documents.printed.glyphs import page_lines
from gradecli.intake.documents.printed.ligatures import mend_ligatures
from gradecli.intake.documents.printed.line import PrintedLine
from gradecli.intake.documents.printed.paragraphs import Paragraph, joined, split_captions, split_paragraphs

_PDFIUM = threading.Lock()  # it is not thread-safe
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
    words = Counter(line.page for line in body for _ in line.words)
    scans = [page for page in pictured if words[page] < _FEW_WORDS]
    if not lines or (scans and words.keys() <= set(scans)):
        raise Unreadable(_SCAN)
    hidden = [line for line in body if line.invisible and line.page not in pictured]
    body = in_reading_order([line for line in body if not line.invisible or line.page in pictured])
    body, notes = split_footnotes(body)
    body, captions = split_captions(body)
    paragraphs = split_paragraphs(body)
    text = mend_ligatures(joined(paragraphs))
    parts = {"page header": furniture, "hidden text": hidden, "footnotes": notes, "caption": captions}
    left_out = [
        LeftOut(kind, printable("\n".join(dict.fromkeys(line.text for line in found))))
        for kind, found in parts.items()
        if found
    ]
    warnings, damage = list(_warnings(body, scans)), _damage(text, paragraphs)
    if sum(len(line.words) for line in (*notes, *captions)) > len(text.split()):
        warnings.append("Most of the writing seems to be in footnotes, and was left out. Compare it with the original.")
    return Document(text, (*warnings, *damage), tuple(left_out), is_damaged=bool(damage))


def _warnings(body: list[PrintedLine], scans: list[int]) -> Iterator[str]:
    if scans:
        yield f"Page {', '.join(str(page + 1) for page in scans)} is a picture. Any writing on it was not read."
    if sum(len(line.words) for line in body if line.white) > _FEW_WORDS:
        yield "Some of the scored text is white, and may not show on the page. Compare it with the original."


def _damage(text: str, paragraphs: list[Paragraph]) -> list[str]:
    """What makes all of the text doubtful."""
    if any(line.invisible for paragraph in paragraphs for line in paragraph):
        return ["The text seems to have been recognised from a scan, so some errors may not be the student's."]
    text = re.sub(r"(\. ?){3,}", "", text)  # the dots of a contents list
    words, letters = len(text.split()), sum(map(str.isalpha, text))
    if words > 5 and not (2.2 < letters / words < 10 and letters > len(text) / 2):
        return ["The PDF's text came out garbled. Compare it with the original, or ask for the .docx."]
    broken = sum(len(one[-1].words) > 3 and one[-1].runs_into(other[0]) for one, other in pairwise(paragraphs))
    if broken > max(3, len(paragraphs) / 4):
        return ["The PDF's lines could not be put back into paragraphs. Compare the text with the original."]
    return []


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
            lines += page_lines(page, text, number)
            if next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) is not None:
                pictured.append(number)
    return lines, pictured
