"""Reads a user's own table of marked essays."""

import math
import re
from pathlib import Path
from statistics import fmean

from gradecli.core.errors import GradeError
from gradecli.core.scale import Scale
from gradecli.tables.columns import id_column, text_column
from gradecli.tables.headers import key
from gradecli.tables.raters import rater_of
from gradecli.tables.table import Row, Table, parse_number, read_table
from trainer.corpora.corpus import Corpus, MarkedEssay
from trainer.messages import say
from trainer.request import Request

_PROMPT_TITLES = ("prompt", "prompt id", "prompt name", "essay set", "topic", "assignment")
_NOT_A_MARK = re.compile(
    r"(.*_)?(id|age|year|class|period|section|fold|split|level|gender|date|time|attempt|words|count|length|number|no|index)"
)
_NO_MARK = ("", "na", "nan", "none", "absent")


def read_own_table(path: Path, request: Request) -> list[MarkedEssay]:
    table = read_table(path)
    rows = list(table.rows)
    text, identity = text_column(table, request.text), id_column(table, request.id)
    titled = (at for title in _PROMPT_TITLES if (at := table.find(title)) is not None and at != text)
    prompt_at = table.column(request.prompt) if request.prompt else next(titled, None)
    prompts = ["" if prompt_at is None else row.cells[prompt_at].strip() for row in rows]
    columns = _named_columns(table, request.marks) or _likely_columns(table, rows, {text, identity, prompt_at})
    ratings = [{name: _ratings(table, row, at) for name, at in columns.items()} for row in rows]
    declared = _declared_ranges(request.ranges, [*columns, *prompts])
    one_rubric = not any(key(prompt) in declared for prompt in prompts if prompt and prompt not in columns)
    scales = {
        prompt: _scales(
            [given for given, own in zip(ratings, prompts, strict=True) if one_rubric or own == prompt],
            declared,
            prompt,
        )
        for prompt in ([""] if one_rubric else dict.fromkeys(prompts))
    }
    corpus = Corpus(
        path.name, f"{path.name}, supplied by whoever trained this model", f"essays in {path.name}", one_rubric
    )
    essays = []
    for row, prompt, given in zip(rows, prompts, ratings, strict=True):
        own = scales["" if one_rubric else prompt]
        marks = {name: fmean(values) for name, values in given.items() if values}
        for name in (name for name in marks if any(own[name].clip(value) != value for value in given[name])):
            raise GradeError(
                f"Row {row.number} of {table.name} has a {name} mark outside {own[name]}. Correct it, or --range."
            )
        if marks and row.cells[text].strip():
            student = str(row.number) if identity is None else row.cells[identity]
            essays.append(MarkedEssay(student, corpus, prompt, row.cells[text], marks, own))
    listed = ", ".join(f"{name} ({scale})" for name, scale in next(iter(scales.values()), {}).items())
    say(
        f"{table.name}: {len(essays):,} of {len(rows):,} rows have a text and a mark. "
        f"Learning {listed}; --mark and --range change that."
    )
    return essays


def _criterion_name(title: str) -> str:
    return re.sub(r"\W+", "_", title.strip().lower()).strip("_")


def _marked_in(title: str) -> str:
    return _criterion_name(rater[0] if (rater := rater_of(title)) else title) or "overall"


def _named_columns(table: Table, written: tuple[str, ...]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for option in written:
        name, _, listed = ("", "", option) if option in table.headers else option.rpartition("=")
        titles = [listed] if listed in table.headers else listed.split(",")
        for title in titles:
            columns.setdefault(_criterion_name(name) or _marked_in(title), []).append(table.column(title))
    return columns


def _likely_columns(table: Table, rows: list[Row], taken: set[int | None]) -> dict[str, list[int]]:
    """Every column of numbers that is not plainly something else. Raters' columns count unless their mean is there."""
    plain: dict[str, list[int]] = {}
    raters: dict[str, list[int]] = {}
    for at, title in enumerate(table.headers):
        name = _criterion_name(title)
        values = [parse_number(row.cells[at]) for row in rows if key(row.cells[at]) not in _NO_MARK]
        numeric = len(set(values) - {None}) > 1 and values.count(None) < len(values) / 10
        if numeric and name and at not in taken and not _NOT_A_MARK.fullmatch(name):
            (raters if rater_of(title) else plain).setdefault(_marked_in(title), []).append(at)
    columns = dict(sorted((raters | plain).items(), key=lambda item: item[1]))
    if len(columns) > 1:
        columns.pop("grade", None)  # beside other marks, it is the school year
    if not columns:
        raise GradeError(
            f"{table.name} has no column of marks. Name one with --mark. Its columns are {table.titles()}. "
            "For labels such as polite and impolite, add --recipe politeness."
        )
    return columns


def _ratings(table: Table, row: Row, columns: list[int]) -> list[float]:
    values = []
    for at in (at for at in columns if key(row.cells[at]) not in _NO_MARK):
        value = parse_number(row.cells[at])
        if value is None:
            raise GradeError(
                f'Row {row.number} of {table.name} has "{row.cells[at][:30]}" under "{table.headers[at]}", '
                "which is not a number. Correct it, or leave it blank."
            )
        values.append(value)
    return values


def _declared_ranges(written: tuple[str, ...], names: list[str]) -> dict[str, str]:
    declared = {key(name): scale for name, _, scale in (option.rpartition("=") for option in written)}
    if unknown := declared.keys() - {"", *map(key, names)}:
        raise GradeError(f"--range names '{unknown.pop()}', which is neither a criterion nor a prompt of the table.")
    return declared


def _scales(ratings: list[dict[str, list[float]]], declared: dict[str, str], prompt: str) -> dict[str, Scale]:
    """As declared, or else from the lowest mark to the highest, in the largest step that fits every mark."""
    scales = {}
    for name in ratings[0] if ratings else ():
        values = {value for given in ratings for value in given[name]}
        written = declared.get(key(prompt) or key(name)) or declared.get(key(name)) or declared.get("")
        if not values:
            continue
        if len(values) < 2:
            raise GradeError(
                f"Every essay has the same {name} mark, so there is nothing to learn. Leave it out with --mark."
            )
        if written and "/" in written:
            scales[name] = Scale.parse(written)
            continue
        ends = Scale.parse(f"{written}/0.5") if written else None
        low, high = (ends.low, ends.high) if ends else (min(values), max(values))
        step = math.gcd(*(round((value - low) * 100) for value in (*values, high))) / 100
        scales[name] = Scale(low, high, step if step >= (high - low) / 1000 and step >= 0.1 else (high - low) / 100)
    return scales
