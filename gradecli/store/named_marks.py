"""In a `.jsonl` report a mark on a named scale is its name, such as B. Everywhere inside it is a number."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from gradecli.core import wording
from gradecli.core.reached import levels_reached
from gradecli.core.records import Mark, Result
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.store.typed_marks import parse_mark

Line = dict[str, Any]


def line_of(result: Result, rubric: Rubric) -> Line:
    line = _converted(result.to_json(), rubric, lambda mark, criterion: criterion.scale.stored(mark))
    for criterion in rubric.criteria:
        if criterion.scale.named and (score := result.scores.get(criterion.name)):
            line["scores"][criterion.name]["range"] = wording.likely_range(score, criterion.scale)
    levels = {name: asdict(reached) for name, reached in levels_reached(rubric, result.final_marks()).items()}
    if rubric.is_quiz and (total := rubric.total(result.final_marks())) is not None:
        line["total"] = rubric.scale.stored(total)
    return line | ({"levels": levels} if levels else {})


def result_of(line: Line, rubric: Rubric, place: str) -> Result:
    """Raises ValueError, naming the field, where it is not such a line."""
    result = Result.from_json(line)
    if not any(criterion.scale.has_names for criterion in rubric.criteria):
        return result

    def number(mark: Mark, criterion: Criterion) -> Mark | None:
        return parse_mark(mark, criterion, place) if isinstance(mark, str) else mark

    return Result.from_json(_converted(line, rubric, number))


def _converted(line: Line, rubric: Rubric, convert: Callable[[Mark, Criterion], Mark | None]) -> Line:
    for criterion in (each for each in rubric.criteria if each.scale.has_names):
        score = line.get("scores", {}).get(criterion.name, {})
        by_criterion = [(line.get(field, {}), criterion.name) for field in ("teacher_marks", "stale_marks")]
        for holder, key in ((score, "mark"), (score, "teacher"), *by_criterion):
            if holder.get(key) is not None:
                holder[key] = convert(holder[key], criterion)
    return line
