"""Which of a student's rows in a form or quiz export is the latest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from gradecli.tables.headers import key

_DAY_AND_MONTH = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-]\d")


@dataclass(frozen=True, slots=True)
class Attempt:
    position: int
    row_number: int
    name: str
    when: str  # a time, or the attempt's number
    answered: bool


def latest_attempts(by_id: list[list[Attempt]]) -> Iterator[tuple[Attempt, list[Attempt], str]]:
    """For each student with several: the one to grade, the others, and a note that says so."""
    readings = _date_readings([attempt.when for attempts in by_id for attempt in attempts])
    for attempts in by_id:
        if len(attempts) == 1 or not _one_person(attempts):
            continue
        answered = [attempt for attempt in attempts if attempt.answered] or attempts
        candidates = {_latest(answered, day_first) for day_first in readings}
        latest = max(candidates, key=lambda attempt: attempt.position)
        others = [attempt for attempt in attempts if attempt is not latest]
        rows = ", ".join(f"row {other.row_number}{'' if other.answered else ' (no answer)'}" for other in others)
        note = f"The latest of {len(attempts)} attempts was used. Passed over: {rows}."
        if len(candidates) > 1:
            note += " The dates could be day first or month first, so the lower row was taken as the later."
        yield latest, others, note


def _one_person(attempts: list[Attempt]) -> bool:
    """Different names under one id are more likely a mistyped id or a shared login than a second attempt."""
    names = sorted(({key(word) for word in attempt.name.split()} for attempt in attempts), key=len)
    return all(name <= names[-1] for name in names)


def _date_readings(times: list[str]) -> list[bool]:
    """Whether the day comes first: both answers, where no date in the column settles it."""
    dates = [(int(found[1]), int(found[2])) for time in times if (found := _DAY_AND_MONTH.match(time))]
    if not dates or any(second > 12 for _, second in dates):
        return [False]
    return [True] if any(first > 12 for first, _ in dates) else [False, True]


def _latest(attempts: list[Attempt], day_first: bool) -> Attempt:
    try:
        return max(attempts, key=lambda attempt: (_moment(attempt.when, day_first), attempt.position))
    except (ValueError, OverflowError):
        return attempts[-1]


def _moment(when: str, day_first: bool) -> float:
    from dateutil.parser import parse

    if when.replace(".", "", 1).isdecimal():
        return float(when)
    moment = parse(when[:60], dayfirst=day_first and bool(_DAY_AND_MONTH.match(when)), ignoretz=True)
    return (moment - datetime.min).total_seconds()
