"""What a teacher has typed for one student."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gradecli.core.records import Mark, Result
from gradecli.core.remarks import Remark, Verdict


@dataclass(frozen=True)
class GivenMarks:
    """Marks by criterion, on the run's scale. What is stale was given to another version of the work."""

    marks: dict[str, Mark] = field(default_factory=dict)
    comment: str = ""
    stale_marks: dict[str, Mark] = field(default_factory=dict)
    stale_comment: str = ""
    remarks: tuple[Remark, ...] = ()
    by_marker: dict[str, dict[str, int | float]] = field(
        default_factory=dict
    )  # by criterion, where several have marked

    @classmethod
    def of(cls, result: Result) -> "GivenMarks":
        stale = (result.stale_marks, result.stale_comment)
        return cls(result.teacher_marks, result.comment, *stale, result.remarks, result.by_marker)

    def __bool__(self) -> bool:
        return bool(
            self.marks or self.comment or self.stale_marks or self.stale_comment or self.remarks or self.by_marker
        )

    def gone_stale(self) -> "GivenMarks":
        written = [f"“{each.quotation}”: {each.text}" for each in self.remarks if each.verdict is Verdict.WRITTEN]
        comment = joined_comments([self.comment or self.stale_comment, *written])
        return GivenMarks(stale_marks=self.stale_marks | self.marks, stale_comment=comment)

    def joined(self, other: "GivenMarks") -> "GivenMarks":
        """Both comments are kept. Where both have a mark, `other`'s is taken."""
        return GivenMarks(
            self.marks | other.marks,
            joined_comments([self.comment, other.comment]),
            self.stale_marks | other.stale_marks,
            joined_comments([self.stale_comment, other.stale_comment]),
            joined_remarks([*self.remarks, *other.remarks]),
            self.by_marker | other.by_marker,
        )

    def applied_to(self, result: Result) -> Result:
        """A fresh mark or comment takes the place of a stale one. A mark that is cleared takes its markers' with it."""
        cleared = result.teacher_marks.keys() - self.marks
        return replace(
            result,
            scores={name: replace(score, teacher=self.marks.get(name)) for name, score in result.scores.items()},
            teacher_marks=self.marks,
            by_marker={name: marks for name, marks in self.by_marker.items() if name not in cleared},
            comment=self.comment,
            stale_marks={name: mark for name, mark in self.stale_marks.items() if name not in self.marks},
            stale_comment="" if self.comment else self.stale_comment,
            remarks=joined_remarks(remark.placed_in(result.text) for remark in self.remarks),
        )


def joined_comments(comments: Iterable[str]) -> str:
    """Each on lines of its own, but no line that an earlier one has: two markers' reports may share a comment."""
    lines: list[str] = []
    for comment in filter(None, comments):
        said = {" ".join(line.split()) for line in lines}
        lines += [line for line in comment.split("\n") if " ".join(line.split()) not in said]
    return "\n".join(lines)


def joined_remarks(remarks: Iterable[Remark]) -> tuple[Remark, ...]:
    """One on each thing. The later verdict holds, but nothing that a teacher wrote is dropped."""
    found: dict[str, Remark] = {}
    for remark in remarks:
        if (first := found.get(remark.key)) and first.verdict is Verdict.WRITTEN:
            remark = replace(first, text=joined_comments([first.text, remark.text * (remark.verdict is first.verdict)]))
        found[remark.key] = remark
    return tuple(found.values())
