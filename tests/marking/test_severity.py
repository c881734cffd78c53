import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.given_marks import GivenMarks
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale
from gradecli.marking.severity import MODERATED, UNMODERATED, compare, moderate, settled
from gradecli.reports.markers import marker_caption, marker_rows

SCALE = Scale(0, 20)
OVERALL = Criterion("overall", "overall", SCALE, 1)


def marked_class(seed, *, harsher=0, shared=0, streamed=False):
    """Ana and Ben have thirty essays each. Where the class is streamed, Ben has the weaker ones."""
    random = np.random.default_rng(seed)
    worth = random.normal(0.55, 0.14, 60)
    worth = worth[np.argsort(-worth - random.normal(0, 0.14, 60))] if streamed else worth
    model = 0.55 + 0.75 * (worth - 0.55) + random.normal(0, 0.06, 60)
    essays = []
    for row in range(60):
        markers = ("Ana", "Ben") if row < shared else ("Ana",) if row < 30 else ("Ben",)
        marks = {m: SCALE.nearest(20 * worth[row] + random.normal(0, 1) - harsher * (m == "Ben")) for m in markers}
        essays.append((model[row], marks))
    return essays


def info_of(essays):
    return RunInfo("", "", (), "", "", "", Rubric("one", (OVERALL,), SCALE), markers=tuple(compare(OVERALL, essays)))


def test_shared_essays_measure_severity_and_agreement():
    found = [compare(OVERALL, marked_class(seed, harsher=3, shared=8)) for seed in range(30)]
    assert np.mean([ben.severity - ana.severity for ana, ben in found]) == pytest.approx(3, abs=0.25)
    assert all(ben.is_linked and ben.is_allowed_for and ben.shared == 8 for _, ben in found)
    essays = [(0.5, {"Ana": 10, "Ben": mark}) for mark in (10, 9, 7, 10)]
    assert [(each.same, each.distance) for each in compare(OVERALL, essays)] == [(2, 1.0)] * 2


@pytest.mark.parametrize("arrangement", [{}, {"streamed": True}, {"shared": 6}, {"shared": 6, "streamed": True}])
def test_equal_markers_are_seldom_called_severe_even_with_the_weaker_students(arrangement):
    assert sum(compare(OVERALL, marked_class(seed, **arrangement))[1].is_allowed_for for seed in range(60)) <= 5


def test_without_shared_essays_it_says_that_it_cannot_be_sure():
    apart, linked = (info_of(marked_class(0, harsher=4, shared=shared)) for shared in (0, 10))
    assert apart.markers[1].margin > 1.5 * linked.markers[1].margin
    assert [list(marker_rows(info))[1][2].split(":")[0] for info in (apart, linked)] == [
        "Seems more severe",
        "More severe",
    ]
    assert ["cannot tell" in marker_caption(info) for info in (apart, linked)] == [True, False]


def test_peoples_marks_move_only_when_that_is_asked_for():
    essays = marked_class(1, harsher=4, shared=8)
    finals = [settled(marks.values(), SCALE) for _, marks in essays]
    marks = {
        str(row): GivenMarks({} if final is None else {"overall": final}, by_marker={"overall": own})
        for row, (final, (_, own)) in enumerate(zip(finals, essays, strict=True))
    }
    marks["decided"] = GivenMarks({"overall": 17}, by_marker={"overall": {"Ana": 15, "Ben": 9}})
    kept, info = moderate(marks, info_of(essays), wanted=False)
    assert (kept, info.warnings) == (marks, (UNMODERATED,))
    moved, info = moderate(marks, info_of(essays), wanted=True)
    assert (info.warnings, moved["decided"]) == ((MODERATED,), marks["decided"])
    assert [moved[row].marks["overall"] - marks[row].marks["overall"] for row in ("20", "50")] == [-2, 2]
    assert sum(not own.marks for own in moved.values()) < finals.count(None)
    assert moderate(moved, info_of(essays), wanted=True)[0] == moved


@given(st.lists(st.integers(0, 20), min_size=1, max_size=5))
def test_a_settled_mark_lies_among_those_given_in_any_order(marks):
    mark = settled(marks, SCALE)
    assert mark == settled(marks[::-1], SCALE)
    assert min(np.diff(sorted(marks))) > 2 if mark is None else min(marks) <= mark <= max(marks)
