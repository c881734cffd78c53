"""Which of a student's rows in a form or quiz export is the latest."""

from collections.abc import Iterator
from dataclasses import dataclass

from gradecli.intake.dates import date_orders, moment
from gradecli.tables.headers import key


@dataclass(frozen=True, slots=True)
class Attempt:
    position: int
    row_number: int
    name: str
    when: str  # a time, or the attempt's number
    answered: bool


def latest_attempts(by_id: list[list[Attempt]]) -> Iterator[tuple[Attempt, list[Attempt], str]]:
    """For each student with several: the one to grade, the others, and a note that says so."""
    readings = date_orders(attempt.when for attempts in by_id for attempt in attempts)
    for attempts in by_id:
        if len(attempts) == 1 or not _one_person(attempts):
            continue
        answered = [attempt for attempt in attempts if attempt.answered] or attempts
        candidates = {_latest(answered, day_first) for day_first in readings}
        latest = max(filter(None, candidates), key=lambda attempt: attempt.position, default=answered[-1])
        others = [attempt for attempt in attempts if attempt is not latest]
        rows = ", ".join(f"row {other.row_number}{'' if other.answered else ' (no answer)'}" for other in others)
        note = f"The latest of {len(attempts)} attempts was used. Passed over: {rows}."
        if None in candidates and len(answered) > 1:
            note += " The dates could not be read, so the lower row was taken as the later."
        elif len(candidates) > 1:
            note += " The dates could be day first or month first, so the lower row was taken as the later."
        yield latest, others, note


def _one_person(attempts: list[Attempt]) -> bool:
    """Different names under one id are more likely a mistyped id or a shared login than a second attempt."""
    names = sorted(({key(word) for word in attempt.name.split()} for attempt in attempts), key=len)
    return all(name <= names[-1] for name in names)


def _latest(attempts: list[Attempt], day_first: bool) -> Attempt | None:
    times = {attempt: time for attempt in attempts if (time := moment(attempt.when, day_first)) is not None}
    if len(times) < len(attempts):
        return None
    return max(attempts, key=lambda attempt: (times[attempt], attempt.position))
