"""A teacher's own questions, and what is found in an answer to one."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Question:
    """`name` is its criterion's. With neither model `answers` nor `points`, only the teacher's marks can teach it."""

    name: str
    text: str = ""
    answers: tuple[str, ...] = ()  # any one of which is enough
    points: tuple[str, ...] = ()
    wanted: int = 0  # how many of the points earn full marks
    worth: int | float = 2
    column: str = ""  # of the export, where the key names it

    @property
    def has_key(self) -> bool:
        return bool(self.answers or self.points)

    @property
    def key_lines(self) -> list[str]:
        lines = [f"Or: {answer}" if index else answer for index, answer in enumerate(self.answers)]
        if self.points:
            count = "All" if self.wanted == len(self.points) else f"Any {self.wanted}"
            lines += [f"{count} of:", *(f"{number}. {point}" for number, point in enumerate(self.points, 1))]
        return lines


class Outcome(StrEnum):
    MADE = "made"
    PARTLY = "partly"
    MISSED = "missed"
    CONTRADICTED = "contradicted"


OUTCOMES = {
    Outcome.MADE: "Makes",
    Outcome.PARTLY: "Partly makes",
    Outcome.MISSED: "Misses",
    Outcome.CONTRADICTED: "Contradicts",
}


@dataclass(frozen=True)
class Point:
    """One of the key's points, or a sentence of the model answer that is nearest to the student's."""

    text: str
    outcome: Outcome


@dataclass(frozen=True)
class Answer:
    """Answers to a question that say the same share a `group`. In it, those in the same words share a `wording`."""

    text: str
    group: int = 0
    wording: int = 0
    points: tuple[Point, ...] = ()

    def place(self, question: str, *, exactly: bool = False) -> str:
        """As the workbook names its group, or its wording."""
        return f"{question} #{self.group}" + f".{self.wording}" * exactly
