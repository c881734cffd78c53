import numpy as np
import pytest

from gradecli.core.records import Annotation, AnnotationKind, Flag, FlagCode, Result, Status
from gradecli.feedback.annotations import Annotator
from gradecli.feedback.errors import RULES, Error, sure_errors
from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.models.reading import WordReadings

CASES = ("", "delete", "before", "replace", "joining", "opening", "inside")


@pytest.fixture(scope="module")
def errors():
    """The errors shown where a model is sure of the given edit at each of the given words."""
    read = prose_reader(BUNDLED / "essay")
    annotator = Annotator(read, {f"{rule} {case}".strip(): 0.7 for rule in RULES for case in CASES})

    def shown(text, edits=(), confidence=1.0, damaged=None, **fields):
        prose = read(text)
        own = [dict(edits).get(word) for word in prose.words]
        wrong = np.array([0.9 if edit else 0.01 for edit in own])
        words = WordReadings(wrong, [edit or "delete" for edit in own], wrong * 0 + confidence, wrong * 0 - 9)
        found = annotator.errors(Result(id="1", status=Status.SCORED, text=text, **fields), prose, words, damaged)
        return found and [(text[error.start : error.end], error.suggestion, error.pattern) for error in found]

    return shown


@pytest.mark.parametrize(
    ("text", "word", "edit", "expected"),
    [
        ("The boys was late.", "was", "replace were", ("was", "were", "agreement")),
        ("There dog is old.", "There", "replace their", ("There", "Their", "confused")),
        ("We have two child.", "child", "form s", ("child", "children", "number")),
        ("She has went home.", "went", "form participle", ("went", "gone", "verb-form")),
        ("It is good idea.", "good", "before a", ("good", "a good", "article")),
        ("School is old.", "School", "before the", ("School", "The school", "article")),
        ("However we left.", "However", "after ,", ("However", "However,", "comma")),
        ("We like the colour but not it.", "color", "after ,", ("colour", "colour,", "comma")),
        ("It rained, we left.", ",", "replace ;", ("rained, we", "rained. We", "run-on")),
        ("It was late we left.", "late", "after ;", ("late we", "late. We", "run-on")),
        ("It was late We left.", "late", "after .", ("late We", "late. We", "run-on")),
        ("It rained. It was late", "late", "after .", ("late", "late.", "punctuation")),
        ("We can to go.", "to", "delete", ("to go", "go", "preposition")),
        ("It is, old.", ",", "delete", ("is,", "is", "punctuation")),
        ("Then i left.", "i", "capital", ("i", "I", "capital")),
        ("Tell every one now.", "every", "join", ("every one", "everyone", "one-word")),
        ("The dogs bowl is red.", "dogs", "possessive", ("dogs", "dog's", "apostrophe")),
        ("I think its late.", "its", "replace it's", ("its", "it's", "confused")),
        ("I know what is it.", "is", "swap", ("is it", "it is", "word-order")),
        ("We did a mistake.", "did", "uncorrected", ("did", None, "wrong-word")),
    ],
)
def test_a_suggestion_replaces_exactly_its_span(errors, text, word, edit, expected):
    assert errors(text, {word: edit}) == [expected]


def test_a_and_an_go_by_sound(errors):
    assert errors("It was a exam, an test, an hour, a one-off, a unit, a euro, an X-ray, an mph and an A in art.") == [
        ("a", "an", "article"),
        ("an", "a", "article"),
    ]


def test_a_silent_h_takes_an(errors):
    assert errors("It took a hour to find a house.") == [("a", "an", "article")]


def test_an_unsure_correction_is_not_suggested(errors):
    assert errors("The boys was late.", {"was": "replace were"}, confidence=0.3) == [("was", None, "agreement")]


@pytest.mark.parametrize(
    "text", ['He said "the boys was late" to us.', "Why the boys was late\n\nThey missed the bus."]
)
def test_quotations_and_titles_are_left_alone(errors, text):
    assert errors(text, {"was": "replace were", "They": "lower"}) == []


def test_no_error_is_blamed_on_a_student_whose_file_was_damaged(errors):
    flags = (Flag(FlagCode.EXTRACTION, "Some characters could not be read."),)
    assert errors("The boys was late becuase of it.", {"was": "replace were"}, flags=flags) is None


def test_only_the_sentence_that_was_misread_goes_unmarked(errors):
    text, flags = "The boys was l\ufffdte. It is becuase of it.", (Flag(FlagCode.EXTRACTION, ""),)
    assert errors(text, {"was": "replace were"}, damaged=[(13, 17)], flags=flags) == [
        ("becuase", "because", "spelling")
    ]


def test_real_words_that_the_lexicon_lacks_are_not_corrected(errors):
    assert errors("Our club cooked arepas with pak choi, and filmed a playthrough about thylakoid membranes.") == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("My teacher sed that it was fine.", "said"),
        ("Books give us nollege of the world.", "knowledge"),
        ("I thot about it all day.", "thought"),
        ("The heat makes the planet unhabitable for us.", "uninhabitable"),
    ],
)
def test_a_word_spelt_by_ear_never_gets_another_words_spelling(errors, text, meant):
    assert {suggestion for _, suggestion, _ in errors(text)} <= {meant, None}


@pytest.mark.parametrize(("sure", "shown"), [(2, 2), (3, 4)])
def test_a_doubtful_word_is_marked_only_among_other_misspellings(sure, shown):
    notes = (Annotation(AnnotationKind.SPELLING, 9 * n, 9 * n + 5, "", pattern="spelling") for n in range(sure + 1))
    assert len(sure_errors(list(map(Error, notes, [0.5, *[0.9] * sure])), {})) == shown


def test_english_is_corrected_with_its_capital(errors):
    assert errors("We have it in inglish class.") == [("inglish", "English", "spelling")]
