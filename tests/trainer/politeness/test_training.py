import csv
import gzip
import json
import shutil

import openpyxl
import pytest

from gradecli.core.errors import GradeError
from gradecli.core.records import Status
from gradecli.models.bundle import Bundle
from gradecli.text.fingerprint import text_hash

FAST = {"encoder": {"rate": 3e-3}}
RUDE, KIND = "You fool, you ruined the letter.", "Thank you kindly for the letter."


def politeness(result):
    return result.scores["politeness"]


@pytest.fixture(scope="module")
def labelled(emails, write_table):
    return write_table(["text", "label"], [(text, int(tone == 0)) for text, tone in emails()])


@pytest.fixture(scope="module")
def tuned(labelled, train_on, stand_in):
    return train_on(labelled, "politeness", FAST, encoder=str(stand_in))


def test_a_transformer_learns_the_papers_two_columns(tuned, score_with):
    score = score_with(tuned.output)
    assert (politeness(score(RUDE)).mark, politeness(score(KIND)).mark) == ("impolite", "polite")


def test_a_few_development_texts_do_not_make_it_certain(tuned, score_with):
    assert 0.7 < politeness(score_with(tuned.output)(KIND)).confidence < 0.95


def test_the_bundle_records_what_it_saw_and_sets_the_baselines_beside_itself(tuned, emails):
    bundle = Bundle.open(tuned.output)
    seen = [text_hash(text) in bundle.training_hashes() for text, _ in emails()]
    assert seen.count(False) == 12
    assert ("Kappa", 1.0, "12 test texts, split by group") in [
        (figure.measure, figure.value, figure.protocol) for figure in bundle.manifest.figures
    ]
    card = (tuned.output / "README.md").read_text(encoding="utf-8")
    assert "| Measure | This model | TF-IDF | Bag of words |" in card
    assert "| Accuracy | 1.000 | 1.000 | 1.000 |" in card


def test_tokens_that_are_not_english_are_dropped(tuned):
    vocabulary = json.loads((tuned.output / "tokenizer.json").read_bytes())["model"]["vocab"]
    assert "qwxzy" not in vocabulary
    assert {"parcel", "##q", "[SEP]"} <= vocabulary.keys()


def test_resuming_a_finished_run_gives_the_same_model(tuned, labelled, train_on, stand_in, tmp_path, capsys):
    shutil.copytree(tuned.work, tmp_path / "model.work")
    again = train_on(labelled, "politeness", FAST, encoder=str(stand_in), output=tmp_path / "model", resume=True)
    assert "epoch 1" not in capsys.readouterr().err
    assert Bundle.open(again.output).checksum == Bundle.open(tuned.output).checksum


def test_checkpoints_of_other_settings_are_not_resumed(tuned, labelled, train_on, stand_in):
    with pytest.raises(GradeError, match="different settings"):
        train_on(labelled, "politeness", FAST, encoder=str(stand_in), output=tuned.output, resume=True, seed=5)


def test_three_german_labels(emails, write_table, train_on, stand_in, score_with):
    names = ["höflich", "neutral", "unhöflich"]
    table = write_table(["text", "label"], [(text, names[tone]) for text, tone in emails("German", (0, 1, 2))])
    score = score_with(train_on(table, "politeness", FAST, encoder=str(stand_in)).output)
    scores = [
        politeness(score(text)) for text, _ in sorted(emails("German", (0, 1, 2)), key=lambda pair: pair[1])[::40]
    ]
    assert [each.mark for each in scores] == names
    assert scores[0].raw > scores[1].raw > scores[2].raw
    assert score("Could you send me the invoice?").status == Status.WRONG_LANGUAGE


def test_ratings_keep_their_own_scale(emails, write_table, train_on, stand_in, score_with):
    table = write_table(["text", "rating"], [(text, 7 - 3 * tone) for text, tone in emails(tones=(0, 1, 2))])
    score = score_with(train_on(table, "politeness", FAST, encoder=str(stand_in), epochs=8).output)
    kind, rude = (politeness(score(text.replace(".", " today."))) for text in (KIND, RUDE))
    assert (kind.mark, rude.mark) == ("polite", "impolite")
    assert (kind.raw, rude.raw) == pytest.approx((7, 1), abs=1)


def test_the_bag_of_words_counts_stems_by_class(labelled, train_on, score_with):
    output = train_on(labelled).output
    counts = json.loads((output / "bag_of_words.json").read_bytes())["counts"]
    assert (counts["ruin"], counts["kindli"]) == ([28, 0], [0, 28])
    assert "the" not in counts
    assert politeness(score_with(output)("Fools keep ruining it.")).mark == "impolite"


def test_the_audit_finds_wrong_labels_and_its_sheet_corrects_the_next_run(emails, write_table, train_on, capsys):
    rows = [[f"e{number}", text, int(tone == 0)] for number, (text, tone) in enumerate(emails(tones=(0, 1, 2)))]
    rows += [[f"{name}b", f"{text} That is all.", label] for name, text, label in rows]
    rows += [[f"{name}c", f"{text} So it is.", label] for name, text, label in rows]
    wrong = next(row for row in rows if "fool" in row[1])
    wrong[2] = 1
    table = write_table(["id", "text", "label"], rows)
    sheet = train_on(table, cross_validate=True).work / "audit.xlsx"

    book = openpyxl.load_workbook(sheet)
    header, *listed = (row for row in book["Second marking"].iter_rows() if row[1].value)
    assert [row[1].value for row in listed] == [wrong[0]]
    listed[0][[cell.value for cell in header].index("Second mark: Politeness")].value = "impolite"
    book.save(sheet)

    again = train_on(table, cross_validate=True, corrections=(sheet,))
    assert "1 labels changed" in capsys.readouterr().err
    assert not any(
        row[1] == wrong[0] for row in openpyxl.load_workbook(again.work / "audit.xlsx")["Disagreements"].values
    )


def test_corrections_move_no_text_to_another_part(emails, write_table, train_on, monkeypatch, tmp_path):
    texts = emails()
    table = write_table(["text", "label"], [(text, int(tone == 0)) for text, tone in texts])
    overturned = {text_hash(text): {"politeness": "polite"} for text, tone in texts[:30] if tone}
    monkeypatch.setattr("trainer.politeness.auditing.read_corrections", lambda _: overturned)
    before, after = (Bundle.open(train_on(table, corrections=sheets).output) for sheets in ((), (tmp_path,)))
    assert before.training_hashes() == after.training_hashes()
    assert any("first labels" in figure.protocol for figure in after.manifest.figures)


def test_seeds_cross_validate_again_and_give_the_mean_and_spread(emails, write_table, train_on):
    rows = [(text, int((tone == 0) != (number % 5 == 0))) for number, (text, tone) in enumerate(emails())]
    table = write_table(["text", "label"], rows)

    def kappas(**options):
        figures = Bundle.open(train_on(table, "politeness-tfidf", **options).output).manifest.figures
        return {f.measure: f.value for f in figures if "cross-validated" in f.protocol}

    both, second = kappas(seeds=2), kappas(seed=22, cross_validate=True)["Kappa"]
    assert both["Kappa: mean"] == pytest.approx((both["Kappa"] + second) / 2, abs=0.001)
    assert both["Kappa: standard deviation"] == pytest.approx(abs(both["Kappa"] - second) / 2**0.5, abs=0.002)


def test_the_bundled_recipe_runs_on_a_small_corpus(emails, train_on, stand_in, score_with, tmp_path, monkeypatch):
    folder = tmp_path / "emails"
    folder.mkdir()
    for name in ("school", "test"):
        lines = (f"{4 - tone}\t{n // 2}\tDear {name},\\n{text} So.\n" for n, (text, tone) in enumerate(emails()))
        (folder / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")
    monkeypatch.setattr("trainer.politeness.synthetic.FOLDER", folder)

    def write(name, rows):
        with gzip.open(tmp_path / f"{name}.csv.gz", "wt", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)

    rows = [
        {"id": n, "text": text, "score": 5 - 2 * tone, "label": int(tone == 0), "group": n // 2, "source": "enron"}
        | {"rater_scores": [5 - 2 * tone] * 3 + [2 * tone + 1], "tydip_split": "test" if n < 20 else "train"}
        for n, (text, tone) in enumerate(emails())
    ]
    write("popquorn", rows)
    write("stanford_wiki", [row | {"text": f"{row['text']} Why?"} for row in rows])
    quick = {"rate": 3e-3, "epochs": 1, "batch_size": 16, "passes": 8}
    changes = {"teacher": quick | {"name": str(stand_in), "frozen_layers": 0}, "encoder": quick, "data": {"folds": 2}}
    request = train_on(
        tmp_path,
        "politeness-distilled",
        changes | {"distillation": {"variants": 20, "rearranged": 20, "revised": 6, "frozen_layers": 0}},
        encoder=str(stand_in),
    )

    bundle = Bundle.open(request.output)
    figures = {figure.measure: figure.value for figure in bundle.manifest.figures}
    assert figures["All labels that the other raters overrule"] == 0.25
    assert "Accuracy of the label" in figures
    assert (figures["Impolite found"], figures["Polite kept"]) == (1, 1)
    assert politeness(score_with(request.output)(RUDE)).mark == "impolite"
    assert not {text_hash(f"Dear test,\n{text} So.") for text, _ in emails()} & bundle.training_hashes()
    assert not {text_hash(f"{row['text']} Why?") for row in rows[:20]} & bundle.training_hashes()


@pytest.mark.parametrize(
    ("recipe", "options", "message"),
    [
        ("politeness-bow", {"encoder": "some/encoder"}, "has no encoder"),
        ("politeness-distilled", {}, "these texts have labels"),
    ],
)
def test_a_recipe_that_does_not_suit_is_refused(labelled, train_on, recipe, options, message):
    with pytest.raises(GradeError, match=message):
        train_on(labelled, recipe, **options)


def test_the_commands_train_and_then_score_with_or_without_the_rubric(labelled, run_grade, tmp_path):
    model, report = tmp_path / "own", tmp_path / "report.jsonl"
    assert run_grade("train", "--data", labelled, "--recipe", "politeness-bow", "-o", model).status == 0
    for rubric in ([], ["--rubric", "politeness"]):
        assert run_grade(labelled, "--model", model, "-o", report, *rubric).status == 0
        lines = [json.loads(line) for line in report.read_text(encoding="utf-8").splitlines()]
        marks = {("fool" in line["text"], line["scores"]["politeness"]["mark"]) for line in lines}
        assert marks == {(True, "impolite"), (False, "polite")}
