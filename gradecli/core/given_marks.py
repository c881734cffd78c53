"""What a teacher has typed for one student."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gradecli.core.records import Mark, Result


@dataclass(frozen=True)
class GivenMarks:
    """Marks by criterion, on the run's scale. What is stale was given to another version of the work."""

    marks: dict[str, Mark] = field(default_factory=dict)
    comment: str = ""
    stale_marks: dict[str, Mark] = field(default_factory=dict)
    stale_comment: str = ""

    @classmethod
    def of(cls, result: Result) -> "GivenMarks":
        return cls(result.teacher_marks, result.comment, result.stale_marks, result.stale_comment)

    def __bool__(self) -> bool:
        return bool(self.marks or self.comment or self.stale_marks or self.stale_comment)

    def gone_stale(self) -> "GivenMarks":
        return GivenMarks(stale_marks=self.stale_marks | self.marks, stale_comment=self.comment or self.stale_comment)

    def joined(self, other: "GivenMarks") -> "GivenMarks":
        """Both comments are kept. Where both have a mark, `other`'s is taken."""
        return GivenMarks(
            self.marks | other.marks,
            joined_comments([self.comment, other.comment]),
            self.stale_marks | other.stale_marks,
            joined_comments([self.stale_comment, other.stale_comment]),
        )

    def applied_to(self, result: Result) -> Result:
        """A fresh mark or comment takes the place of a stale one."""
        return replace(
            result,
            scores={name: replace(score, teacher=self.marks.get(name)) for name, score in result.scores.items()},
            teacher_marks=self.marks,
            comment=self.comment,
            stale_marks={name: mark for name, mark in self.stale_marks.items() if name not in self.marks},
            stale_comment="" if self.comment else self.stale_comment,
        )


def joined_comments(comments: Iterable[str]) -> str:
    """Each on lines of its own, but no line that an earlier one has: two markers' reports may share a comment."""
    lines: list[str] = []
    for comment in filter(None, comments):
        said = {" ".join(line.split()) for line in lines}
        lines += [line for line in comment.split("\n") if " ".join(line.split()) not in said]
    return "\n".join(lines)
