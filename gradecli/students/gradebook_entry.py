"""A student's place in a gradebook or a roster."""

from dataclasses import dataclass

PARTICIPANT = r"(participante?|partecipante|teilnehmer\D{0,3}|deelnemer)\s*"


@dataclass(frozen=True, kw_only=True)
class GradebookEntry:
    row: int
    name: str
    ids: tuple[str, ...]  # one for each column that identifies students
    current: str = ""  # the mark that is there already
    maximum: float | None = None
    locked: bool = False

    @property
    def who(self) -> str:
        identifier = next(filter(None, self.ids), "").lstrip("#")
        return f"{self.name} ({identifier})" if self.name and identifier else self.name or identifier
