"""The `.jsonl` report: one line a student."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from gradecli.errors import GradeError
from gradecli.records import Result
from gradecli.reports.recognition import FORMAT, check_format
from gradecli.run_info import Graded, RunInfo


@dataclass(frozen=True)
class SavedLines:
    path: Path
    info: RunInfo
    students: int

    def __iter__(self) -> Iterator[Result]:
        return _results(self.path)

    def __len__(self) -> int:
        return self.students


def write_jsonl(graded: Graded, path: Path) -> None:
    """The first student's line also has a `run` field. It has no date, so that equal runs give equal files."""
    run = {"format": FORMAT} | {name: value for name, value in graded.info.to_json().items() if name != "created"}
    with path.open("w", encoding="ascii", newline="\n") as file:
        for index, result in enumerate(graded):
            file.write(json.dumps(result.to_json() | ({} if index else {"run": run})) + "\n")


def read_jsonl(path: Path) -> SavedLines:
    return SavedLines(path, read_jsonl_info(path), sum(1 for _ in _results(path)))


def read_jsonl_info(path: Path) -> RunInfo:
    created = datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat()
    for number, line in _lines(path):
        with _reading(path, number):
            if run := json.loads(line).get("run"):
                check_format(run.pop("format"))
                return RunInfo.from_json(run | {"created": created})
    raise GradeError(f'{path} has lost the line whose "run" field names the rubric. Give the whole report.')


def _results(path: Path) -> Iterator[Result]:
    for number, line in _lines(path):
        with _reading(path, number):
            result = Result.from_json(json.loads(line))
        yield result


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


@contextmanager
def _reading(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GradeError(f"Line {number} of {path} is cut off or damaged. Grade again for a whole report.") from error
