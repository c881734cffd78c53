"""How each learning management system lays out the file that it exports and imports."""

import re
from dataclasses import dataclass

from gradecli.tables.table import Table


@dataclass(frozen=True)
class System:
    """Titles of columns are written as `Table.meanings` gives them, whatever the language."""

    name: str
    signature: tuple[str, ...]  # columns that it always has
    mark_header: str  # the pattern of a column of marks, with a group `title` and perhaps `maximum` and `kind`
    ids: tuple[str, ...]
    upload: str  # how to bring the file back
    has_points_row: bool = False  # the maximum is in a row above the students
    is_worksheet: bool = False  # Moodle's for one assignment, with a maximum and a lock in each row
    last_identity: str = ""  # the column that ends those about the student, where the first of marks does not
    decimal_sign: str = ""  # where it is always the same
    imports_every_column: bool = True

    def recognises(self, table: Table) -> bool:
        return set(self.signature) <= set(table.meanings) and bool(self.mark_columns(table))

    def mark_columns(self, table: Table) -> dict[int, str]:
        """Their titles, by position."""
        if self.is_worksheet:
            return {at: table.headers[at] for at, title in enumerate(table.meanings) if title == "grade"}
        return {at: found["title"] for at, header in enumerate(table.headers) if (found := self.parse(header))}

    def parse(self, header: str) -> re.Match[str] | None:
        return re.fullmatch(self.mark_header, " ".join(header.split()), re.IGNORECASE)


SYSTEMS = (
    System(
        "Blackboard",
        (),
        r"(?P<title>.+?) ?(\[[^\[\]:]*: ?(?P<maximum>\d[\d., ]*)? ?(?P<kind>[^\[\]]*)\])? ?\|\d+",
        ("username", "studentid"),
        "in the Grade Center, choose Work Offline, then Upload",
    ),
    System(
        "Brightspace",
        ("endoflineindicator",),
        r"(?P<title>.+?) ?(Points Grade|(?P<kind>Grade Symbol|Text Grade)|(?=<[^<>:]*: ?\d))"
        r"( ?<([^<>:]*: ?(?P<maximum>[\d.,]+))?.*>)?",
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
        last_identity="section",
    ),
    System(
        "Moodle",
        ("identifier",),
        r"(?P<title>.+)",
        ("identifier", "emailaddress", "idnumber"),
        "in the assignment's submissions, choose Upload grading worksheet",
        is_worksheet=True,
    ),
    System(
        "Moodle",
        ("lastdownloadedfromthiscourse",),
        r"([^:]+: )?(?P<title>.+) \((?P<kind>[^()]+)\)",
        ("idnumber", "emailaddress", "username"),
        "in Grades, choose Import, and map the column to its grade item",
        decimal_sign=".",  # its import takes a point in every language, and a comma only in some
        imports_every_column=False,
    ),
)
