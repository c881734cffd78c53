"""Puts in order the times at which work was handed in, in whatever language and order a system wrote them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import cache

from gradecli.tables.headers import key

_DAY_AND_MONTH = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-]\d")
_HALF_OF_DAY = re.compile(r"(?<![^\W\d])([ap])\.?\s?m\b", re.IGNORECASE)
_ZONE = re.compile(r"(?<=[\sA-Z])[+-]\d.*|(?<=:\d\d)[+.-]\d{3}.*")
_LANGUAGES = "en de fr es ca pt it nl sv da nb fi pl cs hu ro tr el ru uk ar he id"


def date_orders(times: Iterable[str]) -> list[bool]:
    """Whether the day comes first: both answers, where none of the dates settles it."""
    dates = [(int(found[1]), int(found[2])) for time in times if (found := _DAY_AND_MONTH.match(time))]
    if not dates or any(second > 12 for _, second in dates):
        return [False]
    return [True] if any(first > 12 for first, _ in dates) else [False, True]


def moment(written: str, day_first: bool) -> float | None:
    """A number that rises with the time, or an attempt's own number. None where it cannot be read."""
    written = _ZONE.sub("", unicodedata.normalize("NFKC", written[:80]))
    if written.replace(".", "", 1).isdecimal():
        return float(written)
    numbers = re.findall(r"\d+", written)
    with suppress(ValueError, IndexError, OverflowError):
        if month := _month(written):
            day, year = sorted(numbers[:2], key=len)
            clock = numbers[2:]
        else:
            first, second, third, *clock = numbers
            order = (third, second, first) if len(first) == 4 else (first, second, third)
            day, number, year = order if day_first or len(first) == 4 else (second, first, third)
            month = int(number)
        if clock and len(clock[0]) > 2:  # a file's name can have no colon
            clock = [clock[0][:-2], clock[0][-2:]]
        hour, minute, seconds = map(int, [*clock, "0", "0", "0"][:3])
        if half := _HALF_OF_DAY.search(written):
            hour = hour % 12 + 12 * (half[1].lower() == "p")
        return (datetime(int(year), month, int(day), hour, minute, seconds) - datetime.min).total_seconds()
    return None


def _month(written: str) -> int | None:
    """The last word that names one, since a day of the week comes before it, and "mar" may be either."""
    words = [key(word) for word in re.findall(r"[^\W\d_]{3,}(?=.*\d\D+\d|.*\d{4})", written)]
    months = (_months(language).get(word) for word in reversed(words) for language in _LANGUAGES.split())
    return next(filter(None, months), None)


@cache
def _months(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    forms = [
        get_month_names(width, context, language)
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    ]
    return {key(name): number for form in forms for number, name in form.items()} | {"sept": 9, "mrz": 3}
