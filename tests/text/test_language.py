import pytest

from gradecli.models.bundle import BUNDLED
from gradecli.text.email_text import email_text
from gradecli.text.languages import UNKNOWN, foreign_language, main_languages
from gradecli.text.lexicon import Lexicon


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load(BUNDLED / "politeness")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Danke!", "German"),
        ("Rechnung anbei.", "German"),
        ("Wo bleibt die Lieferung?", "German"),
        ("Sie sind ein Idiot.", "German"),
        ("Merci de m'envoyer la facture.", "French"),
        ("Hola, ¿puedes enviarme la factura?", "Spanish"),
        ("Пришлите, пожалуйста, счёт.", UNKNOWN),
        ("请把发票发给我。", UNKNOWN),
        ("Proszę przesłać fakturę jeszcze dzisiaj wieczorem.", UNKNOWN),
    ],
)
def test_one_line_is_enough_to_tell_another_language(lexicon, text, language):
    assert foreign_language(text, ["English"], lexicon) == language


@pytest.mark.parametrize(
    "text",
    [
        "Thanks",
        "FYI",
        "Die.",
        "Call me.",
        "Wrong hat, man.",
        "Los Angeles, Las Vegas, El Paso?",
        "plz snd teh file asap thx",
        "Invoice attached, Jürgen Müller",
        "Dear Herr von der Heide, thank you for the order. Mit freundlichen Grüßen is what I should write, I think.",
    ],
)
def test_odd_english_is_still_english(lexicon, text):
    assert foreign_language(text, ["English"], lexicon) is None


def test_a_set_in_no_listed_language_has_none_and_refuses_nothing():
    assert main_languages(["Kiitos viestistäsi, lähetän laskun huomenna.", "Missä tilaus on?"]) == ()
    assert foreign_language("Danke sehr!", ()) is None


def test_a_set_may_have_two_languages():
    assert main_languages(["Wo ist die Ware?"] * 3 + ["Where is it?"] * 2) == ("German", "English")


@pytest.mark.parametrize("name", ["Emily", "Jamal", "DeShawn", "Nguyen", "José", "O'Brien", "Priya Patel"])
def test_every_name_is_read_as_one(lexicon, name):
    assert email_text(f"Dear {name}, it is {name}'s turn.", lexicon) == "Dear Sam, it is Sam's turn."


def test_what_carries_tone_is_kept(lexicon):
    assert (
        email_text("Hey Moron,\nWTF??? By Friday. Best Regards", lexicon) == "Hey Moron, WTF? ? By Friday. Best Regards"
    )
