"""A text in paragraphs and runs. Each run knows its offset, so that a selection can be traced to the words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gradecli.core.printable import printable
from gradecli.core.records import FlagCode, LeftOut, Part
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.intake.trimming.source_lists import WORKS_CITED
from gradecli.review.proposals import Proposal

_LINE = re.compile(r"[^\n]*\S[^\n]*")
# What the model passed over is still the student's work, unlike a name block, so the teacher reads it with the rest.
UNSCORED: dict[str, str] = {
    FlagCode.REPETITION: "repeated",
    FlagCode.COPIED_PROMPT: "from the assignment",
    FlagCode.GIBBERISH: "hard to read",
    **{kind: kind for kind in (WORKS_CITED, "footnotes", "caption")},
}


@dataclass(frozen=True)
class Stretch:
    """Words with a look, which is one or more classes of the style sheet."""

    start: int
    end: int
    look: str
    key: str = ""  # of the proposal that a click opens
    title: str = ""


@dataclass(frozen=True)
class Run:
    start: int
    text: str
    looks: str
    top: Stretch | None  # the shortest that it is part of
    parts: list[str]  # of the argument, that begin here
    unscored: str = ""  # why, for words that are no part of the scored text and so have no offset


@dataclass(frozen=True)
class Paragraph:
    runs: list[Run]
    notes: list[Remark]  # the teacher's words on something that ends in it


def stretches_of(offered: Sequence[Proposal]) -> Iterator[Stretch]:
    for each in offered:
        remark = each.remark
        look = remark.kind if remark.subject is Subject.HIGHLIGHT else remark.subject
        look = "dismissed" if each.verdict == Verdict.DISMISSED else f"{look} {each.verdict * (not each.is_advice)}"
        yield Stretch(remark.start, remark.end, look, remark.key, f"{each.title}: {remark.text}")


def paragraphs(
    text: str,
    stretches: Sequence[Stretch],
    parts: Sequence[Part] = (),
    notes: Sequence[Remark] = (),
    left_out: Sequence[LeftOut] = (),
) -> list[Paragraph]:
    text = printable(text)
    lines = [line.span() for line in _LINE.finditer(text)]
    # A part may begin on the white space before its first word.
    starts = [(part.end - len(text[part.start : part.end].lstrip()), part.kind.capitalize()) for part in parts]
    put_back = [_unscored(each, len(text)) for each in left_out if each.kind in UNSCORED]
    apart = [Paragraph([run], []) for run in put_back if not any(start < run.start < end for start, end in lines)]
    scored = [
        Paragraph(
            list(_runs(text, start, end, stretches, starts, put_back)),
            [note for note in notes if (start < note.end <= end) or (not note.end and end == lines[-1][1])],
        )
        for start, end in lines
    ]
    return sorted([*apart, *scored], key=lambda paragraph: paragraph.runs[0].start)


def _unscored(part: LeftOut, length: int) -> Run:
    """Only the checks' places are in the final text. Sources and captions go at its end."""
    place = part.position if part.kind in set(FlagCode) and part.position is not None else length
    return Run(min(place, length), printable(part.text).strip(), "", None, [], UNSCORED[part.kind])


def _runs(
    text: str, start: int, end: int, stretches: Sequence[Stretch], parts: list[tuple[int, str]], put_back: list[Run]
) -> Iterator[Run]:
    inside = sorted((s for s in stretches if s.start < end and s.end > start), key=lambda s: s.end - s.start)
    edges = {*(edge for each in inside for edge in (each.start, each.end)), *(place for place, _ in parts)}
    edges |= {run.start for run in put_back}
    for left, right in pairwise([start, *sorted(edge for edge in edges if start < edge < end), end]):
        yield from (run for run in put_back if start < run.start == left)
        here = [each for each in inside if each.start <= left < each.end]
        looks = " ".join(dict.fromkeys(look for each in here for look in each.look.split()))
        yield Run(left, text[left:right], looks, next(iter(here), None), [k for place, k in parts if place == left])
