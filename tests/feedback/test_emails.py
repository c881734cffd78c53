import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecli.feedback.emails.gaps import missing_parts
from gradecli.feedback.emails.highlights import MOST_MARKED, highlight
from gradecli.feedback.emails.layout import layout_of


def marked(text, chance, judge):
    return [(text[a.start : a.end], a.pattern, a.suggestion) for a in highlight(text, chance, judge, is_english=True)]


def unless_asked(words):
    return 0.0 if words.startswith("Could") else 0.9


@pytest.mark.parametrize(
    ("text", "greeted", "sentences", "closing"),
    [
        (
            "Dear Prof. Lee,\r\n\r\nIt is done.\r\n\r\nBest,\r\nJo Ng\r\nClass 9B",
            True,
            ["It is done."],
            "Best,\r\nJo Ng\r\nClass 9B",
        ),
        ("Hi Mr Ash, it is done. Kind regards, Jo", True, ["it is done."], "Kind regards, Jo"),
        ("Teacher I am ill. I stay home", True, ["I am ill.", "I stay home"], ""),
        ("Maggie, it is done. Ben", True, ["it is done."], "Ben"),
        ("Well, it is late. Pathetic.", False, ["Well, it is late.", "Pathetic."], ""),
        ("All of it is wrong.", False, ["All of it is wrong."], ""),
        ("Thanks!", False, ["Thanks!"], ""),
    ],
)
def test_an_email_is_parted_into_greeting_sentences_and_closing(text, greeted, sentences, closing):
    layout = layout_of(text)
    assert (layout.has_greeting, [text[a:b] for a, b in layout.sentences], layout.closing) == (
        greeted,
        sentences,
        closing,
    )


@pytest.mark.parametrize(
    ("sentence", "phrase", "pattern"),
    [
        ("I got a C, and it’s your fault.", "it’s your fault.", "blame"),
        ("I was away, I expect full marks.", "I expect full marks.", "entitlement"),
        ("Change it or I will report you.", "Change it or I will report you.", "threat"),
        ("The task is stupid; so is the book.", "The task is stupid", "insult"),
        ("Some of us have lives.", "Some of us have lives.", "sharp"),
    ],
)
def test_a_rude_phrase_is_marked_with_its_reason(sentence, phrase, pattern):
    assert marked(f"Dear Ms Lee,\n{sentence}\nKind regards,\nJo", 0.9, unless_asked) == [(phrase, pattern, None)]


@pytest.mark.parametrize("order", ["Send me the slides now!", "You must send me the slides.", "SEND ME THE SLIDES"])
def test_a_plain_order_is_reworded_as_a_request(order):
    assert marked(order, 0.9, unless_asked) == [(order, "order", "Could you please send me the slides?")]


def test_a_rewording_that_would_still_be_rude_is_not_offered():
    assert marked("Fix your attitude.", 0.9, lambda _: 0.9) == [("Fix your attitude.", "order", None)]


def test_a_pattern_marks_nothing_unless_the_model_agrees():
    assert marked("I made a stupid mistake. Send it when you can.", 0.9, lambda _: 0.2) == []
    assert marked("I made a stupid mistake. Send it when you can.", 0.3, lambda _: 0.9) == []


def test_thanks_are_praised_only_in_a_civil_email():
    text = "I got it. Thank you for the comments, they help."
    assert marked(text, 0.05, lambda _: 0.0) == [("Thank you for the comments", "thanks", None)]
    assert marked(text, 0.9, lambda _: 0.0) == []


@pytest.mark.parametrize(
    ("text", "is_rude", "missing"),
    [
        ("Dear Ms Lee, I was ill. Could I have more time? Thank you. Jo", False, []),
        ("Hi Ms Lee, can I have an extension for the essay? Thanks, Jo", False, ["reason"]),
        ("Hi Ms Lee, can I have an extension, as I was ill? Jo", False, ["thanks"]),
        ("Is chapter 9 on the exam?", False, ["greeting", "closing"]),
        ("Sir, please find my essay attached. Jo", False, []),
        ("change my grade", True, ["greeting", "reason", "request", "thanks", "closing"]),
        ("Hi Al, send it over. Thanks, Jo", False, []),
    ],
)
def test_only_what_is_lacking_is_asked_for(text, is_rude, missing):
    assert list(missing_parts(text, is_rude=is_rude)) == missing


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["Dear Sir", "thanks for", "Send", "you stupid", "Jo", "İ", *"?.,-\n\r"])),
    st.sampled_from([0.0, 1.0]),
)
def test_highlights_lie_in_the_text_in_order_and_apart(words, chance):
    text = " ".join(words)
    found = highlight(text, chance, lambda _: chance, is_english=True)
    edges = [0, *(edge for each in found for edge in (each.start, each.end)), len(text)]
    assert edges == sorted(edges)
    assert len(found) <= MOST_MARKED and all(text[each.start : each.end].strip() for each in found)
