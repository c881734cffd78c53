"""Students' ids, as systems decorate them and spreadsheets alter them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

PARTICIPANT = r"(participante?|partecipante|teilnehmer\D{0,3}|deelnemer)\s*"
_DECORATION = re.compile(rf"^(#|{PARTICIPANT}(?=\d+$))", re.IGNORECASE)  # Brightspace's and Moodle's
_WHOLE_NUMBER = re.compile(r"0*(\d+)([.,]0+)?")
_NUMBERED = re.compile(r" \(\d+\)$")
_MOST_COUNTED_DIGITS = 4


def bare_id(cell: str) -> str:
    """Without what a system puts before it."""
    return _DECORATION.sub("", cell)


def id_key(written: str) -> str:
    """What is compared: no case, decoration or extra spaces, and none of the zeros that a spreadsheet drops or adds."""
    plain = bare_id(" ".join(unicodedata.normalize("NFKC", written).split()).lstrip("'")).casefold()
    number = _WHOLE_NUMBER.fullmatch(plain)
    return number[1] if number else plain


def id_form(written: str) -> str:
    """What the ids that one system gives have in common, such as being of four digits."""
    own, at, domain = id_key(written).partition("@")
    return re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "a", own)) + at + domain


def could_be_a_count(written: str) -> bool:
    """Whether another list may well have the same id for someone else, since both count their students."""
    return id_key(written).isdecimal() and len(id_key(written)) <= _MOST_COUNTED_DIGITS


def unique_ids(wanted: Sequence[str]) -> list[str]:
    """The first to ask for an id gets it; the next gets `id (2)`."""
    taken = set(wanted)
    uses: Counter[str] = Counter()
    given = []
    for identifier in wanted:
        uses[identifier] += 1
        numbered = identifier
        if uses[identifier] > 1:
            while (numbered := f"{identifier} ({uses[identifier]})") in taken:
                uses[identifier] += 1
            taken.add(numbered)
        given.append(numbered)
    return given


def unnumbered(given: str) -> str:
    """The id that was asked for. The number after it only follows the order of the input."""
    return _NUMBERED.sub("", given)
