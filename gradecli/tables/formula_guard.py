"""Keeps a spreadsheet from running a .csv cell as a formula."""

import re

from gradecli.core import wording
from gradecli.core.printable import printable

_FORMULA = re.compile(r"\s*[=+\-@]")
_GUARDED = re.compile(r"^'(?=\s*[=+\-@])")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the rows below
Cell = str | float | None


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that kept it from being run as a formula."""
    return _GUARDED.sub("", cell)


def harmless(value: Cell) -> str:
    if not isinstance(value, str):
        return "" if value is None else wording.mark(value)
    text = printable(value)[:_LONGEST_CELL]
    return f"'{text}" if _FORMULA.match(text) else text
