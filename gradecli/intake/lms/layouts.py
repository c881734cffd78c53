"""How each learning management system names the files in its download. A new system is one more entry."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gradecli.files.file import File


@dataclass(frozen=True)
class Layout:
    """`pattern` is matched from the start of any folder or file name in a path. All of its groups are optional:

    id, name     whose work it is
    assignment   what it was handed in for
    attempt      a number or a time; the highest is graded
    upload       a number that rises with each file handed in
    late         matches if the work is late
    titled       matches a page that the system heads with "assignment: student"
    receipt      matches a Blackboard receipt
    """

    name: str
    pattern: str
    not_work: str = "(?!)"  # the system's own files
    gradebook_id: bool = True  # whether the gradebook knows students by this id
    mixes_assignments: bool = False
    loose: bool = False  # ordinary file names can fit the pattern by chance


_ATTEMPT = "attempt|poging|[Vv]ersuch|intento?|tentativ[aeo]|fors[øö]k|försök|forsøg"
LAYOUTS = (
    Layout("Moodle", r"(?P<name>[^/]+?)_(?:(?P<id>\d*)_)?assignsubmission_(?:file|onlinetext)"),
    Layout(
        "Blackboard",
        rf"(?P<assignment>[^/]+)_(?P<id>[^/_]+)_(?:{_ATTEMPT})_(?P<attempt>\d{{4}}(?:-\d\d){{5}})"
        r"(?:(?P<receipt>\.txt$)|[_.])",
    ),
    Layout(
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - "
        r"(?P<attempt>(?:(?! - )[^/]){0,30}?20\d\d(?:(?! - )[^/]){3,25}?(?:(?<=[AP]M)|(?=/| - |\.zip)))",
        not_work=r"^index\.html$",
        gradebook_id=False,
    ),
    Layout(
        "Teams",
        r"Submitted files(?:\.zip)?/(?P<name>[^/]+)/(?P<assignment>[^/]+)/(?:Version (?P<attempt>\d{1,6})/)?",
        not_work=r"(^|/)Working files/",
        mixes_assignments=True,
    ),
    Layout(
        "Sakai",
        r"(?P<name>[^/(),]+, [^/()]*[^/() ])\((?P<id>[^/()]+)\)/",
        not_work=r"\)/(timestamp\.txt|comments\.txt|feedbackText\.html|Feedback [Aa]ttachment.*)$|^grades\.(csv|xls)$",
    ),
    Layout("Open edX", r"\[\d+\] - (?P<id>[^/]+?) - ", not_work=r"^(submissions|downloads)\.csv$"),
    Layout("Canvas", r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{5})_(?:(?P<upload>\d+)_|(?P<titled>text|link)\.html$)"),
    # The name in a quiz's upload has lost its accented letters, and could only contradict the id.
    Layout(
        "Canvas quiz",
        r"[-\w]{0,200}?(?P<id>[1-9]\d*)_question_(?P<assignment>\d+)_(?P<upload>\d{1,19})_",
        mixes_assignments=True,
    ),
    Layout(
        "Canvas",
        r"(?P<name>[^/\sA-Z]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_"
        r"(?:(?P<upload>[1-9]\d{0,18})_|(?P<titled>text|link)\.html$)",
        loose=True,
    ),
    Layout("Turnitin", r"(?P<id>\d{9,10}) ?- ?(?P<name>[^/]+)\.\w+$", not_work=r"^manifest\.txt$", loose=True),
)


@dataclass(frozen=True)
class Placed:
    """A file, and what its path says about it."""

    file: File
    layout: Layout
    folder: str  # where the download starts
    said: dict[str, str]

    def __getitem__(self, group: str) -> str:
        return self.said.get(group) or ""


def place_files(files: Sequence[File]) -> tuple[list[Placed | File], list[File]]:
    """Each file with its layout, if it has one; and apart, the files that the system itself added."""
    placed = [_place(file) for file in files]
    downloads = defaultdict(list)
    for item in placed:
        if isinstance(item, Placed):
            downloads[item.layout, item.folder].append(item)
    chance = {download for download, items in downloads.items() if download[0].loose and _fits_by_chance(items)}
    genuine = downloads.keys() - chance
    own_files = re.compile("|".join({layout.not_work for layout, _ in genuine}) or "(?!)")
    work: list[Placed | File] = []
    added = []
    for file, item in zip(files, placed, strict=True):
        known = isinstance(item, Placed) and (item.layout, item.folder) in genuine
        if own_files.search(file.label) or (not known and own_files.search(file.name)):
            added.append(file)
        else:
            work.append(item if known else file)
    return work, added


def _place(file: File) -> Placed | File:
    # The name of an input folder or archive says nothing of one student, so a match must reach past it.
    path = "/".join(file.parts)[:2000]
    inside = len(path) - len(file.label)
    for start in (0, *(slash.end() for slash in re.finditer("/", path))):
        for layout in LAYOUTS:
            found = re.compile(layout.pattern).match(path, start)
            if found and found.end() > inside:
                return Placed(file, layout, path[:start], found.groupdict())
    return file


def _fits_by_chance(items: list[Placed]) -> bool:
    """As smith_2024_10_05.txt and jones_2024_10_05.txt do, or essay_2024_1_smith.txt and essay_2024_2_jones.txt."""
    people = {(item["id"], item["name"]) for item in items}
    if len({identifier for identifier, _ in people}) < len(people):
        return True
    short = all(0 < len(item["upload"]) < 4 for item in items)
    return len({name for _, name in people}) == 1 and len(items) > (1 if short else 3)
