"""Writes a teacher's fitted scale for `--save-scale`."""

import json
from pathlib import Path

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.core.run_info import RunInfo
from gradecli.store.destination import atomic_write
from gradecli.store.portable import portable_model
from gradecli.store.saved_scale import is_scale_file


def check_scale_destination(path: Path, *, has_marks: bool) -> None:
    if not has_marks:
        raise GradeError("--save-scale keeps the scale that your own marks fit. Give those marks with --marks.")
    if not is_scale_file(path):
        raise GradeError(f"End the scale's name with .json, as in --save-scale {path.stem}.json.")
    if path.exists():
        raise GradeError(f"{path} already exists, so it will not be replaced. Give --save-scale a new name.")
    if not path.absolute().parent.is_dir():
        raise GradeError(f"The folder {path.parent} does not exist. Create it, or give --save-scale another place.")


def write_scale(info: RunInfo, path: Path) -> str:
    """Returns what to tell the teacher."""
    if info.questions:
        return f"What marks teach about short answers is in the students' own words, so {path} was not written."
    if info.fitted_scale is None:
        return f"No scale was fitted, so {path} was not written."
    stored = info.fitted_scale | {"model": portable_model(info.model, path)}
    with atomic_write(path) as temporary:
        temporary.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    return f"Saved your scale. For the next class, add: {command_line(['--marks', typed_path(path)])}"
