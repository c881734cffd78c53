"""Reads the parts that people marked in PERSUADE's arguments."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import PartKind
from trainer.corpora.rows import read_rows
from trainer.corpora.splits import grouped

NO_PART = len(PartKind)  # a title, a greeting, a transition or something off the point
_KINDS = {kind.value: number for number, kind in enumerate(PartKind)}
_KINDS["concluding statement"] = _KINDS[PartKind.CONCLUSION]
_EFFECTIVENESS = {"Ineffective": -1.0, "Adequate": 0.0, "Effective": 1.0}


@dataclass(frozen=True, eq=False)
class Argument:
    id: str
    prompt: str
    text: str
    parts: list[tuple[int, int, int, float]]  # start, end, kind, and effectiveness or nan

    def labels(self, places: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The kind and effectiveness of the part at each of these places in the text."""
        kinds, effectiveness = np.full(len(places), NO_PART), np.full(len(places), np.nan)
        for start, end, kind, rating in self.parts:
            inside = (start <= places) & (places < end)
            kinds[inside], effectiveness[inside] = kind, rating
        return kinds, effectiveness


def read_arguments(folder: Path) -> list[Argument]:
    arguments = []
    for prefix in ("", "more_"):
        rows = grouped(read_rows(folder, f"{prefix}elements.csv"), lambda row: row["id"])
        for essay in read_rows(folder, f"{prefix}essays.csv") if rows else ():
            if parts := [_part(row) for row in rows.get(essay["essay_id"], ())]:
                arguments.append(Argument(essay["essay_id"], essay["prompt"], essay["text"], parts))
    return arguments


def _part(row: dict[str, str]) -> tuple[int, int, int, float]:
    rating = _EFFECTIVENESS.get(row.get("effectiveness", ""), np.nan)
    return int(row["start"]), int(row["end"]), _KINDS[row["element"].lower()], rating
