import json
import os
import shutil
import subprocess
import sys

import pytest

from gradecli.models.bundle import Bundle
from gradecli.models.session import open_session

# Fails the run at the first attempt to look up a host or connect, and says what was imported.
GUARDED = """
import atexit, sys
def guard(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("used the network")
sys.addaudithook(guard)
atexit.register(lambda: print("imported", *sorted({name.partition(".")[0] for name in sys.modules})))
from gradecli.cli import main
main()
"""


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def flat(text):
    return " ".join(text.split())


def run_guarded(home, *words):
    environment = os.environ | {"HOME": str(home), "USERPROFILE": str(home)}
    command = [sys.executable, "-c", GUARDED, *map(str, words)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", env=environment, check=True)
    return set(done.stdout.splitlines()[-1].split())


@pytest.fixture
def essays(examples, tmp_path):
    return shutil.copy(examples / "essays.csv", tmp_path)


def test_scoring_needs_no_network_no_home_and_no_training_stack(essays, tmp_path):
    (tmp_path / "home").mkdir()
    imported = run_guarded(tmp_path / "home", essays, "--rubric", "traits")
    assert (tmp_path / "essays.graded.xlsx").is_file()
    assert not imported & {"torch", "transformers", "trainer", "nltk", "scipy", "sklearn", "pandas"}
    assert not list((tmp_path / "home").iterdir())


def test_help_loads_nothing_heavy(tmp_path):
    assert not run_guarded(tmp_path, "--help") & {"numpy", "onnxruntime", "rich", "lxml"}


def test_a_jsonl_report_has_the_promised_fields_in_input_order(run_grade, essays, tmp_path):
    outcome = run_grade(essays, "-o", tmp_path / "out.jsonl", "--device", "cpu")
    results = lines_of(tmp_path / "out.jsonl")
    assert (outcome.status, [result["id"] for result in results]) == (0, [str(id) for id in range(4401, 4429)])
    assert {"id", "status", "words", "text", "scores", "flags", "review"} <= results[0].keys()
    assert {"mark", "raw", "low", "high", "confidence"} <= results[0]["scores"]["overall"].keys()
    assert (results[7]["status"], results[7]["scores"], results[7]["review"]) == ("blank", {}, True)
    assert "Device: cpu" in outcome.stdout


def test_a_stretched_scale_says_that_typical_work_gets_under_half_marks(run_grade, essays):
    summary = flat(run_grade(essays, "--scale", "0-20", "--model", "cts").stdout)
    assert "under half marks. Use --marks" in summary


def test_an_unlike_class_is_warned_of_once(run_grade, example_essays, tmp_path, write_csv):
    rows = [[id, " ".join(text.split()[:45])] for id, text in example_essays.items()]
    outcome = run_grade(write_csv(tmp_path / "short.csv", [["id", "text"], *rows]), "-o", tmp_path / "out.jsonl")
    assert flat(outcome.stdout + outcome.stderr).count("shorter") == 1
    assert not any(
        flag["code"] == "unusual-length" for line in lines_of(tmp_path / "out.jsonl") for flag in line["flags"]
    )


def test_a_saved_scale_gives_the_next_class_the_same_marks(run_grade, essays, examples, tmp_path):
    scale, first, second = tmp_path / "mine.json", tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    run_grade(essays, "--model", "cts", "--marks", examples / "marks.csv", "--save-scale", scale, "-o", first)
    run_grade(essays, "--marks", scale, "-o", second)
    overall = [[line["scores"].get("overall", {}).get("raw") for line in lines_of(path)] for path in (first, second)]
    assert overall[0] == overall[1]
    assert "is not a version of that one" in run_grade(essays, "--marks", scale, "--model", "essay").stderr
    assert "already exists" in run_grade(essays, "--marks", scale, "--save-scale", scale).stderr
    scale.write_text(scale.read_text().replace('"format_version": 2', '"format_version": 99'))
    assert "newer version" in run_grade(essays, "--marks", scale).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["missing.xlsx"], "There is no file or folder missing.xlsx"),
        (["--text", "Essay body"], 'no column "Essay body"'),
        (["--model", "best"], "'best' is not a model"),
        (["--model", "cts", "--rubric", "politeness"], "does not measure politeness"),
        (["--scale", "20"], "is not a scale"),
        (["--device", "tpu"], "no device 'tpu'"),
        (["--marks", "none.csv"], "There is no file none.csv"),
        (["--prompt", "task.txt"], "There is no file task.txt"),
        (["--confidence", "0.9"], "--confidence is for emails and short answers"),
    ],
)
def test_a_mistake_gets_one_message_and_no_report(run_grade, essays, tmp_path, options, message):
    outcome = run_grade(essays, *options)
    assert (outcome.status, len(outcome.stderr.splitlines())) == (1, 1)
    assert message in outcome.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["essays.csv"]


def test_marks_for_another_class_are_refused(run_grade, essays, tmp_path, write_csv):
    marks = write_csv(tmp_path / "marks.csv", [["id", "overall"], ["nobody", 3]])
    assert "None of the ids" in run_grade(essays, "--marks", marks, "--model", "cts").stderr


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("network.onnx", lambda data: data[:1000], "network.onnx has changed"),
        ("tagger.npz", None, "tagger.npz is missing"),
        ("manifest.json", lambda data: data[:50], "manifest.json cannot be read"),
        ("manifest.json", lambda data: data.replace(b'"traits"', b'"trait"'), "is damaged"),
        ("manifest.json", lambda data: data.replace(b'"format_version": ', b'"format_version": 9'), "newer version"),
    ],
)
def test_a_damaged_bundle_is_named(run_grade, essays, tmp_path, file, damage, message):
    path = shutil.copytree(Bundle.open("cts").folder, tmp_path / "model") / file
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    outcome = run_grade(essays, "--model", tmp_path / "model")
    assert outcome.status == 1
    assert message in outcome.stderr


def test_cuda_fails_with_advice_where_it_would_fall_back(run_grade, essays):
    if "CUDAExecutionProvider" in open_session(Bundle.open("cts").folder / "network.onnx", "auto").get_providers():
        pytest.skip("this machine has a GPU")
    outcome = run_grade(essays, "--device", "cuda")
    assert outcome.status == 1
    assert "--device cpu" in outcome.stderr


def test_models_lists_each_bundle_with_measured_figures(run_grade):
    models = {model["name"]: model for model in json.loads(run_grade("models", "--json").stdout)}
    assert list(models) == ["answer", "cts", "essay", "politeness"]
    assert models["essay"]["rubrics"] == ["traits", "overall", "response", "language"]
    assert all(model["figures"] for model in models.values())
    assert sum(model["megabytes"] for model in models.values()) < 95
    assert "essay (default)" in run_grade("models").stdout
