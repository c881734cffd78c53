import random

import numpy as np
import pytest

from gradecli.models.classifier import POLITENESS
from gradecli.text.fingerprint import text_hash
from trainer.encoder.network import WindowEncoder
from trainer.encoder.vocabulary import prune_vocabulary
from trainer.politeness import synthetic
from trainer.politeness.distillation import variants
from trainer.politeness.rated import RatedText
from trainer.politeness.teacher import Teacher
from trainer.politeness.tf_idf import fit_tf_idf, vectorizer


def rated(text, rating, group=""):
    return RatedText(text, text, POLITENESS.label_of(rating), rating, group)


def test_the_teacher_rates_a_training_text_as_if_it_had_never_seen_its_group():
    chance = np.random.default_rng(0)
    texts = [
        rated(f"note {number}", 3 + (-1) ** (number // 2) * chance.random(), str(number // 2)) for number in range(40)
    ]
    teacher = Teacher([text.text for text in texts], 40, [(1.0, chance.normal(size=(40, 8)).astype(np.float32))])
    left_out, _ = teacher.rate(texts, [])
    _, refitted = teacher.rate(texts[2:], [text.text for text in texts[:2]])
    assert left_out[:2] == pytest.approx(refitted, abs=0.005)


def test_a_variant_names_every_text_that_it_draws_on():
    texts = [rated(f"First {word}. Second {word}. Third {word}.", 3) for word in ("oak", "elm", "ash")]
    made = dict(variants(texts, 15, random.Random(0)))
    assert len(made) == 15
    for variant, sources in made.items():
        assert sources == {text.text for text in texts if text.text[-4:] in variant}


def test_the_rude_sentence_of_a_minimal_pair_is_taught_alone_and_never_its_frame():
    frame, dig = (
        "My essay on rivers is attached here. {} Can we talk on Monday morning?",
        "Try actually reading this one for a change.",
    )
    pair = [rated(frame.format("I worked hard on the ending."), 4, "a"), rated(frame.format(dig), 2, "a")]
    made = synthetic.rearranged(pair, 40, random.Random(0))
    assert dig in {each.text for each in made}
    assert all((dig in each.text) == (each.label == "impolite") for each in made)


def test_the_synthetic_parts_share_no_situation_and_no_email():
    training, development = (synthetic.synthetic_emails(development=each) for each in (False, True))
    assert not {email.group for email in training} & {email.group for email in development}
    assert not {email.source for email in training + development} & {"test"}
    test = {text_hash(email.text) for email in synthetic.held_apart()}
    assert test and not test & {text_hash(email.text) for email in training + development}


def test_stored_tf_idf_gives_what_the_library_fitted(emails):
    from sklearn.linear_model import Ridge

    texts, new = [rated(text, 5 - 2 * tone) for text, tone in emails()], ["Thank you, you fool!", "", "zzz"]
    counter = vectorizer()
    ridge = Ridge().fit(counter.fit_transform([text.text for text in texts]), [text.rating for text in texts])
    stored = fit_tf_idf(texts, POLITENESS)
    assert [stored.outputs(text)[0] for text in new] == pytest.approx(ridge.predict(counter.transform(new)), abs=0.002)


def test_a_word_that_is_dropped_for_room_is_spelt_in_pieces(stand_in):
    encoder = WindowEncoder(str(stand_in))
    prune_vocabulary(encoder, {"parcel", "report"}, ["the report"], most=1)
    assert encoder.tokenizer.encode("report parcel").tokens[1:-1] == ["report", "p", "##a", "##r", "##c", "##e", "##l"]
