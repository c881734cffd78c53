"""One class being marked: what the teacher has given, what is suggested now, and whose turn it is."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Mark, Result
from gradecli.core.run_info import Agreement, RunInfo
from gradecli.marking.class_scale import mark_warnings
from gradecli.pages.writing import PageWriter
from gradecli.pipeline.remarking import Remarker
from gradecli.review.ledger import Ledger
from gradecli.review.order import stages_of
from gradecli.review.piles import WHOLE, piles_of
from gradecli.store.databases.journal import read_journal
from gradecli.store.recognition import is_unedited
from gradecli.store.report import newer_reports
from gradecli.store.workbook.layout import asked

_SWAYED = "Marks given with a suggestion in sight flatter the model's agreement with you, and narrow its ranges."


class Marking:
    """It is a `Graded`, whose results have the teacher's changes and the report's suggestions."""

    _fitted_to: dict[str, dict[str, Mark]] | None
    _blind_fit: tuple[dict[str, dict[str, Mark]], Agreement | None]

    def __init__(self, path: Path) -> None:
        self.notices: list[str] = []
        self._open(self._latest(path.absolute()))
        if self.path.name != path.name:
            self.notices.append(f"The marking of {path.name} was finished as {self.path.name}, so this is that one.")
        elif newer := newer_reports(path):
            self.notices.append(f"{newer[0].name} is a newer report of the same work.")

    @property
    def info(self) -> RunInfo:
        return self._info

    def __iter__(self) -> Iterator[Result]:
        return iter(self.ledger.results)

    def __len__(self) -> int:
        return len(self.ledger.results)

    @property
    def has_pages(self) -> bool:
        return not self.info.rubric.lead.labels

    @property
    def has_essays(self) -> bool:
        return self.has_pages and not self.info.questions

    @property
    def has_changes(self) -> bool:
        """Marks that were typed into the workbook count, until the other suggestions have been fitted to them."""
        return bool(self.ledger.actions) or self._was_typed_in

    def refresh(self) -> None:
        self.ledger.refresh()
        # Once there are changes, what is in memory is all that is left of the report that they were made to.
        if self.ledger.about.finished_as or (self.ledger.is_replaced and not self.ledger.about.work):
            self._open(self._latest(self.path))

    @property
    def is_fitted(self) -> bool:
        return self._fitted_to == self._marks(self.ledger.results)

    def refit(self) -> None:
        """Apart from saving a mark, since the next essay should not wait for it."""
        if not self.is_fitted:
            self._fitted_to = self._marks(self.ledger.results)
            self.suggestions = self.remarker.suggest(self._fitted_to)
            self.caution, self.blind_error = self._caution()

    def current(self, position: int) -> Result:
        """With the marks that are suggested now."""
        result = self.ledger.results[position]
        return replace(result, scores=self.suggestions.scores(result.id))

    def is_marked(self, position: int) -> bool:
        return self._asked_names <= self.ledger.results[position].teacher_marks.keys()

    def is_pile_marked(self, index: int) -> bool:
        return self.piles[index].mark(WHOLE, self.ledger.results) is not None

    def next_pile(self, start: int) -> int | None:
        return next((index for index in range(start, len(self.piles)) if not self.is_pile_marked(index)), None)

    def progress(self) -> dict[str, list[bool]]:
        """For each stage, whether each piece of it is marked."""
        if not self.piles:
            return {stage.title: list(map(self.is_marked, stage.positions)) for stage in self.stages}
        return {
            title: [self.is_pile_marked(index) for index, pile in enumerate(self.piles) if pile.is_doubtful == is_first]
            for title, is_first in (("Doubtful groups", True), ("Other groups", False))
        }

    @property
    def is_blind(self) -> bool:
        """No suggestion is shown anywhere until the first ones are marked."""
        return not self.ledger.about.skips_first and not all(map(self.is_marked, self.first.positions))

    def is_nameless(self, position: int) -> bool:
        return position in self.first.positions and self.is_blind

    def resume(self) -> int | None:
        last = next((each for each in reversed(self.ledger.actions) if each.changes and not each.from_workbook), None)
        start = self.order.index(self.ledger.positions[last.changes[0].student]) if last else 0
        return self._next_from(start)

    def after(self, position: int) -> int | None:
        """The next that waits for a mark. None when it is time to finish."""
        return self._next_from(self.order.index(position) + 1)

    @cached_property
    def pages(self) -> PageWriter:
        return PageWriter(self, with_marks=True)

    def _caution(self) -> tuple[str, float | None]:
        """A suggestion that was kept agrees with itself, so only the blind marks show how well it follows."""
        blind, results = [] if self.ledger.about.skips_first else self.first.positions, self.ledger.results
        swayed = [at for at in self.ledger.changed if at not in blind and results[at].teacher_marks]
        if self.is_blind or not swayed or not self.suggestions.agreement:
            return next((line for line in self.info.meaning if line.startswith(_SWAYED)), ""), None
        if (marks := self._marks(results[at] for at in blind)) != self._blind_fit[0]:
            self._blind_fit = marks, self.remarker.suggest(marks).agreement.get(self.info.rubric.lead.name)
        if (lead := self._blind_fit[1]) and lead.error is not None:
            return f"{_SWAYED} On the {lead.marks} that you marked blind, it was {lead.error:g} away.", lead.error
        return _SWAYED, None

    @staticmethod
    def _marks(results: Iterable[Result]) -> dict[str, dict[str, Mark]]:
        return {result.id: result.teacher_marks for result in results if result.teacher_marks}

    def _next_from(self, start: int) -> int | None:
        ahead = self.order[start:]
        if self.is_blind:
            ahead = [*(position for position in ahead if position in self.first.positions), *self.first.positions]
        elif self.info.rubric.lead.labels:
            ahead = [position for position in ahead if position in self.flagged.positions]
        return next((position for position in ahead if not self.is_marked(position)), None)

    def _open(self, path: Path) -> None:
        ledger = Ledger(path)
        if not os.access(path.parent, os.W_OK):
            raise GradeError(
                f"Your marks could not be saved in {path.parent}. Copy the report to a folder of your own."
            )
        if lost := ledger.about.finished_as:
            ledger.reopen()
            self.notices.append(f"{lost} is no longer beside {path.name}, so the marking goes on from before it.")
        self.path, self.ledger, self._info = path, ledger, ledger.report.info
        is_edited = path.suffix.lower() != ".jsonl" and not is_unedited(path)
        self._was_typed_in = is_edited and any(result.teacher_marks for result in ledger.written)
        self.asked = asked(self.info.rubric)
        self._asked_names = {criterion.name for criterion in self.asked}
        self.remarker = Remarker(ledger.report, ledger.written)
        self._fitted_to, self._blind_fit = None, ({}, None)
        has_scale = self.info.scale_kind == "teacher" and not self.info.agreement  # from an earlier class
        self.stages = stages_of(ledger.written, has_first=self.has_essays and not has_scale)
        self.piles = piles_of(ledger)
        self.first, self.flagged, _ = self.stages
        self.order = [position for stage in self.stages for position in stage.positions]
        ledger.refresh()
        self.refit()
        # Those about the teacher's marks change with each one, and are shown beside the suggestion.
        changing = {*self.suggestions.warnings, *mark_warnings(self.info.rubric, self.info.agreement)}
        self.warnings = [warning for warning in self.info.warnings if warning not in changing]

    @staticmethod
    def _latest(path: Path) -> Path:
        while path.is_file() and (name := read_journal(path)[0].finished_as) and path.with_name(name).is_file():
            path = path.with_name(name)
        return path
