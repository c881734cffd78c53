import csv
import json
import random

import numpy as np
import pytest
import torch

from gradecli import grade_texts
from gradecli.core.scale import Scale
from gradecli.models.bundle import Bundle
from gradecli.models.reader.ridges import predict
from gradecli.models.reader.sentences import FACTS
from gradecli.text.sentences import sentence_spans
from gradecli.text.tokens.packing import Packer
from trainer.corpora.corpus import Corpus, MarkedEssay
from trainer.reader.evidence import EvidenceNetwork
from trainer.reader.networks import SentenceEncoder, StructureNetwork
from trainer.reader.outlining import Outlined, OutlineNetwork, chances_of
from trainer.reader.pairs import Pairs
from trainer.reader.ridge import Ridges
from trainer.reader.stage import Encoded, evidence_of


def test_a_sentence_sees_nothing_of_those_packed_beside_it(tiny_encoder):
    encoder = SentenceEncoder(str(tiny_encoder), None).eval()
    pack, sentences = Packer(encoder.tokenizer, 64, None), [["The", "school"], ["and", "so", "."], ["students"]]
    with torch.no_grad():
        together, alone = encoder.read(pack(sentences))[0], [encoder.read(pack([one]))[0] for one in sentences]
    assert torch.allclose(together, torch.cat(alone), atol=0.03)


def test_an_essays_evidence_is_the_same_in_any_batch():
    torch.manual_seed(0)
    network = EvidenceNetwork(StructureNetwork(16), knows_substance=True).eval()
    essays = [
        Encoded(torch.randn(n, 16), torch.rand(n, len(FACTS)) + torch.eye(1, len(FACTS)) * 9, torch.zeros(n))
        for n in (30, 1, 7)
    ]
    alone = np.concatenate([evidence_of([essay], network) for essay in essays])
    assert np.allclose(evidence_of(essays, network), alone, atol=1e-4)
    outline = OutlineNetwork(16).eval()
    outlined = [Outlined(Encoded(e.vectors, e.facts, torch.randn(len(e)).sign()), np.empty(0)) for e in essays]
    alone = np.concatenate([chances_of(outline, [essay])[0] for essay in outlined])
    assert np.allclose(np.concatenate(chances_of(outline, outlined)), alone, atol=1e-4)


def test_a_story_is_judged_by_the_ridges_that_have_seen_stories():
    weights = np.array([1.0, 2, 3, 4])[:, None, None] * [1, 0]
    argument, story = predict(np.array([[1.0, 0], [1, 1]]), weights)[..., 0].tolist()
    assert (argument, story) == ([1, 2, 3, 4], [3, 4, 3, 4])


def test_each_trait_takes_its_own_evidence_and_pairs_teach_what_marks_cannot():
    """People's marks here follow amount and errors, and know nothing of disorder."""
    generator = np.random.default_rng(0)
    evidence, outputs = generator.normal(size=(600, 3)).astype(np.float32), ("content", "organization", "conventions")
    corpus, scales = Corpus("own", "", "", True), dict.fromkeys(outputs, Scale(-9, 9))
    essays = [MarkedEssay("", corpus, "", "", dict.fromkeys(outputs, a - e), scales) for a, e, _ in evidence.tolist()]
    columns = [("amount", "substance"), ("errors", "log errors"), ("order", "disorder")]
    pairs = {"disorder": Pairs(np.tile([0, 0, 4.0], (50, 1)), np.ones(50))}
    ridges = Ridges(evidence, {essay: row for row, essay in enumerate(essays)}, columns, pairs)
    content, organization, conventions = ridges.fit(essays, outputs)[0]
    assert (content[1], content[2], organization[1], conventions[2]) == (0, 0, 0, 0)
    assert min(content[0], -conventions[1]) > 0.5
    assert organization[2] * 4 < -0.9


@pytest.fixture
def corpora(tmp_path, write_csv, write_essay):
    """Folders in the shape of PERSUADE's and the error corpora's, of synthetic text."""
    chance, essays, elements = random.Random(0), [], []
    for number in range(150):
        quality = chance.random()
        text = write_essay(quality, chance)
        prompt = ("Phones and driving", "The Face on Mars", "Driverless cars", "Driverless cars")[number % 4]
        essays.append([number, prompt, text, round(1 + 5 * quality)])
        (first, *_, last) = spans = sentence_spans(text) * 2
        parts = [
            (first, "Position"),
            (spans[1], "Counterclaim" if number % 3 else "Claim"),
            (last, "Concluding Statement"),
        ]
        elements += [[number, *span, kind, "Adequate"] for span, kind in parts]
    for name in ("persuade", "errors"):
        (tmp_path / name).mkdir()
    write_csv(tmp_path / "persuade" / "essays.csv", [["essay_id", "prompt", "text", "overall"], *essays])
    write_csv(tmp_path / "persuade" / "elements.csv", [["id", "start", "end", "element", "effectiveness"], *elements])
    rows = [
        [f"The {noun} is late for the long lesson today .", *[f"The {noun} are late for the long lesson today ."] * 4]
        for noun in ("boys", "girls")
    ]
    write_csv(tmp_path / "errors" / "jfleg.csv", [["text", "ref0", "ref1", "ref2", "ref3"], *rows])
    return tmp_path / "persuade", tmp_path / "errors"


def test_parts_and_errors_are_learnt_where_the_data_has_them(run_grade, corpora, tiny_recipe, tiny_encoder, tmp_path):
    recipe = tiny_recipe("essay", f"[encoder]\nname = {json.dumps(str(tiny_encoder))}\nepochs = 1\nrate = 0.001")
    outcome = run_grade("train", "--data", *corpora, "--recipe", recipe, "-o", tmp_path / "m")
    assert outcome.status == 0, outcome.stderr
    manifest = json.loads((tmp_path / "m" / "manifest.json").read_text())
    assert all(manifest["reader"][name] for name in ("edits", "part_weights", "padding", "nonsense"))
    assert any("JFLEG" in credit for credit in manifest["data"])
    card = (tmp_path / "m" / "README.md").read_text()
    assert all(row in card for row in ("empty sentences added", "macro F1", "flagged padding", "flawless prose"))
    with (corpora[0] / "essays.csv").open(encoding="utf-8-sig", newline="") as file:
        result = next(grade_texts([list(csv.reader(file))[2][2]], model=tmp_path / "m"))
    assert result.parts
    assert list(result.reasons) == ["overall"]


def test_a_model_that_starts_from_the_bundled_one_learns_new_marks_and_still_proofreads(
    run_grade, marked_table, write_essay, tmp_path
):
    outcome = run_grade("train", "--data", marked_table, "--from", "essay", "-o", tmp_path / "m")
    assert outcome.status == 0, outcome.stderr
    own, start = Bundle.open(tmp_path / "m"), Bundle.open("essay")
    assert own.training_hashes() > start.training_hashes()
    assert set(own.manifest.data) > set(start.manifest.data)
    assert "It is the model essay, version" in (tmp_path / "m" / "README.md").read_text()
    chance = random.Random(5)
    texts = [write_essay(0.1, chance), f"{write_essay(0.9, chance)} We went home becuase it rained."]
    poor, good = grade_texts(texts, model=tmp_path / "m", annotate=True)
    assert good.scores["ideas"].raw > poor.scores["ideas"].raw + 4
    assert "because" in [annotation.suggestion for annotation in good.annotations]


@pytest.mark.parametrize(
    ("options", "advice"),
    [(["--from", "cts"], "Give --from essay"), (["--from", "essay", "--epochs", "2"], "Leave out")],
)
def test_only_a_reader_can_be_started_from_and_only_as_it_is(run_grade, marked_table, tmp_path, options, advice):
    outcome = run_grade("train", "--data", marked_table, *options, "-o", tmp_path / "m")
    assert outcome.status != 0
    assert advice in " ".join(outcome.stderr.split())
