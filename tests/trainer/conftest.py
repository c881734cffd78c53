"""Synthetic marked essays, whose marks follow their length, and tiny networks that learn them in seconds."""

import random
import string

import pytest

from gradecli.text.sentences import sentence_spans

TINY = """
[network]
embedding = 8
filters = 8
units = 8
[training]
epochs = 1
rate = 0.01
"""


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    import torch

    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def write_essay(example_essays):
    """Gives an essay whose quality, from 0 to 1, shows in its length."""
    sentences = [text[start:end] for text in example_essays.values() for start, end in sentence_spans(text)]
    sentences = [sentence for sentence in sentences if 8 < len(sentence.split()) < 20 and sentence.endswith(".")]
    return lambda quality, chance: " ".join(chance.sample(sentences, 3 + round(9 * quality))).replace("\n", " ")


@pytest.fixture(scope="session")
def marked_table(tmp_path_factory, write_essay, write_csv):
    chance, rows = random.Random(0), [["id", "Prompt", "text", "Ideas_rater1", "Ideas_rater2", "Style", "age"]]
    for number in range(90):
        quality = chance.random()
        ideas = [round(10 * quality), min(round(10 * quality) + chance.randint(0, 1), 10)]
        rows.append(
            [
                number,
                "ABC"[number % 3],
                write_essay(quality, chance),
                *ideas,
                1 + round(6 * quality) / 2,
                12 + number % 3,
            ]
        )
    return write_csv(tmp_path_factory.mktemp("table") / "marked.csv", rows)


@pytest.fixture(scope="session")
def asap_folder(tmp_path_factory, write_essay, write_csv):
    """ASAP's layout, for its prompts 1, 3 and 8."""
    folder, chance = tmp_path_factory.mktemp("asap"), random.Random(1)
    raters = [f"rater{rater}_trait{trait}" for rater in (1, 2, 3) for trait in range(1, 7)]
    rows = [["essay_id", "essay_set", "essay", "domain1_score", *raters]]
    added = {
        1: [["EssayID", "Content", "Organization", "Word Choice", "Sentence Fluency", "Conventions"]],
        3: [["Essay ID", "Content", "Prompt Adherence", "Language", "Narrativity"]],
    }
    for prompt, (low, high) in {1: (2, 12), 3: (0, 3), 8: (0, 60)}.items():
        for number in range(prompt * 100, prompt * 100 + 30):
            quality = number % 100 / 29
            trait = 1 + round(5 * quality)
            rated = [trait] * 12 + [6 if number == 800 else ""] * 6 if prompt == 8 else [""] * 18
            rows.append([number, prompt, write_essay(quality, chance), round(low + quality * (high - low)), *rated])
            if prompt != 8:
                added[prompt].append([number, *([trait] * 5 if prompt == 1 else [round(3 * quality)] * 4)])
    write_csv(folder / "training_set_rel3.tsv", rows, delimiter="\t")
    for prompt, table in added.items():
        write_csv(folder / f"Prompt-{prompt}.csv", table)
    return folder


@pytest.fixture(scope="session")
def tiny_recipe(tmp_path_factory):
    def write(extends, more=""):
        path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
        path.write_text(f'extends = "{extends}"\n{TINY}\n{more}')
        return path

    return write


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase), *".,"]
    tokens = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        "the",
        "school",
        "students",
        "should",
        "and",
        "would",
    ]
    folder = tmp_path_factory.mktemp("encoder")
    BertTokenizer({token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(tokens) + 8, **shape)).save_pretrained(folder)
    return folder
