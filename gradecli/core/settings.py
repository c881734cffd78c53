"""How a run is asked to read and mark its input. Each field is the command-line option of the same name."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Settings:
    rubric: str | Path | None = None
    prompt: str | Path | None = None
    answer: str | Path | Sequence[str | Path] | None = None
    key: str | Path | None = None
    genre: str | None = None
    scale: str | None = None
    curve: bool = False
    marks: str | Path | Sequence[str | Path] | None = None
    moderate: bool = False
    review: str | int | None = None
    model: str | Path | None = None
    device: str = "auto"
    confidence: float | None = None
    text: str | None = None
    id: str | None = None
    sheet: str | None = None
    assignment: str | None = None
    keep: tuple[str, ...] = ()
    roster: str | Path | None = None
    previous: str | Path | None = None
    accommodations: str | Path | None = None
    annotate: bool = False

    @property
    def marks_files(self) -> list[Path]:
        given = [self.marks] if isinstance(self.marks, str | os.PathLike) else self.marks or ()
        return [Path(path) for path in dict.fromkeys(given) if path]

    @property
    def answers(self) -> list[str | Path]:
        given = [self.answer] if isinstance(self.answer, str | os.PathLike) else self.answer or ()
        return [answer for answer in given if str(answer).strip()]

    @property
    def other_files(self) -> list[str | Path]:
        """Every option that may name a file to read, which is then neither work to grade nor a place for the report."""
        options = (self.roster, self.prompt, self.rubric, self.previous, self.accommodations, *self.marks_files)
        return list(filter(None, (*options, self.key, *self.answers)))

    def repeated_options(self) -> tuple[str, ...]:
        """The options that a report does not pass on, and that grading the same work again therefore needs."""
        names = ("text", "id", "sheet", "assignment", "roster", "review", "confidence", "previous", "accommodations")
        pairs = [
            *((name, getattr(self, name)) for name in (*names, "key")),
            *(("keep", column) for column in self.keep),
        ]
        return tuple(word for name, value in pairs if value is not None for word in (f"--{name}", str(value)))
