"""Reads a `.jsonl` report back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from gradecli.core.errors import GradeError
from gradecli.core.records import Result
from gradecli.core.run_info import RunInfo
from gradecli.store.named_marks import result_of
from gradecli.store.recognition import check_format


class _FirstLine(msgspec.Struct):
    run: dict[str, Any] | None = None


class _Versioned(msgspec.Struct):
    """All that a later format is sure to have."""

    format: int


@dataclass(frozen=True)
class SavedLines:
    path: Path
    info: RunInfo
    students: int

    def __iter__(self) -> Iterator[Result]:
        return _results(self.path, self.info)

    def __len__(self) -> int:
        return self.students


def read_jsonl(path: Path) -> SavedLines:
    info = read_jsonl_info(path)
    return SavedLines(path, info, sum(1 for _ in _results(path, info)))


def read_jsonl_info(path: Path) -> RunInfo:
    created = datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat()
    for number, line in _lines(path):
        with _reading(path, number):
            if run := msgspec.convert(json.loads(line), _FirstLine).run:
                check_format(msgspec.convert(run, _Versioned).format)
                return RunInfo.from_json(run | {"created": created})
    raise GradeError(f'{path} has lost the line whose "run" field names the rubric. Give the whole report.')


def _results(path: Path, info: RunInfo) -> Iterator[Result]:
    for number, line in _lines(path):
        with _reading(path, number):
            result = result_of(json.loads(line), info.rubric, f"Line {number} of {path.name}")
        yield result


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


@contextmanager
def _reading(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        detail = f" ({error})" if isinstance(error, msgspec.ValidationError) else ""
        raise GradeError(
            f"Line {number} of {path} is cut off or damaged{detail}. Grade again for a whole report."
        ) from error
