"""Whether the model treats groups of writers as human markers do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gradecli.core.records import FlagCode
from gradecli.core.rubrics import Criterion
from gradecli.evaluation import metrics
from gradecli.evaluation.cases import Case, positions_of
from gradecli.evaluation.measures.estimates import Estimate
from gradecli.evaluation.request import SMALLEST_GROUP


@dataclass(frozen=True)
class Group:
    """Differences are machine minus human. For labels they are in the share given the first label, such as impolite."""

    name: str
    texts: int  # that were scored
    human_mean: float
    model_mean: float
    difference: float
    standardized_difference: float  # in standard deviations of everyone's human marks
    against_whole: Estimate  # the same, less everyone's: what is particular to this group
    difference_of_standardized_means: Estimate  # as RSMTool gives it: each side in its own standard deviations
    agreement: float  # QWK, or kappa for labels
    share_low_confidence: float
    share_other_flags: float
    share_not_scored: float


@dataclass(frozen=True)
class Fairness:
    column: str
    whole: Group
    groups: list[Group]
    smallest_group: int
    hidden_groups: int
    hidden_texts: int


def measure_fairness(
    cases: Sequence[Case], criterion: Criterion, columns: Sequence[str], smallest: int = SMALLEST_GROUP
) -> list[Fairness]:
    """A table for each of `columns`, which name the cells in `Case.groups`. Pass the unscored cases too."""
    marks = np.array([_numbers(case, criterion) for case in cases], dtype=float)
    tables = []
    for index, column in enumerate(columns):
        members = positions_of([case.groups[index] for case in cases])
        whole = _group("Everyone", list(range(len(cases))), cases, marks, criterion)
        shown = [_group(name, rows, cases, marks, criterion) for name, rows in members.items() if len(rows) >= smallest]
        hidden = [len(rows) for rows in members.values() if len(rows) < smallest]
        tables.append(Fairness(column, whole, shown, smallest, len(hidden), sum(hidden)))
    return tables


def _numbers(case: Case, criterion: Criterion) -> tuple[float, float, float]:
    """The human mark, and the model's rounded and unrounded. A label is its position among the labels."""
    if case.score is None:
        return math.nan, math.nan, math.nan
    if criterion.labels:
        human, model = (criterion.labels.index(str(mark)) for mark in (case.human.mark, case.score.mark))
        return human, model, model
    return float(case.human.mark), float(case.score.mark), case.score.raw


def _group(
    name: str, rows: list[int], cases: Sequence[Case], marks: NDArray[np.float64], criterion: Criterion
) -> Group:
    has_mark = ~np.isnan(marks[:, 0])
    member = np.isin(np.arange(len(cases)), rows)[has_mark]
    human, mark, raw = marks[has_mark].T
    agree = metrics.cohen_kappa if criterion.labels else metrics.quadratic_weighted_kappa
    agreement = agree(human[member], mark[member])
    if criterion.labels:
        human, raw = (human == 0).astype(float), (raw == 0).astype(float)
    spread = float(human.std(ddof=1)) if np.ptp(human) else math.nan
    standardized = (raw - human) / spread
    flags = [set(cases[row].flags) for row in rows if cases[row].score]
    return Group(
        name=name,
        texts=int(member.sum()),
        human_mean=metrics.mean(human[member]),
        model_mean=metrics.mean(raw[member]),
        difference=metrics.mean((raw - human)[member]),
        standardized_difference=metrics.mean(standardized[member]),
        against_whole=Estimate.of(_against_whole, standardized, member),
        difference_of_standardized_means=Estimate.of(metrics.difference_of_standardized_means, human, raw, member),
        agreement=agreement,
        share_low_confidence=metrics.mean([FlagCode.LOW_CONFIDENCE in codes for codes in flags]),
        share_other_flags=metrics.mean([bool(codes - {FlagCode.LOW_CONFIDENCE}) for codes in flags]),
        share_not_scored=1 - len(flags) / len(rows),
    )


def _against_whole(differences: NDArray[np.float64], member: NDArray[np.bool_]) -> float:
    return metrics.mean(differences[member]) - metrics.mean(differences)
