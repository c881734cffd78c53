"""What a page keeps back, since a teacher would not sign it."""

from dataclasses import replace

import pytest

from gradecli.core.records import Annotation, AnnotationKind, LeftOut
from gradecli.feedback.coach import Coach
from gradecli.feedback.outline import conclusion
from gradecli.feedback.writing import Writing


def marked(result, *errors, kind=AnnotationKind.GRAMMAR):
    notes = [
        Annotation(kind, at := result.text.index(wrong), at + len(wrong), "", right, pattern, 0.99)
        for wrong, right, pattern in errors
    ]
    return replace(result, annotations=tuple(notes))


def kinds(result):
    return [step.kind for step in Coach().advise(result).next_steps]


def test_a_weak_essay_is_praised_for_what_it_does(scored):
    assert "why" in Coach().advise(scored("i think dogs is best because they plays")).strength.praise
    assert "draft" in Coach().advise(scored("dogs is best")).strength.praise


def test_broken_sentences_come_before_the_argument(argued, library):
    broken = [("evidence", "Him goed there and readed many book. Them was glad.")]
    result = argued(library["opening"], library["bare"] + broken, library["ending"], missing=["counterclaim"])
    result = marked(result, *((word, None, "verb-form") for word in ("Him", "goed", "readed", "Them")))
    (rewrite,) = (step for step in Coach().advise(result).next_steps if step.kind == "rewrite")
    assert "counterclaim" not in kinds(result)
    assert "Check the verbs" in rewrite.advice


def test_one_endless_sentence_is_quoted_once(scored):
    text = "we ran and we hid and " * 20 + "that was all"
    assert kinds(scored(text, annotations=(Annotation(AnnotationKind.LONG_SENTENCE, 0, len(text)),))) == [
        "long-sentence"
    ]


def test_a_title_does_not_end_a_sentence(scored):
    assert len(Writing(scored("Prof. Lee runs the library. She likes it.")).sentences) == 2


def test_a_topic_sentence_is_not_called_empty(argued, library):
    result = argued(library["opening"], [("evidence", "The rooms are the best part of it all.")], library["ending"])
    assert "empty" not in kinds(marked(result, ("The rooms are the best", None, None), kind=AnnotationKind.EMPTY))


def test_an_introduction_in_two_paragraphs_is_not_a_point(argued, library):
    asking = [("lead", "Many of us use the library. So should it stay open late?")]
    result = argued(library["opening"][:1], asking, library["study"], library["ending"])
    assert not any(step.quotation.startswith("Many") for step in Coach().advise(result).next_steps)


def test_a_last_paragraph_that_may_sum_up_is_not_asked_to(argued, library):
    unseen = [("evidence", "An open library would make this town a better place for all.")]
    assert "sum-up" not in kinds(argued(library["opening"], library["study"], unseen))


def test_an_ending_is_in_the_last_paragraph_and_is_no_repeat(argued, library):
    assert not conclusion(Writing(argued(library["opening"], library["ending"], library["bare"])))
    result = argued(*library.values())
    assert not conclusion(Writing(replace(result, left_out=(LeftOut("repetition", "so " * 30, len(result.text)),))))


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        ("This was some of my books.", [("was", "were", "agreement")]),
        ('She said "wait ..." but we left.', [("but", "But", "capital")]),
        ("We sat im the hall.", [("im", "I'm", "apostrophe")]),
        ("There is always some sport to play.", [("sport", "sports", "number")]),
        ("We can not go.", [("can not", "cannot", "one-word")]),
        ("Then I answer the call.", [("answer", "answered", "verb-form")]),
        ("If you have a problem that hurts, ask.", [("problem", "problem,", "comma")]),
        ("Students parents came.", [("Students", "students'", "apostrophe")]),
        ("The food its bad.", [("its", "it's", "confused")]),
        ("They wont to go.", [("wont", "won't", "apostrophe")]),
        ("Pupils helping others is good.", [(" is", " are", "agreement")]),
        ("I saw the old lady. tell me why.", [("tell", "Tell", "capital")]),
        ("We eat a lot of fruit.", [("fruit", "fruits", "number")]),
        ("My dogs eats quick.", [("eats", "eat", "number"), ("quick", None, "word-form")]),
    ],
)
def test_a_doubtful_correction_is_not_taught(scored, text, errors):
    assert Coach().advise(marked(scored(text), *errors)).patterns == ()


def test_a_doubled_article_is_a_word_too_many(scored):
    (pattern,) = Coach().advise(marked(scored("We saw the the sea."), ("the sea", "sea", "article"))).patterns
    assert pattern.name == "extra-word"
