"""A page as comments for the margin, each beside the words that it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, takewhile

from gradecli.feedback.advice import AND_THIS
from gradecli.pages.page import LEGEND, Page, Run
from gradecli.pages.text_page import closing_lines, opening_lines, outline_lines, section_lines

Span = tuple[int, int]

_AGAIN = re.compile(r"\d[a-z]")  # the label of another sentence for the same step


@dataclass(frozen=True)
class Comment:
    lines: tuple[str, ...]
    span: Span | None = None  # in `written_text`; None for the whole piece
    quotation: str = ""  # for one that must be given even where its words are not found


def written_text(page: Page) -> str:
    return "".join(run.text for run in _runs(page))


def comments(page: Page) -> Iterator[Comment]:
    runs = _runs(page)
    starts = [0, *accumulate(len(run.text) for run in runs)]

    def stretch(first: int | None, kind: str) -> Span | None:
        if first is None:
            return None
        return starts[first], starts[first + len(list(takewhile(lambda run: kind in run.kinds, runs[first:])))]

    for lines in (opening_lines(page), outline_lines(page), section_lines(page)):
        if lines:
            yield Comment(tuple(lines))
    for note in page.notes:
        own = [at for at, run in enumerate(runs) if note.label in run.notes]
        place = (starts[own[0]], starts[own[-1] + 1]) if own else None
        yield Comment((f"From your teacher: {note.text}",), place, note.quotation)
    if strength := page.strength:
        first = next((at for at, run in enumerate(runs) if "strong" in run.kinds), None)
        praise = f"What went well: {strength.text.rstrip(':.')}."
        yield Comment((praise,), stretch(first, "strong"), strength.quotation)
    for step in page.next_steps:
        first = next((at for at, run in enumerate(runs) if step.label in run.before.split(", ")), None)
        yield Comment((f"Next step {step.label}: {step.title}", step.text), stretch(first, "step"), step.quotation)
    mistakes = {mistake.label: mistake for mistake in page.mistakes}
    for at, run in enumerate(runs):
        span = starts[at], starts[at + 1]
        yield from (Comment((f"Next step {n}: {AND_THIS}",), stretch(at, "step")) for n in _AGAIN.findall(run.before))
        if mistake := mistakes.get(run.after[:1]):
            # The correction comes first, since a crowded margin shows only a comment's first lines.
            said = (f"Write “{run.suggestion}”.", mistake.text) if run.suggestion else ("Check this one.",)
            yield Comment((" ".join([f"{mistake.title}.", *said]),), span)
        yield from (Comment((f"{LEGEND[kind]}.",), span) for kind in ("repeated", "pasted") if kind in run.kinds)
    if lines := closing_lines(page):
        yield Comment(tuple(lines), (max(len(written_text(page).rstrip()) - 1, 0), starts[-1]))


def _runs(page: Page) -> list[Run]:
    return [run for paragraph in page.paragraphs for run in (*paragraph, Run("\n"))]
