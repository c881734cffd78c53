"""Synthetic texts and model-labelled corrections. README.md says how each was made."""

import re
import zlib
from pathlib import Path

FOLDER = Path(__file__).parent
_ONE_IN = 7  # texts is kept for development


def read_texts(path: Path) -> list[str]:
    """Whole texts between lines of `---`, or else a text a line."""
    stored = path.read_text(encoding="utf-8")
    pieces = re.split(r"(?m)^---$", stored)
    return [text.strip() for text in (pieces if len(pieces) > 1 else stored.splitlines()) if text.strip()]


def written(name: str, *, development: bool) -> list[str]:
    return [text for text in read_texts(FOLDER / f"{name}.txt") if is_for_development(text) == development]


def is_for_development(text: str) -> bool:
    return zlib.crc32(text.encode()) % _ONE_IN == 0
