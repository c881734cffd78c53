"""The whole class: who is done, who is unread and who is held back."""

from dataclasses import dataclass, replace

from gradecli.core import wording
from gradecli.core.records import Status
from gradecli.marking.holding import hold
from gradecli.review.marking import Marking
from gradecli.review.views import grid
from gradecli.review.views.work import title_of


@dataclass(frozen=True)
class Line:
    number: int
    title: str
    is_marked: bool
    is_begun: bool  # it has a mark of the teacher's, if not all
    is_unread: bool
    is_disputed: bool
    mark: str
    comment: str
    id: str = ""
    class_name: str = ""
    flags: str = ""
    held: str = ""  # why

    @property
    def filters(self) -> list[str]:
        fits = {"marked": self.is_marked, "unread": self.is_unread, "flagged": self.flags, "held": self.held}
        return ["all", *(name for name, is_so in fits.items() if is_so)]


def roll(marking: Marking) -> list[Line]:
    """In the order of marking."""
    rubric, is_blind = marking.info.rubric, marking.is_blind
    disputed, lines = {student for student, _ in marking.ledger.disputes}, []
    for position in marking.order:
        result, is_marked = marking.current(position), marking.is_marked(position)
        line = Line(
            number=position + 1,
            title=title_of(marking, position),
            is_marked=is_marked,
            is_begun=bool(result.teacher_marks),
            is_unread=bool(result.text.strip()) and not result.was_read,
            is_disputed=result.id in disputed,
            mark=grid.total(result, rubric) if is_marked or not is_blind else "",
            comment=wording.shortened(result.comment, 70),
        )
        if not marking.is_nameless(position):
            held = None if rubric.lead.labels else hold(result, rubric)
            flags = [wording.STATUSES[result.status]] * (result.status is not Status.SCORED)
            flags += (wording.FLAGS[flag.code] for flag in result.flags)
            line = replace(
                line,
                id=result.id if result.name not in ("", result.id) else "",
                class_name=result.class_name,
                flags=", ".join(dict.fromkeys(flags)),
                held=held.reason if held else "",
            )
        lines.append(line)
    return lines
