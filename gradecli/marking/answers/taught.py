"""Learns one question from the teacher's marks for some of its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from gradecli.core.records import Score
from gradecli.core.run_info import Agreement
from gradecli.core.scale import Scale
from gradecli.marking.answers.judge import Judge, Judged
from gradecli.marking.answers.views import learning_views
from gradecli.marking.learner import learn
from gradecli.marking.uncertainty import score_with_uncertainty

FEWEST_MARKS = 8
_NOISE = 0.25
_GAIN = 0.9  # the share of the key's own squared error that a fit must get under


@dataclass(frozen=True)
class Taught:
    scores: list[Score] | None  # None where the key alone does as well
    agreement: Agreement


def teach(
    judge: Judge, texts: Sequence[str], judged: Sequence[Judged], given: Mapping[int, float], scale: Scale
) -> Taught:
    """`given` has fractions of the scale, by position. The fit is used only if it predicts left-out marks better."""
    rows, marks = np.array(list(given)), np.array(list(given.values()))
    if len(marks) < FEWEST_MARKS or not marks.std():
        verdict = f"Learning takes marks for {FEWEST_MARKS} different answers, some better than others."
        return Taught(None, Agreement(len(marks), None, None, f"Your marks stand. {verdict}"))
    prior = np.array([each.expected for each in judged])
    fit = learn(learning_views(texts, judged, judge.model.lexicon), prior, rows, marks, _NOISE)
    is_used = not judge.question.has_key or np.sum((fit.left_out - marks) ** 2) < _GAIN * np.sum(
        (prior[rows] - marks) ** 2
    )
    # A best guess is shrunk toward the average, and would never give the top or the bottom mark. So it gets the mark
    # that has its rank among the teacher's.
    ranks = np.sort(fit.left_out), np.sort(marks)
    guesses = np.interp(fit.left_out, *ranks) if is_used else prior[rows]
    error = float(np.abs(np.round(guesses * scale.steps) / scale.steps - marks).mean() * scale.span)
    of_average = float(np.abs(marks - (marks.sum() - marks) / (len(marks) - 1)).mean() * scale.span)
    agreement = Agreement(len(marks), round(error, 2), round(of_average, 2), _verdict(error, of_average, bool(is_used)))
    if not is_used:
        return Taught(None, agreement)
    each = np.column_stack([np.interp(fit.mean, *ranks), fit.mean, fit.error]).tolist()
    scores = [score_with_uncertainty(fraction, mean, deviation, scale) for fraction, mean, deviation in each]
    return Taught(scores, agreement)


def _verdict(error: float, of_average: float, is_used: bool) -> str:
    source = "Learnt from your marks" if is_used else "The key predicts your marks as well as learning from them does"
    warning = " That is no better than your average would be, so check every answer." * (error >= of_average)
    return f"{source}: a suggestion is typically {error:.1f} from yours.{warning}"
