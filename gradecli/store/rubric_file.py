"""Finds the rubric that `--rubric` names: a built-in one, or a teacher's own spreadsheet."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import BUILT_IN, TRAITS, Band, Criterion, Rubric
from gradecli.core.scale import Scale
from gradecli.files.file import named_file
from gradecli.files.limits import Unreadable
from gradecli.tables.delimited import DelimitedFile
from gradecli.tables.headers import column_letter, key
from gradecli.tables.table import Row, Table, parse_number
from gradecli.tables.workbooks import read_sheets

FORMAT = 1
MOST_CRITERIA = 40
LONGEST_NAME = 80

CRITERION, TRAIT, WEIGHT, DESCRIPTION = "Criterion", "Trait", "Weight", "Description"
LOWEST, HIGHEST, STEP = "Lowest mark", "Highest mark", "Step"
BAND, BAND_FROM = "Band", "Lowest total"
SETTING, VALUE = "Setting", "Value"
NAME, VERSION = "Name", "Format version"
TOTAL_LOWEST, TOTAL_HIGHEST, TOTAL_STEP = "Lowest total", "Highest total", "Step of the total"
BANDS_SHEET, SETTINGS_SHEET = "Bands", "Settings"

Sheets = dict[str, list[list[str]]]

_MOST_ROWS = 10_000
_NO_TRAIT = {"", "teacher", "none", "me", "you", "na"}
# Reports have columns of their own with these titles.
_RESERVED = {"id", "name", "class", "status", "total", "band", "comment", "review", "flags", "reason", "words", "late"}
_BUILT_IN_NAMES = {each.title: each.name for rubric in BUILT_IN.values() for each in rubric.criteria}


@dataclass(frozen=True)
class _Cell:
    text: str
    place: str

    def mistake(self, what: str) -> GradeError:
        return GradeError(f"{self.place}: {what}")

    def number(self, what: str, default: float | None = None) -> float:
        number = parse_number(self.text) if self.text else default
        if number is None:
            raise self.mistake(f'{what} must be a number, not "{self.text[:40]}".' if self.text else f"give {what}.")
        return int(number) if number == int(number) else number


def load_rubric(name_or_path: str | Path, traits: Collection[str] = ()) -> Rubric:
    """`traits` are those that a user's own model measures, which a rubric file may name beside the bundled ones."""
    path = Path(name_or_path)
    if built_in := BUILT_IN.get(str(name_or_path).strip().lower()):
        return built_in
    if not path.is_file():
        raise GradeError(
            f'There is no rubric or file "{name_or_path}". The built-in rubrics are {", ".join(BUILT_IN)}. '
            "To make your own: grade rubric traits -o mine.xlsx"
        )
    sheets = _sheets(path)
    settings = _settings(_table_with(path, sheets, (SETTING, VALUE)))
    table = _table_with(path, sheets, (CRITERION, TRAIT))
    for name, titles in ((BANDS_SHEET, (BAND, BAND_FROM)), (SETTINGS_SHEET, (SETTING, VALUE))):
        if any(map(any, sheets.get(name, ()))) and not _table_with(path, {name: sheets[name]}, titles):
            raise GradeError(f'{path.name}: the {name} sheet needs the headings "{titles[0]}" and "{titles[1]}".')
    if table is None:
        raise GradeError(
            f'{path} is not a rubric: it needs the headings "{CRITERION}" and "{TRAIT}". '
            "Start from: grade rubric traits -o mine.xlsx"
        )
    criteria, natural = _criteria(table, [*TRAITS, *traits])
    scale = _total_scale(settings, natural)
    return Rubric(
        name=settings[NAME].text or path.stem,
        criteria=criteria,
        scale=scale,
        bands=_bands(_table_with(path, sheets, (BAND, BAND_FROM)), scale),
        description=settings[DESCRIPTION].text,
    )


def _sheets(path: Path) -> Sheets:
    file = named_file(path)
    try:
        if path.suffix.lower() in (".csv", ".tsv", ".txt"):
            return {"": list(islice(DelimitedFile.examine(file), _MOST_ROWS))}
        return read_sheets(file)
    except Unreadable as error:
        raise GradeError(f"{path} cannot be read as a rubric. {error}") from error


def _table_with(path: Path, sheets: Sheets, titles: tuple[str, str]) -> Table | None:
    """The rows under the first row with both titles. A rubric's rows look too much like headings to guess."""
    for sheet, grid in sheets.items():
        filled = [(number, cells) for number, cells in enumerate(grid, 1) if any(map(str.strip, cells))]
        for start, headers in filled:
            if set(map(key, titles)) <= set(map(key, headers)):
                width = len(headers)
                rows = [
                    Row(number, cells + [""] * (width - len(cells)), "".join(cells[width:]).strip())
                    for number, cells in filled
                    if number > start and cells != headers
                ]
                return Table(path.name, headers, rows, sheet)
    return None


def _cell(table: Table, row: Row, title: str, *, required: bool = True) -> _Cell:
    where = f"{table.name}, {table.sheet}!" if table.sheet else f"{table.name}, cell "
    if row.overflow:
        raise GradeError(f"Row {row.number} of {table.name} has more cells than titles. Put commas in double quotes.")
    index = table.column(title) if required else table.find(title)
    if index is None:
        return _Cell("", f"{table.name}, row {row.number}")
    return _Cell(" ".join(row.cells[index].split()), f"{where}{column_letter(index)}{row.number}")


def _settings(table: Table | None) -> dict[str, _Cell]:
    names = {key(name): name for name in (NAME, DESCRIPTION, TOTAL_LOWEST, TOTAL_HIGHEST, TOTAL_STEP, VERSION)}
    rows = [(_cell(table, row, SETTING), _cell(table, row, VALUE)) for row in table.rows] if table else []
    settings = dict.fromkeys(names.values(), _Cell("", "The rubric's settings"))
    settings |= {names[key(name.text)]: value for name, value in rows if key(name.text) in names}
    if settings[VERSION].number("the format version", FORMAT) > FORMAT:
        raise settings[VERSION].mistake("this rubric was made by a newer version of grade. Upgrade to use it.")
    for name, value in rows:
        if value.text and key(name.text) not in names:
            raise name.mistake(f'"{name.text}" is not a setting. The settings are {", ".join(names.values())}.')
    return settings


def _criteria(table: Table, traits: list[str]) -> tuple[tuple[Criterion, ...], Scale]:
    """The criteria, and the scale that their total has unless the settings give another."""
    rows = list(table.rows)
    if not 0 < len(rows) <= MOST_CRITERIA:
        raise GradeError(f"{table.name} has {len(rows):,} criteria. A rubric has from 1 to {MOST_CRITERIA}.")
    weights = [_cell(table, row, WEIGHT, required=False) for row in rows]
    criteria: list[Criterion] = []
    for row in rows:
        name = _name(_cell(table, row, CRITERION), criteria)
        scale = _scale(_cell(table, row, LOWEST), _cell(table, row, HIGHEST), _cell(table, row, STEP, required=False))
        description = _cell(table, row, DESCRIPTION, required=False).text
        criteria.append(Criterion(name, _trait(_cell(table, row, TRAIT), traits), scale, scale.span, description))
    if not any(criterion.trait for criterion in criteria):
        raise _cell(table, rows[0], TRAIT).mistake("no criterion has a trait, so there would be nothing to score.")
    if not any(weight.text for weight in weights):
        return tuple(criteria), _sum_of([criterion.scale for criterion in criteria])
    criteria = [replace(criterion, weight=_weight(cell)) for criterion, cell in zip(criteria, weights, strict=True)]
    scales = {criterion.scale for criterion in criteria if criterion.weight}
    if not scales:
        raise weights[0].mistake("every weight is 0. At least one criterion must count toward the total.")
    return tuple(criteria), scales.pop() if len(scales) == 1 else Scale(0, 100)


def _name(cell: _Cell, earlier: list[Criterion]) -> str:
    if not key(cell.text):
        raise cell.mistake("give the criterion a name, or delete its row.")
    if len(cell.text) > LONGEST_NAME:
        raise cell.mistake(f"a name has at most {LONGEST_NAME} characters. Put the rest under {DESCRIPTION}.")
    if key(cell.text) in _RESERVED:
        raise cell.mistake(
            f'reports have a "{cell.text}" column of their own. Rename the criterion, or delete its row.'
        )
    if any(key(criterion.name) == key(cell.text) for criterion in earlier):
        raise cell.mistake(f'"{cell.text}" is already a criterion. Give each a name of its own.')
    return _BUILT_IN_NAMES.get(cell.text, cell.text)


def _trait(cell: _Cell, traits: list[str]) -> str | None:
    known = {key(trait): trait for trait in traits}
    typed = key(cell.text)
    if trait := known.get(typed) or known.get(typed.replace("isation", "ization")):
        return trait
    if typed in _NO_TRAIT:
        return None
    guess = "".join(f" Did you mean {known[close]}?" for close in get_close_matches(typed, known, 1, 0.75))
    raise cell.mistake(
        f'"{cell.text[:40]}" is not a trait.{guess} Leave the cell empty to mark this criterion yourself, '
        f"or choose from {', '.join(known.values())}."
    )


def _weight(cell: _Cell) -> float:
    if not cell.text:
        raise cell.mistake("give a weight, or 0 if this criterion does not count toward the total.")
    weight = replace(cell, text=cell.text.removesuffix("%")).number("the weight")
    if weight < 0:
        raise cell.mistake("a weight cannot be negative.")
    return weight / 100 if cell.text.endswith("%") else weight


def _scale(lowest: _Cell, highest: _Cell, step: _Cell) -> Scale:
    low, high = lowest.number("the lowest mark"), highest.number("the highest mark")
    if high <= low:
        raise highest.mistake(f"the highest mark must be above the lowest, which is {low:g}.")
    apart = step.number("the step between marks", 1)
    if apart <= 0:
        raise step.mistake("the step must be above 0: 1 for whole marks, 0.5 for halves.")
    try:
        return Scale(low, high, apart)
    except GradeError as error:
        raise (step if step.text else highest).mistake(str(error)) from error


def _sum_of(scales: list[Scale]) -> Scale:
    step = math.gcd(*(round(scale.step * 1e6) for scale in scales)) / 1e6
    low, high = round(sum(scale.low for scale in scales), 6), round(sum(scale.high for scale in scales), 6)
    return Scale(low, high, int(step) if step.is_integer() else step)


def _total_scale(settings: dict[str, _Cell], natural: Scale) -> Scale:
    lowest, highest, step = settings[TOTAL_LOWEST], settings[TOTAL_HIGHEST], settings[TOTAL_STEP]
    if lowest.text or highest.text:
        return _scale(lowest, highest, step)
    if step.text:
        return _scale(replace(step, text=str(natural.low)), replace(step, text=str(natural.high)), step)
    return natural


def _bands(table: Table | None, scale: Scale) -> tuple[Band, ...]:
    if table is None:
        return ()
    bands: dict[Band, _Cell] = {}
    for row in table.rows:
        label, start = _cell(table, row, BAND), _cell(table, row, BAND_FROM)
        if start.text.endswith("%"):
            raise start.mistake(f"give a total from {scale.low:g} to {scale.high:g}, not a percentage.")
        lowest = start.number("the band's lowest total")
        if not label.text or any(band.label == label.text for band in bands):
            raise label.mistake("give each band a name of its own, such as B.")
        if lowest > scale.high:
            raise start.mistake(
                f"nobody could reach {lowest:g}: totals run from {scale.low:g} to {scale.high:g}. "
                "Change it, or the highest total on the Settings sheet."
            )
        if any(band.lowest == lowest for band in bands):
            raise start.mistake(f"another band starts at {lowest:g} too.")
        bands[Band(label.text, lowest, _cell(table, row, DESCRIPTION, required=False).text)] = start
    ordered = sorted(bands, key=lambda band: band.lowest, reverse=True)
    if len(ordered) > 1 and 0 < ordered[0].lowest < 1 < scale.high:
        raise bands[ordered[0]].mistake(f"give a total from {scale.low:g} to {scale.high:g}, not a percentage.")
    if ordered and ordered[-1].lowest > scale.low:
        raise bands[ordered[-1]].mistake(f"the lowest band must start at {scale.low:g}, so that every total has one.")
    return tuple(ordered)
