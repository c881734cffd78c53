"""The `.csv` report: one row a student, without the essays."""

import csv
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from gradecli.core import wording
from gradecli.core.reached import Reached, levels_reached
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded
from gradecli.core.scale import Scale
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


def _stored(mark: Mark | None, scale: Scale) -> Cell:
    return None if mark is None else scale.stored(mark)


def _cells(result: Result, rubric: Rubric, kept: list[str]) -> Iterator[tuple[str, Cell]]:
    yield from (("id", result.id), ("name", result.name), ("class", result.class_name), ("status", result.status))
    final = result.final_marks()
    for criterion in rubric.criteria:
        yield criterion.name, _stored(final.get(criterion.name), criterion.scale)
    if wording.has_total(rubric):
        yield "total", _stored(rubric.total(final), rubric.scale)
    if rubric.bands:
        yield "band", wording.band_label(rubric, final)
    yield "review", "yes" if result.review else "no"
    yield "flags", " ".join(flag.code for flag in result.flags)
    yield "reason", " ".join(wording.concerns(result))
    yield "comment", result.comment
    reached = levels_reached(rubric, final)
    for criterion in rubric.criteria:
        score, scale = result.scores.get(criterion.name), criterion.scale
        yield f"{criterion.name}_teacher", _stored(result.teacher_marks.get(criterion.name), scale)
        yield f"{criterion.name}_suggested", _stored(score.mark if score else None, scale)
        for part in ("raw", "low", "high", "confidence"):
            value = getattr(score, part) if score else None
            yield f"{criterion.name}_{part}", _stored(value, scale) if part in ("low", "high") else value
        if rubric.marks_answers:
            answer = result.answers.get(criterion.name)
            yield f"{criterion.name}_answer", answer.text if answer else None
            yield f"{criterion.name}_group", answer.group if answer else None
            yield f"{criterion.name}_points", result.reasons.get(criterion.name)
        if rubric.is_grid and scale.levels:
            for part, text in asdict(reached.get(criterion.name, Reached())).items():
                yield f"{criterion.name}_{part}", text
    yield from (("words", result.words), ("late", "yes" if result.late else "no"), ("source", result.source))
    yield "left_out", wording.left_out(result)
    yield "notes", wording.all_notes(result, rubric)
    yield "stale_marks", wording.marks_by_name(result.stale_marks, rubric)
    yield "stale_comment", result.stale_comment
    for column in kept:
        yield f"input_{column}", result.columns.get(column)
    yield "reading_level", result.reading_level
    yield "text_hash", result.text_hash
