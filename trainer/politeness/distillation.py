"""Passes what a large encoder has learned to one that is small enough to ship."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from gradecli.core.rubrics import Criterion
from gradecli.text.sentences import sentence_spans
from trainer.checkpoints import load_tensors, save_tensors
from trainer.messages import say
from trainer.politeness import synthetic
from trainer.politeness.rated import RatedText
from trainer.politeness.transformer import TransformerSettings, tune_transformer


@dataclass(frozen=True)
class DistillationSettings:
    share: float = 0.6  # of a rated text's target that is the teacher's rating
    variants: int = 2000  # new texts made of the sentences of rated ones
    unrated: int = 1000  # texts of other kinds


def taught_texts(
    teacher: TransformerSettings,
    settings: DistillationSettings,
    criterion: Criterion,
    training: Sequence[RatedText],
    development: Sequence[RatedText],
    unrated: Sequence[str],
    seed: int,
    folder: Path,
) -> list[RatedText]:
    """The training texts with the teacher's ratings mixed in, and new texts that only the teacher has rated."""
    chance = random.Random(seed)
    real = [text for text in training if text.source != synthetic.SOURCE]
    sources = {text.source for text in development}
    new = list(_variants([text.text for text in real if text.source in sources], settings.variants, chance))
    new += chance.sample(list(unrated), min(settings.unrated, len(unrated)))
    stored = folder / "ratings.safetensors"
    if not stored.exists():
        network = tune_transformer("Teacher", teacher, criterion, training, development, seed, folder)
        say(f"The teacher is rating {len(real) + len(new):,} texts.")
        save_tensors(stored, {"ratings": torch.tensor(network.read_all([*(text.text for text in real), *new])[:, 0])})
    ratings = load_tensors(stored)[0]["ratings"].tolist()

    def rated(text: RatedText, rating: float) -> RatedText:
        return replace(text, rating=rating, label=criterion.label_of(rating))

    return [
        *(text for text in training if text.source == synthetic.SOURCE),
        *(
            rated(text, settings.share * rating + (1 - settings.share) * (text.rating or 0))
            for text, rating in zip(real, ratings, strict=False)
        ),
        *(rated(RatedText("", text, ""), rating) for text, rating in zip(new, ratings[len(real) :], strict=True)),
    ]


def _variants(texts: Sequence[str], count: int, chance: random.Random) -> Iterator[str]:
    """Runs of sentences, alone or joined to another text's: much like an email with a sentence left out."""
    sentences = [found for text in texts if (found := [text[start:end] for start, end in sentence_spans(text)])]
    seen = set(texts)
    for _ in range(3 * count):
        first, second = chance.choice(sentences), chance.choice(sentences)
        start = chance.randrange(len(first))
        if chance.random() < 0.5:
            parts = first[start : start + chance.randint(1, 2)]
        else:
            parts = [*first[: chance.randint(1, 2)], *second[-chance.randint(1, 2) :]]
        variant = " ".join(parts)
        if variant not in seen and len(seen) < len(texts) + count:
            seen.add(variant)
            yield variant
