"""Gathers the characters of a PDF's page into words and lines. PDFium's own lines break at every superscript."""

import ctypes
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from gradecli.intake.documents.printed.line import PrintedLine, Word

# TeX prints an accent as a character of its own, over the letter.
_MARKS = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛", _MARKS, strict=True))
# Its bitmap fonts have no names, and give these by their places in the T1 encoding.
_T1 = {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}
_DOTTED = str.maketrans("ıȷ", "ij")
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


@dataclass(frozen=True, slots=True)
class _Style:
    font: bytes
    size: float
    turns: float  # in right angles
    artifact: bool
    invisible: bool
    white: bool


@dataclass(slots=True)
class _Glyph:
    text: str
    left: float
    right: float
    baseline: float
    style: _Style
    spaced: bool  # a space comes before it


def page_lines(page: Any, text: Any, number: int) -> list[PrintedLine]:
    """In the order in which they were drawn. Text at an angle to the rest, such as a watermark, is an artifact."""
    styles = _styles(text)
    turns = Counter(round(style.turns) % 4 for style in styles if style).most_common(1)
    if not turns:
        return []
    x0, y0, x1, y1 = page.get_bbox()
    depths = [_upright(x, y, turns[0][0])[1] for x, y in ((x0, y0), (x1, y1))]
    level: list[_Glyph] = []
    aslant: list[_Glyph] = []
    for glyph in _glyphs(text, styles, turns[0][0], min(depths)):
        (aslant if 0.1 < (glyph.style.turns - turns[0][0]) % 4 < 3.9 else level).append(glyph)
    height = abs(depths[0] - depths[1])
    lines = [_line(row, number, height) for row in _rows(_with_accents(level))]
    return [*lines, _line(aslant, number, height, artifact=True)] if aslant else lines


def _upright(x: float, y: float, turns: int) -> tuple[float, float]:
    """How far along the line, and how far down the page."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]


def _styles(text: Any) -> list[_Style | None]:
    """Of each character; None for the spaces and line ends that PDFium adds."""
    from pypdfium2 import raw

    known: dict[int, _Style] = {}
    styles: list[_Style | None] = []
    for index in range(text.count_chars()):
        drawn = raw.FPDFText_GetTextObject(text, index)
        if drawn and (address := ctypes.addressof(drawn.contents)) not in known:
            known[address] = _style(text, index, drawn)
        styles.append(known[address] if drawn else None)
    return styles


def _style(text: Any, index: int, drawn: Any) -> _Style:
    from pypdfium2 import raw

    font, matrix, colour = ctypes.create_string_buffer(200), raw.FS_MATRIX(), [ctypes.c_uint() for _ in range(4)]
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFillColor(text, index, *colour)
    return _Style(
        font.value,
        max(round(abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d), 1), 1.0),
        math.atan2(matrix.b, matrix.a) / (math.pi / 2),
        _is_artifact(drawn),
        raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        min(part.value for part in colour[:3]) > 245,
    )


def _is_artifact(drawn: Any) -> bool:
    """Word and LibreOffice mark page headers and footers so, in a tagged PDF."""
    from pypdfium2 import raw

    name, length = (ctypes.c_ushort * 32)(), ctypes.c_ulong()
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(drawn, index), name, ctypes.sizeof(name), length)
        if bytes(name).startswith("Artifact\0".encode("utf-16-le")):
            return True
    return False


def _glyphs(text: Any, styles: list[_Style | None], turns: int, top: float) -> Iterator[_Glyph]:
    from pypdfium2 import raw

    box, x, y, spaced = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double(), False
    for index, style in enumerate(styles):
        code = min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF)
        if style is None or code in (9, 10, 13) or unicodedata.category(chr(code)) == "Zs":
            spaced = spaced or code not in (10, 13)
            continue
        is_hyphen = code in (2, 0xFFFE) and raw.FPDFText_IsHyphen(text, index)
        written = "-" if is_hyphen else chr(code) if style.font else _T1.get(code, chr(code))
        raw.FPDFText_GetLooseCharBox(text, index, box)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        left, right = sorted((_upright(box.left, box.top, turns)[0], _upright(box.right, box.bottom, turns)[0]))
        yield _Glyph(written, left, right, _upright(x.value, y.value, turns)[1] - top, style, spaced)
        spaced = False


def _with_accents(glyphs: list[_Glyph]) -> Iterator[_Glyph]:
    for index, glyph in enumerate(glyphs):
        beside = glyphs[max(index - 1, 0) : index + 2] if glyph.text in _ACCENTS else []
        if letter := next((other for other in beside if _is_under(other, glyph)), None):
            letter.text = unicodedata.normalize("NFC", letter.text.translate(_DOTTED) + _ACCENTS[glyph.text])
            if letter is beside[-1]:
                letter.spaced = glyph.spaced
        else:
            yield glyph


def _is_under(letter: _Glyph, accent: _Glyph) -> bool:
    is_level = abs(letter.baseline - accent.baseline) < letter.style.size / 2
    is_letter = letter.text.isalpha() and letter.text not in _ACCENTS
    return is_letter and is_level and letter.left < (accent.left + accent.right) / 2 < letter.right


def _rows(glyphs: Iterator[_Glyph]) -> Iterator[list[_Glyph]]:
    row: list[_Glyph] = []
    for glyph in glyphs:
        if row:
            small, large = sorted((glyph.style.size, row[-1].style.size))
            if abs(glyph.baseline - row[-1].baseline) > 0.6 * min(large, 1.5 * small):
                yield row
                row = []
        row.append(glyph)
    if row:
        yield row


def _line(row: list[_Glyph], page: int, page_height: float, *, artifact: bool = False) -> PrintedLine:
    size, baseline = Counter((glyph.style.size, round(glyph.baseline, 1)) for glyph in row).most_common(1)[0][0]
    words: list[list[_Glyph]] = []
    for glyph in row:
        if not words or glyph.spaced or glyph.left - words[-1][-1].right > size / 4:
            words.append([])
        words[-1].append(glyph)
    return PrintedLine(
        tuple(_word(word, baseline, size) for word in words),
        page,
        baseline,
        size,
        frozenset((glyph.style.font, glyph.style.size) for glyph in row if glyph.text.isalnum()),
        page_height,
        artifact or all(glyph.style.artifact for glyph in row),
        row[0].style.invisible,
        row[0].style.white,
    )


def _word(glyphs: list[_Glyph], baseline: float, size: float) -> Word:
    text, raised = "", []
    for is_raised, run in groupby(glyphs, lambda at: baseline - at.baseline > size / 5 or at.text in _RAISED_DIGITS):
        # Characters beyond the first plane, such as emoji, come as two halves.
        piece = "".join(glyph.text for glyph in run).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if is_raised:
            raised.append((len(text), len(text) + len(piece)))
        text += piece
    return Word(text, min(glyph.left for glyph in glyphs), max(glyph.right for glyph in glyphs), tuple(raised))
