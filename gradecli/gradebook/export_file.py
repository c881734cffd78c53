"""A delimited file in which single cells can be changed while every other byte stays as it was."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gradecli.files.file import decode_with_encoding

SEPARATORS = ",;\t"
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True, slots=True)
class Field:
    value: str
    start: int
    end: int


@dataclass(frozen=True)
class ExportFile:
    """`text` is the whole file, with its byte order mark, quotation marks and line ends."""

    text: str
    encoding: str
    separator: str = ","

    @classmethod
    def decode(cls, data: bytes) -> "ExportFile":
        text, encoding = decode_with_encoding(data)
        # Plain "utf-16" would be written back in this machine's byte order rather than the file's.
        return cls("\ufeff" + text, _UTF16[data[:2]]) if encoding == "utf-16" else cls(text, encoding)

    def records(self) -> Iterator[list[Field]]:
        """The csv module cannot say where in the file a cell stands, so this splits by itself."""
        plain = rf"[^{self.separator}\r\n]*"
        pattern = re.compile(rf'(?P<cell> *"(?P<quoted>(?:[^"]|"")*+)" *|{plain})(?P<end>{self.separator}|\r\n?|\n|\Z)')
        record = []
        for match in pattern.finditer(self.text, self.text.startswith("\ufeff")):
            value = match["cell"] if match["quoted"] is None else match["quoted"].replace('""', '"')
            record.append(Field(value.strip(), *match.span("cell")))
            if match["end"] != self.separator:
                yield record
                record = []
            if not match["end"]:
                return

    def with_only(self, columns: Sequence[int]) -> "ExportFile":
        """The file without its other columns."""
        pieces, position = [], 0
        for record in self.records():
            cells = (self.text[record[at].start : record[at].end] for at in columns if at < len(record))
            pieces += [self.text[position : record[0].start], self.separator.join(cells)]
            position = record[-1].end
        return replace(self, text="".join([*pieces, self.text[position:]]))

    def with_cells(self, column: int, values: Mapping[int, str]) -> "ExportFile":
        """The file with new `values`, each of one line, in one column, by the record's position."""
        pieces, position = [], 0
        for index, record in enumerate(self.records()):
            if index not in values:
                continue
            missing = max(column + 1 - len(record), 0)  # some programs leave off a row's last, empty cells
            old = Field("", record[-1].end, record[-1].end) if missing else record[column]
            was_quoted = self.text[old.start : old.end].lstrip().startswith('"')
            new = values[index].replace('"', '""')
            new = f'"{new}"' if was_quoted or self.separator in new or '"' in new else new
            pieces += [self.text[position : old.start], self.separator * missing, new]
            position = old.end
        return replace(self, text="".join([*pieces, self.text[position:]]))
