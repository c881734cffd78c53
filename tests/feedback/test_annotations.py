from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.records import Passage, Result, Status
from gradecli.feedback.annotations import KINDS, Annotator
from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.models.reading import Reading, WordReadings
from gradecli.text.prose import ProseReader
from gradecli.text.sentences import sentence_spans

RUN_ON = "We went to the park and " + "then we played on the swings and " * 7 + "went home."


def marked(result, kind):
    return [(result.text[note.start : note.end], note.note) for note in result.annotations if note.kind == kind]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("becuase", "because"), ("recieve", "receive"), ("dont", "don't"), ("alot", "a lot"), ("partys", "parties"),
        ("lieing", "lying"), ("nessesary", "necessary"), ("tommorow", "tomorrow"), ("couldn", "couldn't"),
        ("carrer", "career"), ("exersize", "exercise"), ("seeked", "sought"),
    ],
)  # fmt: skip
def test_a_misspelling_gets_its_correction(scored, wrong, right):
    assert marked(scored(f"They wrote {wrong} here."), "spelling") == [(wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "My favourite colour is grey, and we organised it at the theatre whilst travelling.",
        "My favorite color is gray, and we organized it at the theater while traveling.",
        "Saeng met Jonh and Marya Freind, and later saeng left.",
        "The sign said \"no parkng here\" and “no swiming” and 'no runing' too.",
        "See www.becuase.org or write to freind@exampel.com about Generic_Name and @PERSON1.",
        "NASA and the FACS use smartphones, emojis and co-operative pre-algebra apps.",
        "It doesn’t matter, it doesn`t, and the café's naïve owner should've known.",
    ],
)
def test_names_quotations_and_either_spelling_are_left_alone(scored, text):
    assert scored(text).annotations == ()


def test_a_british_writer_gets_a_british_suggestion(scored):
    result = scored("The colour of my neighbour's car is my favourit.")
    assert marked(result, "spelling") == [("favourit", "favourite")]


def test_a_run_on_is_long_but_a_list_a_quotation_or_a_missing_space_is_not(scored):
    assert marked(scored(f"It was fun. {RUN_ON} I slept."), "long-sentence") == [(RUN_ON, "57 words in one sentence.")]
    for text in (RUN_ON.replace(" and ", "\n"), f'She wrote "{RUN_ON}" to me.', RUN_ON.replace(" and ", ".")):
        assert marked(scored(text), "long-sentence") == []


def test_a_general_word_is_overused_but_the_subject_is_not(scored):
    vague = " ".join(f"The phone is really {word}." for word in ("new", "fast", "thin", "light", "cheap", "loud"))
    assert {word for word, _ in marked(scored(vague), "overused")} == {"really"}
    assert marked(scored("Good grades matter. " * 6), "overused") == []


def strong(annotator, result, doubtful=""):
    prose = prose_reader(BUNDLED / "essay")(result.text)
    wrong = np.array([0.4 * (word in doubtful.split()) for word in prose.words], np.float32)
    reading = Reading(np.zeros(1), {}, (), prose, WordReadings(wrong, [""] * len(wrong), wrong, wrong - 9))
    result = replace(result, evidence=tuple(Passage(*span, 0, 0) for span in sentence_spans(result.text)))
    found = annotator.annotate(result, annotator.errors(result), reading)
    return [result.text[note.start : note.end] for note in found if note.kind == "strong"]


@pytest.mark.parametrize(
    ("sentence", "doubtful", "is_sound"),
    [
        ("Our town should keep the library open in the evening.", "", True),
        ("Our town should keeps the library open in the evening.", "keeps", False),
        ("Our town should keep the library open in the evenning.", "", False),
        ("Our town should keep the Libarry open in the evening.", "", False),
        ("our town should keep the library open in the evening.", "", False),
        ("Our town should keep the library open , in the evening.", "", False),
        ("Because our town should keep the library open in the evening.", "", False),
        ("We should all be kind to whales in the sea.", "", False),
    ],
)
def test_only_a_sound_sentence_on_the_topic_is_praised(annotator, argued, sentence, doubtful, is_sound):
    rest = [("lead", "The library is old. The library is warm.")]
    assert strong(annotator, argued([("position", sentence)], rest), doubtful) == [sentence] * is_sound
    assert strong(annotator, argued([("lead", sentence)], rest, confidence=0.3)) == []


def test_no_scrap_of_a_broken_sentence_is_praised(annotator, argued):
    reason = "because the library has a heater and soft chairs"
    result = argued([("lead", "The library is old.")], [("evidence", f"Pupils likes it there {reason}.")])
    assert strong(annotator, result, "likes") == []


def test_without_a_lexicon_only_length_is_judged():
    result = Result(id="1", status=Status.SCORED, text=f"Das ist becuase. {RUN_ON}")
    assert [note.kind for note in Annotator(ProseReader(None), {}).annotate(result, ())] == ["long-sentence"]


@given(st.lists(st.sampled_from([RUN_ON, "becuase", "very ", '"', "\n", " ", "İ"]) | st.text(max_size=5)).map("".join))
def test_annotations_lie_within_the_text(scored, text):
    assert all(0 <= note.start < note.end <= len(text) and note.kind in KINDS for note in scored(text).annotations)
