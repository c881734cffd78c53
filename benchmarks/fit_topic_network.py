"""Fits gradecli/checks/topic_network.npz on simulated classes: python -m benchmarks.fit_topic_network CORPORA

It needs the `train` extra. Test prompts are never read. Development prompts only help to set the threshold.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad, softplus
from torch.nn.utils.rnn import pad_sequence

from gradecli.checks.topic import BLOCK, NETWORK_FILE, Topic, passages
from gradecli.text.counts.statistics import StemCounts
from gradecli.text.hashed_words import Hashes, Words
from trainer.corpora.essay_sets import DEVELOPMENT, TEST, EssaySet, read_sets
from trainer.resources.word_statistics import count_stems

WHOLE_FALSE_ALARMS, PASSAGE_FALSE_ALARMS = 0.003, 0.0055
CLASS_SIZES = (0, 0, 6, 10, 10, 16, 30, 30, 60, 150, 150, 300)
FOLDS, ROUNDS, ESSAYS_A_CLASS, EPOCHS, BATCH, LONGEST = 4, 3, 10, 7, 64, 1000
WORD_UNITS, PASSAGE_UNITS = 20, 48


@dataclass(frozen=True, eq=False)
class Example:
    words: Tensor
    context: Tensor
    foreign: Tensor  # 1 for each word that came from another prompt
    development: bool
    class_size: int


class Batch:
    """Essays with the same number of blocks."""

    def __init__(self, examples: list[Example]) -> None:
        def padded(rows: list[Tensor]) -> Tensor:
            even = pad_sequence(rows, batch_first=True)
            return pad(even, (0, 0, 0, -even.shape[1] % BLOCK))

        self.labels = [(e.foreign.mean().item(), e.development, e.class_size) for e in examples]
        self.words = padded([example.words for example in examples])
        self.context = torch.stack([example.context for example in examples])[:, None]
        self.real = padded([torch.ones_like(example.foreign) for example in examples])
        self.lengths = passage_sums(self.real)
        self.foreign = (passage_sums(padded([example.foreign for example in examples])) / self.lengths)[..., 0]


def passage_sums(values: Tensor) -> Tensor:
    blocks = values.unflatten(1, (-1, BLOCK)).sum(2)
    bounds, places = torch.from_numpy(passages(blocks.shape[1])), torch.arange(blocks.shape[1])
    return ((bounds[:, :1] <= places) & (places < bounds[:, 1:])).float() @ blocks


class TopicNetwork(nn.Module):
    def __init__(self, word_features: int, context_features: int) -> None:
        super().__init__()
        self.words = nn.Linear(word_features, WORD_UNITS)
        self.words_context = nn.Linear(context_features, WORD_UNITS, bias=False)
        self.passages = nn.Linear(2 * WORD_UNITS + 2, PASSAGE_UNITS)
        self.passages_context = nn.Linear(context_features, PASSAGE_UNITS, bias=False)
        self.verdict = nn.Linear(PASSAGE_UNITS, 1)

    def forward(self, batch: Batch) -> Tensor:
        """A logit for each passage, as `Topic.digression` computes it."""
        hidden = (self.words(batch.words) + self.words_context(batch.context)).relu()
        inside, lengths = passage_sums(hidden * batch.real), batch.lengths
        outside = (inside[:, :1] - inside) / (lengths[:, :1] - lengths + BLOCK)
        sizes = [(lengths.clamp(max=600) / 100).log(), lengths / lengths[:, :1]]
        summary = torch.cat([inside / lengths, outside, *sizes], 2)
        return self.verdict((self.passages(summary) + self.passages_context(batch.context)).relu())[..., 0]


def padded_essay(stems: Hashes, donors: list[Hashes], chance: random.Random) -> tuple[Hashes, NDArray]:
    """The essay with passages from other prompts appended or inserted, or replaced by one altogether."""
    kind = chance.choice(["whole", "whole", "appended", "appended", "inserted", "several"])
    if kind == "whole":
        donor = chance.choice(donors)[: 3 * len(stems)]
        return donor, np.ones(len(donor))
    pieces = 3 if kind == "several" else 1
    foreign, length = np.zeros(len(stems)), max(int(len(stems) * chance.uniform(0.2, 1.2) / pieces), 40)
    for donor in chance.sample(donors, pieces):
        passage = donor[chance.randint(0, max(len(donor) - length, 0)) :][:length]
        place = len(stems) if kind == "appended" else chance.randrange(len(stems))
        stems, foreign = np.insert(stems, place, passage), np.insert(foreign, place, np.ones(len(passage)))
    return stems, foreign


def simulate_class(
    essays: EssaySet, own: list[Hashes], donors: list[Hashes], general: StemCounts, size: int, chance: random.Random
) -> list[Example]:
    drawn = chance.sample(own, min(max(size, ESSAYS_A_CLASS), len(own)))
    if chance.random() < 0.2:  # short answers
        drawn = [stems[: chance.randint(30, 200)] for stems in drawn]
    members = drawn[:size] + [padded_essay(drawn[0], donors, chance)[0] for _ in range(chance.randint(0, size // 20))]
    prompts = [essays.assignment or essays.prompt, f"{essays.passage} {essays.assignment}".strip() or essays.prompt]
    topic = Topic(general, members, Words(chance.choice(prompts + ["", ""] * bool(size))).stems)
    examples = []
    for index, stems in enumerate(drawn[:ESSAYS_A_CLASS]):
        for text, foreign in ((stems, np.zeros(len(stems))), padded_essay(stems, donors, chance)):
            if len(text) <= LONGEST:
                words, context = map(torch.from_numpy, topic.features(text, stems if index < size else None))
                marked = torch.tensor(foreign, dtype=torch.float32)[:, None]
                examples.append(Example(words, context, marked, essays.prompt in DEVELOPMENT, size))
    return examples


def simulate(sets: list[EssaySet], chance: random.Random) -> list[Example]:
    """The general counts may be large or small, and may or may not know the class's prompt or a donor's."""
    stems = {s: [own for text in s.texts[:320] if len(own := Words(text).stems) >= 30] for s in sets}
    names = sorted({s.prompt for s in sets})
    folds = {s: names.index(s.prompt) % FOLDS for s in sets}
    counted = [s for s in sets if s.corpus != "asap" and s.prompt not in DEVELOPMENT]
    pools = [[text for s in counted if folds[s] != fold for text in stems[s]] for fold in range(FOLDS)]
    large, small = [count_stems(pool) for pool in pools], [count_stems(chance.sample(pool, 300)) for pool in pools]
    examples = []
    for essays in (s for s in sets if len(stems[s]) >= 30):
        fold = folds[essays]
        others = [s for s in sets if s.is_other_topic(essays)]
        donors = [text for s in others for text in stems[s] * (1 if s in counted and folds[s] != fold else 2)]
        for size in CLASS_SIZES * ROUNDS:
            general = chance.choice([large[fold], large[fold], large[fold - 1], large[fold - 2], small[fold]])
            examples += simulate_class(essays, stems[essays], donors, general, size, chance)
    return examples


def batches(examples: list[Example], chance: random.Random) -> list[Batch]:
    by_length: dict[int, list[Example]] = {}
    for example in chance.sample(examples, len(examples)):
        by_length.setdefault(-(-len(example.words) // BLOCK), []).append(example)
    return [Batch(alike[at : at + BATCH]) for alike in by_length.values() for at in range(0, len(alike), BATCH)]


def fit(training: list[Batch], chance: random.Random) -> TopicNetwork:
    network = TopicNetwork(training[0].words.shape[2], training[0].context.shape[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    steps = [batch for _ in range(EPOCHS) for batch in chance.sample(training, len(training))]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=len(steps))
    for batch in steps:
        logits, foreign = network(batch), batch.foreign
        # Some foreign passage must be found, and no honest one; a false alarm costs the more.
        found, alarm = (logits.masked_fill(other, -30).amax(1) for other in (foreign < 0.75, foreign > 0.3))
        loss = softplus(-found) * (foreign >= 0.75).any(1) + 3 * softplus(alarm)
        loss = loss + 2 * softplus(torch.where(foreign[:, 0] > 0.9, -logits[:, 0], logits[:, 0]))
        optimiser.zero_grad()
        (loss.sum() / BATCH).backward()
        optimiser.step()
        schedule.step()
    return network.requires_grad_(False)


def calibrate(network: TopicNetwork, every: list[Batch]) -> NDArray:
    """The thresholds for a whole essay and for a passage. It prints what they find."""
    logits = np.vstack([np.column_stack([judged[:, 0], judged.amax(1)]) for judged in map(network, every)])
    foreign, development, sizes = np.array([label for batch in every for label in batch.labels]).T
    thresholds = np.quantile(logits[foreign == 0], [1 - WHOLE_FALSE_ALARMS, 1 - PASSAGE_FALSE_ALARMS], 0).diagonal()
    flagged = np.max(logits - thresholds, axis=1) > 0
    for size in sorted(set(CLASS_SIZES)):
        kinds = (foreign == 1, (foreign > 0) & (foreign < 1), foreign == 0)
        rates = [flagged[(sizes == size) & (development == held) & kind].mean() for held in (0, 1) for kind in kinds]
        print(
            "class of {:3}: whole {:.0%}, part {:.0%}, honest {:.1%}; development {:.0%}, {:.0%}, {:.1%}".format(
                size, *rates
            )
        )
    return thresholds


def main(corpora: Path) -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    examples = simulate([s for s in read_sets(corpora, "persuade", "ellipse", "asap") if s.prompt not in TEST], chance)
    training, held = (batches([e for e in examples if e.development == held], chance) for held in (False, True))
    network = fit(training, chance)
    layers = {name.replace(".weight", "").replace(".", "_"): v.numpy().T for name, v in network.state_dict().items()}
    thresholds = calibrate(network, training + held) - layers.pop("verdict_bias")
    np.savez_compressed(NETWORK_FILE, **layers | {"verdict": layers["verdict"][:, 0], "thresholds": thresholds})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
