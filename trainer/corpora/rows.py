"""A corpus's table exactly as stored, since other tables count its characters."""

import csv
import gzip
from pathlib import Path
from typing import IO


def opened(path: Path) -> IO[str]:
    return (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="")


def read_rows(folder: Path, name: str) -> list[dict[str, str]]:
    """Empty where it is absent. It may be compressed."""
    csv.field_size_limit(2**24)
    for path in folder.glob(f"{name}*"):
        with opened(path) as file:
            dialect = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if ".tsv" in name else {}
            return list(csv.DictReader(file, **dialect))  # type: ignore[call-overload]
    return []
