"""A report with its journal laid over it. The two files are the record: this is only their sum, kept up to date."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Result
from gradecli.core.run_info import InMemory, RunInfo
from gradecli.review.fields import COMMENT, fields_of, merged, with_fields
from gradecli.store.databases.journal import (
    Action,
    Change,
    Sighting,
    Value,
    add_to_journal,
    journal_of,
    read_journal,
)
from gradecli.store.report import read_report


class Ledger:
    def __init__(self, path: Path) -> None:
        stamp = _stamp(path)
        self.path, self.report = path, read_report(path, warn=False)
        self.written = InMemory(self.report.info, list(self.report))
        self.results = list(self.written)
        self.work = _digest(self.report.info, self.results)
        self.positions = {result.id: position for position, result in enumerate(self.results)}
        self.actions: list[Action] = []
        self.disputes: dict[tuple[str, str], Change] = {}
        self.is_replaced = False  # by a report of other work
        self._unread: dict[str, tuple[tuple[int, int], str]] = {}
        self.changed: dict[int, dict[str, Value]] = defaultdict(dict)  # the journal's last word, by position
        self._undoable: list[Action] = []
        self._sightings = {path.name: _sighting(stamp, self.results)}
        self._is_journalled = False
        self._read_journal()
        if self.about.work not in ("", self.work):
            raise GradeError(
                f"{journal_of(path)} holds the marking of another report that had this name. Put that report back, or "
                "move the journal away to start afresh."
            )

    def refresh(self) -> None:
        """Take in whatever another process has journalled, and whatever has been typed into a workbook."""
        if self._is_journalled and not journal_of(self.path).exists():
            about = {"work": self.work, "sightings": self._sightings, "skips_first": self.about.skips_first}
            add_to_journal(self.path, 0, self.actions, **about)
        self._read_journal()
        for name, seen in list(self._sightings.items()) if not self.about.finished_as else ():
            stamp = _stamp(self.path.with_name(name))
            if stamp in (seen.stamp, (0, 0)):
                self._unread.pop(name, None)
            elif name not in self._unread or self._unread[name][0] != stamp:
                self._take_in(name, seen, stamp)

    @property
    def problem(self) -> str:
        """Why a workbook that has changed cannot be read."""
        return " ".join(problem for _, problem in self._unread.values() if problem)

    def value(self, student: str, field: str) -> Value:
        return fields_of(self.results[self.positions[student]]).get(field)

    def record(self, changes: Iterable[Change], undoes: int = 0) -> Action:
        """It is on disk when this returns."""
        action = Action(tuple(self._merged(changes)), undoes)
        if action.changes or undoes:
            self._write([action])
        return action

    def undo(self) -> Action | None:
        """A comment is saved as it is typed, and undone as a whole."""
        if not self._undoable:
            return None
        steps = self._undoable[-1:]
        while len(steps) < len(self._undoable) and _is_same_typing(steps[0], self._undoable[-len(steps) - 1]):
            steps = self._undoable[-len(steps) - 1 :]
        ends = zip(steps[0].changes, steps[-1].changes, strict=True)
        return self.record([Change(a.student, a.field, b.after, a.before) for a, b in ends], undoes=len(steps))

    def redo(self) -> Action | None:
        last = self.actions[-1] if self.actions and self.actions[-1].undoes else None
        return last and self.record(Change(each.student, each.field, each.after, each.before) for each in last.changes)

    def skip_first(self) -> None:
        self._write([], skips_first=True)

    def reopen(self) -> None:
        self._write([], finished_as="")

    def finish_as(self, report: Path) -> None:
        """The next report's journal goes on watching this workbook, which may still be open in Excel."""
        sightings = self._sightings | {report.name: _sighting(_stamp(report), self.results)}
        add_to_journal(report, 0, work=self.work, sightings=sightings, skips_first=self.about.skips_first)
        self._write([], finished_as=report.name)

    def _take_in(self, name: str, seen: Sighting, stamp: tuple[int, int]) -> None:
        try:
            results = list(report := read_report(self.path.with_name(name), warn=False))
        except (GradeError, OSError) as error:
            # Windows may refuse a file for a moment while Excel saves it.
            self._unread[name] = (0, 0) if isinstance(error, OSError) else stamp, str(error)
            return
        if _digest(report.info, results) != self.work:
            self.is_replaced |= name == self.path.name
            self._unread[name] = stamp, ""
            return
        self._unread.pop(name, None)
        now = _sighting(stamp, results)
        typed = [
            Change(student, field, before.get(field), after.get(field))
            for student in self.positions
            for before, after in [(seen.values.get(student, {}), now.values.get(student, {}))]
            for field in sorted(before.keys() | after.keys())
            if before.get(field) != after.get(field)
        ]
        changes = tuple(self._merged(typed))
        self._write([Action(changes, from_workbook=True)] * bool(changes), sightings=self._sightings | {name: now})

    def _merged(self, changes: Iterable[Change]) -> Iterator[Change]:
        """Without those that change nothing, unless giving the same mark again settles a dispute."""
        for change in changes:
            change = merged(change, self.value(change.student, change.field))
            if change.before != change.after or (change.student, change.field) in self.disputes:
                yield change

    def _write(self, actions: Sequence[Action], **about: object) -> None:
        first = {} if self._is_journalled else {"work": self.work, "sightings": self._sightings}
        add_to_journal(self.path, len(self.actions), actions, **(first | about))
        self._read_journal()

    def _read_journal(self) -> None:
        self.about, actions = read_journal(self.path, len(self.actions))
        if self.about.work == self.work:
            self._is_journalled, self._sightings = True, self._sightings | self.about.sightings
            for action in actions:
                self._apply(action)

    def _apply(self, action: Action) -> None:
        self.actions.append(action)
        if action.undoes:
            del self._undoable[-action.undoes :]
        elif not action.from_workbook:
            self._undoable.append(action)
        for change in action.changes:
            position = self.positions[change.student]
            self.changed[position][change.field] = change.after
            self.results[position] = with_fields(self.written.results[position], self.changed[position])
            self.disputes.pop((change.student, change.field), None)
            if change.disputed:
                self.disputes[change.student, change.field] = change


def _is_same_typing(later: Action, earlier: Action) -> bool:
    first, *others = {(change.student, change.field) for change in (*earlier.changes, *later.changes)}
    return not others and first[1] == COMMENT and earlier.changes[0].after == later.changes[0].before


def _stamp(path: Path) -> tuple[int, int]:
    """Zeros for a file that is not there, as for a moment while Excel saves it."""
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else (0, 0)


def _sighting(stamp: tuple[int, int], results: Iterable[Result]) -> Sighting:
    """Remarks cannot be typed into a workbook."""
    typed = {result.id: fields_of(replace(result, remarks=())) for result in results if result.was_read}
    return Sighting(stamp, typed)


def _digest(info: RunInfo, results: Iterable[Result]) -> str:
    scales = [(each.name, float(each.scale.low), float(each.scale.high)) for each in info.rubric.criteria]
    work = [(result.id, result.text_hash) for result in results]
    return hashlib.sha256(ascii((scales, work)).encode()).hexdigest()[:16]
