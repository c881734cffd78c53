"""How severe each of several markers is, and their marks on one scale.

A mark is the essay's worth, plus the marker's severity, plus noise. The worth follows the model's mark, apart from
what the model misses in that essay and in that marker's students as a whole. Only essays that two have marked can tell
that last part from severity, so without them the interval stays wide however many marks there are.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, median

import numpy as np

from gradecli.core.given_marks import GivenMarks
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import MarkerFigures, RunInfo
from gradecli.core.scale import Scale

FEWEST_SHARED = 3
_FEWEST_MARKS = 3
# Standard deviations, as fractions of the scale: of markers' severities, of one marker on one essay, of a mark around
# the model's, and of what the model misses in a group whose marks it expects to be average.
_SEVERITIES, _NOISE, _AROUND_MODEL, _UNSEEN = 0.25, 0.08, 0.12, 0.03
_UNSEEN_SHARE = 0.5  # of a gap that the model sees between groups, about as much again that it does not
_USUAL_WORTH = 3  # how many marks those usual figures count for
UNMODERATED = (
    "The markers seem to differ in severity. The suggested marks are on their common scale, but their own marks stand "
    "as they gave them, so it may matter who marked a student. To move those to the common scale too, add --moderate."
)
MODERATED = "The markers' own marks were moved to their common scale. Each student's notes give the marks as given."
_UNMOVED = "--moderate moved no mark: it needs several markers whose severity clearly differs, by enough to change one."


def settled(marks: Iterable[float], scale: Scale) -> float | None:
    """The middle of one essay's marks. None where no two are within a step, or a tenth of the scale, of each other."""
    marks = sorted(marks)
    if marks[0] == marks[-1]:
        return marks[0]
    fractions = [scale.fraction(mark) for mark in marks]
    is_close = min(np.diff(fractions)) <= max(scale.step / scale.span, 0.1) + 1e-9
    return scale.nearest(scale.at(median(fractions))) if is_close else None


def compare(criterion: Criterion, essays: Sequence[tuple[float, Mapping[str, float]]]) -> list[MarkerFigures]:
    """Each essay has the model's fraction, and its marks by marker."""
    scale = criterion.scale
    markers = list(dict.fromkeys(marker for _, marks in essays for marker in marks))
    if len(markers) < 2:
        return []
    model = np.array([fraction for fraction, _ in essays])
    table = np.array([[scale.fraction(own[m]) if m in own else np.nan for m in markers] for _, own in essays])
    marked = ~np.isnan(table)
    leniency, margins = (scale.span * values for values in _leniencies(model, table))
    is_sure = bool(np.any((np.abs(leniency) > margins) & (marked.sum(0) >= _FEWEST_MARKS)))
    is_linked = _are_linked(marked[:, marked.sum(0) >= _FEWEST_MARKS])
    figures = []
    for at, marker in enumerate(markers):
        own, others = table[:, at], np.delete(table, at, 1)
        gaps = np.abs(others - own[:, None]) * scale.span
        gaps, count = gaps[~np.isnan(gaps)], int(marked[:, at].sum())
        pair = (model[marked[:, at]], own[marked[:, at]])
        figures.append(
            MarkerFigures(
                marker=marker,
                criterion=criterion.name,
                marks=count,
                severity=-round(float(leniency[at]), 3),
                margin=round(float(margins[at]), 3),
                is_linked=is_linked,
                is_allowed_for=is_sure and count >= _FEWEST_MARKS,
                shared=len(gaps),
                same=int(np.sum(gaps < 1e-9)),
                distance=round(float(gaps.mean()), 2) if len(gaps) else None,
                correlation=round(float(np.corrcoef(*pair)[0, 1]), 2)
                if count >= 8 and all(map(np.ptp, pair))
                else None,
            )
        )
    return figures


def on_one_scale(given: GivenMarks, criterion: Criterion, figures: Sequence[MarkerFigures]) -> list[float]:
    """One essay's marks as fractions, without their markers' severity. A mark that someone decided on stands alone."""
    scale, by_marker = criterion.scale, given.by_marker.get(criterion.name, {})
    final = given.marks.get(criterion.name)
    if final is not None and (not by_marker or final != settled(by_marker.values(), scale)):
        return [scale.fraction(float(final))]
    severity = {f.marker: f.severity for f in figures if f.criterion == criterion.name and f.is_allowed_for}
    return [scale.fraction(mark) + severity.get(marker, 0) / scale.span for marker, mark in by_marker.items()]


def moderate(given: Mapping[str, GivenMarks], info: RunInfo, *, wanted: bool) -> tuple[dict[str, GivenMarks], RunInfo]:
    """Moves the markers' own marks to their common scale if that is `wanted`, and else says that it would matter."""
    moved = {id: _moderated(own, info.rubric, info.markers) for id, own in given.items()}
    warnings = (MODERATED if wanted else UNMODERATED,) if moved != given else (_UNMOVED,) * wanted
    return moved if wanted else dict(given), replace(info, warnings=(*info.warnings, *warnings))


def _moderated(given: GivenMarks, rubric: Rubric, figures: Sequence[MarkerFigures]) -> GivenMarks:
    marks, allowed = dict(given.marks), {each.criterion for each in figures if each.is_allowed_for}
    for criterion in (each for each in rubric.criteria if each.name in allowed and each.name in given.by_marker):
        scale, fractions = criterion.scale, on_one_scale(given, criterion, figures)
        before = marks.get(criterion.name)
        if before is None and settled([scale.nearest(scale.at(each)) for each in fractions], scale) is None:
            continue
        # Not submitted is no judgement of quality, and a 12.5 that would not move is not ours to round.
        level = None if before is None else scale.level_of(before)
        after = scale.nearest(scale.at(fmean(fractions)))
        if before is None or not ((level and level.is_for_missing_work) or after == scale.nearest(float(before))):
            marks[criterion.name] = after
    return replace(given, marks=marks)


def _are_linked(marked: np.ndarray) -> bool:
    """Whether shared essays lead from the first marker to every other, if need be by way of a third."""
    shares = marked.T @ marked.astype(int) >= FEWEST_SHARED
    reached = np.arange(len(shares)) == 0
    for _ in shares:
        reached |= shares[reached].any(0)
    return len(reached) > 1 and bool(reached.all())


def _leniencies(model: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Against the average of all the marks, with the margins of their 95% intervals. `table` is by essay and marker."""
    marked = ~np.isnan(table)
    counts, means = marked.sum(1), np.nanmean(table, 1)
    shares = marked / counts[:, None]
    # Essays that have the same markers may be alike in ways that the model misses.
    kinds, kind_of = np.unique(marked, axis=0, return_inverse=True)
    groups = np.eye(len(kinds))[kind_of.ravel()]
    unseen = np.hypot(_UNSEEN, _UNSEEN_SHARE * ((model - model.mean()) @ groups) / groups.sum(0))
    priors = np.diag(np.concatenate([np.full(table.shape[1], _SEVERITIES), unseen, [1, 0.5]]) ** -2.0)
    between = np.column_stack([shares, groups, np.ones(len(model)), model - model.mean()])
    rows, columns = np.nonzero(marked & (counts > 1)[:, None])
    within = np.pad(np.eye(table.shape[1])[columns] - shares[rows], ((0, 0), (0, len(kinds) + 2)))
    beyond, apart = means - model, table[rows, columns] - means[rows]
    around, noise = _AROUND_MODEL**2, _NOISE**2
    for _ in range(3):
        covariance = np.linalg.inv(priors + between.T @ between / around + within.T @ within / noise)
        fit = covariance @ (between.T @ beyond / around + within.T @ apart / noise)
        around = _variance(beyond - between @ fit, len(model) - table.shape[1] - 1, _AROUND_MODEL)
        noise = _variance(apart - within @ fit, int(np.sum(counts - 1)) - table.shape[1] + 1, _NOISE)
    contrasts = np.pad(np.eye(table.shape[1]) - marked.sum(0) / marked.sum(), ((0, 0), (0, len(kinds) + 2)))
    return contrasts @ fit, 2 * np.sqrt(np.diag(contrasts @ covariance @ contrasts.T))


def _variance(residuals: np.ndarray, freedom: int, usual: float) -> float:
    return float(residuals @ residuals + _USUAL_WORTH * usual**2) / (max(freedom, 0) + _USUAL_WORTH)
