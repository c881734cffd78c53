import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecli.core.errors import GradeError
from gradecli.models.classifier import POLITENESS
from trainer.cards.politeness_figures import at_share
from trainer.politeness.rated import RatedText, class_weights, deal, split_texts
from trainer.politeness.tables import LabelSettings, read_rated_tables
from trainer.request import Request


@pytest.fixture
def read(write_table, tmp_path):
    def run(headers, values, settings=None, delimiter=",", **options):
        rows = [
            (f"This is the text of email {n}.", *(v if isinstance(v, tuple) else [v])) for n, v in enumerate(values)
        ]
        request = Request((write_table(["text", *headers], rows, delimiter=delimiter),), tmp_path, **options)
        return read_rated_tables(request, settings or LabelSettings())

    return run


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (["1", "0", "1.0", "0,0"], ("impolite", "polite")),
        (["Polite", "IMPOLITE", " polite "], ("impolite", "polite")),
        (["polite", "rude", "neutral"], ("rude", "neutral", "polite")),
        (["höflich", "unhöflich"], ("unhöflich", "höflich")),
        (["10", "2", "-1"], ("-1", "2", "10")),
    ],
)
def test_labels_are_merged_and_ordered(read, values, labels):
    rated = read(["Label"], values * 3)
    assert rated.criterion.labels == labels
    assert not rated.has_ratings


def test_zero_and_one_mean_impolite_and_polite_only_as_a_label(read):
    assert read(["is rude"], [0, 1] * 3, marks=("is_rude",)).criterion.labels == ("0", "1")


def test_a_recipe_can_give_the_order(read):
    assert read(["label"], ["a", "b"] * 3, LabelSettings(order=["B", "A"])).criterion.labels == ("b", "a")


@pytest.mark.parametrize(
    ("values", "options", "scale", "cut"),
    [
        (["1,5", "2,5", "4,25"], {"delimiter": ";"}, "1-5", 2.5),
        ([2, 3, 5], {}, "1-5", 2.5),
        ([1, 4, 7], {}, "1-7", 3.5),
        ([2, 3, 8], {"ranges": ("rating=0-10",)}, "0-10", 3.5),
        ([3, 4, 5], {"settings": LabelSettings(cut=3.5)}, "1-5", 3.5),
    ],
)
def test_ratings_get_a_scale_and_a_cut(read, values, options, scale, cut):
    criterion = read(["rating"], values * 3, **options).criterion
    assert (str(criterion.scale), criterion.cuts) == (scale, (cut,))


def test_complete_ratings_are_preferred_to_labels_with_gaps(read):
    assert read(["label", "score"], [(0, 1.2), ("", 3.1), (1, 4.6)] * 3).has_ratings


def test_quoted_replies_are_not_learned_from(write_table, tmp_path):
    rows = [(f"I will see to number {n}.\n\nOn Monday, 2 March 2026, Jo wrote:\n> Do it!", n % 2) for n in range(6)]
    rated = read_rated_tables(Request((write_table(["text", "label"], rows),), tmp_path), LabelSettings())
    assert rated.texts[0].text == "I will see to number 0."


def test_unrated_rows_are_left_out_and_counted(read, capsys):
    assert len(read(["label"], [0, 1, "", "n/a"] * 3).texts) == 6
    assert "left out 6 rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("title", "values", "options", "message"),
    [
        ("tone", [0, 1] * 3, {}, "--mark"),
        ("label", [1] * 6, {}, "1 different labels"),
        ("label", ["polite", "impolite"] * 3 + ["polit"], {}, "'polit' is only in row 8"),
        ("rating", [1, 2, 5] * 3 + ["four"], {}, "'four' in row 11"),
        ("rating", [1, 2, 5] * 3 + [45], {}, "mistyped rating"),
        ("rating", [1, 2, 6] * 3, {"ranges": ("1-5",)}, "not on the scale 1-5"),
        ("label", [""] * 3, {}, "No row has both"),
    ],
)
def test_a_bad_table_names_its_fault(read, title, values, options, message):
    with pytest.raises(GradeError, match=message):
        read([title], values, **options)


@given(st.lists(st.tuples(st.integers(0, 30), st.sampled_from(["", *"abcdef"]), st.booleans())), st.integers(0, 9))
def test_dealing_loses_nothing_and_parts_no_group_or_repeated_text(rows, seed):
    texts = [RatedText(str(n), f"text {t}", str(label), group=group) for n, (t, group, label) in enumerate(rows)]
    parts = deal(texts, [0.6, 0.2, 0.2], seed)
    assert sorted(text.id for part in parts for text in part) == sorted(text.id for text in texts)
    keys = [{key for text in part for key in (text.text, text.group) if key} for part in parts]
    assert sum(map(len, keys)) == len(set().union(*keys))


def skewed(count):
    return [RatedText(str(n), f"text {n}", POLITENESS.labels[n >= count]) for n in range(40)]


def test_a_rare_label_reaches_every_part():
    split = split_texts(skewed(3), POLITENESS, 0.15, 0.15, 1)
    assert [sum(text.label == "impolite" for text in part) for part in vars(split).values()] == [1, 1, 1]
    with pytest.raises(GradeError, match="too few"):
        split_texts(skewed(1), POLITENESS, 0.15, 0.15, 1)


def test_class_weights_stand_in_the_ratio_of_the_class_sizes():
    assert class_weights(skewed(4), POLITENESS).tolist() == pytest.approx([5, 5 / 9])


def test_at_a_sets_own_share_the_measures_are_the_papers():
    """The paper's best confusion table, with its impolite emails counted twice and then weighted back."""
    cells = [("impolite", "impolite")] * 64 + [("impolite", "polite")] * 28
    cells += [("polite", "impolite")] * 24 + [("polite", "polite")] * 557
    found = at_share(*zip(*cells, strict=True), 46 / 627)
    assert list(found.values()) == pytest.approx([0.939, 0.967, 0.827, 0.595], abs=0.001)
