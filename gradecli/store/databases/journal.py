"""Every change made on the marking page, in a file beside the report. Rows are only ever added."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError, GradeWarning
from gradecli.core.records import Mark
from gradecli.core.remarks import Remark
from gradecli.store.databases.database import Database, StorageError

Value = Mark | Remark | None

_JOURNAL = Database(
    "marking journal",
    application_id=0x67724A6C,
    version=1,
    tables=(
        "CREATE TABLE about (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE actions (number INTEGER PRIMARY KEY, action TEXT NOT NULL)",
    ),
)


@dataclass(frozen=True)
class Change:
    """`field` is `comment`, `mark:` and a criterion, or `remark:` and a remark's key."""

    student: str
    field: str
    before: Value
    after: Value
    disputed: bool = False  # a mark that replaced another, which whoever gave it had not seen


@dataclass(frozen=True)
class Action:
    """What one key or click did, or what was typed into a workbook meanwhile."""

    changes: tuple[Change, ...]
    undoes: int = 0  # how many of the teacher's actions
    from_workbook: bool = False


@dataclass(frozen=True)
class Sighting:
    """A report's marks and comments when it was last read, so that what is typed into it later can be told."""

    stamp: tuple[int, int]  # the file's time and size
    values: dict[str, dict[str, Value]]  # by student and field


@dataclass(frozen=True)
class About:
    work: str = ""  # a digest of the students, their texts and the rubric
    finished_as: str = ""  # the next report's name
    skips_first: bool = False  # the teacher chose not to mark blind
    sightings: dict[str, Sighting] = field(default_factory=dict)  # of this report and those it came from, by name


def journal_of(report: Path) -> Path:
    return report.with_name(f"{report.name}.journal")


def read_journal(report: Path, skip: int = 0) -> tuple[About, list[Action]]:
    """Empty where there is none. The first `skip` actions are left out."""
    with _JOURNAL.opened(journal_of(report)) as journal:
        about = {name: msgspec.Raw(value) for name, value in journal.execute("SELECT name, value FROM about")}
        rows = journal.execute("SELECT action FROM actions WHERE number > ? ORDER BY number", (skip,))
        actions = [msgspec.json.decode(action, type=Action) for (action,) in rows]
        return msgspec.json.decode(msgspec.json.encode(about), type=About), actions


def add_to_journal(report: Path, known: int, actions: Sequence[Action] = (), **about: Any) -> None:
    """All or nothing, and only if the journal still has the `known` actions and no others."""
    if not journal_of(report).exists() and report.exists():
        journal_of(report).touch(report.stat().st_mode & 0o666 | 0o600)  # as private as the report
    with _JOURNAL.opened(journal_of(report), to_write=True) as journal:
        [(count,)] = journal.execute("SELECT count(*) FROM actions")
        finished = journal.execute(
            "SELECT 1 FROM about WHERE name = 'finished_as' AND value != ?", [_json("")]
        ).fetchone()
        if count != known or (finished and about.get("finished_as") != ""):
            raise StorageError("Another grade review was saving to this report at the same moment.")
        journal.executemany("INSERT INTO actions (action) VALUES (?)", [(_json(action),) for action in actions])
        journal.executemany("REPLACE INTO about VALUES (?, ?)", [(name, _json(about[name])) for name in about])


def warn_of_journal(report: Path) -> None:
    if not journal_of(report).exists():
        return
    try:
        about, actions = read_journal(report)
    except GradeError as error:
        warnings.warn(f"{error} {report.name} may lack the marks that it holds.", GradeWarning, stacklevel=3)
        return
    if not about.finished_as and any(not action.from_workbook for action in actions):
        warnings.warn(
            f"The marking of {report.name} in the browser is unfinished, so the marks and comments given there were "
            f"NOT used. Run `{command_line(['grade', 'review', typed_path(report)])}`, press Finish, and use the "
            "report that it writes.",
            GradeWarning,
            stacklevel=3,
        )
    elif about.finished_as:
        message = f"{report.name} lacks the marks given in the browser. They are in {about.finished_as}."
        warnings.warn(message, GradeWarning, stacklevel=3)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
