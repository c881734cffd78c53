"""What the bundled essay models promise, checked on the synthetic class."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from gradecli import GradeError, grade, grade_texts
from gradecli.evaluation.metrics import correlation
from gradecli.models.bundle import Bundle
from gradecli.models.encoder import Encoder
from gradecli.text.lexicon import Lexicon
from gradecli.text.neutral import neutral_text

MODELS = ["essay", "cts"]


def raws(results):
    return np.array([[score.raw for score in result.scores.values()] for result in results])


@pytest.fixture(scope="module")
def standard(example_essays):
    return {result.id: result for result in grade_texts(example_essays)}


@pytest.mark.parametrize("model", MODELS)
def test_marks_follow_quality(examples, example_essays, model):
    with (examples / "marks.csv").open() as file:
        given = {row["id"]: int(row["overall"]) for row in csv.DictReader(file)}
    results = grade_texts({id: example_essays[id] for id in given}, model=model)
    assert correlation(list(given.values()), raws(results)[:, 0]) > 0.8


@pytest.mark.parametrize("model", MODELS)
def test_a_mark_does_not_depend_on_the_batch(example_essays, model):
    texts = list(example_essays.values())[:7]
    together = raws(grade_texts(texts, model=model))
    assert np.array_equal(raws(grade_texts(texts[::-1], model=model))[::-1], together)
    assert np.array_equal(raws(grade_texts(texts[3], model=model))[0], together[3])


def test_layout_quotes_names_and_spelling_variety_do_not_move_a_mark(example_essays):
    text = example_essays["4401"] + '\n\nMy neighbor Emily said "it\'s my favorite color." Emily realized that.'
    variants = [
        text,
        " ".join(text.split()),
        text.replace(" ", "\u00a0 ").replace("\n", "\r\n\r\n"),
        text.replace("'", "’").replace('"it', "“it").replace('."', ".”"),
        text.replace("Emily", "Lakisha Washington"),
        text.replace("Emily", "Generic_Name"),
        re.sub("(neighb|fav|col)or", r"\1our", text).replace("realized", "realised"),
    ]
    assert np.ptp(raws(grade_texts(variants)), axis=0).max() == 0


def test_the_end_of_a_long_essay_is_read(example_essays):
    opening = " ".join(list(example_essays.values())[:3])
    good, bad = (
        grade_texts(f"{opening} {ending}") for ending in ("The evidence is compelling.", "Teh evdince are compeling.")
    )
    assert raws(good)[0, 0] != raws(bad)[0, 0]


def test_the_gpu_graph_of_a_version_1_encoder_gives_the_same_in_any_batch(example_essays):
    bundle = Bundle.open(Path(__file__).parents[1] / "formats" / "version-1" / "essay-model")
    lexicon, network = Lexicon.load(bundle.folder), bundle.manifest.network
    texts = [neutral_text(text, lexicon) for text in list(example_essays.values())[:8]]
    integer, floats = (Encoder(bundle.folder, network.window, "cpu", lexicon, floats=wide) for wide in (False, True))
    together = np.array([encoded.pooled for encoded in floats.read_many(texts)])
    assert np.allclose(together[2], floats.read(texts[2]).pooled, atol=1e-4)
    moves = (together - [integer.read(text).pooled for text in texts]) @ network.evidence
    assert np.abs(moves).max() < 0.05
    assert abs(moves.mean()) < 0.015


@pytest.mark.parametrize(
    ("rubric", "criteria", "marks"),
    [
        ("traits", "overall content organization word_choice sentence_fluency conventions", {1, 2, 3, 4, 5, 6}),
        ("overall", "overall", {1, 2, 3, 4, 5, 6}),
        ("response", "overall content prompt_adherence language narrativity", {0, 1, 2, 3, 4}),
        ("language", "overall cohesion syntax vocabulary phraseology grammar conventions", set(np.arange(1, 5.5, 0.5))),
    ],
)
def test_each_rubric_has_its_criteria_and_scale(example_essays, rubric, criteria, marks):
    scores = next(grade_texts(example_essays["4402"], rubric=rubric)).scores
    assert list(scores) == criteria.split()
    assert all({score.low, score.mark, score.high} <= marks for score in scores.values())


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (" \n\t", "blank"),
        ("... ???", "blank"),
        ("I do not know.", "too-short"),
        (
            "La escuela debería construir un jardín porque los estudiantes aprenderían mucho sobre las plantas "
            "y también podrían descansar allí durante el recreo con sus amigos.",
            "wrong-language",
        ),
        (
            "Die Schule sollte einen Garten anlegen, weil die Schüler dort viel über Pflanzen lernen "
            "und sich in der Pause auch gut erholen können, was sehr wichtig ist.",
            "wrong-language",
        ),
        ("学校应该建一个花园，因为学生可以在那里学到很多关于植物的知识。" * 8, "wrong-language"),
        (
            "i think the skool shud bild a gardin becuz it is fun and we can gro stuf in it and eat it "
            "wen it is reddy for lunch",
            "scored",
        ),
    ],
)
def test_work_that_cannot_be_marked_gets_a_status_and_never_a_zero(text, status):
    result = next(grade_texts([text], model="cts"))
    assert result.status == status
    assert bool(result.scores) == (status == "scored") != bool(result.reason)


def test_a_scale_only_stretches(example_essays, standard):
    for result in grade_texts(dict(list(example_essays.items())[:5]), scale="0-20"):
        score = result.scores["overall"]
        assert isinstance(score.mark, int)
        assert score.raw == pytest.approx((standard[result.id].scores["overall"].raw - 1) * 4, abs=0.01)


def test_a_curve_lifts_a_weak_class_to_the_typical_mean(example_essays, standard):
    weakest = sorted(standard, key=lambda id: standard[id].scores["overall"].raw)[:10]
    typical = Bundle.open("essay").manifest.traits["overall"].typical.mean
    results = grade_texts({id: example_essays[id] for id in weakest}, curve=True)
    assert raws(results)[:, 0].mean() == pytest.approx(1 + 5 * typical, abs=0.05)


def test_marks_for_overall_are_final_and_move_the_traits(example_essays, standard, tmp_path, write_csv):
    given = {id: min(result.scores["overall"].mark + 1, 6) for id, result in list(standard.items())[:12]}
    marks = write_csv(tmp_path / "marks.csv", [["id", "overall"], *given.items()])
    aligned = list(grade_texts(example_essays, marks=marks))
    assert {result.id: result.scores["overall"].teacher for result in aligned[:12]} == given
    assert ((raws(aligned) - raws(standard.values())).mean(0) > 0.5).all()
    assert not any(result.review for result in aligned[:12])


def test_a_criterion_that_the_model_lacks_is_learnt_or_left(example_essays, standard, tmp_path, write_csv):
    ranked = sorted(standard, key=lambda id: standard[id].scores["overall"].raw)[::2]
    rows = [[id, standard[id].scores["word_choice"].mark, (2, 5, 5, 2)[row % 4]] for row, id in enumerate(ranked)]
    marks = write_csv(tmp_path / "marks.csv", [["id", "voice", "accuracy"], *rows])
    for result in grade_texts(example_essays, marks=marks, rubric="overall"):
        assert list(result.scores) == ["overall", "voice"]
        assert ("accuracy" in result.final_marks()) == (result.id in ranked)


def test_the_review_list_has_the_unscored_and_then_the_flagged(examples):
    results = grade(examples / "essays.csv", review=2, prompt=examples / "prompt.txt", model="cts")
    assert {result.id for result in results if result.review} == {"4408", "4415", "4413", "4417"}


def test_evidence_points_at_whole_sentences(standard):
    result = standard["4401"]
    assert len(result.evidence) > 10
    assert all(result.text[passage.start : passage.end].rstrip('"”')[-1] in ".?!" for passage in result.evidence)
    assert sum(passage.effect for passage in result.evidence) == pytest.approx(0, abs=0.1)


def test_the_api_raises_one_kind_of_error():
    with pytest.raises(GradeError, match=r"nowhere\.csv"):
        list(grade("nowhere.csv"))
