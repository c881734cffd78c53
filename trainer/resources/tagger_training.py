"""Teaches the small tagger to copy NLTK's."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from gradecli.text.counts.tagger import CONTEXT, ENDING_ROWS, TAGGER_FILE, TAGS, TOKEN, Tagger, clue_rows
from gradecli.text.lexicon import Lexicon
from gradecli.text.neutral import neutral_text
from gradecli.text.sentences import sentence_spans

_WORDS, _WIDTH, _HIDDEN = 7000, 24, 96
_EPOCHS, _BATCH, _RATE = 3, 1024, 0.01
_CHECKED_ESSAYS = 50


def write_tagger(texts: Sequence[str], lexicon: Lexicon, nltk_data: Path, folder: Path) -> float:
    """Returns how often it agrees with NLTK on the first few essays, which it does not learn from."""
    essays = _tagged_by_nltk([neutral_text(text, lexicon) for text in texts], nltk_data)
    checked, learnt = essays[:_CHECKED_ESSAYS], essays[_CHECKED_ESSAYS:]
    tokens = [token for essay, _ in learnt for token in essay]
    words = [word for word, count in Counter(map(str.lower, tokens)).most_common(_WORDS) if count > 1]
    vocabulary = {word: index for index, word in enumerate(words, 1)}
    rows = {token: clue_rows(token, vocabulary) for token in set(tokens)}
    clues = torch.tensor([rows[token] for token in tokens])
    weights = _learn(clues, torch.tensor([tag for _, tags in learnt for tag in tags]), ENDING_ROWS + len(words) + 1)
    weights["words"] = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(folder / TAGGER_FILE, allow_pickle=False, **weights)
    tagger = Tagger(folder)
    return float(np.concatenate([tagger(essay) == tags for essay, tags in checked]).mean())


def _tagged_by_nltk(texts: list[str], nltk_data: Path) -> list[tuple[list[str], list[int]]]:
    from nltk.tag.perceptron import PerceptronTagger

    stem = nltk_data / "taggers/averaged_perceptron_tagger_eng/averaged_perceptron_tagger_eng"
    teacher = PerceptronTagger(load=False)
    teacher.decode_json_params(
        [json.loads(stem.with_suffix(f".{part}.json").read_bytes()) for part in ("weights", "tagdict", "classes")]
    )
    indices = {tag: index for index, tag in enumerate(TAGS)} | {"NNPS": TAGS.index("NNP"), "''": TAGS.index("``")}
    essays = []
    for text in texts:
        pairs = [pair for span in sentence_spans(text) for pair in teacher.tag(TOKEN.findall(text, *span))]
        tags = [indices.get("``" if token == '"' else tag, indices["other"]) for token, tag in pairs]
        essays.append(([token for token, _ in pairs], tags))
    return essays


def _learn(clues: torch.Tensor, tags: torch.Tensor, rows: int) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    table = nn.EmbeddingBag(rows, _WIDTH, mode="sum")
    nn.init.normal_(table.weight, std=0.05)
    hidden, output = nn.Linear(_WIDTH * (2 * CONTEXT + 1), _HIDDEN), nn.Linear(_HIDDEN, len(TAGS), bias=False)
    optimizer = torch.optim.Adam([*table.parameters(), *hidden.parameters(), *output.parameters()], _RATE, fused=True)
    batches = [b for _ in range(_EPOCHS) for b in (torch.randperm(len(tags) - 2 * CONTEXT) + CONTEXT).split(_BATCH)]
    for step, batch in enumerate(batches):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - step / len(batches))
        windows = clues[batch[:, None] + torch.arange(-CONTEXT, CONTEXT + 1)]
        scores = output(hidden(table(windows.flatten(0, 1)).view(len(batch), -1)).relu())
        nn.functional.cross_entropy(scores, tags[batch]).backward()
        optimizer.step()
        optimizer.zero_grad()
    weights = {"table": table.weight, "hidden": hidden.weight.T, "hidden_bias": hidden.bias, "output": output.weight.T}
    return {name: weight.detach().half().numpy() for name, weight in weights.items()}
