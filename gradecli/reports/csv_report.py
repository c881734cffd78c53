"""The `.csv` report: one row a student, without the essays."""

import csv
from collections.abc import Iterator
from pathlib import Path

from gradecli.core import wording
from gradecli.core.records import Result
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded
from gradecli.store.recognition import CHECK_COLUMN, row_check
from gradecli.tables.formula_guard import Cell, harmless


def write_csv(graded: Graded, path: Path) -> None:
    # Without the byte order mark Excel shows accented names wrongly.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        kept = list(dict.fromkeys(column for result in graded for column in result.columns))
        for index, result in enumerate(graded):
            headers, values = zip(*_cells(result, graded.info.rubric, kept), strict=True)
            if not index:
                writer.writerow([*map(harmless, headers), CHECK_COLUMN])
            row = [harmless(value) for value in values]
            writer.writerow([*row, row_check(row)])


def _cells(result: Result, rubric: Rubric, kept: list[str]) -> Iterator[tuple[str, Cell]]:
    yield from (("id", result.id), ("name", result.name), ("class", result.class_name), ("status", result.status))
    final = result.final_marks()
    for criterion in rubric.criteria:
        yield criterion.name, final.get(criterion.name)
    if wording.has_total(rubric):
        yield "total", rubric.total(final)
    if rubric.bands:
        yield "band", wording.band_label(rubric, final)
    yield "review", "yes" if result.review else "no"
    yield "flags", " ".join(flag.code for flag in result.flags)
    yield "reason", " ".join(wording.concerns(result))
    yield "comment", result.comment
    for criterion in rubric.criteria:
        score = result.scores.get(criterion.name)
        yield f"{criterion.name}_teacher", result.teacher_marks.get(criterion.name)
        yield f"{criterion.name}_suggested", score.mark if score else None
        for part in ("raw", "low", "high", "confidence"):
            yield f"{criterion.name}_{part}", getattr(score, part) if score else None
    yield from (("words", result.words), ("late", "yes" if result.late else "no"), ("source", result.source))
    yield "left_out", wording.left_out(result)
    yield "notes", " ".join(result.notes)
    yield "stale_marks", wording.marks_by_name(result.stale_marks, rubric)
    yield "stale_comment", result.stale_comment
    for column in kept:
        yield f"input_{column}", result.columns.get(column)
    yield "reading_level", result.reading_level
    yield "text_hash", result.text_hash
