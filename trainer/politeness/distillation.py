"""Passes what a large encoder knows to one that is small enough to ship.

What never sees the rated texts' ratings is made once and shared by every fold: a first stage on the synthetic emails
and the requests, and the states that the teacher reads. Only the teacher's ridge and a second stage belong to a fold.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from gradecli.core.rubrics import Criterion
from gradecli.text.sentences import sentence_spans
from trainer.encoder.network import has_fast_bfloat16
from trainer.politeness import synthetic
from trainer.politeness.rated import RatedText
from trainer.politeness.teacher import Table, Teacher, stored_states
from trainer.politeness.transformer import Transformer, TransformerSettings, tune_transformer

_LARGE_WEIGHT, _SMALL_WEIGHT = 1.0, 0.25  # of the two encoders in the teacher's kernel


@dataclass(frozen=True)
class DistillationSettings:
    share: float = 0.6  # of a rated text's target that is the teacher's rating
    variants: int = 2000  # new texts made of the sentences of rated ones
    unrated: int = 1000  # texts of other kinds
    first_passes: int = 2  # over the synthetic emails, in the first stage
    rearranged: int = 2000  # texts made of their sentences, for the first stage
    revised: float = 0.5  # the share of the synthetic emails that each fold reads again
    frozen_layers: int = 0  # in the second stage


@dataclass(frozen=True)
class Material:
    """All as a classifier reads them."""

    rated: Sequence[RatedText]
    extra: Sequence[RatedText]
    unrated: Sequence[str]
    synthetic: Sequence[RatedText]
    development: Sequence[RatedText]  # synthetic too


class Distiller:
    def __init__(
        self,
        teacher: TransformerSettings,
        student: TransformerSettings,
        settings: DistillationSettings,
        criterion: Criterion,
        material: Material,
        seed: int,
        folder: Path,
    ) -> None:
        self._student, self._settings, self._criterion, self._material = student, settings, criterion, material
        chance = random.Random(seed)
        self._variants = dict(variants(material.rated, settings.variants, chance))
        self._unrated = chance.sample(list(material.unrated), min(settings.unrated, len(material.unrated)))
        texts = [*(text.text for text in material.rated), *self._variants, *self._unrated]
        lessons = [*material.extra, *self._synthetic(settings.first_passes, settings.rearranged, chance)]

        def first_stage(name: str, encoder: TransformerSettings) -> Transformer:
            if not (lessons and encoder.epochs):
                return Transformer(encoder, criterion, rated=True).eval()
            judged = material.development or lessons[:200]
            return tune_transformer(name, replace(encoder, passes=1), criterion, lessons, judged, seed, folder / name)

        large = _states("The teacher", first_stage("Teacher", teacher), texts, folder / "large")
        first = first_stage("First stage", replace(student, epochs=1))
        self._start = {name: tensor.clone() for name, tensor in first.state_dict().items()}
        small = _states("The first stage", first, texts, folder / "small")
        self.teacher = Teacher(texts, len(material.rated), [(_LARGE_WEIGHT, large), (_SMALL_WEIGHT, small)])

    def learn(self, training: Sequence[RatedText], seed: int, folder: Path) -> Transformer:
        """Reads no rating, and no sentence, of a rated text that is not in `training`."""
        settings, chance, own = self._settings, random.Random(seed), {text.text for text in training}
        new = [*(text for text, sources in self._variants.items() if sources <= own), *self._unrated]
        left_out, ratings = self.teacher.rate(training, new)
        mixed = [
            self._rated(text, settings.share * rating + (1 - settings.share) * (text.rating or 0))
            for text, rating in zip(training, left_out.tolist(), strict=True)
        ]
        lessons = [
            *mixed * self._student.passes,
            *(self._rated(RatedText("", text, ""), rating) for text, rating in zip(new, ratings.tolist(), strict=True)),
            *self._synthetic(settings.revised, int(settings.revised * settings.rearranged / 3), chance),
            *chance.sample(list(self._material.extra), len(self._material.extra) // 8),
        ]
        student = replace(self._student, passes=1, frozen_layers=settings.frozen_layers)
        judged = self._material.development or mixed[:200]
        return tune_transformer("Classifier", student, self._criterion, lessons, judged, seed, folder, self._start)

    def with_weights(self, weights: dict[str, torch.Tensor]) -> Transformer:
        network = Transformer(self._student, self._criterion, rated=True)
        network.load_state_dict(weights)
        return network.eval()

    def _synthetic(self, passes: float, rearranged: int, chance: random.Random) -> list[RatedText]:
        emails = synthetic.as_taught(self._material.synthetic)
        whole, part = divmod(passes, 1)
        read = [*emails * int(whole), *chance.sample(emails, int(part * len(emails)))]
        return [*read, *synthetic.rearranged(emails, rearranged, chance)]

    def _rated(self, text: RatedText, rating: float) -> RatedText:
        rating = self._criterion.scale.clip(rating)
        return replace(text, rating=rating, label=self._criterion.label_of(rating))


def _states(name: str, network: Transformer, texts: Sequence[str], folder: Path) -> Table:
    if has_fast_bfloat16(torch.device(network.device)):
        network.encoder.bfloat16()  # or its weights would be narrowed again for every batch
    return stored_states(name, network, texts, folder)


def variants(rated: Sequence[RatedText], count: int, chance: random.Random) -> Iterator[tuple[str, set[str]]]:
    """Runs of sentences, alone or joined to another text's, each with the texts that it was made of."""
    sentences = {t.text: [t.text[start:end] for start, end in sentence_spans(t.text)] for t in rated}
    texts, seen = [text for text, found in sentences.items() if found], set(sentences)
    for _ in range(3 * count):
        first, second = chance.choice(texts), chance.choice(texts)
        start = chance.randrange(len(sentences[first]))
        if chance.random() < 0.5:
            parts, second = sentences[first][start : start + chance.randint(1, 2)], first
        else:
            parts = [*sentences[first][: chance.randint(1, 2)], *sentences[second][-chance.randint(1, 2) :]]
        variant = " ".join(parts)
        if variant not in seen and len(seen) < len(sentences) + count:
            seen.add(variant)
            yield variant, {first, second}
