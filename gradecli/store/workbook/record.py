"""The hidden sheet's cells: a heading, the run, then a row a student.

Each row is JSON, deflated and in Base64. Spreadsheets leave such text alone, where they would alter an essay's line
ends and escapes, and deflate's checksum shows any damage.
"""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import Any

HEADING = "grade report. Do not change this sheet. Its format version and number of students follow."
_CELL = 32_000  # under Excel's limit, and a multiple of four so that no cell starts with Base64's "="
_LARGEST = 64 << 20


def to_cells(stored: dict[str, Any]) -> list[str]:
    packed = base64.b64encode(zlib.compress(json.dumps(stored, separators=(",", ":")).encode(), 3)).decode()
    return [packed[start : start + _CELL] for start in range(0, len(packed), _CELL)]


def from_cells(cells: Iterable[str]) -> bytes:
    """The row, still deflated: small enough to keep for a whole district."""
    return base64.b64decode("".join(cells), validate=True)


def unpack(packed: bytes) -> dict[str, Any]:
    inflater = zlib.decompressobj()
    text = inflater.decompress(packed, _LARGEST)
    if not inflater.eof:
        raise ValueError("the record is cut off or too large")
    return json.loads(text)
