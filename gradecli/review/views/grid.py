"""The rubric as rows of marks to click, with the teacher's mark and the suggested one."""

from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Criterion, Rubric

_MOST_CELLS = 21


@dataclass(frozen=True)
class Cell:
    heading: str
    typed: str  # what gives this mark when it is typed
    key: str
    descriptor: str = ""
    is_given: bool = False
    is_suggested: bool = False


@dataclass(frozen=True)
class Row:
    name: str  # by which the page asks for a change
    criterion: Criterion
    is_asked: bool  # it counts toward the total
    cells: list[Cell]
    given: str
    suggested: str  # to type
    suggestion: str  # to read
    reason: str

    @property
    def has_box(self) -> bool:
        """For a mark between two cells, or one that takes more than one key."""
        return not self.criterion.labels and not (self.criterion.scale.named and all(cell.key for cell in self.cells))

    @property
    def is_box_spare(self) -> bool:
        keyed = [cell.typed for cell in self.cells if cell.key]
        return 0 < len(keyed) == len(self.cells) and self.given in ("", *keyed)

    @property
    def is_described(self) -> bool:
        return any(cell.descriptor for cell in self.cells)


def rows(result: Result, rubric: Rubric, asked: list[Criterion]) -> list[Row]:
    return [
        row_for(result, each, each in asked) for each in sorted(rubric.criteria, key=lambda each: each not in asked)
    ]


def typed(mark: object, criterion: Criterion) -> str:
    return wording.mark(criterion.scale.stored(mark)) if isinstance(mark, int | float | str) else ""


def total(result: Result, rubric: Rubric) -> str:
    """With the band. Empty while there is none."""
    marks = result.final_marks()
    if rubric.lead.labels:
        return str(marks.get(rubric.lead.name, ""))
    points = rubric.total(marks)
    shown = [] if points is None else [wording.out_of(points, rubric.scale), wording.band_label(rubric, marks)]
    return " · ".join(filter(None, shown))


def row_for(result: Result, criterion: Criterion, is_asked: bool) -> Row:
    score, given = result.scores.get(criterion.name), result.teacher_marks.get(criterion.name)
    suggested, suggestion = score.mark if score else None, ""
    if score and criterion.labels:
        suggestion = f"{score.mark}, {int(score.confidence * 100)}% sure"
    elif score:
        suggestion = f"{typed(score.mark, criterion)} (likely {wording.likely_range(score, criterion.scale)})"
    reason = result.reasons.get(criterion.name, "")
    cells = _cells(criterion, given, suggested)
    return Row(
        criterion.name,
        criterion,
        is_asked,
        cells,
        typed(given, criterion),
        typed(suggested, criterion),
        suggestion,
        reason,
    )


def _cells(criterion: Criterion, given: Mark | None, suggested: Mark | None) -> list[Cell]:
    """Lowest first, like the number keys."""
    scale = criterion.scale
    if criterion.labels:
        return [
            Cell(label.capitalize(), label, str(rank) * (rank < 10), "", label == given, label == suggested)
            for rank, label in enumerate(criterion.labels, 1)
        ]
    if scale.levels:
        own, likely = (None if mark is None else scale.level_of(mark) for mark in (given, suggested))
        # A click on a range of marks keeps the suggestion where that lies in it.
        texts = [typed(suggested if level == likely else level.points, criterion) for level in scale.levels]
        keys = _keys(texts, named=scale.named) if scale.is_by_level else [""] * len(texts)
        return [
            Cell(scale.heading(level), text, key, level.descriptor, level == own, level == likely)
            for level, text, key in zip(scale.levels, texts, keys, strict=True)
        ]
    steps = scale.marks if scale.steps < _MOST_CELLS else []
    texts = [typed(mark, criterion) for mark in steps]
    keys = _keys(texts, named=False) if scale.high < 10 else [""] * len(texts)
    return [
        Cell(text, text, key, "", mark == given, mark == suggested)
        for mark, text, key in zip(steps, texts, keys, strict=True)
    ]


def _keys(texts: list[str], *, named: bool) -> list[str]:
    """A key gives the mark that it spells, unless it also begins another. Names go by their rank."""
    if named and not all(len(text) == 1 and text.upper() in "ABCDEFGH" for text in texts):
        is_lettered = all(len(text) <= 2 for text in texts)
        return [str(rank) * (len(texts) < 10 and not is_lettered) for rank in range(1, len(texts) + 1)]
    return [text.lower() * (sum(other.startswith(text) for other in texts) == len(text) == 1) for text in texts]
