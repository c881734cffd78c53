"""Reads the human marks for one criterion out of a row's cells."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN, Criterion
from gradecli.store.typed_marks import parse_mark
from gradecli.tables.table import parse_number

_NO_MARK = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}
# Ludwig et al. write 0 for impolite and 1 for polite.
_NUMBERED_LABELS = BUILT_IN["politeness"].lead.labels


@dataclass(frozen=True, slots=True)
class HumanMark:
    mark: float | str
    rating: float | None = None  # the number behind a label, where there is one; for a mark, the mark itself
    raters: tuple[float | str | None, ...] = ()  # each rater's own, as written


@dataclass(frozen=True)
class MarkColumns:
    """Where a criterion's human marks are. Without an `agreed` mark, the raters' mean or majority stands in."""

    criterion: Criterion
    agreed: str | None
    raters: tuple[str, ...] = ()
    holds_labels: bool = False  # rather than numbers

    @property
    def headers(self) -> list[str]:
        return [header for header in (self.agreed, *self.raters) if header is not None]

    def read(self, cells: Mapping[str, str]) -> HumanMark | None:
        raters = tuple(self.value(cells[header]) for header in self.raters)
        agreed = None if self.agreed is None else self.value(cells[self.agreed])
        given = [value for value in raters if value is not None] if agreed is None else [agreed]
        if not given:
            return None
        if self.holds_labels:
            return HumanMark(Counter(given).most_common(1)[0][0], None, raters)
        rating = fmean(map(float, given))
        return HumanMark(self.criterion.label_of(rating) if self.criterion.labels else rating, rating, raters)

    def value(self, cell: str) -> float | str | None:
        """What a cell holds, or None where that is nothing that the criterion allows."""
        if self.holds_labels:
            return parse_label(cell, self.criterion)
        if self.criterion.scale.has_names:
            with suppress(GradeError):
                return parse_mark(cell, self.criterion, "")
            return None
        number = parse_number(cell)
        is_allowed = number is not None and self.criterion.scale.clip(number) == number
        return number if is_allowed and (self.criterion.cuts or not self.criterion.labels) else None


def is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _NO_MARK


def parse_label(cell: str, criterion: Criterion) -> str | None:
    written, number = cell.strip().casefold(), parse_number(cell)
    for index, label in enumerate(criterion.labels):
        label_number = index if criterion.labels == _NUMBERED_LABELS else parse_number(label)
        if written == label.casefold() or (number is not None and number == label_number):
            return label
    return None
