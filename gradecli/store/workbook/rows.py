"""The rows of a sheet that a teacher may have typed on, with their cells found by heading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.core.records import Mark
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.store.typed_marks import is_comment_title
from gradecli.store.workbook import layout
from gradecli.tables.headers import column_letter

_HEADER_SEARCH_ROWS = 25


@dataclass(frozen=True)
class Cells:
    values: Sequence[str]
    our_formulas: frozenset[int] = frozenset()  # the positions of those that still have the formula that we wrote


@dataclass(frozen=True)
class Headings:
    sheet: str
    columns: dict[str, int]
    marks: list[int]
    comments: list[int]
    shows_earlier: bool  # only Marks has the teacher's earlier marks, so only there does an empty cell take one away


@dataclass(frozen=True)
class Row:
    headings: Headings
    number: int
    cells: Cells

    @property
    def shows_earlier(self) -> bool:
        return self.headings.shows_earlier

    @property
    def comments(self) -> list[str]:
        return list(map(self._at, self.headings.comments))

    def get(self, header: str) -> str | None:
        """None where the sheet has no such column."""
        index = self.headings.columns.get(_key(header))
        return None if index is None else self._at(index)

    def cell(self, header: str) -> str:
        return self._place(self.headings.columns[_key(header)])

    def has_our_formula(self, header: str) -> bool:
        return self.headings.columns[_key(header)] in self.cells.our_formulas

    def typed_cell(self) -> str:
        """The first with a mark or comment in it, if there is one."""
        return next((self._place(at) for at in (*self.headings.marks, *self.headings.comments) if self._at(at)), "")

    def _at(self, index: int) -> str:
        return self.cells.values[index] if index < len(self.cells.values) else ""

    def _place(self, index: int) -> str:
        return f"{self.headings.sheet}!{column_letter(index)}{self.number}"


def rows_under_headings(sheet: str, cells: Iterable[Cells], rubric: Rubric) -> Iterator[Row]:
    """Nothing for a sheet of the teacher's own."""
    numbered = enumerate(cells, 1)
    mine = {_key(layout.mine(criterion)) for criterion in rubric.criteria}
    others = {_key(title) for title in (layout.ESSAY, *_titles(rubric.lead))}
    for number, top in islice(numbered, _HEADER_SEARCH_ROWS):
        keys = [_key(value) for value in top.values]
        identity = {_key(layout.ID), _key(layout.NUMBER)}.intersection(keys)
        # Two of our three kinds of heading are enough, so that the loss of the third is noticed.
        if (identity and mine.intersection(keys)) or (len(identity) == 2 and others.intersection(keys)):
            headings = _headings(sheet, number, keys, rubric)
            return (Row(headings, number, row) for number, row in numbered)
    if sheet in layout.TYPED_ON:
        raise GradeError(
            f'The {sheet} sheet has lost its headings. It needs "{layout.ID}" and '
            f'"{plain(layout.mine(rubric.lead))}" in one row near the top.'
        )
    return iter(())


def shows(cell: str | None, mark: Mark | None, scale: Scale) -> bool:
    if cell is None or mark is None:
        return False
    level = scale.level_named(cell)
    forms = (_key(wording.mark(scale.stored(mark))), _key(scale.show(mark)))
    return _key(cell).removesuffix("%") in forms or (level is not None and level.points == mark)


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Text without what a trip through a spreadsheet may change."""
    return " ".join(printable(text).replace("_x005F", "").split())


def _headings(sheet: str, number: int, keys: list[str], rubric: Rubric) -> Headings:
    """Whatever is typed under a heading that was renamed would be lost, so that is refused."""
    is_ours = sheet in layout.TYPED_ON or _key(layout.NUMBER) in keys
    wanted = [layout.ID]
    for criterion in rubric.criteria:
        if set(map(_key, _titles(criterion))).intersection(keys) or (is_ours and criterion in layout.asked(rubric)):
            wanted.append(layout.mine(criterion))
    # Our own column comes first, wherever another has been put.
    comments = [at for at, title in enumerate(keys) if is_comment_title(title)]
    comments.sort(key=lambda at: keys[at] != _key(layout.COMMENT))
    lacking = [title for title in wanted if keys.count(_key(title)) != 1] + [layout.COMMENT] * (
        is_ours and not comments
    )
    if lacking:
        raise GradeError(f'Row {number} of the {sheet} sheet needs the heading "{plain(lacking[0])}" exactly once.')
    columns = {title: at for at, title in reversed(list(enumerate(keys)))}
    shows_earlier = sheet == layout.MARKS or any(_key(layout.final(each)) in keys for each in rubric.criteria)
    return Headings(sheet, columns, [columns[_key(title)] for title in wanted[1:]], comments, shows_earlier)


def _titles(criterion: Criterion) -> tuple[str, ...]:
    return layout.mine(criterion), layout.suggested(criterion), layout.final(criterion)


def _key(text: str) -> str:
    return plain(text).casefold()
