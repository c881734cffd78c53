"""What is kept of each text for the measures: its marks, human and machine, and no text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gradecli.core.records import FlagCode, Score
from gradecli.evaluation.human_marks import HumanMark
from gradecli.evaluation.selection import same_value

BLANK = "(blank)"
SMALLEST_PROMPT = 5  # with fewer texts, a prompt counts only toward the pooled figures


@dataclass(frozen=True, slots=True)
class Case:
    """One text's human mark for one criterion. `score` is None where the model gave no mark."""

    human: HumanMark
    score: Score | None
    words: int
    flags: tuple[FlagCode, ...] = ()
    prompt: str = ""
    groups: tuple[str, ...] = ()  # its cell in each column of --by
    id: str = ""


def scored(cases: Iterable[Case]) -> list[tuple[Case, Score]]:
    return [(case, case.score) for case in cases if case.score]


def positions_of(cells: Sequence[str]) -> dict[str, list[int]]:
    """Where each value is, under its first spelling, with numbers in order and blanks last."""
    names: dict[str, str] = {}
    positions: dict[str, list[int]] = {}
    for position, cell in enumerate(cells):
        name = names.setdefault(same_value(cell), " ".join(cell.split()) or BLANK)
        positions.setdefault(name, []).append(position)
    return dict(sorted(positions.items(), key=lambda item: _order(item[0])))


def _order(name: str) -> tuple[bool, int, str]:
    return name == BLANK, len(name) if name.isdigit() else 1000, name.casefold()
