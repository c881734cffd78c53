"""Chooses the essays to mark first, and the spot checks. The same class always gets the same choice."""

from collections.abc import Collection, Sequence

from gradecli.core.records import FlagCode
from gradecli.reports.overview import Student

TO_MARK_FIRST = 12
SPOT_CHECKS = 3


def to_mark_first(students: Sequence[Student], wanted: int = TO_MARK_FIRST) -> list[int]:
    """Ordinary, unmarked essays, in an order that does not give their rank away.

    The first dozen lie at even steps through the class. After those come the ones whose marks would teach most.
    """
    ordinary = [
        student
        for student in students
        if student.raw is not None and not student.marked and set(student.flags) <= {FlagCode.LOW_CONFIDENCE}
    ]
    # The Review sheet shows our marks, so its essays are used only to make up the number.
    unseen = [student for student in ordinary if not student.review]
    lessons = sorted((student for student in unseen if student.lesson is not None), key=lambda each: each.lesson or 0)
    if len(lessons) >= wanted and sum(student.marked for student in students) >= TO_MARK_FIRST - 2:
        return _shuffled(lessons[:wanted])
    ranked = sorted(unseen if len(unseen) >= wanted else ordinary, key=lambda student: student.raw or 0)
    if len(ranked) > wanted:
        # Near both ends, to fix the stretch, but short of a large class's oddest essays.
        margin = len(ranked) // 50
        step = (len(ranked) - 1 - 2 * margin) / (wanted - 1)
        ranked = [ranked[margin + round(index * step)] for index in range(wanted)]
    return _shuffled(ranked)


def spot_checks(students: Sequence[Student], taken: Collection[int]) -> list[int]:
    """A few that nothing points to, since an unflagged mark can be wrong too."""
    quiet = [
        student
        for student in students
        if student.raw is not None
        and not (student.review or student.flags or student.marked or student.number in taken)
    ]
    return _shuffled(quiet)[:SPOT_CHECKS]


def _shuffled(students: Sequence[Student]) -> list[int]:
    return [student.number for student in sorted(students, key=lambda student: student.text_hash)]
