"""A rubric as a workbook for a teacher to edit. `store.rubric_file` reads it."""

import io
from collections.abc import Sequence

from xlsxwriter import Workbook

from gradecli.core import wording
from gradecli.core.rubrics import BUILT_IN, TRAITS, Rubric
from gradecli.core.scale import Scale
from gradecli.reports.spreadsheet.sheet import Column, Sheet, Value
from gradecli.reports.spreadsheet.styles import Styles
from gradecli.store import rubric_file as titles
from gradecli.store.grids.rows import MOST_CRITERIA, total_of

SPARE_ROWS = 6
_NATURAL_TOTAL = {
    False: "If both are empty: the criteria's own scale, or 0 to 100 if they differ.",
    True: "If both are empty: the weights added up, or the average level where levels have no points.",
}
_TEXT, _NUMBER = "typed text wrap middle", "typed centre middle"


def rubric_workbook(rubric: Rubric) -> bytes:
    written = io.BytesIO()
    with Workbook(written, {"in_memory": True}) as book:
        styles = Styles(book)
        fills = {
            "Criteria": _criteria,
            titles.LEVELS_SHEET: _levels,
            titles.BANDS_SHEET: _bands,
            titles.SETTINGS_SHEET: _settings,
            "Traits": _traits,
        }
        for name, fill in fills.items():
            sheet = Sheet(book, styles, name)
            sheet.worksheet.set_landscape()
            fill(sheet, rubric)
    return written.getvalue()


def _start(sheet: Sheet, advice: str, columns: Sequence[Column]) -> None:
    sheet.set_widths([column.width for column in columns])
    sheet.add_line(advice, "wrap middle pale")
    sheet.add_header(columns, height=20)


def _add_rows(sheet: Sheet, styles: Sequence[str], rows: Sequence[Sequence[Value]]) -> None:
    for values in [*rows, *[[None] * len(styles)] * SPARE_ROWS]:
        sheet.add_row(list(zip(values, styles, strict=True)))


def _criteria(sheet: Sheet, rubric: Rubric) -> None:
    numbers = (titles.WEIGHT, titles.LOWEST, titles.HIGHEST, titles.STEP)
    _start(
        sheet,
        "One row for each thing you mark: rename, add or delete rows. The trait is what the model measures for it; "
        "the Traits sheet lists them. Where none fits, as for accuracy about a novel, leave the trait empty and you "
        "will mark it yourself. Weights give each row's part in the total, and 0 leaves it out. "
        "With no weights at all, the marks are simply added up."
        + " The traits below were proposed from your grid's words: check each, and change any that is wrong."
        * any(each.is_proposed for each in rubric.criteria),
        [
            Column(titles.CRITERION, 28),
            Column(titles.TRAIT, 22),
            *(Column(title, 13, "header centre") for title in numbers),
            Column(titles.DESCRIPTION, 56),
        ],
    )
    first_row = sheet.row
    rows = [(each.title, each.trait, each.weight, *_marks(each.scale), each.description) for each in rubric.criteria]
    _add_rows(sheet, [_TEXT, _TEXT, *[_NUMBER] * len(numbers), _TEXT], rows)
    # A warning only, since a model that a user has trained has traits of its own.
    traits = {"validate": "list", "source": f"=Traits!$A$3:$A${len(TRAITS) + 2}", "error_type": "warning"}
    traits["error_message"] = "The bundled models do not measure this. Leave it empty to mark it yourself."
    sheet.worksheet.data_validation(first_row, 1, first_row + MOST_CRITERIA, 1, traits)


def _marks(scale: Scale) -> tuple[Value, ...]:
    return ("See Levels", None, None) if scale.levels else (scale.low, scale.high, scale.step)


def _levels(sheet: Sheet, rubric: Rubric) -> None:
    _start(
        sheet,
        "Optional. One row for each level of a criterion, best first. Points may be a range, such as 15 to 17, or be "
        "left out. A criterion with levels needs no lowest or highest mark, and its weight is what it is worth in the "
        "total.",
        [
            Column(titles.CRITERION, 28),
            Column(titles.LEVEL, 20),
            Column(titles.POINTS, 11, "header centre"),
            Column(titles.DESCRIPTOR, 90),
        ],
    )
    rows: list[Sequence[Value]] = []
    for each in rubric.criteria:
        for level in reversed(each.scale.levels):
            points = level.points if level.lowest is None else f"{level.lowest:g} to {level.points:g}"
            rows.append((each.title, level.name, None if each.scale.named else points, level.descriptor))
    _add_rows(sheet, [_TEXT, _TEXT, _NUMBER, _TEXT], rows)


def _bands(sheet: Sheet, rubric: Rubric) -> None:
    _start(
        sheet,
        "Optional. One row for each grade, such as A to F, with the lowest total that earns it. On totals of 0 to 100 "
        "that might be A 90, B 80, C 70, D 60 and F 0. The Settings sheet sets what the total is out of.",
        [Column(titles.BAND, 18), Column(titles.BAND_FROM, 14, "header centre"), Column(titles.DESCRIPTION, 80)],
    )
    _add_rows(sheet, [_TEXT, _NUMBER, _TEXT], [(band.label, band.lowest, band.description) for band in rubric.bands])


def _settings(sheet: Sheet, rubric: Rubric) -> None:
    columns = [Column(titles.SETTING, 20), Column(titles.VALUE, 36), Column("What it does", 76)]
    _start(sheet, "All of these may be left as they are.", columns)
    # A built-in rubric's are left empty, so that they follow the file's name and the criteria as those are edited.
    own, scale = rubric not in BUILT_IN.values(), rubric.scale
    settings: list[tuple[str, Value, str]] = [
        (titles.NAME, rubric.name, "What reports call the rubric. If empty, this file's name."),
        (titles.DESCRIPTION, rubric.description, "A line for your own reference."),
        (titles.TOTAL_LOWEST, scale.low, "With the next, the scale of the total, such as 0 and 100."),
        (titles.TOTAL_HIGHEST, scale.high, _NATURAL_TOTAL[rubric.is_grid]),
        (titles.TOTAL_STEP, scale.step, "1 for whole marks, 0.5 for halves."),
    ]
    if rubric.is_grid and scale == total_of(rubric.criteria):
        settings[2:] = [(name, None, help_text) for name, _, help_text in settings[2:]]
    for name, value, help_text in settings:
        sheet.add_row([(name, "row bold"), (value if own else None, "typed left wrap"), (help_text, "row grey wrap")])
    sheet.add_row([(titles.VERSION, "row bold"), (titles.FORMAT, "row left"), ("Do not change.", "row grey")])


def _traits(sheet: Sheet, _: Rubric) -> None:
    columns = [Column("Trait", 22), Column("What it measures", 60), Column("Made for", 50)]
    _start(sheet, f"For reference. {wording.NOT_CHECKED}", columns)
    made_for = {each.trait: rubric.description for rubric in reversed(BUILT_IN.values()) for each in rubric.criteria}
    for trait, description in TRAITS.items():
        use = made_for.get(trait, "").partition(":")[0].rstrip(".")
        sheet.add_row([(trait, "row bold"), (description, "row"), (use, "row grey")])
