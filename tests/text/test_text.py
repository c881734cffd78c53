import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from gradecli.models.bundle import Bundle
from gradecli.text.cleaning import count_words, plain_text
from gradecli.text.counts.essay import Analyser
from gradecli.text.counts.features import all_features, paper_features
from gradecli.text.counts.tagger import TAGS
from gradecli.text.fingerprint import text_hash
from gradecli.text.neutral import neutral_text
from gradecli.text.sentences import sentence_spans
from gradecli.text.tokens.windows import Windower


@pytest.fixture(scope="module")
def analyser():
    return Analyser(Bundle.open("cts").folder)


@pytest.mark.parametrize(
    "variant",
    [
        "She said “don’t go”\u00a0— and\r\n\r\nleft the ofﬁce…",
        "She said 'don't go'--and left the of\u00adfice....",
        "  She said  â€œdonâ€™t goâ€\x9d – and\tleft the office...",
    ],
)
def test_typography_and_layout_do_not_reach_the_model(variant):
    assert plain_text(variant) == 'She said "don\'t go" - and left the office...'
    assert text_hash(variant) == text_hash(plain_text(variant))


@pytest.mark.parametrize(
    "name",
    [
        "Emily",
        "DeShawn Jackson",
        "Nguyễn Văn Bình",
        "Mary-Jane O'Brien",
        "Maria",
        "Mohammed",
        "Generic_Name",
        "PROPER_NAME",
        "@PERSON1 @CAPS12",
    ],
)
def test_every_name_reads_alike(analyser, name):
    assert neutral_text(f"{name} helps. I asked {name}'s aunt.", analyser.lexicon) == "Sam helps. I asked Sam's aunt."


def test_british_spelling_reads_as_american_and_mistakes_stay(analyser):
    text = "Colourful theatre programmes realised my favourite neighbour's defence. Becuase it is."
    expected = "Colorful theater programs realized my favorite neighbor's defense. Becuase it is."
    assert neutral_text(text, analyser.lexicon) == expected


def test_sentences():
    text = 'Mr. Li paid 3.50, e.g. for tea. "Why?" he asked.Then he left... and so on\n\nThe end'
    expected = ["Mr. Li paid 3.50, e.g. for tea.", '"Why?"', "he asked.", "Then he left...", "and so on", "The end"]
    assert [text[start:end] for start, end in sentence_spans(text)] == expected


def test_tags(analyser):
    tags = [TAGS[tag] for tag in analyser("The older students can't park their cars here.").tags]
    assert tags == ["DT", "JJR", "NNS", "MD", "RB", "VB", "PRP$", "NNS", "RB", "."]


def test_features_of_a_text_counted_by_hand(analyser):
    features = paper_features(analyser("The cat sat on the mat. It was a beautifull afternoon, which nobody expected."))
    expected = {"words": 14, "sentences": 2, "characters": 61, "syllables": 22, "spelling_errors": 1, "most_clauses": 1}
    assert {name: features[name] for name in expected} == expected
    assert features["flesch_reading_ease"] == pytest.approx(206.835 - 1.015 * 7 - 84.6 * 22 / 14, abs=1e-3)
    assert len(features) == 80


def test_an_unpunctuated_text_is_split_and_not_cut(analyser):
    essay = analyser("we like the garden " * 100)
    assert len(essay.tags) == 400
    assert np.diff([*essay.pieces, 400]).max() == 50


@given(st.text() | st.text(" .?!'\"\n-aI1"))
def test_any_text_has_finite_features(analyser, text):
    assert np.isfinite(list(all_features(analyser(text)).values())).all()
    assert count_words(text) <= len(text.split())


@given(st.integers(0, 700))
def test_windows_leave_no_token_unread(windower, count):
    windows = windower("garden " * count)
    assert windows.starts[windows.starts >= 0].tolist() == list(range(0, 7 * count, 7))
    assert windows.ids.shape[1] <= 128


@pytest.fixture(scope="module")
def windower():
    return Windower(Tokenizer.from_file(str(Bundle.open("essay").folder / "tokenizer.json")), 128)
