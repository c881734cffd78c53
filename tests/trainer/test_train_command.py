import csv
import json
import random
import shutil

import numpy as np
import pytest

from gradecli import grade, grade_texts
from gradecli.evaluation.metrics import correlation


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def own_model(run_grade, marked_table, tiny_recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own") / "model"
    words = ["train", "--data", marked_table, "--recipe", tiny_recipe("cts"), "--epochs", 3, "-o", folder]
    outcome = run_grade(*words)
    assert outcome.status == 0, outcome.stderr
    return folder, words, outcome


def test_own_table_gives_a_model_of_its_criteria_on_their_scales(own_model, write_essay):
    folder, _, outcome = own_model
    assert "ideas (0-10), style (1-4/0.5)" in outcome.stderr
    assert "epoch 3 of 3, development QWK" in outcome.stderr
    qualities = np.linspace(0, 1, 20)
    results = list(grade_texts([write_essay(quality, random.Random(7)) for quality in qualities], model=folder))
    assert list(results[0].scores) == ["ideas", "style"]
    assert correlation(qualities, [result.scores["ideas"].raw for result in results]) > 0.8
    assert {result.scores["style"].mark for result in results} <= {1, 1.5, 2, 2.5, 3, 3.5, 4}


def test_a_bundle_is_plain_data_with_a_card(own_model):
    folder = own_model[0]
    assert {path.suffix for path in folder.iterdir()} == {".json", ".md", ".onnx", ".gz", ".npz", ".bin"}
    assert "No essays were kept back" in (folder / "README.md").read_text(encoding="utf-8")


def test_evaluate_warns_of_training_essays(run_grade, own_model, marked_table):
    outcome = run_grade("evaluate", marked_table, "--model", own_model[0])
    assert "training data holds" in " ".join((outcome.stdout + outcome.stderr).split())


def test_an_interrupted_run_resumes_to_the_same_model(run_grade, own_model, tmp_path, monkeypatch):
    from trainer import fitting

    finished, words, _ = own_model
    words, save = [*words[:-1], tmp_path / "model"], fitting.save_checkpoint

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(fitting, "save_checkpoint", save_and_stop)
        assert run_grade(*words).status != 0
    assert not (tmp_path / "model").exists()
    assert "different settings" in run_grade(*words, "--resume", "--seed", 5).stderr
    resumed = run_grade(*words, "--resume")
    assert "epoch 1 of 3" not in resumed.stderr
    assert manifest_of(tmp_path / "model")["checksums"] == manifest_of(finished)["checksums"]


def test_cross_validation_prints_both_tables_and_resumes_by_fold(run_grade, asap_folder, tiny_recipe, tmp_path):
    words = ["train", "--data", asap_folder, "--recipe", tiny_recipe("cts"), "--cross-validate", "-o", tmp_path / "m"]
    outcome = run_grade(*words)
    assert all(part in outcome.stdout for part in ("QWK by prompt", "QWK by trait", "Published cts", "0.553", "0.545"))
    with (tmp_path / "m.work" / "predictions.csv").open() as file:
        predictions = list(csv.DictReader(file))
    # No other prompt here has the short answers' three traits, so prompt 3 is judged on two.
    assert len(predictions) == 30 * (6 + 2 + 6)
    assert manifest_of(tmp_path / "m")["figures"][0]["value"] > 0.5
    again = run_grade(*words, "--resume", "--seeds", 2)
    assert "seed 12" not in again.stderr
    assert "Without 8, seed 22" in again.stderr
    assert "±" in again.stdout
    result = next(
        grade_texts(
            [
                "The school should build a garden for us. " * 2
                + "We can grow beans and learn a lot about how plants live there."
            ],
            model=tmp_path / "m",
        )
    )
    assert len(result.scores) == 9


def test_asaps_folds_share_the_encoder_that_another_corpus_tuned(
    run_grade, asap_folder, marked_table, tiny_recipe, tiny_encoder, tmp_path, write_csv
):
    with marked_table.open(encoding="utf-8", newline="") as file:
        rows = [[*row[:3], 1 + int(row[3]) // 2] for row in list(csv.reader(file))[1:]]
    (tmp_path / "persuade").mkdir()
    write_csv(tmp_path / "persuade" / "essays.csv", [["essay_id", "prompt", "text", "overall"], *rows])
    recipe = tiny_recipe("essay", f"[encoder]\nname = {json.dumps(str(tiny_encoder))}\nepochs = 1\nwindow = 64")
    data = ["--data", asap_folder, tmp_path / "persuade"]
    outcome = run_grade("train", *data, "--recipe", recipe, "--cross-validate", "-o", tmp_path / "m")
    assert outcome.status == 0, outcome.stderr
    assert len(list((tmp_path / "m.work").glob("encoder-*"))) == 1


def test_without_the_trait_files_it_trains_on_what_there_is(run_grade, asap_folder, tiny_recipe, tmp_path):
    shutil.copy(asap_folder / "training_set_rel3.tsv", tmp_path)
    outcome = run_grade("train", "--data", tmp_path, "--recipe", tiny_recipe("cts"), "-o", tmp_path / "m")
    assert "Prompt-1.csv, Prompt-3.csv" in outcome.stderr
    assert "narrativity" not in manifest_of(tmp_path / "m")["traits"]
    assert "word_choice" in manifest_of(tmp_path / "m")["traits"]


def test_any_encoder_in_any_language(
    run_grade, marked_table, tiny_recipe, tiny_encoder, tmp_path, write_csv, example_essays
):
    with marked_table.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    backward = [[*row[:2], " ".join(word[::-1] for word in row[2].lower().split()), *row[3:]] for row in rows]
    table = write_csv(tmp_path / "foreign.csv", [header, *backward])
    recipe = tiny_recipe("essay", "[encoder]\nepochs = 1\nwindow = 64")
    outcome = run_grade("train", "--data", table, "--recipe", recipe, "--encoder", tiny_encoder, "-o", tmp_path / "m")
    assert outcome.status == 0, outcome.stderr
    results = list(grade(table, model=tmp_path / "m"))
    assert correlation([float(row[3]) for row in rows], [result.scores["ideas"].raw for result in results]) > 0.8
    assert next(grade_texts(example_essays, model=tmp_path / "m")).status == "wrong-language"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--mark", "Grammar"], 'no column "Grammar"'),
        (["--range", "0-5"], "mark outside 0-5"),
        (["--range", "spelling=0-5"], "neither a criterion nor a prompt"),
        (["--recipe", "bert"], "There is no recipe 'bert'"),
        (["--recipe", "cts", "--encoder", "anything"], "has no encoder"),
        (["missing.csv"], "There is no file or folder missing.csv"),
    ],
)
def test_mistakes_get_one_message(run_grade, marked_table, tmp_path, options, message):
    outcome = run_grade("train", "--data", marked_table, *options, "-o", tmp_path / "m")
    assert outcome.status == 1
    assert message in outcome.stderr


def test_a_folder_of_other_files_is_not_replaced(run_grade, marked_table, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "already holds other files" in run_grade("train", "--data", marked_table, "-o", tmp_path).stderr
    assert (tmp_path / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("system", ["paes", "hi-att", "aes-aug", "cts-no-attention"])
def test_each_system_of_the_paper_gives_a_bundle(run_grade, marked_table, tiny_recipe, tmp_path, system):
    outcome = run_grade("train", "--data", marked_table, "--recipe", tiny_recipe(system), "-o", tmp_path / "m")
    assert "agrees with torch" in outcome.stderr
    assert bool(manifest_of(tmp_path / "m")["network"]["vocabulary"]) == (system in ("hi-att", "aes-aug"))
    assert list(next(grade(marked_table, model=tmp_path / "m")).scores) == ["ideas", "style"]
    assert "no attention between traits" in run_grade("attention", marked_table, "--model", tmp_path / "m").stderr


def test_word_vectors_set_the_embeddings_width(run_grade, marked_table, tiny_recipe, tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("3 3\r\nthe 0.1 -0.2 3e-1\r\n\r\n. . . 1 2 3\r\nschool -.5 0 1\r\nzyzzyva 1 1 1\r\n")
    words = ["train", "--data", marked_table, "--vectors", vectors, "-o", tmp_path / "m", "--recipe"]
    assert "has vectors for 2 of" in run_grade(*words, tiny_recipe("aes-aug")).stderr
    assert manifest_of(tmp_path / "m")["recipe"]["network"]["embedding"] == 3
    assert "reads no word vectors" in run_grade(*words, "cts").stderr
    vectors.write_text("the 0.1 0.2\nschool 1 2 3\n")
    assert "no usable vectors" in run_grade(*words, "hi-att").stderr


def test_the_papers_protocol_on_overall_alone(run_grade, asap_folder, tmp_path):
    words = ["--recipe", "hi-att", "--mark", "overall", "--epochs", 1, "--paper-protocol", "-o", tmp_path / "m"]
    printed = run_grade("train", "--data", asap_folder, *words).stdout
    assert "0.453" in printed
    assert "0.349" not in printed
    assert not (tmp_path / "m").exists()


def test_attention_is_plotted_but_replaces_no_file(run_grade, examples, tmp_path):
    words = ["attention", examples / "essays.csv", "-o", tmp_path / "attention.png"]
    assert "9 narrativity" in run_grade(*words).stdout
    assert (tmp_path / "attention.png").read_bytes().startswith(b"\x89PNG")
    assert "a new file" in run_grade(*words).stderr


def test_a_recipe_gives_the_model_its_version(run_grade, marked_table, tiny_recipe, tmp_path):
    recipe = tmp_path / "later.toml"
    words = ["train", "--data", marked_table, "-o", tmp_path / "m", "--recipe", recipe]
    recipe.write_text('version = "two"\n' + tiny_recipe("cts").read_text())
    assert "as a whole number" in run_grade(*words).stderr
    recipe.write_text("version = 2\n" + tiny_recipe("cts").read_text())
    run_grade(*words)
    assert manifest_of(tmp_path / "m")["version"] == 2
