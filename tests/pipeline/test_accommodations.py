import re

import numpy as np
import pytest

from gradecli import grade_texts
from gradecli.models.accommodating import _respelled
from gradecli.models.bundle import BUNDLED
from gradecli.models.essay_models import prose_reader
from gradecli.models.reader.mending import with_likely_edits
from gradecli.models.reading import WordReadings

CLASS = ("id|name|text", "11|Ana Ruiz|First essay.", "12|Sam Lee|Second essay.", "13|Sam Lee|Third essay.")
SLIPS = {
    "because": "becuase", "students": "studnets", "school": "scool", "would": "woud", "people": "peple",
    "should": "shoud", "their": "thier", "which": "wich", "about": "abuot", "every": "evrey", "phones": "fones",
    "teachers": "techers", "during": "durring", "lessons": "lesons", "think": "thnik", "before": "befor",
}  # fmt: skip


def accommodated(outcome):
    return {id: result.accommodation for id, result in outcome.results.items() if result.accommodation}


@pytest.fixture
def essays(classroom):
    return classroom.table("essays.csv", *CLASS)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["id|ignore", "11|spelling", "13|conventions"], {"11": "spelling", "13": "conventions"}),
        (["Student|Accommodation|Why", "Ruiz, Ana| Spelling |dyslexia"], {"11": "spelling"}),
        (["id|name|ignore", "11|Ana Ruiz|", "012|Sam Lee|Spelling, grammar and punctuation"], {"12": "conventions"}),
        (["id|ignore", "11|conventions", "11|spelling"], {"11": "conventions"}),
        (["11|spelling", "12|none"], {"11": "spelling"}),
        (["Ana Ruiz|spelling"], {"11": "spelling"}),
    ],
)
def test_a_list_is_read_as_teachers_write_it(classroom, essays, rows, expected):
    outcome = classroom.grade(essays, "--accommodations", classroom.table("list.csv", *rows))
    assert accommodated(outcome) == expected
    assert "dyslexia" not in (classroom.folder / "out.jsonl").read_text() + outcome.said


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["name|ignore", "Sam Lee|spelling"], "row 2: it is not certain who Sam Lee is"),
        (["id|name|ignore", "12|Ana Ruiz|spelling"], "The id 12 belongs to Sam Lee"),
        (["id|ignore", "11|grammar"], 'row 2 has "grammar" as what to ignore'),
        (["id|ignore", "|spelling"], "row 2 does not say who it is for"),
        (["id|name", "11|Ana Ruiz"], "does not say what to ignore"),
    ],
)
def test_a_list_in_doubt_is_refused(classroom, essays, rows, message):
    outcome = classroom.grade(essays, "--accommodations", classroom.table("list.csv", *rows))
    assert outcome.status
    assert message in outcome.said


def test_a_stranger_in_the_list_is_named(classroom, essays):
    outcome = classroom.grade(essays, "--accommodations", classroom.table("list.csv", "id|ignore", "99|spelling"))
    assert accommodated(outcome) == {}
    assert "no work here has their id or name: 99" in outcome.said


def test_an_empty_list_is_noticed(classroom, essays):
    assert "lists nobody" in classroom.grade(essays, "--accommodations", classroom.table("list.csv", "id|ignore")).said


@pytest.mark.parametrize("option", ["--marks", "--previous"])
def test_a_report_passes_accommodations_on_until_a_list_ends_them(classroom, essays, option):
    listed = classroom.table("list.csv", "id|ignore", "11|spelling", "12|conventions")
    classroom.grade(essays, "--accommodations", listed, output="first.xlsx")
    assert accommodated(classroom.grade(essays, option, "first.xlsx")) == {"11": "spelling", "12": "conventions"}
    ended = classroom.table("ended.csv", "id|ignore", "11|none")
    assert accommodated(classroom.grade(essays, option, "first.xlsx", "--accommodations", ended)) == {
        "12": "conventions"
    }


@pytest.fixture(scope="module")
def marked(example_essays, write_csv, tmp_path_factory):
    good = max(example_essays.values(), key=len)
    misspelled = re.sub(r"\b[a-z]+\b", lambda word: SLIPS.get(word[0], word[0]), good)
    texts = {"clean": good, "plain": misspelled, "spelling": misspelled, "conventions": misspelled}
    rows = [("id", "ignore"), ("spelling", "spelling"), ("conventions", "conventions")]
    listed = write_csv(tmp_path_factory.mktemp("lists") / "list.csv", rows)
    return {result.id: result for result in grade_texts(texts, accommodations=listed, annotate=True)}


@pytest.mark.parametrize("student", ["spelling", "conventions"])
def test_misspellings_cost_next_to_nothing(marked, student):
    clean, plain, own = marked["clean"], marked["plain"], marked[student]
    assert own.text == plain.text
    assert clean.scores["overall"].raw - own.scores["overall"].raw < 0.2
    assert own.scores["conventions"].raw > plain.scores["conventions"].raw
    assert [(each.start, each.end) for each in own.evidence] == [(each.start, each.end) for each in plain.evidence]


def test_what_is_ignored_is_not_shown(marked):
    kinds = {id: {annotation.kind for annotation in result.annotations} for id, result in marked.items()}
    assert "spelling" in kinds["plain"] - kinds["spelling"]
    assert not kinds["conventions"] & {"spelling", "grammar", "punctuation"}
    assert "spelling" not in " ".join(marked["spelling"].reasons.values())
    assert not re.search("error|spelling|grammar|punctuation", " ".join(marked["conventions"].reasons.values()))


def test_a_corrected_text_maps_back_to_the_students():
    text = "We lern alot. It is beleived."
    corrected, origins = _respelled(prose_reader(BUNDLED / "essay")(text))
    assert corrected == "We learn a lot. It is believed."
    assert text[origins[corrected.index("It")] : origins[len(corrected)]] == "It is beleived."


def test_edits_are_made_within_their_sentences():
    reader = prose_reader(BUNDLED / "essay")
    prose = reader("the dogs is is loud. They bark some times")
    edits = ["capital", "keep", "replace are", "delete", "keep", "keep", "keep", "keep", "join", "swap"]
    sure = np.ones(len(edits), np.float32)
    mended = with_likely_edits(prose, WordReadings(sure, edits, sure, -sure), reader.speller.tables)
    assert mended.sentences() == [["The", "dogs", "are", "loud", "."], ["They", "bark", "sometimes"]]
