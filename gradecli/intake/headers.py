"""What the usual column titles mean, and which row of a sheet holds them."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import median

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
_LONGEST_TITLE_WORDS = 40


def key(title: str) -> str:
    """The title without case, accents, spaces or punctuation."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", title).casefold() if letter.isalnum())


def count_known(cells: Sequence[str]) -> int:
    """How many different cells are usual titles."""
    titles = {key(cell) for cell in cells if len(cell) < 40}
    return sum(title in _KNOWN or bool(TEXT.fullmatch(title)) for title in titles)


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """Which of a sheet's first filled rows names the columns. None where the data starts at once."""
    known = [count_known(row) for row in rows]
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(known, default=0) >= 2:
        return max(range(len(rows)), key=lambda index: (known[index], known[index] / max(widths[index], 1)))
    wide = [index for index, width in enumerate(widths) if width > max(1, median(widths) / 2)]
    titled = [index for index, count in enumerate(known) if count and not _is_data(rows[index])]
    # A cell may read "Essay" in a row of data too. That row is no wider than the header above it.
    titled = [index for index in titled if widths[index] > max(widths[:index], default=0) or widths[index] < 3]
    if titled:
        return max(titled, key=widths.__getitem__)
    if not wide:
        return 0 if rows and not _is_data(rows[0]) else None
    return None if _is_data(rows[wide[0]]) else wide[0]


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _is_data(row: Sequence[str]) -> bool:
    """A row that starts with a number, or that holds an essay with no usual title beside it."""
    first = next((cell.strip() for cell in row if cell.strip()), "")
    return first.isdigit() or (not count_known(row) and len(" ".join(row).split()) > _LONGEST_TITLE_WORDS)
