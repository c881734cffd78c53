"""How each learning management system wants a returned file to be named."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from gradecli.core.errors import GradeError
from gradecli.intake.lms.layouts import Placed

_MOODLE_PREFIX = re.compile(r".+?_\d+_assignsubmission_[a-z]+(_?/|_)")
_GROUP = re.compile(r"\b(groupe?|gruppe|grupo|groep|team|[eé]quip[eo])(\b|\d)|^\w{0,2}\d", re.IGNORECASE)
GROUP_WORK = "it looks like a group's work, and Moodle would take the group's number for a student's"


class NotReturnable(GradeError):
    """One student's feedback cannot go back this way. The message completes "Left out, because"."""


@dataclass(frozen=True)
class System:
    entry_name: Callable[[Placed], str]  # its suffix decides the kind of file
    upload: str
    takes_groups: bool = True


def _canvas(work: Placed) -> str:
    """Canvas finds the upload by the name's first two numbers, and shows the student that upload's own name."""
    path = _path(work)
    if not work["upload"]:
        raise NotReturnable("Canvas takes files back only for work that was uploaded, not typed in or linked")
    if "/" in path:
        raise NotReturnable("the work was inside a zip, and Canvas would give the feedback that zip's name")
    numbers = [field for field in path.split("_") if field.isdecimal()]
    if work["name"] and numbers[:2] != [work["id"], work["upload"]]:
        raise NotReturnable("Canvas would take a number in the name for another student's id")
    return path


def _moodle(work: Placed) -> str:
    """Moodle reads the participant's number from the prefix. A group's number may be some participant's too."""
    prefix = _MOODLE_PREFIX.match(_path(work))
    if not prefix or _GROUP.search(work["name"]):
        raise NotReturnable(GROUP_WORK)
    return f"{prefix[0]}Feedback.docx"


def _brightspace(work: Placed) -> str:
    """Brightspace reads the numbers that open the folder's name, or the file's where there are no folders."""
    first, *inside = _path(work).split("/")
    stem = PurePosixPath(inside[-1] if inside else first).stem
    return f"{first}/{stem}.docx" if inside else f"{stem}.docx"


def _path(work: Placed) -> str:
    """As the system wrote it, without any folder that the download was put in."""
    return "/".join(work.file.parts).removeprefix(work.folder)


SYSTEMS = {
    "Canvas": System(_canvas, "on the assignment's page, choose Re-Upload Submissions"),
    "Moodle": System(
        _moodle,
        "in the assignment's submissions, choose Upload multiple feedback files in a zip, and check the names it lists",
        takes_groups=False,
    ),
    "Brightspace": System(_brightspace, "in the assignment's submissions, choose Add Feedback Files"),
}
