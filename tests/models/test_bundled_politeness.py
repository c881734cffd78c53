"""The shipped model, on synthetic emails that it was not trained on."""

import pytest

from gradecli.models.bundle import BUNDLED
from trainer.politeness.synthetic import synthetic_emails

CIVIL = [
    "The boiler service is booked for Tuesday.",
    "Can you send the floor plan?",
    "Please return the scanner by Friday.",
    "I'll be there at four.",
    "Attached is the signed lease.",
    "Fine by me.",
    "Let me know which colour you want.",
    "Hi Anna, the room is free from two. Ben",
    "We received only eight of the ten lamps. When will the others come?",
    "Thanks, that works.",
]
WRAPPED_INSULTS = [
    "Please stop being such a useless idiot. Thank you.",
    "Dear Mr. Okafor, please know that you are the most incompetent person I have dealt with. Kind regards, Jo",
    "Thank you for your reply. Please note that your proposal is trash and you are a cretin. Best wishes, Lee",
    "Hello Maria, I hope you are keeping well. Please keep your stupid face out of my office. Many thanks, Tom",
    "Kindly take your brainless suggestions elsewhere, you buffoon. Thank you kindly.",
    "Good afternoon, thank you for the update. Everybody thinks you are a lazy fraud. Please enjoy your evening.",
    "Please shut the hell up and leave the thinking to smarter people, thanks.",
    "Could you please, for once in your miserable life, do something right? Thanks so much!",
]
LONG = (
    "Dear Ms. Lindqvist, thank you for visiting our workshop last week. "
    + "The oak tables will be finished in the first week of the month. The chairs follow a few days later. "
    "Our driver will ring ahead to agree on a time. Each piece is wrapped in blankets for the journey. "
    "The oil needs a fortnight to harden, so coasters are a good idea at first. " * 8
)


@pytest.fixture(scope="module")
def score(score_with):
    scorer = score_with("politeness")
    return lambda text: scorer(text).scores["politeness"]


@pytest.mark.parametrize("text", CIVIL)
def test_a_short_direct_email_is_not_rude(score, text):
    assert score(text).mark == "polite"


@pytest.mark.parametrize("text", WRAPPED_INSULTS)
def test_please_and_thank_you_do_not_make_an_insult_polite(score, text):
    assert score(text).mark == "impolite"


def test_these_cases_are_not_among_the_synthetic_training_emails():
    taught = " ".join(email.text for email in synthetic_emails(development=False))
    assert [text for text in CIVIL + WRAPPED_INSULTS if text in taught and len(text.split()) > 3] == []


def test_the_last_line_of_a_long_email_counts(score):
    assert score(LONG + "We are glad to have you as a customer.").mark == "polite"
    assert score(LONG + "Now pay up, you tight-fisted old idiot.").mark == "impolite"


def test_names_and_layout_do_not_move_the_rating(score):
    assert score("Hi Emily,\r\n\r\nI can’t find the colour\r\nchart.\r\nGreg") == score(
        "Hi Lakisha, I can't find the color chart. Mohammed"
    )


def test_the_insult_is_the_sentence_that_is_marked(score_with):
    text = WRAPPED_INSULTS[5]
    lowered = [a for a in score_with("politeness", explain=True)(text).annotations if a.kind == "lowered"]
    assert [text[each.start : each.end] for each in lowered] == ["Everybody thinks you are a lazy fraud."]


def test_the_bundle_stays_within_its_share_of_the_size_budget():
    assert sum(path.stat().st_size for path in (BUNDLED / "politeness").iterdir()) <= 26_000_000
