import shutil
from dataclasses import replace

import numpy as np
import pytest

from gradecli.checks import classmates
from gradecli.checks.topic.stored import TOPIC_FILE, load_topic_model
from gradecli.checks.topic.vocabulary import Vocabulary
from gradecli.core.errors import GradeError
from gradecli.models.bundle import BUNDLED
from gradecli.text.counts.statistics import STATISTICS_FILE, load_statistics
from gradecli.text.hashed_words import Words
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
MORE_VOLCANOES = (
    "Pompeii was buried under hot ash when Vesuvius erupted. A dormant volcano may sleep for centuries before it "
    "wakes. Lava flows destroy the forests and villages on the slopes. Iceland heats its houses with steam from "
    "volcanic rock. The Ring of Fire around the Pacific has most of the active volcanoes. Geologists take samples of "
    "lava to learn how deep the magma lies. After a great eruption the peak can collapse into a caldera. Pumice is a "
    "volcanic stone so light that it floats."
)
ANECDOTE = (
    "When I was nine, my grandmother took me to her allotment every Saturday. I hated the bus ride and I told her so. "
    "Then one morning she handed me a carrot that I had sown myself, and I ate it with the dirt still on. I went back "
    "all summer without a word of complaint. A garden behind the gym could do the same for other students."
)


@pytest.fixture(scope="module")
def with_vectors():
    if not (BUNDLED / "essay" / TOPIC_FILE).is_file():
        pytest.skip("needs a bundle with word vectors")
    return BUNDLED / "essay"


@pytest.fixture(scope="module", params=["english", "with_vectors"])
def bundle(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def check_class(checker, bundle):
    return checker(bundle)


@pytest.fixture(scope="module")
def real(corpora):
    return {essays.prompt: essays for essays in read_sets(corpora, "persuade")}


def labelled(name, essays, count):
    return {f"{name}{number}": text for number, text in enumerate(essays.texts[:count])}


def flagged(flags, code):
    return sorted(key for key, found in flags.items() if code in found)


def with_shared_digression(texts, count, chance):
    """The first essays each end on their own choice of sentences about volcanoes."""
    sentences = f"{VOLCANOES} {MORE_VOLCANOES}".removesuffix(".").split(". ")
    return {key: f"{text}\n\n{'. '.join(chance.sample(sentences, 6))}." for key, text in list(texts.items())[:count]}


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


@pytest.mark.parametrize("given", ["", "What should our school build on the empty lot?", "Essay 3", None])
def test_classmates_who_share_a_digression_do_not_vouch_for_each_other(
    check_class, bundle, honest, prompt, chance, given
):
    padded = with_shared_digression(honest, 10, chance)
    found = flagged(check_class(honest | padded, prompt if given is None else given), "off-topic")
    assert set(found) <= set(padded)
    assert len(found) >= (8 if (bundle / TOPIC_FILE).is_file() else 5)


def test_the_prompt_shows_up_a_digression_that_everyone_shares(checker, with_vectors, honest, prompt, chance):
    padded = with_shared_digression(honest, 10, chance)
    assert flagged(checker(with_vectors)(padded, prompt), "off-topic") == sorted(padded)


def test_shared_digressions_are_flagged_alike_in_any_order(check_class, honest, chance):
    texts = honest | with_shared_digression(honest, 10, chance)
    assert check_class(dict(chance.sample(list(texts.items()), len(texts)))) == check_class(texts)


def test_a_personal_example_is_no_digression(check_class, honest, essay, prompt):
    assert check_class(honest | {"4414": f"{essay}\n\n{ANECDOTE}"}, prompt) == {}


def test_a_prompt_in_other_words_still_fits_its_class(checker, with_vectors, honest):
    flags = checker(with_vectors)(honest | {"stray": VOLCANOES}, "Horticulture, athletics or automobiles on campus?")
    assert flagged(flags, "off-topic") == ["stray"]


def test_the_vectors_know_subjects_that_the_corpora_lack(with_vectors):
    vocabulary = Vocabulary(load_statistics(with_vectors), load_topic_model(with_vectors).vectors)

    def meanings(*texts):
        return np.array([vocabulary.meaning(vocabulary.terms(Words(text))) for text in texts])

    prompts = meanings("photosynthesis", "Macbeth", "feudalism", "volcanoes")
    answers = meanings("leaves sunlight", "Shakespeare tragedy", "medieval vassals", "lava erupts")
    assert (prompts @ answers.T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_a_bundles_own_thresholds_decide(tmp_path, checker, english, honest):
    shutil.copy(english / STATISTICS_FILE, tmp_path)
    model = load_topic_model(english)
    replace(model, network=replace(model.network, thresholds=model.network.thresholds + 99)).save(tmp_path / TOPIC_FILE)
    texts = honest | {"stray": VOLCANOES}
    assert (list(checker(english)(texts)), checker(tmp_path)(texts)) == (["stray"], {})


def test_a_newer_format_is_refused(tmp_path):
    np.savez(tmp_path / TOPIC_FILE, format_version=99)
    with pytest.raises(GradeError, match="Upgrade"):
        load_topic_model(tmp_path)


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
