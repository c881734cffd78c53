"""Sets, on development texts, how sure a reader must be before it shows an error, a missing part or a flag."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from scipy.special import expit, logit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from gradecli.checks.substance import nonsense_segments
from gradecli.feedback.errors import BY_RULE, Error, Proofreader
from gradecli.feedback.quotations import own_words
from gradecli.models.manifest import NonsenseLimits, PaddingLimits
from gradecli.models.parallel import map_chunks
from gradecli.models.reader.parts import COUNTERCLAIM, KINDS, choose_kinds
from gradecli.models.reader.sentences import SentenceReader
from gradecli.models.reading import EMPTY
from gradecli.text.edits import KEEP
from gradecli.text.prose import ProseReader
from trainer.corpora.known import KNOWN
from trainer.lessons.syllabus import Lessons
from trainer.lessons.tagging import Aligned
from trainer.reader.networks import StructureNetwork
from trainer.reader.outlining import Outlined, OutlineNetwork, chances_of
from trainer.reader.stage import Encoded, batched

_SURE, _LEAST_SURE = 0.955, 0.6  # the share of errors shown that the corrector found; the lowest probability shown
_BY_MODEL = 0.5  # the say of a model's label, beside a person's
_FREELY = 10.0  # a feature this large is hardly penalised
_SURELY_MISSING, _FEWEST_MISSING = 0.93, 20
_COUNTERCLAIMS_FOUND = 0.85  # of the essays that have one
_PADDED, _LEAST_PADDING, _FEWEST_EMPTY_WORDS = 0.02, 0.2, 60  # the first is of honest essays
_NONSENSICAL, _LEAST_NONSENSE, _ESSAYS_FOR_NONSENSE = 0.004, 25.0, 800


def error_thresholds(lessons: Lessons, prose: ProseReader, sentences: SentenceReader) -> dict[str, float]:
    """For each case of each pattern, the model's probability at which a corrector agrees often enough.

    Correctors differ widely in how much they mark, so each corpus has a level of its own. People's say most about which
    cases count: a model's labels take a stricter view than theirs, above all of commas.
    """
    if not prose.speller or not lessons.corrected:
        return {}
    proofreader = Proofreader(prose.speller)
    judged = [(own.sentence.source, own.sentence.written, _wrong_places(own, prose)) for own in lessons.corrected]
    judged += [("flagged", text, wrong) for text, wrong in lessons.flagged]

    def compared(chunk: list[tuple[str, str, set[int]]]) -> Iterator[tuple[Error, str, bool]]:
        essays = [prose(text) for _, text, _ in chunk]
        for (source, text, wrong), essay, read in zip(chunk, essays, sentences(essays), strict=True):
            for error in proofreader.possible_errors(essay, read.words, own_words(text)):
                mark = error.annotation
                if mark.pattern != "spelling" and error.case != BY_RULE and error.probability >= _LEAST_SURE:
                    # Where a comma is missing, a corpus without corrections flags the word after it.
                    end = mark.end + 2 * (source == "flagged" and mark.pattern == "comma")
                    yield error, source, not wrong.isdisjoint(range(mark.start, end))

    found = list(map_chunks(lambda chunk: list(compared(chunk)), judged, 32))
    if len({is_right for *_, is_right in found}) < 2:
        return {}
    errors, sources, right = zip(*found, strict=True)
    by_model = np.array([source in KNOWN for source in sources])
    cases = [{f"pattern {error.annotation.pattern}": 1, f"key {error.key}": 1} for error in errors]
    rows = [
        case | {"odds": logit(min(error.probability, 0.999)), f"source {source}": _FREELY}
        for case, error, source in zip(cases, errors, sources, strict=True)
    ]
    columns = DictVectorizer(sparse=False).fit(rows)
    model = LogisticRegression(C=0.1, max_iter=1000).fit(columns.transform(rows), right, 1 - by_model * (1 - _BY_MODEL))
    slope = max(model.coef_[0, columns.vocabulary_["odds"]], 1e-3)
    shifts = columns.transform(cases) @ model.coef_[0] / slope
    # The level is the lowest at which the errors shown are still right often enough, by the fullest labels.
    ranks = np.array([row["odds"] for row in rows]) + shifts
    order = [at for at in np.argsort(-ranks) if by_model[at] or not by_model.any()]
    precision = np.cumsum(np.array(right)[order]) / np.arange(1, len(order) + 1)
    level = ranks[order[np.flatnonzero(precision >= _SURE).max(initial=0)]]
    thresholds = np.maximum(expit(level - shifts), _LEAST_SURE).round(3).tolist()
    return dict(sorted(zip((error.key for error in errors), thresholds, strict=True)))


def _wrong_places(sentence: Aligned, prose: ProseReader) -> set[int]:
    starts = prose(sentence.sentence.written).spans[:, 0].tolist()
    return {start for start, edit in zip(starts, sentence.tagged.edits, strict=True) if edit != KEEP}


def part_limits(arguments: Sequence[Outlined], network: OutlineNetwork) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Weights for the kinds that give the best macro F1 by word, and the probability under which each is missing."""
    if not arguments:
        return (), ()
    chances = chances_of(network, arguments)
    words = [own.parts * own.essay.facts[:, :1].numpy() for own in arguments]
    best = np.array([own.max(0) for own in chances])
    unlikely = []
    for kind in range(len(KINDS)):
        order = best[:, kind].argsort()
        has = np.array([own[:, kind].sum() >= 1 for own in words])[order].cumsum()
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


@torch.no_grad()
def padding_limits(honest: Sequence[Encoded], network: StructureNetwork) -> PaddingLimits:
    shares = []
    for _, vectors, facts, paragraphs in batched(honest):
        words = facts[..., 0]
        is_empty = network(vectors, words, torch.zeros_like(paragraphs)).empty.sigmoid() >= EMPTY
        shares += ((words * is_empty).sum(1) / words.sum(1)).tolist()
    return PaddingLimits(round(max(float(np.quantile(shares, 1 - _PADDED)), _LEAST_PADDING), 3), _FEWEST_EMPTY_WORDS)


def nonsense_limits(honest: Sequence[str], prose: ProseReader, sentences: SentenceReader) -> NonsenseLimits:
    def evidence(chunk: list[str]) -> list[float]:
        read = (own.words for own in sentences(list(map(prose, chunk))))
        return [sum(segment.evidence for segment in nonsense_segments(words.nonsense)) for words in read if words]

    found = list(map_chunks(evidence, honest[:: max(len(honest) // _ESSAYS_FOR_NONSENSE, 1)], 8))
    flagged = round(max(float(np.quantile(found, 1 - _NONSENSICAL)), _LEAST_NONSENSE), 1)
    return NonsenseLimits(flagged, 2 * flagged)
