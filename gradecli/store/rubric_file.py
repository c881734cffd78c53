"""Finds the rubric that `--rubric` names: a built-in one, a teacher's grid, or a workbook of ours."""

import io
import zipfile
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.levels import Level
from gradecli.core.rubrics import BUILT_IN, TRAITS, Band, Criterion, Rubric
from gradecli.core.scale import Scale, common_step
from gradecli.files.file import LOCKED, File, is_locked_office_file, named_file, parsing
from gradecli.files.limits import DOCUMENT_BYTES, Unreadable
from gradecli.intake.documents.word import read_word_tables
from gradecli.store.grids.cells import Cell, stated_points, tidied
from gradecli.store.grids.reading import place_in, read_document_grid, read_sheet_grid
from gradecli.store.grids.rows import MOST_CRITERIA, name_in, scale_of, total_of, trait_in
from gradecli.tables.delimited import DelimitedFile
from gradecli.tables.headers import column_letter, key
from gradecli.tables.table import Row, Table
from gradecli.tables.workbooks import read_sheets

FORMAT = 2

CRITERION, TRAIT, WEIGHT, DESCRIPTION = "Criterion", "Trait", "Weight", "Description"
LOWEST, HIGHEST, STEP = "Lowest mark", "Highest mark", "Step"
BAND, BAND_FROM = "Band", "Lowest total"
SETTING, VALUE = "Setting", "Value"
NAME, VERSION = "Name", "Format version"
TOTAL_LOWEST, TOTAL_HIGHEST, TOTAL_STEP = "Lowest total", "Highest total", "Step of the total"
LEVEL, POINTS, DESCRIPTOR = "Level", "Points", "Descriptor"
BANDS_SHEET, SETTINGS_SHEET, LEVELS_SHEET = "Bands", "Settings", "Levels"

Sheets = dict[str, list[list[str]]]

_MOST_ROWS = 10_000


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
    file, traits = named_file(path), [*TRAITS, *traits]
    try:
        if file.suffix == ".docx":
            rubric = read_document_grid(path, _word_tables(file), traits)
        else:
            rubric = _in_sheets(path, _sheets(file), traits)
    except Unreadable as error:
        raise GradeError(f"{path} cannot be read as a rubric. {error}") from error
    if rubric is None:
        raise GradeError(
            f"{path} is not a rubric: it has no table with criteria one way and levels the other, headed by their "
            'names or points, as in "Proficient (3)". To make one, start from: grade rubric traits -o mine.xlsx'
        )
    return rubric


def _in_sheets(path: Path, sheets: Sheets, traits: list[str]) -> Rubric | None:
    """A teacher's own grid may have a column of traits too, but has none of lowest or highest marks."""
    settings_table, table = (_table_with(path, sheets, titles) for titles in ((SETTING, VALUE), (CRITERION, TRAIT)))
    settings = _settings(settings_table)  # first, since a later format may have other headings
    is_ours = table is not None and any(table.find(title) is not None for title in (LOWEST, HIGHEST))
    grid = None if is_ours else read_sheet_grid(path, sheets, traits)
    if grid or table is None:
        return grid
    others = {BANDS_SHEET: (BAND, BAND_FROM), SETTINGS_SHEET: (SETTING, VALUE), LEVELS_SHEET: (LEVEL, DESCRIPTOR)}
    for name, titles in others.items():
        if any(map(any, sheets.get(name, ()))) and not _table_with(path, {name: sheets[name]}, titles):
            raise GradeError(f'{path.name}: the {name} sheet needs the headings "{titles[0]}" and "{titles[1]}".')
    criteria, natural = _criteria(table, traits, _table_with(path, sheets, (LEVEL, DESCRIPTOR)))
    scale = _total_scale(settings, natural)
    return Rubric(
        name=settings[NAME].text or path.stem,
        criteria=criteria,
        scale=scale,
        bands=_bands(_table_with(path, sheets, (BAND, BAND_FROM)), scale),
        description=settings[DESCRIPTION].text,
    )


def _sheets(file: File) -> Sheets:
    if file.suffix in (".csv", ".tsv", ".txt"):
        return {"": list(islice(DelimitedFile.examine(file), _MOST_ROWS))}
    if file.suffix in (".doc", ".odt", ".pdf", ".rtf", ".pages", ".numbers"):
        raise Unreadable("Save it as .docx or .xlsx, or paste its table into a spreadsheet.")
    return read_sheets(file, fill_merged=True)


def _word_tables(file: File) -> list[tuple[str, list[list[str]]]]:
    data = file.read(DOCUMENT_BYTES)
    if is_locked_office_file(data):
        raise Unreadable(LOCKED)
    with parsing():
        return read_word_tables(zipfile.ZipFile(io.BytesIO(data)))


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


def _cell(table: Table, row: Row, title: str, *, required: bool = True) -> Cell:
    if row.overflow:
        raise GradeError(f"Row {row.number} of {table.name} has more cells than titles. Put commas in double quotes.")
    index = table.column(title) if required else table.find(title)
    if index is None:
        return Cell("", f"{table.name}, row {row.number}")
    text = tidied(row.cells[index]) if title == DESCRIPTOR else " ".join(row.cells[index].split())
    return Cell(text, f"{place_in(table.name, table.sheet)}{column_letter(index)}{row.number}")


def _settings(table: Table | None) -> dict[str, Cell]:
    names = {key(name): name for name in (NAME, DESCRIPTION, TOTAL_LOWEST, TOTAL_HIGHEST, TOTAL_STEP, VERSION)}
    rows = [(_cell(table, row, SETTING), _cell(table, row, VALUE)) for row in table.rows] if table else []
    settings = dict.fromkeys(names.values(), Cell("", "The rubric's settings"))
    settings |= {names[key(name.text)]: value for name, value in rows if key(name.text) in names}
    if settings[VERSION].number("the format version", FORMAT) > FORMAT:
        raise settings[VERSION].mistake("this rubric was made by a newer version of grade. Upgrade to use it.")
    for name, value in rows:
        if value.text and key(name.text) not in names:
            raise name.mistake(f'"{name.text}" is not a setting. The settings are {", ".join(names.values())}.')
    return settings


def _criteria(table: Table, traits: list[str], levels: Table | None) -> tuple[tuple[Criterion, ...], Scale]:
    """The criteria, and the scale that their total has unless the settings give another."""
    rows = list(table.rows)
    if not 0 < len(rows) <= MOST_CRITERIA:
        raise GradeError(f"{table.name} has {len(rows):,} criteria. A rubric has from 1 to {MOST_CRITERIA}.")
    weights = [_cell(table, row, WEIGHT, required=False) for row in rows]
    criteria: list[Criterion] = []
    by_level = _levels(levels, {key(_cell(table, row, CRITERION).text) for row in rows}) if levels else {}
    for row in rows:
        name = name_in(_cell(table, row, CRITERION), criteria)
        scale = by_level.get(key(name)) or _scale(
            _cell(table, row, LOWEST), _cell(table, row, HIGHEST), _cell(table, row, STEP, required=False)
        )
        weight = scale.high if by_level else scale.span
        description = _cell(table, row, DESCRIPTION, required=False).text
        criteria.append(Criterion(name, trait_in(_cell(table, row, TRAIT), traits), scale, weight, description))
    if not by_level and not any(criterion.trait for criterion in criteria):
        raise _cell(table, rows[0], TRAIT).mistake("no criterion has a trait, so there would be nothing to score.")
    if not any(weight.text for weight in weights):
        return tuple(criteria), total_of(criteria) if by_level else _sum_of([criterion.scale for criterion in criteria])
    criteria = [
        replace(criterion, weight=_weight(cell, 1 if by_level else 100))
        for criterion, cell in zip(criteria, weights, strict=True)
    ]
    scales = {criterion.scale for criterion in criteria if criterion.weight}
    if not scales:
        raise weights[0].mistake("every weight is 0. At least one criterion must count toward the total.")
    if by_level:
        return tuple(criteria), total_of(criteria)
    return tuple(criteria), scales.pop() if len(scales) == 1 else Scale(0, 100)


def _levels(table: Table, criteria: set[str]) -> dict[str, Scale]:
    """By the criterion's key. Levels without points stand best first."""
    listed: dict[str, list[Row]] = {}
    for row in table.rows:
        name = _cell(table, row, CRITERION)
        if key(name.text) not in criteria:
            raise name.mistake(f'"{name.text}" is not on the Criteria sheet. Give it the same name on both.')
        listed.setdefault(key(name.text), []).append(row)
    scales = {}
    for criterion, rows in listed.items():
        named, levels = not any(_cell(table, row, POINTS).text for row in rows), []
        for rank, row in enumerate(reversed(rows)):
            name, points, descriptor = (_cell(table, row, title) for title in (LEVEL, POINTS, DESCRIPTOR))
            if stated := stated_points(points.text):
                levels.append(Level(name.text, stated.points, descriptor.text, stated.lowest))
            else:
                worth = rank if named and name.text else points.number("the level's points, such as 3 or 15 to 17")
                levels.append(Level(name.text, worth, descriptor.text))
        scales[criterion] = scale_of(levels, _cell(table, rows[0], CRITERION), named=named)
    return scales


def _weight(cell: Cell, percent_divisor: int) -> float:
    if not cell.text:
        raise cell.mistake("give a weight, or 0 if this criterion does not count toward the total.")
    weight = replace(cell, text=cell.text.removesuffix("%")).number("the weight")
    if weight < 0:
        raise cell.mistake("a weight cannot be negative.")
    return weight / percent_divisor if cell.text.endswith("%") else weight


def _scale(lowest: Cell, highest: Cell, step: Cell) -> Scale:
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
    low, high = round(sum(scale.low for scale in scales), 6), round(sum(scale.high for scale in scales), 6)
    return Scale(low, high, common_step([scale.step for scale in scales]))


def _total_scale(settings: dict[str, Cell], natural: Scale) -> Scale:
    lowest, highest, step = settings[TOTAL_LOWEST], settings[TOTAL_HIGHEST], settings[TOTAL_STEP]
    if lowest.text or highest.text:
        return _scale(lowest, highest, step)
    if step.text:
        return _scale(replace(step, text=str(natural.low)), replace(step, text=str(natural.high)), step)
    return natural


def _bands(table: Table | None, scale: Scale) -> tuple[Band, ...]:
    if table is None:
        return ()
    bands: dict[Band, Cell] = {}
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
