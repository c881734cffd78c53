"""A student's place in a gradebook or a roster."""

from dataclasses import dataclass
from functools import cached_property

from gradecli.students.identity import Identity


@dataclass(frozen=True, kw_only=True)
class GradebookEntry:
    row: int
    name: str
    ids: tuple[str, ...]  # one for each column that identifies students
    current: str = ""  # the mark that is there already
    maximum: float | None = None
    locked: bool = False
    group: str = ""
    names: tuple[str, ...] = ()  # the only marks that it takes, where the file lists them

    @cached_property
    def identity(self) -> Identity:
        first, *others = self.ids or [""]
        return Identity(
            first, self.name, any(self.ids), tuple(others), label=next(filter(None, self.ids), "").lstrip("#")
        )

    @property
    def who(self) -> str:
        return self.identity.who
