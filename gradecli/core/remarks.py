"""The teacher's last word on feedback: a comment on some words, or a verdict on a highlight or on advice."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum


class Subject(StrEnum):
    WORDS = "words"
    HIGHLIGHT = "highlight"
    STEP = "step"
    STRENGTH = "strength"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRITTEN = "written"  # in the teacher's own words
    DISMISSED = "dismissed"


@dataclass(frozen=True)
class Remark:
    """It holds the wording that was accepted, so that a later model cannot change what the teacher has signed."""

    subject: Subject
    start: int  # equal to `end` where the words are not in the scored text
    end: int
    quotation: str
    verdict: Verdict = Verdict.WRITTEN
    text: str = ""
    kind: str = ""  # of the highlight or the step
    title: str = ""  # of the step

    @property
    def key(self) -> str:
        """A result has one remark for each. An essay has one strength, and one step of each kind."""
        is_placed = self.subject in (Subject.WORDS, Subject.HIGHLIGHT)
        place = f":{self.start}:{self.end}" if self.start < self.end else f":{self.quotation}"
        return f"{self.subject}:{self.kind}{place * is_placed}"

    def placed_in(self, text: str) -> "Remark":
        """The same work may be trimmed or spaced otherwise when it is read again."""
        if self.start == self.end or text[self.start : self.end] == self.quotation:
            return self
        found = re.finditer(r"\s+".join(map(re.escape, self.quotation.split())), text)
        if nearest := min(found, key=lambda match: abs(match.start() - self.start), default=None):
            return replace(self, start=nearest.start(), end=nearest.end(), quotation=nearest[0])
        return replace(self, start=0, end=0)
