"""A teacher's fitted scale, kept for the next class."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Rubric
from gradecli.marking.scales import Conversion

FORMAT_VERSION = 1
_KIND = "grade scale"
_LARGEST = 1_000_000


@dataclass(frozen=True)
class SavedScale:
    model: str
    model_checksum: str
    rubric: Rubric
    marks: int  # how many of the teacher's marks it rests on
    conversions: dict[str, Conversion]

    def to_json(self) -> dict[str, Any]:
        return {"kind": _KIND, "format_version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "SavedScale":
        conversions = {
            name: Conversion(
                {trait: float(weight) for trait, weight in fitted["weights"].items()},
                *(float(fitted[part]) for part in ("shift", "intercept", "slope", "error")),
            )
            for name, fitted in stored["conversions"].items()
        }
        rubric = Rubric.from_json(stored["rubric"])
        return cls(str(stored["model"]), stored["model_checksum"], rubric, int(stored["marks"]), conversions)

    @classmethod
    def read(cls, path: Path) -> "SavedScale":
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(_LARGEST), parse_constant=int)  # refuses NaN and Infinity
            if stored["kind"] == _KIND and stored["format_version"] > FORMAT_VERSION:
                raise GradeError(f"The scale {path} was saved by a newer version of grade. Upgrade grade to use it.")
            return cls.from_json(stored)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise GradeError(f"{path} is not a scale that --save-scale wrote, or is damaged. Save it again.") from error


def is_scale_file(path: Path) -> bool:
    return path.suffix.lower() == ".json"
