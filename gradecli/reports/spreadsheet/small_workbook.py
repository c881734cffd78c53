"""Opens a small workbook in the style of the reports."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path

from xlsxwriter import Workbook

from gradecli.reports.spreadsheet.sheet import Sheet
from gradecli.reports.spreadsheet.styles import Styles
from gradecli.store.destination import atomic_write, refuse_to_replace
from gradecli.store.recognition import add_checksum


@contextmanager
def new_workbook(path: Path) -> Iterator[Callable[[str], Sheet]]:
    """Gives a function that adds a sheet. A checksum in the file tells a later run if anyone has edited it."""
    contents = BytesIO()
    with Workbook(contents, {"in_memory": True}) as book:
        yield partial(Sheet, book, Styles(book))
    with atomic_write(path) as temporary:
        temporary.write_bytes(contents.getvalue())
        add_checksum(temporary)
        refuse_to_replace(path)
