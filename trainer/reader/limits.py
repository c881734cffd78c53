"""Sets, on development texts, how sure a reader must be before it shows an error, a missing part or a flag."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from gradecli.checks.substance import nonsense_segments
from gradecli.feedback.errors import RULES, Proofreader
from gradecli.feedback.quotations import own_words
from gradecli.models.manifest import NonsenseLimits, PaddingLimits
from gradecli.models.parallel import map_chunks
from gradecli.models.reader.parts import COUNTERCLAIM, KINDS, choose_kinds
from gradecli.models.reader.sentences import SentenceReader
from gradecli.models.reading import EMPTY
from gradecli.text.edits import KEEP
from gradecli.text.prose import ProseReader
from trainer.corpora.known import KNOWN
from trainer.lessons.arguments import Argument
from trainer.lessons.syllabus import Lessons
from trainer.lessons.tagging import Aligned
from trainer.reader.networks import Structure, StructureNetwork
from trainer.reader.stage import Encoded, batched
from trainer.reader.steps import essay_labels

_SURE = 0.72  # the least chance that an error shown is one that the corrector found
_BY_PEOPLE = 1 / 3  # of the say in that
_SURELY_MISSING, _FEWEST_MISSING = 0.93, 20
_COUNTERCLAIMS_FOUND = 0.85  # of the essays that have one
_PADDED, _LEAST_PADDING, _FEWEST_EMPTY_WORDS = 0.02, 0.2, 60  # the first is of honest essays
_NONSENSICAL, _LEAST_NONSENSE, _ESSAYS_FOR_NONSENSE = 0.004, 25.0, 800


def error_thresholds(lessons: Lessons, prose: ProseReader, sentences: SentenceReader) -> dict[str, float]:
    """For each pattern, the model's probability at which a corrector agrees often enough."""
    if not prose.speller or not lessons.corrected:
        return {}
    proofreader, patterns = Proofreader(prose.speller), [pattern for pattern in RULES if pattern != "spelling"]

    def judged(chunk: list[Aligned]) -> list[tuple[int, float, bool, bool]]:
        essays, found = [prose(own.sentence.written) for own in chunk], []
        for own, essay, read in zip(chunk, essays, sentences(essays), strict=True):
            for error in proofreader.possible_errors(essay, read.words, own_words(essay.text)):
                if (mark := error.annotation).pattern in patterns:
                    first, last = np.searchsorted(essay.spans[:, 0], (mark.start, mark.end))
                    is_right = any(edit != KEEP for edit in own.tagged.edits[first:last])
                    by_people = own.sentence.source not in KNOWN
                    found.append((patterns.index(mark.pattern), min(error.probability, 0.999), is_right, by_people))
        return found

    table = np.array(list(map_chunks(judged, lessons.corrected, 32))).reshape(-1, 4)
    kinds, chances, right, by_people = table[:, 0].astype(int), *table[:, 1:].T
    if len(set(right)) < 2:
        return {}
    # A model's labels are many, and take a stricter view than people's do, above all of commas.
    weights = np.where(
        by_people, _BY_PEOPLE / max(by_people.mean(), 1e-9), (1 - _BY_PEOPLE) / max(1 - by_people.mean(), 1e-9)
    )
    model = LogisticRegression(C=0.5).fit(
        np.column_stack([logit(chances), np.eye(len(patterns))[kinds]]), right, weights
    )
    slope, *shifts = model.coef_[0]
    odds = (logit(_SURE) - model.intercept_[0] - np.array(shifts)) / max(slope, 1e-3)
    return dict(zip(patterns, expit(odds).round(3).tolist(), strict=True))


def part_limits(
    arguments: Sequence[tuple[Argument, Encoded]], network: StructureNetwork, prose: ProseReader
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Weights for the kinds that give the best macro F1 by word, and the probability under which each is missing."""
    if not arguments:
        return (), ()
    chances = [found.parts.softmax(1).numpy() for found in _structures([own for _, own in arguments], network, True)]
    words = [essay_labels(prose(a.text), a).parts * own.facts[:, :1].numpy() for a, own in arguments]
    best = np.array([own.max(0) for own in chances])
    unlikely = []
    for kind in range(len(KINDS)):
        order = best[:, kind].argsort()
        has = np.array([any(part[2] == kind for part in argument.parts) for argument, _ in arguments])[order].cumsum()
        counts = np.arange(1, len(order) + 1)
        sure = (has <= (1 - _SURELY_MISSING) * counts) & (counts >= _FEWEST_MISSING)
        sure &= (kind != COUNTERCLAIM) | (has <= (1 - _COUNTERCLAIMS_FOUND) * has[-1])
        unlikely.append(round(float(best[order[sure][-1], kind]), 3) if sure.any() else 0.0)
    unlikely[COUNTERCLAIM] = unlikely[COUNTERCLAIM] or 0.05
    truth = np.concatenate(words)

    def figure(weights: list[float]) -> float:
        found = np.eye(len(weights))[np.concatenate([choose_kinds(own, weights, unlikely) for own in chances])]
        return float((2 * (found * truth).sum(0) / (truth.sum(1) @ found + truth.sum(0) + 1e-9))[: len(KINDS)].mean())

    weights = [1.0] * (len(KINDS) + 1)
    for kind in [*range(len(weights))] * 2:
        weights = max(
            ([*weights[:kind], w, *weights[kind + 1 :]] for w in (1.0, 0.6, 0.8, 1.3, 1.7, 2.2, 3.0)), key=figure
        )
    return tuple(weights), tuple(unlikely)


def padding_limits(honest: Sequence[Encoded], network: StructureNetwork) -> PaddingLimits:
    found = _structures(honest, network, False)
    shares = [
        own.facts[read.empty.sigmoid() >= EMPTY, 0].sum() / own.words for own, read in zip(honest, found, strict=True)
    ]
    return PaddingLimits(round(max(float(np.quantile(shares, 1 - _PADDED)), _LEAST_PADDING), 3), _FEWEST_EMPTY_WORDS)


def nonsense_limits(honest: Sequence[str], prose: ProseReader, sentences: SentenceReader) -> NonsenseLimits:
    def evidence(chunk: list[str]) -> list[float]:
        read = (own.words for own in sentences(list(map(prose, chunk))))
        return [sum(segment.evidence for segment in nonsense_segments(words.nonsense)) for words in read if words]

    found = list(map_chunks(evidence, honest[:: max(len(honest) // _ESSAYS_FOR_NONSENSE, 1)], 8))
    flagged = round(max(float(np.quantile(found, 1 - _NONSENSICAL)), _LEAST_NONSENSE), 1)
    return NonsenseLimits(flagged, 2 * flagged)


@torch.no_grad()
def _structures(essays: Sequence[Encoded], network: StructureNetwork, with_paragraphs: bool) -> list[Structure]:
    found = {}
    for numbers, vectors, facts, paragraphs in batched(essays):
        structure = network(vectors, facts[..., 0], paragraphs * with_paragraphs)
        for row, number in enumerate(numbers):
            found[number] = Structure(*(part[row, : len(essays[number])] for part in structure))
    return [found[number] for number in range(len(essays))]
