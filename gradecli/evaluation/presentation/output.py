"""Writes an evaluation's figures and its audit to the files that -o and --audit name."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from gradecli.core.errors import GradeError
from gradecli.evaluation.audit.sheet import free_audit_path, write_audit_sheet
from gradecli.evaluation.figures import Evaluation
from gradecli.evaluation.presentation.workbook import write_workbook
from gradecli.store.destination import atomic_write, choose_destination

FORMAT_VERSION = 1
_OPENING = b'{\n  "evaluation_format":'


def check_outputs(output: Path | None, audit: Path | None, inputs: list[Path]) -> None:
    """Refuse now what could not be written after the scoring."""
    for option, path, suffixes in (("-o", output, (".xlsx", ".json")), ("--audit", audit, (".xlsx",))):
        if path is None:
            continue
        if path.is_dir() or path.suffix.lower() not in suffixes:
            raise GradeError(f"{option} takes the name of a file that ends with {' or '.join(suffixes)}, not {path}.")
        if not path.parent.is_dir():
            raise GradeError(f"The folder {path.parent} does not exist. Create it, or give {option} another place.")
        if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
            raise GradeError(f"{path} is one of this run's inputs. Give {option} another name.")
    if output and audit and output.resolve() == audit.resolve():
        raise GradeError("-o and --audit write different files. Give each its own name.")
    if audit:
        choose_destination(inputs, free_audit_path(audit))
    if output and output.suffix.lower() == ".xlsx":
        choose_destination(inputs, output)
    elif output and output.exists() and output.stat().st_size and not _is_evaluation(output):
        raise GradeError(f"{output} is not an evaluation, so it will not be replaced. Give -o another name.")


def write_evaluation(evaluation: Evaluation, path: Path) -> None:
    if path.suffix.lower() == ".xlsx":
        write_workbook(evaluation, path)
        return
    with atomic_write(path) as temporary:
        temporary.write_bytes(json.dumps(to_json(evaluation), indent=2, allow_nan=False).encode() + b"\n")


def write_audit(evaluation: Evaluation, path: Path) -> Path:
    info, criteria = evaluation.info, [figures.criterion for figures in evaluation.criteria]
    return write_audit_sheet(path, evaluation.suspects, criteria, f"{info.model} ({info.model_checksum})")


def to_json(evaluation: Evaluation) -> dict[str, Any]:
    """A figure that is undefined is null. No text is included."""
    info = evaluation.info
    return _without_nan(
        {
            "evaluation_format": FORMAT_VERSION,
            **{name: getattr(info, name) for name in ("version", "inputs", "model", "model_checksum", "device")},
            "rubric": info.rubric.name,
            "scale": str(info.rubric.scale),
            "scale_kind": info.scale_kind,
            "counts": vars(evaluation.counts),
            "warnings": evaluation.warnings,
            "criteria": {
                figures.criterion.name: {
                    name: value for name, value in asdict(figures).items() if name != "criterion" and value is not None
                }
                for figures in evaluation.criteria
            },
        }
    )


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nan(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    if isinstance(value, float):
        return None if math.isnan(value) else round(value, 6)
    return value


def _is_evaluation(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_OPENING)) == _OPENING
