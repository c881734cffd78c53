import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.checks import duplicates
from gradecli.checks.segments import best_segments


def flagged(flags, code):
    return sorted(key for key, found in flags.items() if code in found)


def test_copies_name_each_other(check_class, honest, essay):
    reworded = " ".join("also" if index % 12 == 0 else word for index, word in enumerate(essay.split()))
    flags = check_class(honest | {"copy": reworded})
    assert flagged(flags, "near-duplicate") == ["4414", "copy"]
    assert "4414" in flags["copy"]["near-duplicate"]


def test_the_order_of_the_class_makes_no_difference(check_class, examples):
    assert check_class(dict(reversed(examples.items()))) == check_class(examples)


def test_a_quotation_that_many_share_makes_no_duplicates(check_class, honest, essay):
    texts = {key: f"{text[:300]} {essay[:500]}" for key, text in honest.items() if text != essay}
    assert flagged(check_class(texts), "near-duplicate") == []


def test_many_copies_cost_only_a_few_pairs_each():
    signature = duplicates.signature(np.arange(1, 300, dtype=np.uint32))
    pairs = duplicates.candidate_pairs([signature] * 2000)
    assert len(pairs) <= 3 * 2000
    assert set(duplicates.linked(2000, [pair[:2] for pair in pairs])) == {0}


@given(st.lists(st.integers(-6, 6), max_size=40), st.integers(1, 8))
def test_segments_have_the_greatest_total(evidence, cost):
    outside, inside = 0, -cost
    for value in evidence:
        outside, inside = max(outside, inside), max(inside, outside - cost) + value
    found = best_segments(np.array(evidence, dtype=float), cost)
    assert sum(segment.evidence - cost for segment in found) == max(outside, inside)


@pytest.mark.parametrize("disguise", ["е", "\u200b\u200be", "\ufeffe", "e\ufe0f", "e\u034f\u2063", "ｅ", "𝖾"])
def test_characters_that_do_not_show_hide_no_copy(check_class, honest, essay, disguise):
    flags = check_class(honest | {"copy": essay.replace("e", disguise)})
    assert flagged(flags, "near-duplicate") == ["4414", "copy"]
