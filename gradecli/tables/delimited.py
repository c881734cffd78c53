"""The records of a csv or tsv file, whatever its separator, and survives stray quotation marks."""

import csv
import gzip
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from gradecli.files import limits
from gradecli.files.file import File, decode, reading
from gradecli.tables.headers import count_known, find_header

_WEB_PAGE = re.compile(r"\s*<(!doctype|html|table|\?xml)", re.IGNORECASE)  # some systems name these .xls
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_SAMPLE_LINES = 200
_SAMPLE_RECORDS = 30


class Mended(list[str]):
    """The cells of a record whose quotation marks did not pair up."""


@dataclass(frozen=True)
class DelimitedFile:
    """Each iteration splits the text afresh."""

    text: str
    separator: str
    width: int
    spaced: bool  # typed with a space between a separator and a quotation mark

    @classmethod
    def examine(cls, file: File) -> "DelimitedFile":
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
        text = _text(file)
        sample = [line[:20_000] for line in islice(filter(str.strip, _lines(text)), _SAMPLE_LINES)]
        if sample and (sample[0].count("\0") > 2 or _WEB_PAGE.match(sample[0])):
            raise limits.Unreadable("The file is not a table that can be read. Open it, and save it as .xlsx or .csv.")
        fits = {separator: _fit(sample, separator) for separator in ",\t;|"}
        separator = max(fits, key=fits.__getitem__)
        width = fits[separator][-1]
        rows = csv.reader(sample, delimiter=separator)
        return cls(text, separator, width, any(cell.startswith(' "') for row in rows for cell in row[1:width]))

    def __iter__(self) -> Iterator[list[str]]:
        lines = _Rereadable(_lines(self.text))
        reader = csv.reader(lines, delimiter=self.separator, strict=True, skipinitialspace=self.spaced)
        while True:
            lines.taken.clear()
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error:
                cells = self._mend(lines)
            yield self._mend(lines) if self._swallowed_rows(lines.taken) else cells

    def _swallowed_rows(self, taken: list[str]) -> bool:
        """An unclosed quotation mark can pair up with a later row's, and then raises no error."""
        full = (self._starts_row(line) and line.count("\t") == self.width - 1 for line in taken)
        return self.separator == "\t" and self.width > 2 and len(taken) > 1 and all(full)

    def _starts_row(self, line: str) -> bool:
        cells = line.split(self.separator, self.width)
        return len(cells) >= self.width and 0 < len(cells[0].split()) <= 3 and not line.startswith(" ")

    def _mend(self, lines: "_Rereadable") -> list[str]:
        """Ends the record before the next line that looks like a row, so that no student is swallowed."""
        taken = lines.taken
        end = next((index for index in range(1, len(taken)) if self._starts_row(taken[index])), len(taken))
        lines.again.extendleft(reversed(taken[end:]))
        record = "".join(taken[:end]).rstrip("\r\n")
        del taken[:]
        cells = record.split(self.separator)
        if len(cells) != self.width:
            cells = _join_quoted(cells, self.separator)
        cells = [_unquoted(cell) for cell in cells]
        unclosed = any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)
        return Mended(cells) if unclosed or len(cells) != self.width else cells


class _Rereadable:
    """Lines that can be handed back. `taken` has those of the record being read."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self.taken: list[str] = []
        self.again: deque[str] = deque()

    def __iter__(self) -> "_Rereadable":
        return self

    def __next__(self) -> str:
        self.taken.append(self.again.popleft() if self.again else next(self._lines))
        return self.taken[-1]


def _text(file: File) -> str:
    """All at once, since a single line says too little about its encoding."""
    limits.check_size(file.size, limits.TABLE_BYTES, "The table")
    with reading(), file.open() as stored:
        stream = gzip.GzipFile(fileobj=stored) if file.suffix == ".gz" else stored
        data = stream.read(limits.TABLE_BYTES + 1 if file.suffix == ".gz" else file.size)
    limits.check_size(len(data), limits.TABLE_BYTES, "The table")
    text = "" if data.isspace() else decode(data).rstrip("\r\n")
    if max(text.count("\n"), text.count("\r")) > limits.TABLE_LINES:
        raise limits.Unreadable(f"The table is past the limit of {limits.TABLE_LINES:,} lines. Save it in parts.")
    return "" if text.isspace() else text


def _lines(text: str) -> Iterator[str]:
    for line in _LINE.finditer(text):
        limits.check_size(line.end() - line.start(), limits.LINE_BYTES, "A line of the table")
        yield line[0]


def _fit(sample: Iterable[str], separator: str) -> tuple[int, float, int]:
    """The usual titles that a separator finds, the share of rows as wide as the header, and that width."""
    rows = list(islice(csv.reader(sample, delimiter=separator), _SAMPLE_RECORDS))
    if not rows:
        return 0, 0.0, 0
    start = find_header(rows) or 0
    width = len(rows[start])
    # A comma that a space follows is more likely punctuation.
    even = sum(len(row) == width > 1 and not row[1].startswith(" ") for row in rows[start:]) / len(rows)
    return count_known(rows[start]), even, width


def _join_quoted(pieces: list[str], separator: str) -> list[str]:
    cells, held = [], []
    for piece in pieces:
        held.append(piece)
        if not held[0].startswith('"') or (piece.rstrip().endswith('"') and (len(held) > 1 or len(piece) > 1)):
            cells.append(separator.join(held))
            held = []
    return [*cells, separator.join(held)] if held else cells


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
