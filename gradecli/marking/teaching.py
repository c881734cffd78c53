"""Fits one criterion to a teacher's marks: by shift and stretch, or by more where marks left out show that it helps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import Agreement
from gradecli.marking import alignment
from gradecli.marking.alignment import Marked
from gradecli.marking.learner import Learnt, Limit, learn
from gradecli.marking.preferences import what_is_rewarded
from gradecli.marking.profiles import Profiles, spoilt_views
from gradecli.marking.scales import Conversion
from gradecli.models.manifest import Spoiling
from gradecli.models.traits import Trait, rounding_error

_USUAL_NOISE = 0.12
_DIGITS = 7
_WORTH_HAVING = 0.02
_DELIVERED = 0.65  # of the gain that theory promises, on the development prompts
# The share of its usual cost that a spoiling keeps, whatever is learnt. A teacher is free to ignore errors.
_KEPT, _KEPT_OF_ERRORS = 0.5, 0.0


@dataclass(frozen=True, eq=False)
class Taught:
    """The conversions are None where the criterion is left for the teacher."""

    agreement: Agreement
    conversion: Conversion | None
    portable: Conversion | None  # the best that needs only the traits, which every version of a model shares
    plain: Conversion | None  # shift and stretch alone
    learnt: Learnt


def teach(
    criterion: Criterion,
    traits: Mapping[str, Trait],
    spoilings: Mapping[str, Spoiling],
    profiles: Profiles,
    given: Mapping[int, float],
) -> Taught:
    """`given` has the teacher's marks by row, as fractions of the scale."""
    marked = Marked(profiles.fractions, np.array(list(given)), np.array(list(given.values())), criterion.scale)
    name = criterion.trait
    plain, agreement = alignment.align(name, traits[name], marked) if name else alignment.align_new(marked)
    # A criterion that the model lacks starts from the general quality of the writing.
    blend = np.array([float(name in (trait, None)) for trait in profiles.layout.traits])
    blend /= blend.sum()
    stretch = sum(plain.weights.values()) * plain.slope if plain else 0.0
    limits = _limits(spoilings, traits, blend, stretch) if profiles.is_current else []
    prior = profiles.table["traits"] @ blend
    least_spread = sum(plain.weights.values()) * float(prior.std()) if plain else 0.0

    def fit(views: Mapping[str, np.ndarray]) -> tuple[Learnt, Conversion | None, Agreement]:
        learnt = learn(views, prior, marked.rows, marked.given, _USUAL_NOISE, limits)
        is_better = profiles.is_current and learnt.is_better
        if not is_better or not (plain or alignment.rises_with(learnt.left_out, learnt.given, sure=True)):
            return learnt, None, agreement
        conversion, left_out = _converted(learnt, blend, profiles, criterion, least_spread)
        closer = alignment.agreement_of(left_out, learnt.given, criterion.scale)
        return learnt, None if alignment.is_unhelpful(closer) else conversion, closer

    learnt, richer, closer = fit(profiles.views)
    if not richer:
        return Taught(agreement, plain, plain, plain, learnt)
    portable = richer if len(profiles.views) == 1 else fit({"traits": profiles.views["traits"]})[1] or plain
    said = what_is_rewarded(criterion, profiles, prior, learnt)
    return Taught(replace(closer, marks=len(given), learnt=said), richer, portable, plain, learnt)


def outlook(criterion: Criterion, taught: Taught, waiting: Sequence[int], count: int) -> tuple[list[int], str]:
    """The `count` of the `waiting` rows that would teach most, and a sentence on what ten more marks would gain."""
    chosen = most_instructive(taught.learnt, waiting, count)
    if taught.agreement.marks < alignment.FEWEST_TO_LEARN or len(waiting) <= 10:
        return chosen, ""
    title = criterion.title.lower()
    if (gain := gain_of_ten(taught.learnt, waiting)) < _WORTH_HAVING:
        return chosen, f"Ten more marks would do little for {title}: they should take under 2% off the model's error."
    return chosen, f"Ten more marks should take about {gain:.0%} off the model's error for {title}."


def most_instructive(learnt: Learnt, waiting: Sequence[int], count: int) -> list[int]:
    """The oddest fifth are passed over: in theory they teach most, but their marks say little about the others."""
    ordinary = np.argsort(learnt.error[list(waiting)], kind="stable")[: max(len(waiting) * 4 // 5, count)]
    return learnt.most_informative(count, [waiting[at] for at in np.sort(ordinary)])[0]


def gain_of_ten(learnt: Learnt, waiting: Sequence[int]) -> float:
    """The share by which the root mean square error should fall."""
    return _DELIVERED * (1 - (1 - learnt.most_informative(10, waiting)[1]) ** 0.5)


def _limits(
    spoilings: Mapping[str, Spoiling], traits: Mapping[str, Trait], blend: np.ndarray, stretch: float
) -> list[Limit]:
    """No class has shuffled or padded essays to learn from, so chance alone would decide whether they gain."""
    limits = []
    for kind, spoiling in spoilings.items():
        views = spoilt_views(spoiling, traits)
        move = float(views["traits"] @ blend)
        limits.append(Limit(move, views, (_KEPT_OF_ERRORS if kind == "errors" else _KEPT) * min(stretch * move, 0)))
    return limits


def _converted(
    learnt: Learnt, blend: np.ndarray, profiles: Profiles, criterion: Criterion, least_spread: float
) -> tuple[Conversion, np.ndarray]:
    """Stretched to the teacher's spread as a plain fit is, with the left-out guesses stretched likewise."""
    mean, explained = float(learnt.mean.mean()), max(float(learnt.mean.std()), 1e-9)
    spread = float(np.hypot(explained, learnt.noise))
    stretch = (
        max(alignment.spread_to_give(spread, explained / spread, criterion.scale), explained, least_spread) / explained
    )
    weights = {name: stretch * values for name, values in learnt.weights.items()}
    weights["traits"] = weights["traits"] + stretch * learnt.slope * blend
    rounded = {name: values.round(_DIGITS).tolist() for name, values in weights.items()}
    conversion = Conversion(
        weights=dict(zip(profiles.layout.traits, rounded["traits"], strict=True)),
        shift=mean + stretch * (learnt.shift - mean),
        intercept=mean * (1 - 1 / stretch),
        slope=1 / stretch,
        error=max(float(np.sqrt(np.mean(learnt.error**2))), rounding_error(criterion.scale)),
        evidence=dict(zip(profiles.layout.evidence, rounded.get("evidence", ()), strict=False)),
        state=tuple(rounded.get("state", ())),
    )
    return conversion, mean + stretch * (learnt.left_out - mean)
