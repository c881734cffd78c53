"""A cell of a rubric file, and the points, level or weight that its text states."""

import re
from dataclasses import dataclass

from gradecli.core.errors import GradeError
from gradecli.core.scale import common_step, whole
from gradecli.tables.table import parse_number

_NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
_UNIT = r"(?: ?(?:%|(?:points?|pts?|marks?)\b\.?))"
_POINTS = (
    rf"(?P<under>(?:below|under|less than|<) ?)?(?P<first>{_NUMBER})(?: ?%)?"
    rf"(?: ?(?:-|–|—|to|or) ?(?P<over>> ?)?(?P<second>{_NUMBER}))?(?P<unit>{_UNIT})?"
)
_NAME = r"[^\W\d_][^\n.:()\[\]]{0,39}?"
# "2 errors" and "Makes 3 points" are descriptors, so points must stand apart from the words beside them.
_SET_APART = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        rf"[(\[]?{_POINTS}[)\]]?(?:\n(?P<rest>.*))?",
        rf"(?P<rest>.*)\n[(\[]?{_POINTS}[)\]]?",
        rf"[(\[]{_POINTS}[)\]][ :–—-]*(?P<rest>.*)",
        rf"(?P<name>{_NAME}) ?[(\[]{_POINTS}[)\]][ :–—\n-]+(?P<rest>.+)",
        rf"(?P<rest>.*?) ?[(\[]{_POINTS}[)\]]\.?",
        rf"{_POINTS}(?: ?[:=]| [–—-]|(?(unit)(?= (?-i:[A-Z]))|(?!)))\s+(?P<rest>.*)",
        rf"(?P<name>{_NAME})(?::| [–—=-]) {_POINTS}\n(?P<rest>.+)",
        rf"(?P<rest>.*?(?:[.;:,=]| [–—-])) {_POINTS}(?(unit)|(?!))",
    )
]
# In a heading any number is the points.
_IN_HEADING = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (rf"{_POINTS}(?![\d+])[ .:=–—-]*(?P<rest>\D*)", rf"(?P<rest>\D*?)[ :=–—-]*{_POINTS}")
]
_WEIGHT = re.compile(
    rf"(?:weight(?:ing|ed)?:? ?)?(?:(?<![^\W\d_])[x×*] ?(?P<times>{_NUMBER})|(?P<by>{_NUMBER}) ?[x×](?![^\W\d_])"
    rf"|(?P<percent>{_NUMBER}) ?%|(?:_*/|out of|max\.?(?:imum)?:?) ?(?P<most>{_NUMBER}){_UNIT}?"
    rf"|(?P<points>{_NUMBER}){_UNIT}(?: possible)?)",
    re.IGNORECASE,
)
_FULL_WIDTH = str.maketrans("（）％．／０１２３４５６７８９", "()%./0123456789")
_LONGEST_READ = 5_000


@dataclass(frozen=True)
class Cell:
    text: str
    place: str

    def mistake(self, what: str) -> GradeError:
        return GradeError(f"{self.place}: {what}")

    def number(self, what: str, default: float | None = None) -> float:
        number = parse_number(self.text) if self.text else default
        if number is None:
            raise self.mistake(f'{what} must be a number, not "{self.text[:40]}".' if self.text else f"give {what}.")
        return whole(number)


@dataclass(frozen=True)
class Stated:
    """Points, and the words that stood beside them."""

    lowest: float
    points: float
    words: str = ""
    name: str = ""  # where the words open with one
    is_sure: bool = True  # "(3)" alone may count errors or sources


@dataclass(frozen=True)
class Weight:
    number: float
    is_multiple: bool = False  # of the criterion's points, rather than what it is worth
    is_percent: bool = False


def tidied(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.translate(_FULL_WIDTH).splitlines())))


def stated_points(text: str, *, is_heading: bool = False) -> Stated | None:
    for pattern in (*_SET_APART, *_IN_HEADING * is_heading) if len(text) < _LONGEST_READ else ():
        if match := pattern.fullmatch(text):
            parts = match.groupdict("")
            ends = sorted(_number(parts[end]) for end in ("first", "second") if parts[end])
            lowest, points = (0, ends[0] - 1) if parts["under"] else (ends[0], ends[-1])
            if parts["over"] and lowest:  # as Canvas prints a range: "10 to >8"
                lowest = min(whole(round(lowest + common_step([*ends, 1]), 6)), points)
            is_sure = bool(parts["unit"]) or pattern in _SET_APART[:2]
            return Stated(lowest, points, parts["rest"].strip(" \n:,=–—-"), parts.get("name", ""), is_sure)
    return None


def stated_weight(text: str) -> tuple[Weight | None, str]:
    """The weight in a criterion's own cell, as in "Ideas (30%)" or "Ideas x2", and the text without it."""
    for match in _WEIGHT.finditer(text[:_LONGEST_READ]):
        before, after = text[: match.start()].rstrip(" "), text[match.end() :].lstrip(" ")
        if before.endswith(("(", "[")) and after.startswith((")", "]")):
            before, after = before[:-1].rstrip(" "), after[1:]
        elif after and not after.startswith("\n"):
            continue
        elif "\n" in before and not before.endswith("\n"):
            continue  # the end of a sentence that describes the criterion
        kind = match.lastgroup or ""
        weight = Weight(_number(match[kind]), kind in ("times", "by"), kind == "percent")
        return weight, tidied(before.rstrip(" :,–—-") + after)
    return None, text


def _number(text: str) -> float:
    return whole(float(text.replace(",", ".")))
