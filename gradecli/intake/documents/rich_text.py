"""The text of an RTF file. Libraries for this keep deleted and hidden text, and lose text boxes."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, replace

from gradecli.files import limits
from gradecli.files.file import DAMAGED
from gradecli.intake.documents.document import Document

_TOKEN = re.compile(rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_UNSEEN = {
    *("fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "fldinst", "footnote", "annotation", "sp"),
    *("header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf", "listtext", "pntext"),
    *("shprslt", "nonshppict", "nonesttables", "listtable", "revtbl", "xe", "tc", "NeXTGraphic"),
}
_CHARACTERS = {
    **dict.fromkeys(("par", "sect", "page", "cell", "nestcell"), "\n\n"),
    **dict.fromkeys(("line", "\n", "\r"), "\n"),
    **dict.fromkeys(("emspace", "enspace", "~"), " "),
    **{"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "_": "-", "\\": "\\", "{": "{", "}": "}"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
_DEEPEST_GROUP = 1000


@dataclass
class _Group:
    unseen: bool = False
    hidden: bool = False
    deleted: bool = False
    boxed: bool = False
    fallback_length: int = 1  # how many characters follow a Unicode one, for older readers


def read_rich_text(data: bytes) -> Document:
    for opening in (b"\\", b"{"):
        limits.check_tags(data, opening=opening)
    reader = _Reader()
    for token in _TOKEN.finditer(data.lstrip()):
        reader.take(token)
        if not reader.groups:
            return Document(reader.text(), pictures=b"\\pict" in data)
    raise limits.Unreadable(DAMAGED)


class _Reader:
    def __init__(self) -> None:
        self.groups: list[_Group] = []
        self._pieces: list[str] = []
        self._boxes: list[str] = []  # held until the paragraph ends, so that they do not split a sentence
        self._decoder = codecs.getincrementaldecoder("cp1252")("replace")
        self._to_skip = 0
        self._optional = False

    def text(self) -> str:
        """Characters beyond the first plane, such as emoji, are written as two halves."""
        return "".join(self._pieces + self._boxes).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def take(self, token: re.Match[bytes]) -> None:
        word, number, hexadecimal, symbol, brace, plain = token.groups()
        if brace == b"{":
            if len(self.groups) > _DEEPEST_GROUP:
                raise limits.Unreadable(DAMAGED)
            self.groups.append(replace(self.groups[-1]) if self.groups else _Group())
        elif brace:
            self.groups.pop()
            self._to_skip = 0
        elif word or symbol:
            self._control((word or symbol).decode("latin-1"), int(number) if number else None)
        elif self.groups and not self.groups[-1].unseen:
            written = plain or bytes.fromhex(hexadecimal.decode())
            self._add(self._decoder.decode(written[self._to_skip :]))
            self._to_skip = max(0, self._to_skip - len(written))

    def _control(self, word: str, number: int | None) -> None:
        group = self.groups[-1]
        optional, self._optional = self._optional, word == "*"
        if word in _UNSEEN or (optional and word != "shpinst"):
            group.unseen = True
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._add(chr(number % 0x10000))
            self._to_skip = group.fallback_length
        elif word == "ansicpg":
            with suppress(LookupError):
                self._decoder = codecs.getincrementaldecoder(f"cp{number}")("replace")
        elif word == "uc":
            group.fallback_length = max(0, number or 0)
        elif word == "shptxt":
            group.boxed = True
        elif word == "plain":
            group.hidden = group.deleted = False
        elif word in ("v", "deleted"):
            setattr(group, "hidden" if word == "v" else "deleted", number != 0)

    def _add(self, text: str) -> None:
        group = self.groups[-1]
        if group.unseen or group.hidden or group.deleted:
            return
        (self._boxes if group.boxed else self._pieces).append(text)
        if text == "\n\n" and self._boxes and not group.boxed:
            self._pieces += [*self._boxes, text]
            self._boxes = []
