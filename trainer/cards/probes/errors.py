"""How the errors that are marked agree with people's corrections, and how many are marked in flawless prose.

A mark is right if it is at most 40 characters long and touches a person's edit. Recall is the share of edits touched.
"""

import gzip
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gradecli.core.records import Annotation, Result
from gradecli.text.prose import ProseReader
from trainer.cards.findings import Findings, Grader, ratio
from trainer.cards.probes.spoilers import synthetic
from trainer.lessons.corrections import joined, read_m2
from trainer.lessons.tagging import differences

_LONGEST_MARK, _SENTENCES_A_TEXT = 40, 20
Edit = tuple[int, int, str | None]  # None where the person gave no correction


@dataclass(frozen=True)
class _Script:
    text: str
    correctors: list[list[Edit]]


def measure_errors(findings: Findings, grade: Grader, errors: Path | None) -> None:
    flawless = grade(text for name in ("prose", "reasoned-essays", "empty-essays") for text in synthetic(name))
    words = [result.words / 1000 for result in flawless]
    protocol = f"{len(flawless)} synthetic texts, {1000 * sum(words):,.0f} words"
    findings.add(
        "Errors marked in 1,000 words of flawless prose", ratio([len(_marks(r)) for r in flawless], words), protocol
    )
    if errors:
        for title, scripts in (
            ("FCE (learners)", _scripts(errors / "measure_only" / "fce.jsonl.gz")),
            ("Write & Improve (learners)", _scripts(errors / "measure_only" / "write_and_improve.jsonl.gz")),
            ("CWEB's test half (edited web pages)", list(_web_pages(errors))),
        ):
            if scripts:
                _compare(findings, title, scripts, grade(script.text for script in scripts))


def _compare(findings: Findings, title: str, scripts: Sequence[_Script], results: Sequence[Result]) -> None:
    rows = []
    for script, result in zip(scripts, results, strict=True):
        # Where something was left out the offsets have moved, and all its edits count as missed.
        marks = _marks(result) if result.text == script.text else []
        edits = [edit for own in script.correctors for edit in own]
        right = [mark for mark in marks if any(_touches(mark, edit) for edit in edits)]
        suggested = [mark for mark in marks if mark.suggestion is not None]
        same = sum(any(_is_same(script.text, mark, own) for own in script.correctors) for mark in suggested)
        touched = sum(any(_touches(mark, edit) for mark in right) for edit in edits)
        rows.append((len(right), len(marks), touched, len(edits), same, len(suggested)))
    columns = np.array(rows).T
    for at, measure in enumerate(("precision", "recall", "suggestions that are the person's own")):
        findings.add(f"Errors in {title}: {measure}", ratio(*columns[2 * at : 2 * at + 2]), f"{len(scripts)} texts")


def _marks(result: Result) -> list[Annotation]:
    return [note for note in result.annotations if note.kind in ("spelling", "grammar", "punctuation")]


def _touches(mark: Annotation, edit: Edit) -> bool:
    """An insertion has no width, so it need only lie at the mark's edge."""
    meets = mark.start <= edit[0] <= mark.end if edit[0] == edit[1] else mark.start < edit[1] and edit[0] < mark.end
    return meets and mark.end - mark.start <= _LONGEST_MARK


def _is_same(text: str, mark: Annotation, edits: Sequence[Edit]) -> bool:
    """Whether the suggestion leaves the same words as one of the person's edits does."""
    suggested = (text[: mark.start] + str(mark.suggestion) + text[mark.end :]).replace(" ", "")
    touched = (edit for edit in edits if _touches(mark, edit) and edit[2] is not None)
    return any((text[:start] + str(new) + text[end:]).replace(" ", "") == suggested for start, end, new in touched)


def _scripts(path: Path) -> list[_Script]:
    stored = map(json.loads, gzip.decompress(path.read_bytes()).splitlines()) if path.exists() else ()
    return [_Script(own["text"], [[(e[0], e[1], e[2]) for e in own["edits"][0][1]]]) for own in stored]


def _web_pages(errors: Path) -> Iterator[_Script]:
    """CWEB's sentences stand alone, so they are put together into texts, a paragraph each. It has two correctors."""
    sentences, reader = [s for path in sorted(errors.glob("cweb.*.test.m2*")) for s in read_m2(path)], ProseReader(None)
    for first in range(0, len(sentences), _SENTENCES_A_TEXT):
        text, correctors = "", [list[Edit](), list[Edit]()]
        for sentence in sentences[first : first + _SENTENCES_A_TEXT]:
            written = reader(sentence.written)
            spans = (written.spans + len(text)).tolist()
            for edits, correction in zip(correctors, sentence.corrections, strict=False):
                right = reader(correction).words if correction != sentence.written else written.words
                for a, b, start, end in differences(written.words, right):
                    after_word = a == b and (a == len(spans) or not right[start][0].isalnum())
                    place = spans[a - 1][1] if after_word else spans[a][0]
                    edits.append((place, spans[b - 1][1] if b > a else place, joined(right[start:end])))
            text += f"{sentence.written}\n\n"
        yield _Script(text, correctors)
