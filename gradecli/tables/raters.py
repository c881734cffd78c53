"""Titles of columns that hold one rater's marks, such as `Flow R1`, `flow_rater2` or `Second marker: Flow`."""

import re
from collections.abc import Sequence

from gradecli.tables.headers import key

_PERSON = r"(?:rater|marker|reader|grader|scorer|judge|human|teacher|assessor|examiner|annotator)"
_ORDINALS = {"first": "1", "1st": "1", "second": "2", "2nd": "2", "third": "3", "3rd": "3"}
_RATER = re.compile(
    rf"{_PERSON} ?(?P<number>\d+)|{_PERSON} (?P<letter>[a-f])\b|\b[rmh] ?(?P<short>\d\d?)\b"
    rf"|\b(?P<ordinal>{'|'.join(_ORDINALS)}) {_PERSON}"
)
_NUMBERED = re.compile(r"(?<=[^\W\d]) ?(?P<number>\d)$")


def subject_key(title: str) -> str:
    """The same for "Organisation score" as for "organization"."""
    return re.sub(r"(?<=.)(score|mark|rating)$", "", key(title)).replace("isation", "ization")


def rater_of(title: str) -> tuple[str, str] | None:
    """What was marked, which may be left unsaid, and by which rater."""
    return _split(title, _RATER)


def rater_columns(titles: Sequence[str], subject: str) -> tuple[str, ...]:
    """Those for `subject`, in the raters' order. A bare number, as in `Flow 2`, counts only beside another."""
    for pattern, fewest in ((_RATER, 1), (_NUMBERED, 2)):
        parts = ((title, _split(title, pattern)) for title in titles)
        found = {title: each[1] for title, each in parts if each and subject_key(each[0]) == subject_key(subject)}
        if len(found) >= fewest:
            return tuple(sorted(found, key=lambda title: found[title].zfill(4)))
    return ()


def _split(title: str, pattern: re.Pattern[str]) -> tuple[str, str] | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=[A-Za-z]{3})", " ", title[:200])
    words = " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
    if not (match := pattern.search(words)):
        return None
    rater = match[match.lastgroup or 0]
    return " ".join(f"{words[: match.start()]} {words[match.end() :]}".split()), _ORDINALS.get(rater, rater)
