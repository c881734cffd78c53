"""An encoder that has learnt entailment, tuned to give a verdict on an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from gradecli.evaluation.metrics import roc_auc
from gradecli.models.answers.pairs import PARTS, Pair, Pairer, Verdict
from gradecli.models.answers.wording import uncased
from gradecli.text.lexicon import Lexicon
from gradecli.text.tokens.windows import stack_windows
from trainer.answers.corpora import RIGHT, Question
from trainer.answers.lessons import Lesson, lessons
from trainer.answers.shrinking import shorten_reach, shrink_vocabulary
from trainer.encoder.network import WindowEncoder, has_fast_bfloat16
from trainer.encoder.tuning import encoder_optimizer, freeze_lower_layers
from trainer.fitting import Task, batches_by_size, fit, training_device

_LONGEST_LESSON = 120  # tokens
_SMOOTHING = 0.04
_REVISED = 0.5  # of the synthetic questions of other epochs
_FREEZING_PACE = 0.7  # so that the upper four layers learn to the end


@dataclass(frozen=True)
class NetworkSettings:
    name: str
    layers: int | None = None
    vocabulary: int = 18_000
    reach: int = 64
    epochs: int = 2
    batch_size: int = 16
    rate: float = 4e-5
    layer_decay: float = 0.9
    # How far the encoder ends up from where it began to where tuning took it. Going only part of the way keeps what
    # it knew of entailment, which new subjects need (Wortsman et al., 2022).
    tuned_share: float = 0.8


class AnswerNetwork(nn.Module):
    def __init__(self, settings: NetworkSettings, lexicon: Lexicon, questions: Sequence[Question]) -> None:
        super().__init__()
        self.encoder = WindowEncoder(settings.name, settings.layers)
        texts = (text for question in questions for text in (question.text, *question.references))
        shrink_vocabulary(self.encoder, settings.vocabulary, map(uncased, texts))
        shorten_reach(self.encoder, settings.reach)
        self.pairer = Pairer(self.encoder.tokenizer, lexicon)
        self.head = nn.Linear(PARTS * self.encoder.width, len(Verdict))
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)
        self.to(training_device())

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        device, batch = self.head.weight.device, stack_windows([pair.window for pair in pairs])
        width = batch.ids.shape[1]
        pooling = np.stack([np.pad(pair.pooling, ((0, 0), (0, width - pair.pooling.shape[1]))) for pair in pairs])
        ids, shapes, mask, weights = (
            torch.from_numpy(array).to(device) for array in (batch.ids, batch.shapes, batch.mask, pooling)
        )
        with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
            states = self.encoder(ids, shapes, mask)
        return self.head((weights @ states.float()).flatten(1)).log_softmax(1)

    @torch.no_grad()
    def read_all(self, pairs: Sequence[Pair]) -> np.ndarray:
        order = np.argsort([pair.pooling.shape[1] for pair in pairs], kind="stable")
        read = np.zeros((len(pairs), len(Verdict)))
        for batch in np.array_split(order, len(order) // 16 + 1):
            read[batch] = self([pairs[index] for index in batch]).cpu().numpy()
        return read


def tune(
    settings: NetworkSettings,
    lexicon: Lexicon,
    real: Sequence[Question],
    written: Sequence[Sequence[Question]],
    development: Sequence[Question],
    seed: int,
    folder: Path,
) -> AnswerNetwork:
    """Each epoch reads the real answers and the next part of the synthetic ones, and revises the parts before it."""
    torch.manual_seed(seed)
    network = AnswerNetwork(settings, lexicon, [*real, *(written[0] if written else ())])
    judged = [(question, answer) for question in development for answer in question.answers]
    judged_pairs = [network.pairer(question.text, question.references[0], answer.text) for question, answer in judged]

    def batches(generator: np.random.Generator) -> list[list[tuple[Pair, Lesson]]]:
        _, epoch = generator.bit_generator.seed_seq.entropy  # type: ignore[attr-defined]
        random = Random(int(generator.integers(2**32)))
        revised = [question for part in written[:epoch] for question in part if random.random() < _REVISED]
        fresh = written[epoch] if epoch < len(written) else ()
        shown = lessons([*real, *fresh, *revised], lexicon, random)
        paired = [(network.pairer(lesson.question, lesson.reference, lesson.answer), lesson) for lesson in shown]
        paired = [entry for entry in paired if entry[0].pooling.shape[1] <= _LONGEST_LESSON]
        sizes = [pair.pooling.shape[1] for pair, _ in paired]
        return [[paired[index] for index in batch] for batch in batches_by_size(sizes, settings.batch_size, generator)]

    def loss(batch: list[tuple[Pair, Lesson]]) -> Tensor:
        chances = network([pair for pair, _ in batch])
        allowed = torch.tensor([[verdict in lesson.verdicts for verdict in Verdict] for _, lesson in batch])
        likelihood = chances.masked_fill(~allowed.to(chances.device), -torch.inf).logsumexp(1)
        return -((1 - _SMOOTHING) * likelihood.mean() + _SMOOTHING * chances.mean())

    def judge() -> float:
        is_right = np.array([answer.verdicts == RIGHT for _, answer in judged])
        return float(np.nan_to_num(roc_auc(is_right, network.read_all(judged_pairs)[:, Verdict.RIGHT])))

    def before_step(done: float) -> None:
        freeze_lower_layers(network.encoder, done * _FREEZING_PACE)

    optimizer = encoder_optimizer(network, network.encoder, settings.rate, settings.layer_decay, fresh=1e-3)
    task = Task("Answers", batches, loss, judge, "ROC AUC", before_step)
    pretrained = [weight.detach().clone() for weight in network.encoder.parameters()]
    fit(network, optimizer, task, epochs=settings.epochs, seed=seed, folder=folder)
    for weight, before in zip(network.encoder.parameters(), pretrained, strict=True):
        weight.data.lerp_(before, 1 - settings.tuned_share)
    return network
