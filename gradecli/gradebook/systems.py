"""How each learning management system lays out the file that it exports and imports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gradecli.students.ids import PARTICIPANT
from gradecli.tables.headers import key

_WORKSHEET_UPLOAD = "in the assignment's submissions, choose Upload grading worksheet"


@dataclass(frozen=True)
class System:
    """Titles of columns are written as `headers.key` gives them."""

    name: str
    signature: tuple[str, ...]  # columns that it always has
    mark_header: str  # the pattern of a column of marks, with a group `title` and perhaps `maximum` and `kind`
    ids: tuple[str, ...]
    upload: str  # how to bring the file back
    has_points_row: bool = False  # the maximum is in a row above the students
    is_worksheet: bool = False  # Moodle's: each mark is followed by its maximum, and by whether it can be changed
    first_id: str = ""  # the pattern of the first student's id, where no title gives the system away
    one_assignment: bool = False

    def recognises(self, headers: Sequence[str], first_cell: str = "") -> bool:
        if self.first_id:
            return bool(re.fullmatch(self.first_id, first_cell, re.IGNORECASE))
        return set(self.signature) <= set(map(key, headers)) and any(map(self.parse, headers))

    def parse(self, header: str) -> re.Match[str] | None:
        return re.fullmatch(self.mark_header, " ".join(header.split()), re.IGNORECASE)


SYSTEMS = (
    System(
        "Blackboard",
        (),
        r"(?P<title>.+?) ?(\[[^\[\]:]*: ?(?P<maximum>[\d.,]+)? ?(?P<kind>[^\[\]]*)\])? ?\|\d+",
        ("username", "studentid"),
        "in the Grade Center, choose Work Offline, then Upload",
    ),
    System(
        "Brightspace",
        ("endoflineindicator",),
        r"(?P<title>.+?) (Points Grade|(?P<kind>Grade Symbol|Text Grade))"
        r"( ?<(.*?MaxPoints: ?(?P<maximum>[\d.,]+))?.*>)?",
        ("orgdefinedid", "username", "email"),
        "in Grades, choose Import. Brightspace may publish imported marks to students at once",
    ),
    System(
        "Canvas",
        ("id",),
        r"(?P<title>.+) \(\d+\)",
        ("id", "sisuserid", "sisloginid", "integrationid"),
        "in the Gradebook, choose Import",
        has_points_row=True,
    ),
    System(
        "Moodle",
        ("identifier",),
        r"(?P<title>Grade)",
        ("identifier", "emailaddress", "idnumber"),
        _WORKSHEET_UPLOAD,
        is_worksheet=True,
        one_assignment=True,
    ),
    # The same worksheet in another language.
    System("Moodle", (), r"(?P<title>.+)", (), _WORKSHEET_UPLOAD, is_worksheet=True, first_id=rf"{PARTICIPANT}\d+"),
    System(
        "Moodle",
        ("lastdownloadedfromthiscourse",),
        r"([^:]+: )?(?P<title>.+) \((Real|(?P<kind>Percentage|Letter))\)",
        ("idnumber", "emailaddress", "username"),
        "in Grades, choose Import, and map the column to its grade item",
    ),
)
