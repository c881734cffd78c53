from gradecli import grade_texts
from gradecli.models.bundle import BUNDLED


def test_the_bundled_model_reads_sense_and_not_words():
    answers = {
        "It dissolves": 2,
        "the salt disolves in the water": 2,
        "The salt does not dissolve.": 0,
        "What happens to salt when you stir it into water": 0,
        "It turns into a frog.": 0,
        "I don't know": 0,
    }
    options = {"prompt": "What happens to salt when you stir it into water?", "answer": "The salt dissolves."}
    results = list(grade_texts(list(answers), rubric="answer", **options))
    assert {result.text: result.scores["overall"].mark for result in results} == answers
    assert results[2].answers["overall"].points[0].outcome == "contradicted"
    assert results[0].answers["overall"].group != results[2].answers["overall"].group
    (alone,) = grade_texts(["the salt disolves in the water"], **options)
    assert alone.scores == results[1].scores


def test_it_keeps_to_its_share_of_the_wheel():
    assert sum(path.stat().st_size for path in (BUNDLED / "answer").iterdir()) <= 24_000_000
