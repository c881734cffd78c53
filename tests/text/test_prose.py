import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.text.cleaning import mapped_plain_text, plain_text
from gradecli.text.fingerprint import text_hash
from gradecli.text.prose import LONGEST_SENTENCE
from gradecli.text.tokens.packing import Packer

PIECES = [
    "colour",
    "Mei Lin",
    " ",
    "\n\n",
    ".",
    ",",
    "“",
    "”",
    "’",
    "alot",
    "becuase",
    "—",
    "ﬁ",
    "é",
    "@CAPS1",
    "\u200b",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=60).map("".join)


@pytest.fixture(scope="module")
def read():
    return prose_reader(BUNDLED / "essay")


def written(prose):
    return [prose.text[start:end] for start, end in prose.spans.tolist()]


def test_each_word_that_a_model_reads_leads_back_to_what_was_written(read):
    prose = read("My neighbour’s ﬁrst   friend, Jamal Okafor, reads alot… He’s happy becuase of it.")
    assert list(zip(prose.masked, written(prose), strict=True))[:11] == [
        ("My", "My"), ("neighbor's", "neighbour’s"), ("first", "ﬁrst"), ("friend", "friend"), (",", ","),
        ("", "Jamal"), ("Sam", "Okafor"), (",", ","), ("reads", "reads"), ("a", "alot"), ("lot", "alot"),
    ]  # fmt: skip
    assert prose.masked[written(prose).index("becuase")] == "because"


@pytest.mark.parametrize(
    "other",
    [
        "Tom said “it’s my favourite colour” — and left.\n\nWe all  agreed.",
        "Mohammed Khan said 'it's my favorite color' -- and left.\r\nWe all agreed.",
        'Emily s\u0430id "it\'s my favorite \u0441\u043el\u043er" - and left. We all agreed.',
        'Generic_Name said "it\'s my favorite color" - and left.We all agreed.',
    ],
)
def test_names_typography_and_layout_do_not_change_what_is_read(read, other):
    def words(text):
        return [[word for word in sentence if word] for sentence in read(text).sentences()]

    assert words(other) == words('Emily said "it\'s my favorite color" - and left. We all agreed.')


@pytest.mark.parametrize(
    ("text", "opens"),
    [
        ("One here. Two here.\n\nThree here.\nFour here.", [True, False, True, False]),
        ("One here. Two here.\nThree here.", [True, False, True]),
        ("One here. Two here.", [True, False]),
    ],
)
def test_paragraphs_are_kept(read, text, opens):
    assert read(text).opens_paragraph.tolist() == opens


def test_a_sentence_without_end_is_read_whole_in_pieces(read):
    prose = read("we walked to the park and " * 40)
    assert sum(map(len, prose.sentences())) == 240
    assert max(map(len, prose.sentences())) <= LONGEST_SENTENCE
    assert prose.continues.tolist() == [False] + [True] * (len(prose.starts) - 1)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXTS)
def test_offsets_lie_in_the_text_and_in_order(read, text):
    prose = read(text)
    assert len(prose.words) == len(prose.masked) == len(prose.spans) == sum(map(len, prose.sentences()))
    assert (np.diff(prose.spans[:, 0]) >= 0).all()
    assert prose.spans.min() >= 0
    assert prose.spans.max() <= len(text)


@settings(derandomize=True, max_examples=150)
@given(st.text("ab .?!'`-\n\"", max_size=30))
def test_the_mapped_text_is_the_plain_one(text):
    assert mapped_plain_text(text).text.strip() == plain_text(text)


def test_a_texts_hash_is_what_it_was_in_version_1():
    assert text_hash("“It’s  here” -- see www.example.org… 'Yes' ???  Really?!!") == "a08950d9121c"


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.lists(st.sampled_from(["The", "cat", "", "antidisestablishmentarianism", "."]), max_size=60),
        min_size=1,
        max_size=9,
    )
)
def test_packing_loses_no_word_and_keeps_sentences_apart(read, sentences):
    tokenizer = Tokenizer.from_file(str(BUNDLED / "essay" / "tokenizer.json"))
    packed = Packer(tokenizer, 64, read.lexicon)(sentences)
    ids, owners = (packed.inputs[name].ravel() for name in ("ids", "sentences"))
    words = [(number, word) for number, sentence in enumerate(sentences, 1) for word in sentence]
    assert [(owners[at], ids[at]) for at in packed.words if at >= 0] == [
        (number, tokenizer.encode(word, add_special_tokens=False).ids[0]) for number, word in words if word
    ]
    assert packed.lengths.max() <= 64
