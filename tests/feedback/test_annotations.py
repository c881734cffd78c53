import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.records import Flag, FlagCode, Passage, Result, Status
from gradecli.feedback.annotations import KINDS, Annotator
from gradecli.feedback.weaknesses import common_weaknesses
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


def evidence_for(text, effects):
    return tuple(Passage(*span, effect) for span, effect in zip(sentence_spans(text), effects, strict=True))


def test_passages_follow_the_evidence(scored):
    sentences = [
        f"For example, the {animal} walked slowly across the green field."
        for animal in ("cow", "hen", "pig", "fox", "dog")
    ]
    text = " ".join(sentences).replace("fox walked", "fox wakled")
    evidence = evidence_for(text, [0, 0.2, 0, -0.2, 0])
    result = scored(text, evidence=evidence)
    assert [marked(result, kind)[0][0] for kind in ("strong", "weak")] == [
        sentences[1],
        sentences[3].replace("walked", "wakled"),
    ]
    for unmarked in (
        scored(text, evidence=evidence_for(text, [0.1] * 5)),
        scored(text, evidence=evidence, flags=(Flag(FlagCode.GIBBERISH, ""),)),
    ):
        assert [note.kind for note in unmarked.annotations] == ["spelling"]


def passage_kinds(annotator, sentence, effect, polished=True):
    others = "The cow walked slowly across the wide green field. " * 4
    evidence = (*evidence_for(others.strip(), [0] * 4), Passage(len(others), len(others + sentence), effect))
    result = Result(id="1", status=Status.SCORED, text=others + sentence, evidence=evidence)
    return {note.kind for note in annotator.annotate(result, annotator.errors(result), polished=polished)} & {
        "strong",
        "weak",
    }


@pytest.mark.parametrize(
    ("sentence", "is_sound"),
    [
        ("During the storm we stayed in the hall because the river had flooded.", True),
        ("Nothing was done because the report never reached them.", True),
        ("If the library closes, for example, the town has nowhere to study.", True),
        ("In conclusion, we should keep the library open.", True),
        ("The library is a long way from our school.", False),
        ("Even though the library is a long way from school.", False),
        ("Walking to the library because the bus is always late.", False),
        ("The library is far because our school has moved, we never go there.", False),
        ("However, the libary is a long way from our school.", False),
        ("However, my friends and i walk to the library together.", False),
        ("however, the library is a long way from our school.", False),
    ],
)
def test_only_a_sound_sentence_that_makes_a_move_is_praised(annotator, sentence, is_sound):
    assert passage_kinds(annotator, sentence, 0.3) == ({"strong"} if is_sound else set())
    assert passage_kinds(annotator, sentence, 0.3, polished=False) == set()


def test_a_sentence_is_only_called_weak_where_it_has_a_slip_to_point_to(annotator):
    assert passage_kinds(annotator, "My friends and I walk to the library together.", -0.3) == set()
    assert passage_kinds(annotator, "My friends and i walk to the library together.", -0.3) == {"weak"}


def test_without_a_lexicon_only_length_is_judged():
    result = Result(id="1", status=Status.SCORED, text=f"Das ist becuase. {RUN_ON}")
    assert [note.kind for note in Annotator(ProseReader(None), {}).annotate(result, ())] == ["long-sentence"]


@given(st.lists(st.sampled_from([RUN_ON, "becuase", "very ", '"', "\n", " ", "İ"]) | st.text(max_size=5)).map("".join))
def test_annotations_lie_within_the_text(scored, text):
    assert all(0 <= note.start < note.end <= len(text) and note.kind in KINDS for note in scored(text).annotations)


def test_weaknesses_are_counted_by_student_and_quote_them(scored, graded):
    slips = "I belive it is diffrent becuase it is."
    found = common_weaknesses(
        graded([scored(slips, id="a"), scored(f"{slips} {RUN_ON}", id="b"), scored("Fine.", id="c")])
    )
    assert [(weakness.title, weakness.students) for weakness in found] == [("Spelling", 2), ("Overlong sentences", 1)]
    assert "believe (2)" in found[0].advice
    assert sorted(found[0].examples) == [("a", slips), ("b", slips)]


def test_a_file_that_lost_its_paragraphs_is_not_the_students_fault(scored, graded, pupils):
    flat = [scored(" ".join(result.text.split()), id=result.id) for result in pupils]
    assert "No paragraphs" not in [weakness.title for weakness in common_weaknesses(graded(flat))]
    assert "No paragraphs" in [weakness.title for weakness in common_weaknesses(graded(flat + pupils))]
