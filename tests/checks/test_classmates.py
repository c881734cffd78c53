import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.checks import classmates, duplicates
from gradecli.checks.segments import best_segments
from trainer.corpora.essay_sets import read_sets

# Synthetic. The examples' own stray essay is a personal story, which within another essay passes for an example.
VOLCANOES = (
    "Volcanoes form where melted rock rises through the crust of the earth. Most of them stand along the edges of "
    "tectonic plates, where one plate slides under another and begins to melt. When the pressure of gas in the magma "
    "chamber grows too great, the volcano erupts and throws out lava, ash and steam. Shield volcanoes have runny lava "
    "and gentle slopes, while composite volcanoes are steep and explode violently. Scientists measure earthquakes and "
    "gases near the crater in order to predict an eruption. Volcanic ash can ground aircraft and cool the climate for "
    "years, and the lava hardens into basalt. Over millions of years, eruptions under the ocean have built whole "
    "chains of islands, such as those of Hawaii."
)


def flagged(flags, code):
    return sorted(key for key, found in flags.items() if code in found)


@pytest.fixture(scope="module")
def real(corpora):
    return {essays.prompt: essays for essays in read_sets(corpora, "persuade")}


def labelled(name, essays, count):
    return {f"{name}{number}": text for number, text in enumerate(essays.texts[:count])}


@pytest.mark.parametrize("size", [10, 24])
@pytest.mark.parametrize("with_prompt", [False, True])
def test_only_the_off_topic_essay_is_flagged(check_class, honest, examples, prompt, size, with_prompt):
    texts = dict(list(honest.items())[:size]) | {"stray": examples["4413"]}
    flags = check_class(texts, prompt * with_prompt)
    assert list(flags) == ["stray"]
    assert flags["stray"]["off-topic"].startswith("All or much")


def test_technical_prose_is_not_gibberish(screen):
    assert screen(VOLCANOES).flags == ()


def test_an_essay_alone_is_judged_by_the_prompt_or_not_at_all(check_class, essay, prompt):
    assert flagged(check_class({"stray": VOLCANOES}, prompt), "off-topic") == ["stray"]
    assert check_class({"answer": essay}, prompt) == {}
    assert check_class({"stray": VOLCANOES}) == {}
    assert check_class({}, prompt) == {}


def test_an_added_passage_is_flagged_and_its_original_is_not(check_class, honest, essay):
    flags = check_class(honest | {"padded": f"{essay}\n\n{VOLCANOES}"})
    assert flagged(flags, "off-topic") == ["padded"]
    opening = flags["padded"]["off-topic"].split("“")[1].split("…")[0]
    assert opening in VOLCANOES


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


def test_another_large_group_is_off_topic_only_by_the_prompt(check_class, real):
    cars, voting = real["Driverless cars"], real["Does the electoral college work?"]
    texts = (
        labelled("cars", cars, 40)
        | labelled("vote", voting, 20)
        | labelled("luke", real["A Cowboy Who Rode the Waves"], 1)
    )
    assert flagged(check_class(texts), "off-topic") == ["luke0"]
    by_prompt = set(flagged(check_class(texts, cars.assignment), "off-topic"))
    assert {key for key in texts if "cars" not in key} <= by_prompt
    assert len(by_prompt) <= 22


def test_a_class_too_small_to_show_in_the_sample_is_still_a_group(check_class, real, monkeypatch):
    monkeypatch.setattr(classmates, "SAMPLE", 25)
    texts = labelled("cars", real["Driverless cars"], 400) | labelled(
        "vote", real["Does the electoral college work?"], 32
    )
    assert not [key for key in flagged(check_class(texts), "off-topic") if key.startswith("vote")]


def test_nobody_is_off_topic_where_each_chose_a_subject(check_class, real):
    texts = {name: essays.texts[0] for name, essays in real.items()}
    assert check_class(texts) == {}
    assert check_class(texts, "Write a persuasive essay on any issue that matters to your generation.") == {}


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
