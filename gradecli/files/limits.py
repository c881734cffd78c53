"""How much intake will read. Each limit is far above real work; docs/inputs.md lists them."""

from gradecli.core.errors import GradeError

MEGABYTE = 2**20

ESSAY_CHARACTERS = 100_000
DOCUMENT_BYTES = 100 * MEGABYTE  # pictures make a short essay a large file
MARKUP_BYTES = 20 * MEGABYTE  # the XML, HTML or plain text of one document
BYTES_PER_TAG = 32  # a parsed tag takes far more memory than its text, so tags are limited in proportion
PDF_PAGES = 200
TABLE_BYTES = 500 * MEGABYTE  # unpacked
WORKBOOK_BYTES = 200 * MEGABYTE  # unpacked
LINE_BYTES = 20 * MEGABYTE
TABLE_LINES = 5_000_000
SHEET_CELLS = 5_000_000  # rows times columns
ARCHIVE_BYTES = 4096 * MEGABYTE  # unpacked, with the archives inside it
ARCHIVE_ENTRIES = 100_000
ARCHIVE_DEPTH = 4


class Unreadable(GradeError):
    """One file cannot be read. In a batch the message becomes that student's `reason`."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Unreadable(f"{what} is over the limit of {limit // MEGABYTE:,} MB. Save it smaller, or in parts.")


def check_tags(markup: bytes, size_limit: int = MARKUP_BYTES, opening: bytes = b"<") -> None:
    limit = size_limit // BYTES_PER_TAG
    if markup.count(opening) > limit:
        raise Unreadable(f"The file's formatting is past the limit of {limit:,} tags. Save it as plain text or csv.")
