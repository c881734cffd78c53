import csv
import gzip
from random import Random

import pytest

from gradecli import grade_texts
from gradecli.models.bundle import Bundle
from trainer.answers import corpora, spoiling


@pytest.mark.parametrize(
    ("text", "opposites"),
    [
        ("the salt dissolves", {"the salt does not dissolve", "the salt doesn't dissolve"}),
        ("it cannot float", {"it can float"}),
        ("they don't mix", {"they mix"}),
        ("there is no air", {None}),
    ],
)
def test_negating(text, opposites):
    assert {spoiling.negated(text, Random(seed)) for seed in range(9)} == opposites


def test_the_probes_are_written_apart_from_the_synthetic_lessons():
    probes = (corpora.WRITTEN.parent / "probes.txt").read_text(encoding="utf-8").splitlines()
    written = [*corpora.written_development(), *(each for part in corpora.written_parts() for each in part)]
    assert all(question.references and question.answers for question in written)
    assert {line[2:] for line in probes if line.startswith("Q ")} & {question.text for question in written} == set()


@pytest.fixture
def tiny_deberta(tmp_path):
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import DebertaV2Config, DebertaV2Model, PreTrainedTokenizerFast

    pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "▁", *"abcdefghijklmnopqrstuvwxyz", "▁Unused", "▁salt"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", special_tokens=[("[CLS]", 1), ("[SEP]", 2)]
    )
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path / "encoder")
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    relative = {"relative_attention": True, "position_buckets": 256, "share_att_key": True, "pos_att_type": "p2c|c2p"}
    config = DebertaV2Config(vocab_size=len(pieces), position_biased_input=False, **sizes, **relative)
    DebertaV2Model(config).save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


def test_training_makes_a_bundle_that_marks(run_grade, tmp_path, tiny_deberta):
    (tmp_path / "data").mkdir()
    with gzip.open(tmp_path / "data" / "scientsbank.csv.gz", "wt", newline="") as file:
        answers = {"it dissolves": "correct", "it stays": "contradictory", "salt": "incorrect"}
        rows = [
            [f"{s}_1", "And the salt?", "It dissolves", *answer]
            for s in ("ME", "VB", "SE")
            for answer in answers.items()
        ]
        csv.writer(file).writerows([["question_id", "question", "reference", "text", "label"], *rows])
    (tmp_path / "tiny.toml").write_text('extends = "answer"\n[encoder]\nvocabulary = 32\n[data]\nsynthetic = false\n')
    options = ["--recipe", tmp_path / "tiny.toml", "--encoder", tiny_deberta, "--epochs", 1, "-o", tmp_path / "model"]
    assert "scientsbank.csv.gz" in run_grade("train", "--data", tmp_path, *options).stderr
    outcome = run_grade("train", "--data", tmp_path / "data", *options)
    assert outcome.status == 0, outcome.stderr
    assert "3 answers to 1 SciEntsBank" in Bundle.open(tmp_path / "model").manifest.figures[0].protocol
    assert "Unused" not in (tmp_path / "model" / "tokenizer.json").read_text(encoding="utf-8")
    results = grade_texts(["It dissolves.", "idk"], answer="it dissolves", model=tmp_path / "model")
    assert [result.scores["overall"].mark for result in results] == [2, 0]
