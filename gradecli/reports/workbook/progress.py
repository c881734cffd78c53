"""The Progress sheet: how the class and each student have moved since the earlier report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from gradecli.core import wording
from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion
from gradecli.core.run_info import Graded
from gradecli.core.scale import Scale
from gradecli.marking.progress import Change, ClassChange, changes
from gradecli.reports.overview import Overview
from gradecli.reports.spreadsheet.sheet import Cell, Sheet
from gradecli.store.workbook import layout

_LOOKS = {1: "bold green", -1: "bold rust", 0: "grey"}
_ARROWS = {1: "▲ ", -1: "▼ ", 0: ""}
_BY_CRITERION = ("Students", "Mean before", "Mean now", "Like for like", "95% margin", "Real rises", "Real falls")
_FEWEST_COLUMNS = len(_BY_CRITERION) + 1
_EXPLANATION = (
    "A change is real, and has an arrow, only when it exceeds the error of two marks. Unless both marks are yours, it "
    "must also hold like for like: with the earlier text marked again by this model, on this scale. A harder or easier "
    "assignment moves marks too. After typing marks, grade again with --marks to bring this sheet up to date."
)


@dataclass(frozen=True)
class _Student:
    id: str
    name: str
    changes: dict[str, Change]
    note: str


def write_progress(sheet: Sheet, graded: Graded, overview: Overview) -> None:
    rubric = overview.rubric
    students = [_Student(result.id, result.name, changes(result, rubric), _note(result)) for result in graded]
    criteria = [each for each in rubric.criteria if any(each.name in student.changes for student in students)]
    columns = max(2 * len(criteria) + 2, _FEWEST_COLUMNS + 2)
    sheet.set_widths([overview.id_width, 22, *[11.5] * columns])
    sheet.worksheet.set_landscape()
    sheet.add_line("Progress since the earlier report", "title", 30)
    sheet.add_line(_EXPLANATION, "wrap middle pale")
    sheet.add_line("By trait", "heading", 32)
    titles = [(1, title, "header centre") for title in _BY_CRITERION]
    sheet.add_spans([(2, "Criterion", "header"), *titles, (columns - len(titles), "The class", "header")])
    for criterion in criteria:
        found = [student.changes[criterion.name] for student in students if criterion.name in student.changes]
        _add_criterion(sheet, criterion, found, columns - len(titles))
    sheet.add_line("By student", "heading", 32)
    spare = columns - 2 * len(criteria)
    above = [(2, criterion.title, "header centre edge") for criterion in criteria]
    sheet.add_spans([(2, "Student", "header"), *above, (spare, "", "header")])
    pair = [(1, "Before, now", "header centre edge"), (1, "Change", "header centre")]
    sheet.add_spans(
        [(1, layout.ID, "header"), (1, layout.NAME, "header"), *pair * len(criteria), (spare, "Note", "header")]
    )
    for student in students:
        cells: list[Cell] = [(student.id, "text row wrap"), (student.name, "row wrap")]
        cells += [
            cell for criterion in criteria for cell in _cells(student.changes.get(criterion.name), criterion.scale)
        ]
        sheet.add_row([*cells, (student.note, "row small grey edge indent"), *[(None, "row")] * (spare - 1)])
    sheet.keep_ids_as_text()


def _add_criterion(sheet: Sheet, criterion: Criterion, found: Sequence[Change], verdict_columns: int) -> None:
    moves = [change.like_for_like for change in found if change.like_for_like is not None]
    together, directions = ClassChange.of(moves) if moves else None, Counter(change.direction for change in found)
    means = fmean(change.before for change in found), fmean(change.now for change in found)
    cells: list[Cell] = [
        (len(found), "count"),
        *((criterion.scale.stored(mean), "hundredths") for mean in means),
        (together.mean if together else None, "signed"),
        (together.margin if together else None, "hundredths"),
        (directions[1], "count"),
        (directions[-1], "count"),
    ]
    verdict, look = "Too few to tell", _LOOKS[0]
    if together and together.margin is not None:
        verdict = {1: "▲ A real rise", -1: "▼ A real fall", 0: "Within the error"}[together.direction]
        look = _LOOKS[together.direction]
    figures = [(1, value, f"row centre {style}") for value, style in cells]
    sheet.add_spans([(2, criterion.title, "row bold"), *figures, (verdict_columns, verdict, f"row {look}")])


def _cells(change: Change | None, scale: Scale) -> list[Cell]:
    if change is None:
        return [(None, "row edge"), (None, "row")]
    size = f"{_ARROWS[change.direction]}{change.size:+g}" if change.size else "0"
    marks = " → ".join(wording.mark(scale.stored(mark)) for mark in (change.before, change.now))
    return [(marks, "row centre edge wrap"), (size, f"row centre {_LOOKS[change.direction]}")]


def _note(result: Result) -> str:
    if not result.earlier:
        return "No earlier mark."
    if not result.final_marks():
        return f"{wording.STATUSES[result.status]} this time."
    if result.text and result.text_hash == result.earlier.text_hash:
        return "The same text."
    return "Held back last time." * result.earlier.held_back
