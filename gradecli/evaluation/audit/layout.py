"""The names that the second-marking workbook is written with and read back by."""

FORMAT_VERSION = 1
FORMAT_TITLE = "Audit format"
CRITERION_TITLE = "Criterion"

MARKING_SHEET = "Second marking"
REASONS_SHEET = "Disagreements"
ABOUT_SHEET = "About"

HASH_HEADER = "Text hash"


def mark_header(criterion_title: str) -> str:
    return f"Second mark: {criterion_title}"
