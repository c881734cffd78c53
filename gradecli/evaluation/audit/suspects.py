"""Which human marks deserve a second look, and in what order."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

LEAST_SUSPICION = 0.9


@dataclass(frozen=True, kw_only=True)
class Suspect:
    """One human mark beside the mark of a model that was not trained on it."""

    id: str
    text: str
    text_hash: str
    criterion: str
    human: float | str
    system: float | str
    suspicion: float  # from 0 to 1: see `label_suspicion` and `mark_suspicion`


def label_suspicion(human: str, probabilities: Mapping[str, float]) -> float:
    """The model's probability that the human's label is not the right one."""
    return round(1 - probabilities.get(human, 0.0), 12)


def mark_suspicion(human: float, raw: float, error: float, step: float = 1) -> float:
    """The share of human marks that the model expects to lie nearer to `raw` than this one does.

    `error` is the standard deviation of a human's mark around `raw`. Half a step is forgiven, for rounding.
    """
    distance = max(abs(human - raw) - step / 2, 0)
    return math.erf(distance / (error * math.sqrt(2))) if error > 0 else float(distance > 0)


def rank_disagreements(candidates: Iterable[Suspect], least: float = LEAST_SUSPICION) -> list[Suspect]:
    """Those where the model disagrees with a suspicion of `least` or more, the most suspicious first."""
    suspects = (each for each in candidates if each.human != each.system and each.suspicion >= least)
    return sorted(suspects, key=lambda suspect: -suspect.suspicion)
