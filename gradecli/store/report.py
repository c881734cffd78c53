"""Reads a report back, with whatever the teacher has typed into it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Mark, Result
from gradecli.core.run_info import Graded, RunInfo
from gradecli.store.databases.journal import warn_of_journal
from gradecli.store.jsonl import read_jsonl, read_jsonl_info
from gradecli.store.portable import with_model_located
from gradecli.store.recognition import DATA_SHEET, is_report

__all__ = ["SavedReport", "is_report", "newer_reports", "read_info", "read_report"]


@dataclass(frozen=True)
class SavedReport:
    """Its Results carry the teacher's edits in `teacher_marks`, `Score.teacher` and `comment`."""

    path: Path
    _graded: Graded

    @property
    def info(self) -> RunInfo:
        return with_model_located(self._graded.info, self.path)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._graded)

    def __len__(self) -> int:
        return len(self._graded)

    def marks_as_written(self) -> Iterator[dict[str, Mark]]:
        """The teacher's marks that each student had before anything was typed into this file."""
        return (result.teacher_marks for result in getattr(self._graded, "unedited", self._graded))


def read_report(path: str | Path, *, warn: bool = True) -> SavedReport:
    """Gives a `GradeWarning` where the marking page holds changes that the report lacks."""
    path = Path(path)
    is_jsonl = _is_jsonl(path)
    if warn:
        warn_of_journal(path)
    if is_jsonl:
        return SavedReport(path, read_jsonl(path))
    from gradecli.store.workbook.reading import read_workbook

    return SavedReport(path, read_workbook(path))


def read_info(path: str | Path) -> RunInfo | None:
    """How a report was made, without reading its students. None for any other file, and for a `.csv` report."""
    path = Path(path)
    if path.suffix.lower() == ".csv" or not is_report(path):
        return None
    if _is_jsonl(path):
        return with_model_located(read_jsonl_info(path), path)
    from gradecli.store.workbook.reading import read_workbook_info

    return with_model_located(read_workbook_info(path), path)


def newer_reports(path: str | Path) -> list[Path]:
    """Reports in the same folder that were made later from any of the same inputs, the newest first."""
    path = Path(path)
    info = read_info(path)
    if info is None:
        return []
    sources = {Path(name).name for name in info.inputs}
    later = []
    for other in path.parent.iterdir():
        # A neighbour that cannot be read is no reason to stop.
        with suppress(GradeError, OSError):
            if other.suffix.lower() != path.suffix.lower() or not other.is_file() or other.samefile(path):
                continue
            about = read_info(other)
            if about and sources.intersection(Path(name).name for name in about.inputs):
                later.append((_age(about, other), other))
    return [other for age, other in sorted(later, reverse=True) if age > _age(info, path)]


def _age(info: RunInfo, path: Path) -> tuple[datetime, float]:
    """Two runs in one second are told apart by their files' times."""
    return datetime.fromisoformat(info.created), path.stat().st_mtime


def _is_jsonl(path: Path) -> bool:
    """Whether it is a `.jsonl` report rather than a workbook. What is neither is refused."""
    suffix = path.suffix.lower()
    if not path.is_file():
        raise GradeError(f"There is no report {path}. Check its name; it usually ends in .graded.xlsx.")
    if suffix in (".ods", ".xls", ".numbers"):
        raise GradeError(f"A report is read only as .xlsx. Open {path}, use Save As with that type, and give that.")
    if not is_report(path):
        raise GradeError(
            f"{path} is not a report written by grade, or is damaged or has lost its hidden sheet {DATA_SHEET}. "
            "Give the file that grading wrote; its name usually ends in .graded.xlsx."
        )
    if suffix == ".csv":
        raise GradeError(
            f"{path} holds neither the essays nor the rubric. Grade again to an .xlsx report, and give that."
        )
    return suffix == ".jsonl"
