"""The names that the second-marking workbook is written with and read back by."""

from msgspec import Struct

from gradecli.core.scale import Scale

FORMAT_VERSION = 1
FORMAT_TITLE = "Audit format"
CRITERION_TITLE = "Criterion"

MARKING_SHEET = "Second marking"
REASONS_SHEET = "Disagreements"
ABOUT_SHEET = "About"

TEXT_HEADER = "Text"
HASH_HEADER = "Text hash"


class StoredCriterion(Struct, frozen=True):
    """A cell of the About sheet, as JSON."""

    name: str
    scale: Scale
    labels: tuple[str, ...]


def mark_header(criterion_title: str) -> str:
    return f"Second mark: {criterion_title}"
