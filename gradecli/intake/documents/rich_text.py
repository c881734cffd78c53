"""The text of an RTF file. Libraries for this keep deleted and hidden text, and lose text boxes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gradecli.files import limits
from gradecli.files.file import DAMAGED, decode
from gradecli.intake.documents.document import PAGE_BREAK, Document

_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_UNSEEN = {
    *("fonttbl", "colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "footnote", "annotation", "sp"),
    *("header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "listtext", "pntext"),
    *("shprslt", "nonshppict", "nonesttables", "listtable", "revtbl", "xe", "tc", "NeXTGraphic"),
}
_OPTIONAL_BUT_SEEN = ("shpinst", "do")  # they hold text boxes
_CHARACTERS = {
    **dict.fromkeys(("par", "sect", "cell", "nestcell", "column"), "\n\n"),
    **dict.fromkeys(("line", "\n", "\r"), "\n"),
    **dict.fromkeys(("emspace", "enspace", "qmspace", "~"), " "),
    **{"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "_": "-"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "page": f"\n\n{PAGE_BREAK}"},
}
_FONT_CODE_PAGES = {
    **{0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250},
}
_CHARSETS = {932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}
_DEEPEST_GROUP = 1000
_PAST_THE_END = "The file's formatting is damaged, and Word may show only part of the text that was read. Compare them."


@dataclass
class _Group:
    unseen: bool = False
    hidden: bool = False
    deleted: bool = False
    boxed: bool = False
    is_font_table: bool = False
    font: int | None = None
    fallback_length: int = 1  # how many characters follow a Unicode one, for older readers


def read_rich_text(data: bytes) -> Document:
    for opening in (b"\\", b"{"):
        limits.check_tags(data, opening=opening)
    reader, whole = _Reader(), None
    for token in _tokens(data):
        reader.take(token)
        # One closing brace too many ends the document early, so what follows is read too.
        if whole is None and token[0] == b"}" and len(reader.groups) == 1:
            whole = reader.text()
    if whole is None:
        raise limits.Unreadable(DAMAGED)
    text = reader.text()
    goes_on = any(map(str.isalpha, text[len(whole) :]))
    return Document(text if goes_on else whole, (_PAST_THE_END,) * goes_on, pictures=b"\\pict" in data)


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    position = 0
    while token := _TOKEN.search(data, position):
        # The bytes of a picture follow \bin as they are, braces and all.
        position = token.end() + (max(int(token[2] or 0), 0) if token[1] == b"bin" else 0)
        yield token


class _Reader:
    def __init__(self) -> None:
        self.groups = [_Group()]
        self._pieces: list[str] = []
        self._boxes: list[str] = []  # held until the paragraph ends, so that they do not split a sentence
        self._bytes = bytearray()  # held until the next control, since a character may take several
        self._code_pages: dict[int | None, int] = {None: 1252}  # by font
        self._default_font: int | None = None
        self._to_skip = 0
        self._optional = False

    def text(self) -> str:
        """Characters beyond the first plane, such as emoji, are written as two halves."""
        self._add_bytes()
        return "".join(self._pieces + self._boxes).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def take(self, token: re.Match[bytes]) -> None:
        word, number, hexadecimal, symbol, brace, plain = token.groups()
        if plain or hexadecimal or symbol in (b"\\", b"{", b"}"):
            written = plain or symbol or bytes.fromhex(hexadecimal.decode())
            if not self.groups[-1].unseen:
                self._bytes += written[self._to_skip :]
            self._to_skip = max(0, self._to_skip - len(written))
            return
        self._add_bytes()
        if brace == b"{":
            if len(self.groups) > _DEEPEST_GROUP:
                raise limits.Unreadable(DAMAGED)
            self.groups.append(replace(self.groups[-1]))
        elif brace:
            del self.groups[max(len(self.groups) - 1, 1) :]
            self._to_skip = 0
        else:
            self._control((word or symbol).decode("ascii", "replace"), int(number) if number else None)

    def _control(self, word: str, number: int | None) -> None:
        group = self.groups[-1]
        optional, self._optional = self._optional, word == "*"
        if word in _UNSEEN or (optional and word not in _OPTIONAL_BUT_SEEN):
            group.unseen, group.is_font_table = True, word == "fonttbl"
        elif word in _CHARACTERS:
            self._add("" if self._to_skip else _CHARACTERS[word])
            self._to_skip = max(0, self._to_skip - 1)
        elif word == "u" and number is not None:
            self._add(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        elif word == "uc":
            group.fallback_length = max(0, number or 0)
        elif word in ("shptxt", "dptxbxtext"):
            group.boxed = True
        elif word == "plain":
            group.hidden, group.deleted, group.font = False, False, None
        elif word in ("v", "deleted"):
            setattr(group, "hidden" if word == "v" else "deleted", number != 0)
        else:
            self._choose_code_page(word, number or 0)

    def _choose_code_page(self, word: str, number: int) -> None:
        group = self.groups[-1]
        if word == "f":
            group.font = number
        elif word == "deff":
            self._default_font = number
        elif word in ("ansicpg", "mac"):
            self._code_pages[None] = number or 10000
        elif group.is_font_table and (word == "cpg" or (word == "fcharset" and number in _FONT_CODE_PAGES)):
            self._code_pages[group.font] = number if word == "cpg" else _FONT_CODE_PAGES[number]

    def _add_bytes(self) -> None:
        if self._bytes:
            font = self._default_font if self.groups[-1].font is None else self.groups[-1].font
            page = self._code_pages.get(font, self._code_pages[None])
            self._add(decode(bytes(self._bytes), _CHARSETS.get(page, f"windows-{page}")))
            self._bytes.clear()

    def _add(self, text: str) -> None:
        group = self.groups[-1]
        if group.unseen or group.hidden or group.deleted:
            return
        (self._boxes if group.boxed else self._pieces).append(text)
        if text == "\n\n" and self._boxes and not group.boxed:
            self._pieces += [*self._boxes, text]
            self._boxes = []
