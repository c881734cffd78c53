import csv
import json

import pytest
from openpyxl import load_workbook

from gradecli import grade
from gradecli.store.report import read_report

pytestmark = pytest.mark.usefixtures("stand_in")

SALT, GAS = "What happens to the salt?", "Which gas do plants take in?"
CLASS = [
    ("11", "Ana Silva", "It dissolves", "carbon dioxide"),
    ("12", "Ben Okafor", "dissolves!", "carbon"),
    ("13", "Cleo Marsh", "it does not dissolve", "the carbon"),
    ("14", "Dev Patel", "", "=carbon"),
    ("15", "Eli Novak", "", ""),
]
MARKS = {"11": (2, 1), "12": (2, 0.5), "13": (0, 0.5), "14": (0, 0.5), "15": ()}
EXPORTS = {
    "forms": [["Timestamp", "Student ID", "Name", GAS, SALT], *(["3/3/2026 9:00", i, n, b, a] for i, n, a, b in CLASS)],
    "canvas": [
        ["name", "id", "submitted", "attempt", f"801: {SALT}", "2.0", f"802: {GAS}", "1.0", "n correct", "score"],
        ["Ana Silva", "11", "2026-03-03 08:00:00 UTC", 1, "it burns", 0, "air", 0, 0, 0],
        *([n, i, "2026-03-03 09:00:00 UTC", 2, a, 0, b, 0, 0, 0] for i, n, a, b in CLASS),
    ],
    "shuffled moodle": [
        ["ID number", "State", "Started on", "Question 1", "Response 1", "Question 2", "Response 2"],
        *(
            [i, "Finished", "3 March 2026", *((SALT, a or "-", GAS, b or "-") if int(i) % 2 else (GAS, b, SALT, a))]
            for i, _, a, b in CLASS
        ),
    ],
    "brightspace": [
        ["Org Defined ID", "Attempt #", "Q #", "Q Type", "Q Text", "Answer", "Score"],
        *([i, 1, at, "WR", q, text, 0] for i, _, a, b in CLASS for at, q, text in ((1, SALT, a), (2, GAS, b))),
    ],
    "numbered": [["id", "Q1", "Question 2"], *([i, a, b] for i, _, a, b in CLASS)],
}


@pytest.fixture
def key(tmp_path, write_csv):
    rows = [["question", "answer", "marks"], [SALT, "It dissolves.", 2], [GAS, "Carbon dioxide", 1]]
    return write_csv(tmp_path / "key.csv", rows)


@pytest.fixture
def quiz(tmp_path, write_csv):
    return write_csv(tmp_path / "quiz.csv", EXPORTS["forms"])


@pytest.fixture
def report(run_grade, quiz, key):
    assert run_grade(quiz, "--rubric", "answer", "--key", key).status == 0
    return quiz.with_name("quiz.graded.xlsx")


def mark_rows(path, marks):
    book = load_workbook(path)
    for row in book["Answers"].iter_rows():
        if row[0].value in marks:
            row[4].value = marks[row[0].value]
    book.save(path)


def finals(results):
    return {result.id: tuple(mark for _, mark in sorted(result.final_marks().items())) for result in results}


@pytest.mark.parametrize("layout", EXPORTS)
def test_every_export_gives_the_same_marks(tmp_path, write_csv, key, layout):
    assert finals(grade(write_csv(tmp_path / "export.csv", EXPORTS[layout]), key=key)) == MARKS


@pytest.mark.parametrize(
    ("titles", "rows"),
    [
        ([f"1. {SALT}", f"2. {GAS}"], [["q", "answer", "points"], [1, "dissolves", 2], [2, "carbon dioxide", 1]]),
        (["salt", "gas"], [["question", "prompt", "answer", "marks"], ["salt", SALT, "dissolves", 2],
                           ["gas", GAS, "carbon dioxide", 1]]),
    ],
)  # fmt: skip
def test_a_key_may_name_its_questions_by_number_or_by_title(tmp_path, write_csv, titles, rows):
    quiz = write_csv(tmp_path / "quiz.csv", [["id", *titles], *([i, a, b] for i, _, a, b in CLASS)])
    cleo = list(grade(quiz, key=write_csv(tmp_path / "key.csv", rows)))[2]
    assert [score.mark for score in cleo.scores.values()] == [0, 0.5]


def test_one_question_is_found_by_its_words(quiz):
    assert [r.final_marks().get("overall") for r in grade(quiz, prompt=SALT, answer="dissolves")] == [
        2,
        2,
        0,
        None,
        None,
    ]


def test_tables_have_each_question_and_the_total(run_grade, quiz, key, tmp_path):
    for name in ("out.csv", "out.jsonl"):
        run_grade(quiz, "--key", key, "--scale", "0-30", "-o", tmp_path / name)
    rows = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig")))
    assert [(row["Q1"], row["total"]) for row in rows] == [("2", "30"), ("2", "25"), ("0", "5"), ("0", "5"), ("", "")]
    assert rows[3]["Q2_answer"] == "'=carbon"
    cleo = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[2])
    assert cleo["answers"]["Q1"]["points"] == [{"text": "It dissolves.", "outcome": "contradicted"}]
    assert ([flag["criterion"] for flag in cleo["flags"]], cleo["total"]) == (["Q2"], 5)


def test_a_students_mark_comes_before_a_wordings_and_that_before_a_groups(report, teacher, libreoffice_calc):
    mark_rows(report, {"Q2 #1": 0, "Q2 #1.2": 1, "Q1 #1": 1})
    edited = teacher(report)
    edited.type("Marks", "11", "Q1: My mark", 1.5)
    edited.save()
    expected = {"11": (1.5, 1), "12": (1, 0), "13": (0, 0), "14": (0, 1), "15": ()}
    assert finals(read_report(report)) == expected
    computed = teacher(libreoffice_calc(report), data_only=True)
    assert computed.values("Marks", "Total")[:4] == [2.5, 1, 0, 1]
    assert finals(read_report(computed.path)) == expected


def test_a_mark_beside_the_wrong_group_is_refused(report, run_grade):
    book = load_workbook(report)
    rows = {row[0].value: row for row in book["Answers"].iter_rows()}
    rows["Q2 #2"][2].value, rows["Q2 #2"][4].value = "it does not dissolve", 0
    book.save(report)
    assert "sorted only some of the columns" in run_grade("feedback", report).stderr


def test_a_total_is_held_back_until_each_doubtful_answer_is_marked(report, run_grade, write_csv, tmp_path, quiz):
    roster = write_csv(tmp_path / "class.csv", [["id", "name"], *(row[:2] for row in CLASS)])

    def exported(path, name):
        run_grade("export", path, "--into", roster, "-o", tmp_path / name)
        return [row["Mark"] for row in csv.DictReader((tmp_path / name).open(encoding="utf-8-sig"))]

    mark_rows(report, {"Q1 #1": 2})
    assert exported(report, "first.csv") == ["3", "", "", "", ""]
    mark_rows(report, {"Q2 #1": 0})
    assert "none is left doubtful" in run_grade(quiz, "--marks", report).stdout
    assert exported(tmp_path / "quiz.graded-2.xlsx", "second.csv") == ["3", "2", "0", "0", ""]


def test_a_page_explains_only_what_is_settled(report, run_grade, tmp_path):
    run_grade("feedback", report, "--with-marks", "-o", tmp_path / "pages")
    ana, cleo = ((tmp_path / "pages" / name).read_text() for name in ("Ana-Silva_11.html", "Cleo-Marsh_13.html"))
    assert "3 / 3" in ana and f"Q2. {GAS} (1 / 1)" in ana and "That is right." in ana
    assert "A full answer: It dissolves." in cleo and "yet to mark this" in cleo and " / " not in cleo.split("<body")[1]


def test_evaluate_compares_each_question(run_grade, tmp_path, write_csv, key):
    rows = [["id", SALT, GAS, "Q1", "Q2"], *([i, a, b, *MARKS[i]] for i, _, a, b in CLASS[:4])]
    run_grade("evaluate", write_csv(tmp_path / "marked.csv", rows), "--key", key, "-o", tmp_path / "figures.json")
    assert all(name in (tmp_path / "figures.json").read_text() for name in ('"Q1"', '"Q2"'))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rubric", "answer"], "--answer"),
        (["--rubric", "traits", "--answer", "salt"], "--rubric answer"),
        (["--answer", "salt", "--model", "cts"], "does not read model answers"),
        (["--answer", "salt", "--curve"], "--curve is for essays"),
        (["--answer", "answers.txt"], "no file answers.txt"),
        (["--key", "key.csv", "--answer", "salt"], "leave out"),
        (["--key", "absent.csv"], "no file"),
    ],
)
def test_a_mistaken_option_says_what_to_do(run_grade, quiz, options, message):
    outcome = run_grade(quiz, *options)
    assert outcome.status == 1 and message in " ".join(outcome.stderr.split())


def test_a_question_that_the_export_lacks_is_named(run_grade, tmp_path, write_csv, key):
    outcome = run_grade(write_csv(tmp_path / "short.csv", [["id", SALT, "Other"], [1, "melts", "air"]]), "--key", key)
    assert 'Q2, "Which gas' in " ".join(outcome.stderr.split())
