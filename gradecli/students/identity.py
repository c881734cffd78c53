"""Who a piece of work belongs to, as far as its file or row says."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from gradecli.core.records import Submission


@dataclass(frozen=True, slots=True)
class Identity:
    id: str
    name: str = ""
    official: bool = False  # a real id, not a name, file name or row number standing in for one
    aliases: tuple[str, ...] = ()  # other ids and addresses
    clue: str = ""  # a path that may have the student's name in it


class Source(Protocol):
    """Knows its students at once, and reads their work, in the same order, only when asked."""

    @property
    def identities(self) -> Sequence[Identity]: ...

    def read(self) -> Iterator[Submission]: ...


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
