"""Pools the marks of several people, and tells two opinions of one essay from a slip."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gradecli.core.given_marks import GivenMarks
from gradecli.core.records import Mark
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.scale import whole
from gradecli.marking.severity import FEWEST_SHARED, settled
from gradecli.store.typed_marks import Entry
from gradecli.students.identity import Identity

_COPIES_AGREE = 0.9  # two people marking apart seldom give the same mark this often


@dataclass(frozen=True)
class Vote:
    """One mark. Without a `marker` it was decided on after theirs were in, and overrules them."""

    student: Identity
    criterion: Criterion
    mark: Mark
    place: str
    marker: str | None
    is_named: bool  # and not merely known by their file


def marker_key(name: str) -> str:
    """The same for "Ms. Díaz" and "MS DÍAZ", however the accent or the letters are encoded."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace(".", "").split())


def votes_in(given: GivenMarks, rubric: Rubric, student: Identity, entry: Entry, file: str) -> Iterator[Vote]:
    """The marks are those of the entry's marker or else the file's, unless a report has recorded whose they are."""
    for criterion in rubric.criteria:
        final, earlier = given.marks.get(criterion.name), given.by_marker.get(criterion.name, {})
        for marker, mark in earlier.items():
            yield Vote(student, criterion, mark, entry.place, marker, is_named=True)
        if final is not None and not (earlier and final == settled(earlier.values(), criterion.scale)):
            whose = None if earlier else entry.marker or file
            yield Vote(student, criterion, final, entry.place, whose, is_named=bool(entry.marker))


def pool(votes: Sequence[Vote]) -> tuple[dict[str, GivenMarks], list[str]]:
    """Each student's final marks and those of each marker, by id; and the clashes that someone must put right."""
    cells: dict[tuple[str, Criterion], dict[str | None, Vote]] = defaultdict(dict)
    clashes = []
    for vote in votes:
        first = cells[vote.student.shown, vote.criterion].setdefault(vote.marker, vote)
        clashes += [(first, vote)] * (first.mark != vote.mark)
    for first, second in _repeats([list(cell.values()) for cell in cells.values()]):
        clashes += [(first, second)] * (first.mark != second.mark)
        cells[second.student.shown, second.criterion].pop(second.marker, None)
    is_shared = len({marker for cell in cells.values() for marker in cell if marker}) > 1
    pooled: dict[str, GivenMarks] = defaultdict(GivenMarks)
    for (student, criterion), cell in cells.items():
        final: Mark | None = cell.get(None, next(iter(cell.values()))).mark
        if is_shared and not criterion.labels:
            own = {marker: whole(float(vote.mark)) for marker, vote in cell.items() if marker}
            pooled[student].by_marker[criterion.name] = own
            final = final if None in cell else settled(own.values(), criterion.scale)
        if final is not None:
            pooled[student].marks[criterion.name] = final
    return dict(pooled), [_described(*clash) for clash in clashes]


def _repeats(cells: Sequence[Sequence[Vote]]) -> Iterator[tuple[Vote, Vote]]:
    """Marks that are no second opinion: from files that share a student or two, or that are copies. And any labels."""
    shared = defaultdict(list)
    for cell in cells:
        for first, second in combinations((vote for vote in cell if vote.marker), 2):
            shared[frozenset((first.marker, second.marker))].append((first, second))
    for pairs in shared.values():
        is_few = len({first.student.shown for first, _ in pairs}) < FEWEST_SHARED
        is_copy = sum(first.mark == second.mark for first, second in pairs) >= _COPIES_AGREE * len(pairs)
        for first, second in pairs:
            if first.criterion.labels or ((is_few or is_copy) and not (first.is_named and second.is_named)):
                yield first, second


def _described(first: Vote, second: Vote) -> str:
    show = first.criterion.scale.show
    return (
        f"{first.student.who} has two marks for {first.criterion.title}: "
        f"{show(first.mark)} in {first.place} and {show(second.mark)} in {second.place}."
    )
