"""Pairs a teacher's marks with this run's students."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from gradecli.core.given_marks import GivenMarks


def match_marks(given: Mapping[str, GivenMarks], hashes: Mapping[str, str]) -> tuple[dict[str, GivenMarks], list[str]]:
    """The marks by this run's ids, and the ids that match nobody. `hashes` has each student's text hash.

    A mark that was given to another text is moved to `stale_marks`.
    """
    loose = _unambiguous({student: _loosely(student) for student in hashes if student not in given})
    same_text = _unambiguous(hashes)
    matched: dict[str, GivenMarks] = {}
    strangers = []
    # Marks that sit where they were given go first, so that a guess can never displace one.
    for written, entry in sorted(given.items(), key=lambda item: hashes.get(item[0]) != item[1].text_hash):
        student = written if written in hashes else loose.get(_loosely(written))
        if entry.text_hash and (student is None or (written.isdigit() and hashes[student] != entry.text_hash)):
            # Without an id column the id is the row number, which late work can shift.
            student = same_text.get(entry.text_hash, student)
        if student is None or student in matched:
            strangers.append(written)
        elif entry.text_hash and entry.text_hash != hashes[student]:
            matched[student] = replace(entry, marks={}, stale_marks=entry.stale_marks | entry.marks)
        else:
            matched[student] = entry
    return matched, strangers


def _loosely(student: str) -> str:
    """Spreadsheets drop leading zeros, and people type names in any case."""
    return " ".join(student.casefold().split()).lstrip("0")


def _unambiguous(keys: Mapping[str, str]) -> dict[str, str]:
    counts = Counter(keys.values())
    return {key: student for student, key in keys.items() if counts[key] == 1}
