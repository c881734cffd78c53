"""Who a piece of work or a row belongs to, as far as its own file says."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Protocol

from gradecli.core.records import Result, Submission, Work
from gradecli.students.ids import unnumbered
from gradecli.students.names import Name, is_about_work, parse_name
from gradecli.tables.columns import People
from gradecli.tables.formula_guard import unguarded
from gradecli.tables.table import Row
from gradecli.text.fingerprint import text_hash

_FILE_SUFFIX = re.compile(r"\.(docx?|odt|pdf|rtf|txt|md|html?|eml)$", re.IGNORECASE)
_ROW = re.compile(r"(?P<table>.*), (?P<place>row (?P<number>\d+))")
_NUMBERED = "An earlier row has the id {} too, so this one is {}."
_NO_TEXT = text_hash("")


@dataclass(frozen=True, eq=False)
class Identity:
    """Two are equal only if they are the same one, since namesakes are alike in every field."""

    id: str
    name: str = ""
    official: bool = False  # a real id, not a name, file name or row number standing in for one
    aliases: tuple[str, ...] = ()  # other ids and addresses; in one list, those of a kind have the same position
    clue: str = ""  # a path that may have the student's name in it
    text_hash: str = ""  # of the work, where that is known
    place: str = ""  # where the work stood in the input, such as "row 7"
    label: str = ""  # the id that a report shows, where that is not `id`

    @property
    def shown(self) -> str:
        return self.label or self.id

    @property
    def who(self) -> str:
        shown = self.shown or self.name
        return shown if not self.name or shown.startswith(self.name) else f"{self.name} ({shown})"

    @property
    def has_text(self) -> bool:
        return self.text_hash not in ("", _NO_TEXT)

    @cached_property
    def stated_name(self) -> Name:
        return parse_name(self.name)

    @cached_property
    def any_name(self) -> Name:
        """Where no name is stated, the id may be one."""
        if self.name or "@" in self.id:
            return self.stated_name
        words = parse_name(_FILE_SUFFIX.sub("", self.id))
        return () if all(map(is_about_work, words)) else words


class Source(Protocol):
    """Knows its students at once, and reads their work, in the same order, only when asked."""

    @property
    def identities(self) -> Sequence[Identity]: ...

    def read(self) -> Iterator[Submission]: ...


def numbered_note(wanted: str, given: str) -> str:
    return _NUMBERED.format(wanted, given)


def _is_numbered(work: Work) -> bool:
    """Whether earlier work in the same run has its id."""
    return any(numbered_note(unnumbered(work.id), work.id) in note for note in work.notes)


def identity_in_row(row: Row, people: People, id_columns: Sequence[int]) -> Identity:
    """The student in a row of any table. A column of names is no column of ids."""
    name, cells = unguarded(people.name(row)), [unguarded(row.cells[column]) for column in id_columns]
    first, *others = ["" if cell.split() == name.split() else cell for cell in cells] or [""]
    return Identity(first, name, bool(first), tuple(others))


def identities_of(works: Iterable[Submission | Result]) -> list[Identity]:
    """The students of a run or a report, with only as much of each id as will hold in another."""
    found = []
    tables_with_ids = set()
    for work in works:
        identity, row = _identity_of(work), _ROW.fullmatch(work.source)
        is_certain = isinstance(work, Submission) and identity.official
        table = row["table"] if row and not work.name and not is_certain else None
        if row and table is not None and identity.id != row["number"]:
            tables_with_ids |= {table} if identity.id.isdecimal() else set()
            table = None
        found.append((identity, table))
    # One id may be its row's number by chance. Only if all are did the table have no ids.
    return [
        identity if table is None or table in tables_with_ids else replace(identity, id="", official=False)
        for identity, table in found
    ]


def _identity_of(work: Submission | Result) -> Identity:
    wanted, row = unnumbered(work.id) if _is_numbered(work) else work.id, _ROW.fullmatch(work.source)
    place = row["place"] if row else work.source or work.id
    own = "" if wanted == work.name or (row and wanted == place) else wanted
    if isinstance(work, Submission):
        official, aliases, fingerprint = work.has_own_id, work.aliases, text_hash(work.text)
    else:
        official, aliases, fingerprint = bool(row) or not _names_its_file(work), (), work.text_hash
    return Identity(own, work.name, official and bool(own), aliases, text_hash=fingerprint, place=place, label=work.id)


def _names_its_file(work: Work) -> bool:
    path = PurePosixPath(work.source)
    return work.id in (work.source, work.source.removesuffix(path.suffix), path.stem, path.parent.name)
