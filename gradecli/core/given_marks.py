"""Marks that a teacher has given."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class GivenMarks:
    """One student's marks by criterion, on the run's scale. `text_hash` is known only where they come from a report."""

    marks: dict[str, float | str] = field(default_factory=dict)
    comment: str = ""
    text_hash: str = ""
    stale_marks: dict[str, float | str] = field(default_factory=dict)
