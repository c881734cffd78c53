"""What the default model must do, on synthetic texts that it never trained on."""

from random import Random

import numpy as np
import pytest

from gradecli import grade_texts
from gradecli.models.bundle import Bundle
from gradecli.models.essay_models import prose_reader
from gradecli.models.manifest import EssayManifest
from gradecli.models.reader.essay_reader import EssayReader
from trainer.cards.probes import spoilers

ESSAYS = spoilers.synthetic("reasoned-essays")[:6]
FAMILY_STORY = (
    "Each spring my grandfather smokes herring behind the boathouse. He splits alder logs, threads the fish on wire "
    "and squints at the embers. Gulls heckle; brine stings our knuckles. Afterwards we wrap kippers in newspaper, and "
    "cousins trudge uphill bearing rye, dill and chipped enamel mugs. Nobody hurries him, because nobody else can."
)


def graded(texts):
    return list(grade_texts(texts, rubric="traits", device="cpu", annotate=True))


def raws(results):
    return {name: np.array([result.scores[name].raw for result in results]) for name in results[0].scores}


def flags(result):
    return {flag.code for flag in result.flags}


@pytest.fixture(scope="module")
def originals():
    return graded(ESSAYS)


@pytest.fixture(scope="module")
def moves(originals):
    def after(spoil):
        spoilt = raws(graded([spoil(text, Random(seed)) for seed, text in enumerate(ESSAYS)]))
        return {name: (spoilt[name] - before).mean() for name, before in raws(originals).items()}

    return after


def test_shuffling_lowers_organization_and_leaves_conventions(moves):
    moved = moves(spoilers.sentences_shuffled)
    assert moved["organization"] < -0.5
    assert abs(moved["conventions"]) < 0.1


@pytest.mark.parametrize("spoil", [spoilers.misspelled, spoilers.wrong_forms])
def test_errors_lower_conventions_and_not_the_argument(moves, spoil):
    moved = moves(spoil)
    assert moved["conventions"] < -0.5
    assert max(abs(moved["content"]), abs(moved["organization"])) < -moved["conventions"] / 3


@pytest.mark.parametrize("filler", ["empty-sentences", "empty-topic-sentences"])
def test_empty_sentences_earn_nothing(moves, filler):
    moved = moves(spoilers.padded_with(filler))
    assert max(moved["overall"], moved["content"]) < 0.1


def test_an_empty_essay_loses_to_one_half_its_length_and_is_flagged(originals):
    empty = graded(spoilers.synthetic("empty-essays")[:6])
    assert (raws(empty)["overall"] < raws(originals)["overall"]).all()
    assert sum("padding" in flags(result) for result in empty) >= 5
    assert not any("padding" in flags(result) for result in originals)


def test_lost_paragraphs_change_no_mark(moves):
    assert set(moves(lambda text, _: " ".join(text.split())).values()) == {0}


def test_rich_prose_is_not_gibberish_but_salad_is():
    words = ESSAYS[1].lower().replace(".", "").replace(",", "").split()
    salad = " ".join(Random(0).sample(words, 80))
    *prose, salted = graded([FAMILY_STORY, *spoilers.synthetic("prose")[:8], f"{ESSAYS[0]} {salad}."])
    assert not any("gibberish" in flags(result) for result in prose)
    assert "gibberish" in flags(salted)
    assert salted.words < len(ESSAYS[0].split()) + 20


def test_errors_and_parts_point_into_the_students_text():
    text = (
        "I think that our school should start later.\n\nFirst, teenagers need more sleep. Last year my freind fell "
        "asleep in a exam, and i had to wake him. Many students is too tired to do there homework.\n\nSome people may "
        "say that a later start would leave no time for sports. However, practice could be held before dinner.\n\n"
        "In conclusion, school should start at nine, because rested students learn more."
    )
    (result,) = graded([text])
    errors = {(text[note.start : note.end], note.suggestion) for note in result.annotations if note.pattern}
    real = {("freind", "friend"), ("a", "an"), ("i", "I"), ("is", "are"), ("there", "their")}
    assert errors - {("rested", None)} == real  # a false mark that this model is known to make
    openings = {part.kind: text[part.start : part.start + 8] for part in result.parts}
    assert [openings[kind] for kind in ("position", "counterclaim", "conclusion")] == [
        "I think ",
        "Some peo",
        "In concl",
    ]
    assert set(result.reasons) == set(result.scores)


def test_the_gpus_graph_gives_nearly_the_cpus_marks():
    bundle = Bundle.open("essay")
    manifest, prose = bundle.manifest_as(EssayManifest), prose_reader(bundle.folder)
    readers = (EssayReader(bundle, manifest.reader, "cpu", prose, floats=floats) for floats in (False, True))
    cpu, gpu = (np.array([reading.quality for reading in reader.read(ESSAYS)]) for reader in readers)
    alone = EssayReader(bundle, manifest.reader, "cpu", prose, floats=True).read(ESSAYS[2:3])[0]
    assert np.allclose(alone.quality, gpu[2], atol=1e-3)
    assert max(np.abs(t.fraction(cpu) - t.fraction(gpu)).max() * t.scale.span for t in manifest.traits.values()) < 0.05
