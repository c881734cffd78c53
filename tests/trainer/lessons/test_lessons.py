from random import Random

import pytest

from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.text.edits import KEEP, UNCORRECTED, edited
from trainer.cards.probes.spoilers import synthetic
from trainer.lessons import spoiling
from trainer.lessons.corrections import Corrected, read_flagged, read_m2, read_synthetic
from trainer.lessons.miswriting import Miswriter
from trainer.lessons.tagging import EDITS, align
from trainer.lessons.written import written


@pytest.fixture(scope="module")
def read():
    return prose_reader(BUNDLED / "essay")


def edits_of(read, wrong, *right):
    tagged = align(Corrected("own", wrong, right, False), read, read.speller.tables).tagged
    return {word: edit for word, edit in zip(tagged.words, tagged.edits, strict=True) if edit != KEEP}


def test_a_correction_becomes_an_edit_at_each_word(read):
    assert edits_of(
        read,
        "however there teacher give them good grade becuase every one tryed to hard",
        "However, their teacher gives them a good grade because everyone tried too hard.",
    ) == {
        "however": "capital",
        "there": "replace their",
        "give": "form s",
        "good": "before a",
        "every": "join",
        "to": "replace too",
        "hard": "after .",
    }


def test_a_word_that_correctors_disagree_on_teaches_nothing(read):
    assert edits_of(read, "Then we was late.", "Then, we were late.", "Then we were late.") == {
        "Then": None,
        "was": "replace were",
    }


def test_an_m2_file_gives_each_correctors_sentence(tmp_path):
    path = tmp_path / "own.m2"
    path.write_text(
        "S It do n't matter .\nA 1 2|||R:VERB|||does|||REQUIRED|||-NONE-|||0\n"
        "A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||1\n"
    )
    (sentence,) = read_m2(path)
    assert (sentence.written, sentence.corrections) == ("It don't matter.", ("It doesn't matter.", "It don't matter."))


def test_the_edits_of_a_miswritten_sentence_lead_back_to_it(read):
    tables, random = read.speller.tables, Random(0)
    taught = [align(Corrected("own", "So we saw dog.", ("So, we saw the dog.",), False), read, tables)] * 40
    miswrite, clean = Miswriter(taught, tables), read("So, their teachers were there to see the two dogs.").masked
    mended = 0
    for _ in range(300):
        tagged = miswrite(clean, random, 3)
        assert set(tagged.edits) <= set(EDITS)
        if tagged.words != clean and not {"swap", UNCORRECTED} & set(tagged.edits):
            pairs = zip(tagged.words, tagged.edits, strict=True)
            assert [new for word, edit in pairs for new in edited(word, edit, tables)] == clean
            mended += 1
    assert mended > 100


@pytest.mark.parametrize("seed", range(20))
def test_spoiling_keeps_every_sentence(seed):
    random = Random(seed)
    opens = [random.random() < 0.3 for _ in range(random.randint(1, 30))]
    order = list(range(len(opens)))
    assert sorted(spoiling.disordered(opens, random)) == order
    padded = spoiling.padded(order, [-1, -2], random)
    assert ([at for at in padded if at >= 0], len(padded)) == (order, len(order) + 2)


def test_the_probes_share_no_sentence_with_training():
    def sentences(texts):
        return {" ".join(words) for text in texts for words in prose_reader(None)(text).sentences() if len(words) > 8}

    names = ("empty-sentences", "empty-essays", "reasoned-essays", "prose")
    trained = sentences(text for name in names for part in (False, True) for text in written(name, development=part))
    probed = sentences(text for name in (*names, "empty-topic-sentences") for text in synthetic(name))
    assert len(probed) > 500
    assert not trained & probed


def test_a_sentence_with_every_token_twice_is_left_out(tmp_path):
    (tmp_path / "realec.tsv").write_text("We\tc\nWe\tc\ngo\tc\ngo\tc\n\nHe\tc\ngo\ti\n.\tc\n")
    assert list(read_flagged(tmp_path)) == [("He go.", {3})]


def test_a_synthetic_sentence_gives_both_its_sides():
    sentences = list(read_synthetic())
    assert "course of photography" in sentences[0].written
    assert "course in photography" in sentences[0].corrections[0]
    assert not any(set("{|}") & set(sentence.written + sentence.corrections[0]) for sentence in sentences)
