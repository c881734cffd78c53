"""What the usual column titles mean, and which row of a sheet holds them."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

from gradecli.core.printable import without_piled_marks

# Titles are compared as `key` gives them. Identifiers are in order of preference.
IDENTIFIERS = (
    *("id", "studentid", "studentnumber", "studentno", "pupilid", "learnerid", "candidatenumber", "candidateno"),
    *("candidateid", "identifier", "idnumber", "orgdefinedid", "sisuserid", "sisid", "userid", "essayid", "textid"),
    *("submissionid", "username", "sisloginid", "login", "rollnumber", "rollno", "matrikelnummer"),
)
ADDRESSES = ("emailaddress", "email", "studentemail", "schoolemail", "emailadresse")
FULL_NAMES = (
    *("name", "fullname", "studentname", "student", "pupil", "pupilname", "learner", "learnername", "candidate"),
    *("yourname", "yourfullname", "whatisyourname", "whatisyourfullname", "firstandlastname", "name2", "author"),
    *("nombre", "nome"),
)
FIRST_NAMES = ("firstname", "givenname", "forename", "first", "vorname", "prenom", "recipientfirstname")
LAST_NAMES = ("lastname", "surname", "familyname", "last", "nachname", "nom", "recipientlastname")
CLASSES = ("class", "classname", "section", "period", "classperiod", "yourclass", "homeroom", "tutorgroup", "klasse")
TEXT = re.compile(
    r"(student|your|full|final|online)?"
    r"(text|essay|response|answer|writing|submission|composition|body|message|email|content|aufsatz|texto|texte)"
    r"(text|body|content)?\d*"
)
_OTHERS = ("timestamp", "starttime", "completiontime", "startdate", "enddate", "prompt", "score", "mark", "grade")
_KNOWN = {*IDENTIFIERS, *ADDRESSES, *FULL_NAMES, *FIRST_NAMES, *LAST_NAMES, *CLASSES, *_OTHERS, "overall", "label"}
_LONGEST_TITLE_WORDS = 15
# A form's titles are questions.
_ASKED = (
    ("studentid", re.compile(r".{0,20}(student|pupil|candidate)(id|number)(number)?(\d+digits|here|please)?")),
    ("firstname", re.compile(r"(whatis|(please)?(enter|type|write))?yourfirstname")),
    ("lastname", re.compile(r"(whatis|(please)?(enter|type|write))?your(last|sur|family)name")),
    ("name", re.compile(r"(whatis|(please)?(enter|type|write))?(your|students?)?(full)?name(first|last).*")),
    ("name", re.compile(r"(whatis|(please)?(enter|type|write))?(your|students?)(full|firstandlast)?name(here)?")),
    ("class", re.compile(r"(which|what|whatisyour|(select|choose)?your)(class|period|section){1,2}(areyouin)?")),
    ("email", re.compile(r"(whatis|enter)?your(school)?email(address)?|direcciondecorreoelectronico|adresseemail")),
    (
        "timestamp",
        re.compile(r"marcatemporal|zeitstempel|horodateur|carimbodedatahora|tijdstempel|tidsstampel|tidsstempel"),
    ),
)


def key(title: str) -> str:
    """The title without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", without_piled_marks(title)).casefold()))


def meaning(title: str) -> str:
    """The usual title that this one stands for, else its own key."""
    written = key(title)
    return next((usual for usual, asked in _ASKED if written not in _KNOWN and asked.fullmatch(written)), written)


def count_known(cells: Sequence[str]) -> int:
    """How many different cells are usual titles."""
    titles = {meaning(cell) for cell in cells if len(cell) < 60}
    return sum(map(is_known, titles))


def is_known(title: str) -> bool:
    return title in _KNOWN or bool(TEXT.fullmatch(title))


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Which of a sheet's first filled rows names the columns. None where the data starts at once."""
    known = [count_known(row) for row in rows]
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(known, default=0) >= 2:
        return max(range(len(rows)), key=lambda index: (known[index], known[index] / max(widths[index], 1)))
    wide = [index for index, width in enumerate(widths) if width > max(1, median(widths) / 2)]
    titled = [index for index, count in enumerate(known) if count and not _starts_with_number(rows[index])]
    # A cell may read "Essay" in a row of data too. That row is no wider than the header above it.
    titled = [index for index in titled if widths[index] > max(widths[:index], default=0) or widths[index] < 3]
    if titled:
        return max(titled, key=widths.__getitem__)
    first = wide[0] if wide else 0
    return None if not rows or _is_data(rows[first], rows[first + 1 :]) else first


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _starts_with_number(row: Sequence[str]) -> bool:
    return next((cell.strip() for cell in row if cell.strip()), "").isdigit()


def _is_data(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """A long cell is an essay and not a question, unless a word beside it heads a column of numbers or addresses."""
    if _starts_with_number(row):
        return True
    for index, cell in enumerate(row):
        column = [other[index] for other in below if index < len(other) and other[index].strip()]
        if cell.strip() and column and not _is_value(cell) and all(map(_is_value, column)):
            return False
    return any(len(cell.split()) > _LONGEST_TITLE_WORDS and not cell.strip().endswith("?") for cell in row)


def _is_value(cell: str) -> bool:
    return len(cell.split()) < 5 and bool(re.search(r"[\d@]", cell))
