import numpy as np
import openpyxl
import pytest

from gradecli.evaluation import metrics
from gradecli.evaluation.audit.corrections import read_corrections

HUMAN = [1, 2, 3, 4, 5, 6, 3, 4]
RAW = [1.2, 2.4, 3.0, 3.4, 5.1, 4.0, 3.6, 4.2]
MARKS = [1, 2, 3, 3, 5, 4, 4, 4]


def texts(raws, confidences=None):
    pairs = zip(raws, confidences or [0.6] * len(raws), strict=True)
    return [f"{raw} {sure} {'word ' * (20 + number)}end" for number, (raw, sure) in enumerate(pairs)]


ESSAYS = texts(RAW)


def overall(outcome):
    assert outcome.status == 0, outcome.said
    return outcome.figures["criteria"]["overall"]


def test_agreement_with_marks(evaluate):
    outcome = evaluate(text=ESSAYS, overall=HUMAN)
    pooled = overall(outcome)["marks"]["pooled"]
    qwk = metrics.quadratic_weighted_kappa(HUMAN, MARKS)
    assert pooled["qwk"]["low"] < pooled["qwk"]["value"] == pytest.approx(qwk, abs=1e-6)
    assert (pooled["exact"]["value"], pooled["adjacent"]["value"]) == (5 / 8, 7 / 8)
    assert pooled["correlation"]["value"] == pytest.approx(metrics.correlation(HUMAN, RAW), abs=1e-6)
    assert pooled["standardized_mean_difference"]["value"] < 0
    assert pooled["confusion"]["counts"][5] == [0, 0, 0, 1, 0, 0]
    assert f"Overall 8 {qwk:.3f}" in outcome.said
    assert "Criteria not judged: content, organization" in outcome.said


def test_length_alone_is_perfect_where_marks_follow_length(evaluate):
    essays = [f"3 0.6 {'word ' * 30 * 2**mark}" for mark in HUMAN]
    pooled = overall(evaluate(text=essays, overall=HUMAN))["marks"]["pooled"]
    assert (pooled["length_qwk"], pooled["qwk"]["value"], pooled["correlation"]["value"]) == (1, 0, None)


def test_honesty_of_the_doubt(evaluate):
    essays = texts(RAW, [0.8, 0.8, 0.8, 0.4, 0.4, 0.4, 0.8, 0.4])
    assert overall(evaluate(text=essays, overall=HUMAN))["doubt"] == {
        "mean_confidence": 0.6,
        "share_right": 5 / 8,
        "range_coverage": 6 / 8,
        "range_width": 1,
        "share_low_confidence": 0.5,
        "wrong_when_flagged": 0.5,
        "wrong_otherwise": 0.25,
        "times_as_often_wrong": 2,
    }


def test_two_raters_are_averaged_and_compared(evaluate):
    second = [1, 3, 3, 4, 4, 6, "", 4]
    marks = overall(evaluate(text=ESSAYS, overall_rater1=HUMAN, overall_rater2=second))["marks"]
    assert marks["pooled"]["human_mean"] == 3.5
    assert (marks["raters"]["texts"], marks["raters"]["exact"]) == (7, pytest.approx(5 / 7))
    ratings = [(first, other or float("nan")) for first, other in zip(HUMAN, second, strict=True)]
    assert marks["raters"]["prmse"]["value"] == pytest.approx(metrics.prmse(ratings, RAW), abs=1e-6)


@pytest.mark.parametrize("agreed", [{}, {"overall": [2.5, 3, 1.5, 4]}])
def test_exact_and_really_right_agree_with_two_raters(evaluate, agreed):
    raters = {"Overall R1": [2, 3, 1, 4], "Overall R2": [3, 3, 2, 4]}
    outcome = evaluate("--scale", "1-4", text=texts([2, 3, 3, 3]), **raters, **agreed)
    figures = overall(outcome)
    assert figures["marks"]["pooled"]["exact"]["value"] == figures["doubt"]["share_right"] == 3 / 8
    assert figures["marks"]["pooled"]["adjacent"]["value"] == 7 / 8
    assert "the same as Exact" in outcome.said


def test_on_a_long_scale_the_difference_is_explained(evaluate):
    outcome = evaluate("--scale", "0-20", text=texts([10, 10, 10]), overall=[10, 12, 13])
    assert overall(outcome)["doubt"]["share_right"] == pytest.approx(2 / 3)
    assert "near misses that Exact does not" in outcome.said


def test_letters_are_judged_and_audited(evaluate, tmp_path):
    outcome = evaluate("--scale", "A-F", "--audit", tmp_path / "audit.xlsx", text=texts([4, 3, 4]), overall="aCF")
    pooled = overall(outcome)["marks"]["pooled"]
    assert (pooled["confusion"]["categories"], pooled["adjacent"]["value"]) == (list("FDCBA"), pytest.approx(2 / 3))
    book = openpyxl.load_workbook(tmp_path / "audit.xlsx")
    assert [cell.value for cell in book["Disagreements"][4][3:5]] == ["F", "A"]
    book["Second marking"]["E4"] = "b"
    book.save(tmp_path / "audit.xlsx")
    assert list(read_corrections(tmp_path / "audit.xlsx").values()) == [{"overall": 3}]


def test_raters_of_no_criterion_are_pointed_out(evaluate):
    outcome = evaluate(text=ESSAYS, overall=HUMAN, **{"Flow R1": HUMAN, "Flow R2": HUMAN})
    assert "Flow R1, Flow R2. To use them, add --human CRITERION=flow" in outcome.said


@pytest.mark.parametrize(
    ("columns", "options", "used"),
    [
        (["Score"], [], ["Score"]),
        (["grade"], [], ["grade"]),
        (["grade", "mark"], [], ["mark"]),
        (["score", "OVERALL"], [], ["OVERALL"]),
        (["Rater 1", "Rater 2"], [], ["Rater 1", "Rater 2"]),
        *(
            (pair, [], pair)
            for pair in (
                ["Overall R1", "Overall R2"],
                ["Rater 1 Overall", "Rater 2 Overall"],
                ["overall_rater2", "overall_rater10"],
                ["OverallR1", "OverallR2"],
                ["Overall score (marker A)", "Overall score (marker B)"],
                ["First marker", "Second marker"],
                ["Score1", "Score2"],
            )
        ),
        (["Flow R2", "Flow R1"], ["--human", "overall=flow"], ["Flow R1", "Flow R2"]),
        (["score", "mark"], ["--human", "mark"], ["mark"]),
        (["a", "b", "overall"], ["--human", "Overall=a,b"], ["a", "b"]),
    ],
)
def test_the_columns_of_human_marks_are_found(evaluate, columns, options, used):
    assert overall(evaluate(*options, text=ESSAYS, **dict.fromkeys(columns, HUMAN)))["human_columns"] == used


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"points": HUMAN}, [], "--human overall=COLUMN"),
        ({"score": HUMAN, "mark": HUMAN}, [], "Choose one, as in --human score"),
        ({"overall": [2 * mark for mark in HUMAN]}, [], "Give their scale with --scale, as in --scale 2-12"),
        ({"overall": [*HUMAN[1:], "B+"]}, [], 'Row 9 of marked.csv has "B+" under "overall"'),
        ({"overall": HUMAN}, ["--human", "style=overall"], "the criteria of the traits rubric are overall, content"),
        ({"overall": HUMAN}, ["--by", "gender"], 'no column "gender"'),
        ({"overall": HUMAN}, ["--only", "overall"], "--only takes a column and a value"),
        ({"overall": HUMAN}, ["--only", "overall=9"], 'Its values are "1", "2"'),
        ({"overall": HUMAN}, ["--only", "overall=1", "--only", "id=s2"], "meets every --only"),
        ({"overall": HUMAN}, ["--audit", "audit.csv"], "ends with .xlsx"),
        ({"overall": HUMAN}, ["--audit", "nowhere/audit.xlsx"], "does not exist"),
    ],
)
def test_a_mistake_is_named_before_anything_is_scored(evaluate, model, columns, options, message):
    outcome = evaluate(*options, text=ESSAYS, **columns)
    assert (outcome.status, model.classes) == (1, [])
    assert message in outcome.said


def test_a_long_scale_is_shown_in_bands(evaluate):
    outcome = evaluate("--scale", "0-100", text=texts([5, 50, 100]), overall=[9, 61, 100])
    confusion = overall(outcome)["marks"]["pooled"]["confusion"]
    assert confusion["categories"][::5] == ["0–9", "50–59", "100"]
    assert confusion["counts"][6][5] == 1


def test_every_row_is_accounted_for(evaluate, model):
    model.given, model.trained_on = {"s0": {"overall": 1}}, ESSAYS[1:3]
    columns = {"text": [*ESSAYS, "", ESSAYS[4]], "overall": [*HUMAN, 1, "N/A"]}
    outcome = evaluate(**columns)
    assert outcome.figures["counts"] == {
        "judged": 7,
        "in_training": 2,
        "skipped_as_trained": 0,
        "given_with_marks": 1,
        "without_human_mark": 1,
        "not_scored": {"blank": 1},
    }
    assert "training data holds 2 of the 7 essays" in " ".join(outcome.stderr.split())
    outcome = evaluate("--skip-trained", **columns)
    assert overall(outcome)["marks"]["pooled"]["texts"] == 5
    assert "training data" not in outcome.stderr


def test_an_essay_is_known_from_training_although_its_heading_is_not_scored(evaluate, model):
    model.trained_on = [f"Name: Ada Okafor\nDate: 3 March 2025\n\n{ESSAYS[0] * 3}."]
    outcome = evaluate(text=[*model.trained_on, *ESSAYS[1:]], overall=HUMAN)
    assert outcome.figures["counts"]["in_training"] == 1


def test_nothing_to_judge_says_why(evaluate, model):
    model.trained_on = ESSAYS
    assert "8 that the model was trained on" in evaluate("--skip-trained", text=ESSAYS, overall=HUMAN).said


def test_each_prompt_is_a_class_and_only_chooses_rows(evaluate, model):
    columns = {"text": ESSAYS * 3, "overall": HUMAN + MARKS + [99] * 8, "Prompt": [*"A" * 8, *"Bb" * 4, *"C" * 8]}
    marks = overall(evaluate("--curve", "--only", "prompt=a", "--only", "prompt=B", **columns))["marks"]
    assert [len(each) for each in model.classes] == [8, 8]
    first, second = (each["qwk"]["value"] for each in marks["prompts"])
    assert (second, marks["mean_qwk_within_prompt"]) == (1, pytest.approx((first + 1) / 2, abs=1e-5))


def test_fairness_shows_a_bias_against_the_whole_and_hides_small_groups(evaluate):
    human = [2, 3, 4, 5] * 10 + [3, 4]
    groups = ["Blue", "blue"] * 10 + ["red"] * 20 + ["violet"] * 2
    essays = texts(
        [mark - (group == "red") for mark, group in zip(human, groups, strict=True)], [0.4] * 10 + [0.6] * 32
    )
    outcome = evaluate("--by", "team", "--by", "school", text=essays, overall=human, team=groups, school=[""] * 42)
    team, school = overall(outcome)["fairness"]
    blue, red = team["groups"]
    assert (blue["difference"], red["difference"], blue["share_low_confidence"]) == (0, -1, 0.5)
    spread = (50.5 / 41) ** 0.5
    assert red["against_whole"]["value"] == pytest.approx((-1 + 20 / 42) / spread, abs=1e-5)
    machine = [mark - (group == "red") for mark, group in zip(human, groups, strict=True)]
    z_machine, z_human = ((np.array(each) - np.mean(each)) / np.std(each, ddof=1) for each in (machine, human))
    expected = (z_machine - z_human)[20:40].mean()
    assert red["difference_of_standardized_means"]["value"] == pytest.approx(expected, abs=1e-5)
    assert (team["hidden_groups"], team["hidden_texts"], school["groups"][0]["name"]) == (1, 2, "(blank)")
    assert "violet" not in outcome.said + str(outcome.figures)


EMAILS = texts([1.5, 2.0, 4.0, 4.5, 2.4, 3.0, 4.0, 3.5], [0.99, 0.9, 0.99, 0.97, 0.6, 0.7, 0.96, 0.8])
RATINGS = [1, 2.5, 4, 5, 3, 2, 1.5, 2.6]
LABELS = [0, 0, 1, 1, 1, 0, 0, 1]


@pytest.mark.parametrize(
    ("columns", "used"),
    [
        ({"label": LABELS}, "label"),
        ({"Politeness": [("Impolite", "POLITE")[label] for label in LABELS]}, "Politeness"),
        ({"rating": RATINGS}, "rating"),
        ({"label": [0, "", 1, 1, "", "", 0, ""], "score": RATINGS}, "score"),
        ({"label": LABELS, "score": [rating - 3 for rating in RATINGS]}, "label"),
    ],
)
def test_labels_come_from_words_digits_or_ratings(evaluate, columns, used):
    figures = evaluate("--rubric", "politeness", text=EMAILS, **columns).figures["criteria"]["politeness"]
    labels = figures["labels"]
    assert (figures["human_columns"], labels["confusion"]["counts"]) == ([used], [[2, 2], [1, 3]])
    assert (labels["accuracy"]["value"], labels["kappa"]["value"], labels["roc_auc"]["value"]) == (5 / 8, 0.25, 13 / 16)
    assert labels["f1"]["polite"]["value"] == pytest.approx(2 / 3)
    assert {"threshold": 0.95, "taken": 4, "share_taken": 0.5, "accuracy": 0.75, "wrong": 1} in labels["routing"]


def test_labels_get_a_chart_in_the_terminal_and_the_workbook(evaluate, tmp_path):
    outcome = evaluate("--rubric", "politeness", "-o", tmp_path / "figures.xlsx", text=EMAILS, label=LABELS)
    assert any("|" in line and line.find("X") == 7 + 30 for line in outcome.stdout.splitlines())
    sheet = openpyxl.load_workbook(tmp_path / "figures.xlsx")["Routing"]
    assert ("0.95 or more (this run)", 4, 0.5, 0.75) in [row[:4] for row in sheet.values]
    assert len(sheet._charts) == 1


@pytest.mark.parametrize(
    ("options", "columns", "listed"),
    [
        ([], {"text": ESSAYS, "overall": [6, *HUMAN[1:]]}, ["s0", "s5"]),
        (["--rubric", "politeness"], {"text": EMAILS, "label": [1, *LABELS[1:]]}, ["s0", "s6"]),
    ],
)
def test_the_audit_lists_confident_disagreements(evaluate, tmp_path, options, columns, listed):
    evaluate("--audit", tmp_path / "audit.xlsx", *options, **columns)
    sheet = openpyxl.load_workbook(tmp_path / "audit.xlsx").worksheets[0]
    assert [row[1] for row in sheet.iter_rows(min_row=4, values_only=True)] == listed


def test_a_marker_who_is_generous_to_everyone_is_doubted_only_where_they_break_their_habit(evaluate, tmp_path):
    outcome = evaluate("--audit", tmp_path / "audit.xlsx", text=texts([2, 3, 4] * 8), overall=[1, 5, 6] + [4, 5, 6] * 7)
    sheet = openpyxl.load_workbook(tmp_path / "audit.xlsx").worksheets[0]
    assert [row[1] for row in sheet.iter_rows(min_row=4, values_only=True)] == ["s0"]
    assert "below the human marks on average" in outcome.said


def test_someone_elses_file_is_not_replaced(evaluate, tmp_path):
    (tmp_path / "figures.json").write_text('{"mine": 1}')
    assert "will not be replaced" in evaluate(text=ESSAYS, overall=HUMAN).said
    assert (tmp_path / "figures.json").read_text() == '{"mine": 1}'


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rubric", ["language", "politeness"])
@pytest.mark.parametrize("size", [1, 3])
def test_a_class_with_no_spread_gives_no_figures_rather_than_a_crash(evaluate, tmp_path, rubric, size):
    columns = {"text": ["3 0.6 the same few words"] * size, "rater1": [3] * size, "rater2": [3] * size}
    outcome = evaluate("--rubric", rubric, "--by", "rater1", "-o", tmp_path / "figures.xlsx", **columns)
    assert outcome.status == 0
    assert "nan" not in outcome.said
