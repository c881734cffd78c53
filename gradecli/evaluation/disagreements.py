"""Finds the suspects for an audit among the cases of an evaluation."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from gradecli.core.records import Score
from gradecli.core.rubrics import Criterion
from gradecli.evaluation.audit.suspects import LEAST_SUSPICION, Suspect, label_suspicion, mark_suspicion
from gradecli.evaluation.cases import Case, scored
from gradecli.text.fingerprint import text_hash

_FEWEST_FOR_SEVERITY = 20
_RANGE_IN_DEVIATIONS = 3.29  # nine tenths of a normal distribution


def find_suspects(
    cases: Sequence[Case], criterion: Criterion, texts: Mapping[str, str], threshold: float | None
) -> Iterator[Suspect]:
    """For labels, `threshold` is the confidence at which the model may contradict a person."""
    pairs = scored(cases)
    # Markers who are generous to everyone have another standard, which is no reason to mark everything again.
    gaps = [case.human.mark - score.raw for case, score in pairs if not isinstance(case.human.mark, str)]
    generosity = median(gaps) if len(gaps) >= _FEWEST_FOR_SEVERITY else 0
    for case, score in pairs:
        suspicion = _suspicion(case.human.mark, score, generosity, criterion.scale.step)
        if suspicion >= (LEAST_SUSPICION if threshold is None else threshold):
            yield Suspect(
                id=case.id,
                text=texts[case.id],
                text_hash=text_hash(texts[case.id]),
                criterion=criterion.name,
                human=case.human.mark,
                system=score.mark,
                suspicion=suspicion,
            )


def _suspicion(human: float | str, score: Score, generosity: float, step: float) -> float:
    if isinstance(human, str):
        return label_suspicion(human, score.probabilities or {})
    error = score.error or (score.high - score.low + step) / _RANGE_IN_DEVIATIONS
    return mark_suspicion(human - generosity, score.raw, error, step)
