"""Finds the rubric that `--rubric` names."""

from pathlib import Path

from gradecli.errors import GradeError
from gradecli.marking.rubrics import BUILT_IN, Rubric


def load_rubric(name_or_path: str | Path) -> Rubric:
    if built_in := BUILT_IN.get(str(name_or_path).strip().lower()):
        return built_in
    raise GradeError(f"There is no rubric '{name_or_path}'. The built-in ones are {', '.join(BUILT_IN)}.")
