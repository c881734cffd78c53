"""Writes a report in the format that its name asks for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from gradecli.core.records import Result
from gradecli.core.run_info import Graded, RunInfo
from gradecli.reports.csv_report import write_csv
from gradecli.reports.jsonl_report import write_jsonl
from gradecli.store.destination import atomic_write, next_numbered, refuse_to_replace
from gradecli.store.portable import portable


@dataclass(frozen=True)
class _Recorded:
    info: RunInfo
    results: Graded

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)


def write_report(run: Graded, path: Path) -> None:
    _write(_Recorded(portable(run.info, path), run), path)


def write_next_report(graded: Graded, earlier: Path) -> Path:
    """Writes what was made from the report `earlier` beside it, under the next number. Nothing is replaced."""
    path = next_numbered(earlier)
    # Its options already start from that folder.
    _write(_Recorded(replace(portable(graded.info, path), options=graded.info.options), graded), path)
    return path


def _write(graded: Graded, path: Path) -> None:
    with atomic_write(path) as temporary:
        match path.suffix.lower():
            case ".jsonl":
                write_jsonl(graded, temporary)
            case ".csv":
                write_csv(graded, temporary)
            case _:
                from gradecli.reports.workbook.book import write_workbook

                write_workbook(graded, temporary, Path(path.name))
        # Someone may have opened or edited an earlier report while the essays were being scored.
        refuse_to_replace(path)
