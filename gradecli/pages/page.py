"""What a student's page holds, whatever its format. Confidence, flags and other students never get this far."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.records import FlagCode, Result, Status
from gradecli.core.remarks import Remark
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.feedback import advice
from gradecli.feedback.coach import Coaching, Step
from gradecli.feedback.patterns import Pattern
from gradecli.feedback.remarks import teachers_notes
from gradecli.feedback.writing import LONG_REPEAT
from gradecli.pages.answers import Answered
from gradecli.pages.levels import NO_STANDINGS, Standings, standings

Phrase = tuple[str, int, int, str]  # a key of `LEGEND`, start, end and label

LEGEND = {
    "note": "A note from your teacher",
    "strong": "What went well",
    "step": "A next step, by number",
    "error": "To check, by letter",
    "repeated": "Repeated, so counted once",
    "pasted": "From the task, so not counted",
}
NOTES = "Your teacher's notes on your writing"
ORIGIN = (
    "A computer program made these notes. It can be wrong, and it does not mark every mistake. "
    "Ask your teacher if you are not sure."
)
_LEFT_OUT: dict[str, str] = {FlagCode.REPETITION: "repeated", FlagCode.COPIED_PROMPT: "pasted", FlagCode.GIBBERISH: ""}
_NO_TEXT = {
    Status.MISSING: "No work has been received from you for this assignment.",
    Status.BLANK: "The work received from you has no writing in it. If that is a surprise, tell your teacher.",
}
_UNREAD = "Your work could not be opened to make this page. Ask your teacher about it."
_NO_ADVICE = "There are no automatic suggestions for this piece. Talk it over with your teacher."
_LINE = re.compile(r"[^\n]*\S[^\n]*")


@dataclass(frozen=True)
class Run:
    text: str
    kinds: tuple[str, ...] = ()  # keys of `LEGEND`
    suggestion: str = ""
    before: str = ""  # the number of a next step, or of a teacher's note, that starts here
    after: str = ""  # the letter of a mistake that ends here
    notes: tuple[str, ...] = ()  # the labels of the teacher's notes that it is part of


@dataclass(frozen=True)
class Note:
    """One thing said to the student. Any field may be empty."""

    label: str = ""
    title: str = ""
    quotation: str = ""
    text: str = ""
    practice: str = ""
    nested: bool = False


@dataclass(frozen=True)
class Section:
    heading: str
    notes: tuple[Note, ...] = ()
    lead: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    marks: tuple[tuple[str, str], ...]  # the one that stands for the whole comes first
    band: str
    comment: str
    notice: str  # why there is no advice
    paragraphs: tuple[tuple[Run, ...], ...]
    legend: dict[str, str]
    progress: tuple[str, ...] = ()  # what has changed since the student's last piece
    sections: tuple[Section, ...] = ()  # the advice on an email
    standings: Standings = NO_STANDINGS
    strength: Note | None = None
    outline: tuple[Note, ...] = ()
    next_steps: tuple[Note, ...] = ()
    mistakes: tuple[Note, ...] = ()
    notes: tuple[Note, ...] = ()  # the teacher's, on particular words
    answers: tuple[Answered, ...] = ()  # short ones, in place of the writing


@dataclass(frozen=True)
class _Highlight:
    kind: str
    start: int
    end: int
    label: str = ""
    suggestion: str = ""


def make_page(
    result: Result, rubric: Rubric, coaching: Coaching | None, with_marks: bool, phrases: Iterable[Phrase] = ()
) -> Page:
    highlights = list(_highlights(coaching)) if coaching else [_Highlight(*phrase) for phrase in phrases]
    marked = [each.start for each in highlights if each.kind == "error"]
    notes = {f"T{number}": remark for number, remark in enumerate(teachers_notes(result, marked), 1)}
    highlights += [_Highlight("note", n.start, n.end, label) for label, n in notes.items() if n.start < n.end]
    text, highlights = _whole_text(result, highlights)
    kinds = {highlight.kind for highlight in highlights}
    identity = [result.id if result.name and result.name != result.id else "", result.class_name]
    total = rubric.total(result.final_marks()) if with_marks else None
    band = None if total is None else rubric.band(total)
    page = Page(
        title=printable(f"Feedback for {result.name or result.id}"),
        subtitle=printable(" · ".join(filter(None, identity))),
        marks=tuple((printable(name), printable(mark)) for name, mark in _marks(result, total, rubric) if with_marks),
        band=printable(": ".join(filter(None, (band.label, band.description)))) if band else "",
        comment=printable(result.comment).strip(),
        notice="" if coaching else _NO_ADVICE if text.strip() else _NO_TEXT.get(result.status, _UNREAD),
        paragraphs=tuple(tuple(_runs(text, *line.span(), highlights)) for line in _LINE.finditer(text)),
        legend={kind: label for kind, label in LEGEND.items() if kind in kinds},
        standings=standings(result, rubric, _shown(result, rubric) if with_marks else ()),
        notes=tuple(_note(*pair) for pair in notes.items()),
    )
    return _with_advice(page, result.text, coaching) if coaching else page


def _marks(result: Result, total: float | None, rubric: Rubric) -> Iterator[tuple[str, str]]:
    marks, given = result.final_marks(), result.teacher_marks
    if total is not None and wording.has_total(rubric):
        yield "Total", wording.out_of(total, rubric.scale)
    for criterion in _shown(result, rubric):
        title = criterion.title + " (computer's mark)" * (bool(given) and criterion.name not in given)
        yield title, wording.out_of(marks[criterion.name], criterion.scale)


def _shown(result: Result, rubric: Rubric) -> list[Criterion]:
    """Beside a teacher's overall mark, the model's are left out unless they count towards the total."""
    marks, given = result.final_marks(), result.teacher_marks
    overall = any(c.name in given for c in rubric.criteria if c == rubric.lead or c.weight)
    shown = (c for c in rubric.criteria if c.name in marks and (c.name in given or c.weight or not overall))
    return sorted(shown, key=lambda criterion: not criterion.weight)


def _note(label: str, remark: Remark) -> Note:
    return Note(label, quotation=printable(wording.shortened(remark.quotation, 160)), text=printable(remark.text))


def _with_advice(page: Page, text: str, coaching: Coaching) -> Page:
    strength = coaching.strength
    return replace(
        page,
        strength=Note(quotation=printable(strength.quotation), text=printable(strength.praise)) if strength else None,
        outline=tuple(
            Note(title=advice.PARTS[e.kind], quotation=printable(e.quotation), nested=e.kind in advice.SUPPORTING)
            for e in coaching.outline
        ),
        next_steps=tuple(_step(*pair) for pair in enumerate(coaching.next_steps, 1)),
        mistakes=tuple(_mistake(text, *pair) for pair in zip(ascii_uppercase, coaching.patterns, strict=False)),
    )


def _step(number: int, step: Step) -> Note:
    labels = [f"{number}{letter}" for letter in ascii_lowercase[: len(step.others)]]
    listed = " and ".join(filter(None, (", ".join(labels[:-1]), *labels[-1:])))
    more = f" {advice.SAME_AGAIN.format(labels=listed)}" if labels else ""
    return Note(str(number), step.title, printable(step.quotation), printable(step.advice) + more)


def _mistake(text: str, letter: str, pattern: Pattern) -> Note:
    (title, rule), example, others = advice.RULES[pattern.name], pattern.example, len(pattern.others)
    wrong = text[example.start : example.end]
    if example.suggestion:
        how = advice.COMMA if example.suggestion == f"{wrong}," else advice.CORRECTION
    else:
        how = advice.LOOK_UP
    change = how.format(wrong=wrong, right=example.suggestion)
    within = advice.WITHIN.format(quotation=pattern.quotation, change=change)
    correction = within if pattern.is_clean else change[0].upper() + change[1:]
    more = (advice.MORE if others > 1 else advice.ONE_MORE).format(count=others, letter=letter) * bool(others)
    tasks = " and ".join(filter(None, (more, advice.UNMARKED)))
    practice = correction + "." * (correction[-2] not in ".?!,") + f" Then {tasks}."
    return Note(letter, title, text=rule, practice=printable(practice))


def _highlights(coaching: Coaching) -> Iterator[_Highlight]:
    """Only what the page speaks of, so that a weak writer is not buried in red."""
    if coaching.strength and coaching.strength.span:
        yield _Highlight("strong", *coaching.strength.span)
    for number, step in enumerate(coaching.next_steps, 1):
        yield _Highlight("step", *step.span, str(number))
        for letter, span in zip(ascii_lowercase, step.others, strict=False):
            yield _Highlight("step", *span, f"{number}{letter}")
    for letter, pattern in zip(ascii_uppercase, coaching.patterns, strict=False):
        yield _Highlight("error", pattern.example.start, pattern.example.end, letter, pattern.example.suggestion or "")
        yield from (_Highlight("error", error.start, error.end, letter) for error in pattern.others)


def _whole_text(result: Result, highlights: list[_Highlight]) -> tuple[str, list[_Highlight]]:
    """The essay as the student wrote it: what the checks left out of the mark goes back in its place."""
    text = result.text
    parts = [part for part in result.left_out if part.kind in _LEFT_OUT and part.position is not None]
    repeats = any(p.kind == FlagCode.REPETITION and len(p.text.split()) >= LONG_REPEAT for p in parts)
    # The step about a repeat has no place until the longest repeat is back in the text.
    longest = max((p for p in parts if p.kind == FlagCode.REPETITION), key=lambda p: len(p.text), default=None)
    unplaced, highlights = [h for h in highlights if h.start == h.end], [h for h in highlights if h.start < h.end]
    for part in reversed(parts):
        place = min(part.position or 0, len(text))
        before, after = text[:place], text[place:]
        gap = "\n" if not before or before.endswith("\n") or (not after and "\n" in part.text) else " "
        lead = gap if before[-1:].strip() else ""
        added = f"{lead}{part.text}{gap}"
        text = before + added + after
        highlights = [
            replace(h, start=h.start + len(added) * (h.start >= place), end=h.end + len(added) * (h.end > place))
            for h in highlights
        ]
        start, end = place + len(lead), place + len(lead) + len(part.text)
        if part is longest:
            highlights += [replace(h, start=start, end=end) for h in unplaced]
        if (kind := _LEFT_OUT[part.kind]) and (kind != "repeated" or repeats):
            highlights.append(_Highlight(kind, start, end))
    return printable(text), highlights


def _runs(text: str, start: int, end: int, highlights: list[_Highlight]) -> Iterator[Run]:
    inside = [each for each in highlights if each.start < end and each.end > start]
    edges = {start, end} | {edge for each in inside for edge in (each.start, each.end) if start < edge < end}
    for left, right in pairwise(sorted(edges)):
        here = [each for each in inside if each.start <= left < each.end]
        errors = [each for each in here if each.kind == "error" and each.end == right]
        yield Run(
            text[left:right],
            tuple(dict.fromkeys(each.kind for each in here)),
            printable("".join(each.suggestion for each in errors)),
            ", ".join(each.label for each in here if each.kind in ("step", "note") and each.start == left),
            "".join(each.label for each in errors),
            tuple(each.label for each in here if each.kind == "note"),
        )
