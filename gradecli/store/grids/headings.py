"""Finds the row that names a grid's levels, and what each column holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gradecli.core.levels import runs_upward, standing
from gradecli.store.grids.cells import Cell, Stated, stated_points
from gradecli.tables.headers import IDENTIFIERS, key

Cells = Sequence[Sequence[Cell]]

_ROLES = {
    "criterion": r"(\w*(criteri(a|on))\w*|categor(y|ies)|dimensions?|skills?|elements?|areas?|aspects?|components?"
    r"|strands?|domains?|focus|features?|objectives?|rubric|(learning)?(outcome|target)s?)",
    "trait": r"traits?|measuredby",
    "weight": r"weight(ing|age|s)?|multiplier|factor|percent(age)?(of(the)?(total|grade))?|of(total|grade)",
    "most": r"max(imum)?(points|pts|marks?|score)?|(points|pts|marks)(possible|available)|possible(points|score)?"
    r"|outof|worth|value|pointvalue",
    "points": r"points?|pts|marks",
    "score": r"(your|my|student|total|weighted|final|self|peer|teacher)?(points?|pts|scores?|marks?|grade|total)"
    r"(earned|awarded|given|range)?|range|self|peer|teacher|selfassessment",
    "description": r"descript(ion|or)s?|details|definition|question|lookfors?",
    "levels": r"(performance|achievement)?(ratings?|levels?|bands?|scale)(of(performance|achievement|mastery))?",
    "other": r"(teachers?)?(comments?|feedback|notes?)|standards?|ccss|no|number|id",
}
WEIGHT_ROLES = ("weight", "most", "points", "score")
ABOUT_LEVELS = ("points", "score", "levels")
_ABOUT_THE_CLASS = re.compile(r"(name|date|period|class|room|unit|week|term|year|draft|due)\b[ :#]*([\d_]|$)", re.I)
_SEARCHED_ROWS = 40
_MOST_WORDS = 8
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.IGNORECASE)


@dataclass(frozen=True)
class LevelHeading:
    columns: tuple[int, ...]
    name: str = ""
    points: Stated | None = None


@dataclass(frozen=True)
class Headings:
    rows: range  # empty where the grid has none
    levels: tuple[LevelHeading, ...]
    roles: dict[int, str]  # of the other columns, "" where a title says nothing
    is_sure: bool = False  # the names or the points run in order, as no row of criteria would

    @property
    def runs_upward(self) -> bool | None:
        by_points = direction(level.points for level in self.levels)
        return runs_upward([level.name for level in self.levels]) if by_points is None else by_points

    def column(self, role: str) -> int | None:
        return next((column for column, each in self.roles.items() if each == role), None)


def role_of(title: str) -> str:
    plain = key(re.sub(r"\(.*\)|/ ?\d+", "", title[:100], flags=re.DOTALL)) or ("weight" if "%" in title else "")
    return next((role for role, titles in _ROLES.items() if re.fullmatch(titles, plain)), "other" * (title == "#"))


def direction(points: Iterable[Stated | None]) -> bool | None:
    """Whether they rise. None unless all are there, and they all rise or all fall."""
    listed = list(points)
    numbers = [each.points for each in listed if each]
    rises = {after > before for before, after in pairwise(numbers) if after != before}
    return rises.pop() if len(rises) == 1 and len(numbers) == len(listed) else None


def find_headings(cells: Cells) -> Headings:
    """Failing any, every column but the first is taken for a level, which then needs points in each cell."""
    for at, row in enumerate(cells[:_SEARCHED_ROWS]):
        if any(_ABOUT_THE_CLASS.match(cell.text) for cell in row):
            continue
        if _is_a_criterion(row) and all(map(_is_a_criterion, cells[at + 1 : at + 2])):
            break
        rows = range(at, at + 1)
        while rows.stop < len(cells) - 1 and len(rows) < 3 and _continues(cells[rows.stop], row):
            rows = range(at, rows.stop + 1)
        headings = _headings(cells, rows)
        is_titled = "criterion" in headings.roles.values() or "trait" in headings.roles.values()
        is_list = not headings.levels and any(role in WEIGHT_ROLES for role in headings.roles.values())
        # A column of students' ids or row numbers also runs in order.
        is_numbering = key(row[0].text) in (*IDENTIFIERS, "no", "number") or row[0].text == "#"
        is_numbering |= row[0].text.isdigit()
        if (len(headings.levels) > 1 or is_list) and (is_titled or (headings.is_sure and not is_numbering)):
            return headings
    width = len(cells[0]) if cells else 0
    return Headings(range(0), tuple(LevelHeading((column,)) for column in range(1, width)), {0: ""})


def opens_with_a_level(cells: Cells) -> bool:
    """Whether the corner is itself a level's heading, as where a holistic rubric has no column of criteria."""
    headings = find_headings(cells)
    if not headings.is_sure or headings.levels[0].columns[0] != 1:
        return False
    corner = _level((0,), [cells[row][0] for row in headings.rows])
    levels = (corner, *headings.levels)
    if any(level.name for level in levels) and standing(corner.name) is None:
        return False
    if not all(level.points for level in levels):  # "Writing skills" sounds like a level too, but heads several rows
        is_one_row = len(cells) == headings.rows.stop + 1
        return is_one_row and runs_upward([level.name for level in levels]) == headings.runs_upward
    first, *steps = (b.points.points - a.points.points for a, b in pairwise(levels) if a.points and b.points)
    return any(step and 0 < first / step < 2 for step in steps)  # a total, such as "20 points", is further off


def _is_a_criterion(row: Sequence[Cell]) -> bool:
    """A name and then descriptors with their points, which would pass for headings."""
    stated = [stated_points(cell.text) for cell in row[1:] if cell.text]
    words = [each.words for each in stated if each and each.words]
    if not row[0].text or role_of(row[0].text) or len(words) < max(len(stated), 2):
        return False
    return runs_upward(words) is None or all(len(each.split()) > 2 for each in words)


def _continues(row: Sequence[Cell], first: Sequence[Cell]) -> bool:
    """Whether a row is a second line of headings, such as the levels' points under their names."""
    corner = row[0].text
    above, rest = ([cell.text for cell in each[1:] if cell.text and not role_of(cell.text)] for each in (first, row))
    is_heading = (
        corner in ("", first[0].text)
        or role_of(corner) in ABOUT_LEVELS
        or key(corner).startswith(("criteri", "categor"))
    )
    if len(set(rest)) < 2 or not is_heading:
        return False
    if all(_is_only_points(text) or _DATE.fullmatch(text) for text in rest):
        return True
    lacks_names = len(set(above)) < 2 or all(
        _is_only_points(text) or text.lower().startswith("level") for text in above
    )
    return lacks_names and all(len(text.split()) <= _MOST_WORDS // 2 for text in rest)


def _is_only_points(text: str) -> bool:
    stated = stated_points(text, is_heading=True)
    return stated is not None and not stated.words


def _headings(cells: Cells, rows: range) -> Headings:
    titles = [[cells[row][column] for row in rows] for column in range(len(cells[0]))]
    # A title that spans the levels, such as "Performance", names none of them.
    for line in range(len(rows) - 1):
        if len({stack[line].text for stack in titles[1:] if not role_of(stack[line].text)} - {""}) < 2:
            for stack in (stack for stack in titles[1:] if role_of(stack[line].text) in ("", "levels")):
                stack[line] = replace(stack[line], text="")
    # Saved as .csv, a name that was merged over two columns of points is left in the first.
    for before, stack in pairwise(titles[1:]):
        if not stack[0].text and _is_only_points(stack[-1].text) and not role_of(before[0].text):
            stack[0] = replace(stack[0], text=before[0].text)
    texts = [list(dict.fromkeys(cell.text for cell in stack if cell.text)) for stack in titles]
    roles = {column: _role(stack) for column, stack in enumerate(texts)}
    inside = [column for column in range(1, len(texts)) if texts[column] and roles[column] in ("", "levels")]
    inside = [column for column in inside if texts[column] != texts[0]]
    if inside and texts[0] and not roles[0] and "criterion" in list(roles.values())[inside[-1] :]:
        inside.insert(0, 0)  # the criteria stand on the right
    pointed = [column for column in inside if any(stated_points(text, is_heading=True) for text in texts[column])]
    if len(pointed) > 1 and 2 * len(pointed) > len(inside):
        ends = [column for column in inside if column in pointed or standing(texts[column][0]) is not None]
        inside = [column for column in inside if ends[0] <= column <= ends[-1]]
    if not inside or any(len(texts[column][0].split("\n")[0].split()) > _MOST_WORDS for column in inside):
        return Headings(rows, (), roles)
    groups = _grouped(inside, texts, roles)
    levels = tuple(_level(group, [cell for column in group for cell in titles[column]]) for group in groups)
    if len({level.name for level in levels}) == 1:  # such as "4 stars", "3 stars"
        levels = tuple(replace(level, name="") for level in levels)
    others = {column: role for column, role in roles.items() if not any(column in group for group in groups)}
    headings = Headings(rows, levels, others)
    return replace(headings, is_sure=headings.runs_upward is not None)


def _role(titles: list[str]) -> str:
    """Any title that is not a usual one makes the column a level's, as in "Proficient" over "Points"."""
    roles = list(map(role_of, titles))
    return roles[0] if roles and all(roles) else ""


def _grouped(inside: list[int], texts: list[list[str]], roles: dict[int, str]) -> list[tuple[int, ...]]:
    """A level may take several columns: under one merged heading, or with its points beside its descriptor."""
    after = (column for column in range(inside[-1] + 1, len(texts)) if texts[column])
    if all(roles[column] == "levels" and texts[column] == texts[inside[0]] for column in inside):
        return [(column,) for column in range(inside[0], next(after, len(texts)))]
    groups: list[list[int]] = []
    for column in range(inside[0], len(texts)):
        if column in inside and not (groups and texts[column][0] == texts[groups[-1][0]][0]):
            groups.append([column])
        elif column <= inside[-1] or (groups[-1][-1] == column - 1 and len(groups[-1]) < len(groups[0])):
            groups[-1].append(column)
    return list(map(tuple, groups))


def _level(columns: tuple[int, ...], titles: list[Cell]) -> LevelHeading:
    names: list[str] = []
    numbers: list[Stated] = []
    for cell in titles:
        if _DATE.fullmatch(cell.text):
            raise cell.mistake("the spreadsheet has turned a range of points into a date. Type it as 3 to 4.")
        for line in cell.text.split("\n"):
            stated = stated_points(line, is_heading=True)
            words = re.sub(r"^\((.*)\)$", r"\1", stated.name or stated.words if stated else line)
            if stated and role_of(words) == "levels":  # "Level 3" is a name, and failing any others its points too
                words, stated = line, replace(stated, is_sure=False)
            elif stated:
                stated = replace(stated, is_sure=True)
            words = re.sub(r"^\d ?[.:=–—-] ?(?=\D)", "", words)  # "3 - Secure (90-100%)"
            names += [words] * bool(key(words) and not role_of(words))
            numbers += filter(None, [stated])
    numbers = [each for each in numbers if each.is_sure] or numbers
    ranges = [each for each in numbers if each.lowest < each.points]
    numbers = numbers if len(columns) > 1 else (ranges or numbers)[-1:]
    points = Stated(min(each.lowest for each in numbers), max(each.points for each in numbers)) if numbers else None
    named = [name for name in names if not any(map(str.isdigit, name))] or names
    return LevelHeading(columns, named[0] if named else "", points)
