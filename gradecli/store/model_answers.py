"""Model answers as teachers type them: sentences, alternatives, or a list of points of which some are wanted."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.marking.answers.judge import LONGEST_READ
from gradecli.marking.answers.literal import NUMBER_WORDS

MOST_IN_A_KEY = 60
_COUNT = rf"(\d\d?|{'|'.join(NUMBER_WORDS)})"
_BULLET = re.compile(r"(?:[-*–]\s|[•●▪]|\(?\d\d?[.)]\s|\(?[a-h]\)\s)\s*")
_HEADING = re.compile(
    rf"(?:accept |award |give )?(?:(?:any|at least) {_COUNT}|{_COUNT}(?= (?:of|from))|all(?= of))"
    r"(?: (?:points?|marks?|of|from|these|the|following))*\s*(?::|$)",
    re.IGNORECASE,
)
_ASKS_FOR = re.compile(rf"\b(?:give|name|list|state|describe|identify|suggest|explain|write)(?: \w+){{0,2}}? {_COUNT} ")
_NO_POINT = re.compile(r"(?:any |accept )?other (?:\w+ ){1,2}(?:responses?|answers?|points?)\b.*", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"\s+(?:\||OR)\s+")
_WRAPPED = re.compile(r"(?<=[^\n]{40})(?<![.!?:])\n(?=[a-z](?!\)))")  # a long line that runs on


def with_key(question: Question, written: Iterable[str], points: Iterable[str] = (), wanted: int = 0) -> Question:
    """Lines with bullets or numbers, or after "Any two of:", are points. Any other line is a model answer."""
    answers, listed = [], list(points)
    for text in written:
        is_list = False
        lines = list(filter(None, map(str.strip, _WRAPPED.sub(" ", text.replace("\r\n", "\n")).splitlines())))
        has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 1
        for line in lines:
            if heading := _HEADING.match(line):
                is_list, wanted = True, wanted or _number(heading[1] or heading[2] or "0") or -1
                listed += split_points(line[heading.end() :])
            elif is_list or (has_bullets and _BULLET.match(line)):
                listed.append(without_bullet(line))
            elif not (line.endswith(":") and len(lines) > 1):
                answers += _ALTERNATIVES.split(line)
    listed = [point for point in dict.fromkeys(listed) if point and not _NO_POINT.fullmatch(point)]
    asked = _ASKS_FOR.search(" ".join(question.text.lower().split()))
    wanted = wanted or (min(_number(asked[1]), len(listed)) if asked else 0)
    wanted = wanted if wanted > 0 else len(listed)
    return _checked(replace(question, answers=tuple(dict.fromkeys(answers)), points=tuple(listed), wanted=wanted))


def split_points(text: str) -> Iterator[str]:
    parts = re.split(r"[\n;|]" if re.search(r"[\n;|]", text.strip()) else r", ", text)
    return filter(None, (without_bullet(part.strip()) for part in parts))


def without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _number(written: str) -> int:
    return int(written) if written.isdigit() else NUMBER_WORDS[written.lower()]


def _checked(question: Question) -> Question:
    about, parts = f'"{wording.shortened(question.text, 50) or question.name}"', (*question.answers, *question.points)
    if question.wanted > len(question.points):
        raise GradeError(
            f"The key for {about} wants {question.wanted} points, but lists {len(question.points)}. "
            "Put each point on a line of its own, after a dash."
        )
    if len(parts) > MOST_IN_A_KEY or any(len(part) > LONGEST_READ for part in parts):
        raise GradeError(
            f"The key for {about} is too long. Give up to {MOST_IN_A_KEY} model answers and points, each of at most "
            f"{LONGEST_READ:,} characters, and best of a sentence or two."
        )
    return question
