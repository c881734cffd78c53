"""A user's own tables: `text`, with a `label` of two or more classes or with a rating."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Submission
from gradecli.core.rubrics import Criterion
from gradecli.core.scale import Scale
from gradecli.files.limits import Unreadable
from gradecli.intake.documents import Document
from gradecli.intake.trimming.student_words import student_words
from gradecli.models.classifier import POLITENESS, label_criterion
from gradecli.tables.columns import chosen_column, id_column, text_column, titled
from gradecli.tables.headers import key
from gradecli.tables.table import Table, parse_number, read_table
from gradecli.text.cleaning import WORD
from trainer.messages import say
from trainer.politeness.rated import RatedSet, RatedText
from trainer.request import Request

_LABEL_TITLES = ("label", "labels", "politeness", "polite", "category")
_RATING_TITLES = ("rating", "score", "meanrating", "politenessrating", "politenessscore", "mark")
_NO_VALUE = frozenset({"", "-", "?", "na", "n/a", "#n/a", "nan", "null"})
_MOST_LABELS = 20
_FEWEST_OF_A_LABEL = 3  # one each to learn from, to calibrate on and to test
_KNOWN_ORDER = {
    "very rude": -4, "very impolite": -3, "rude": -2, "impolite": -1, "low": -1, "bad": -1, "negative": -1,
    "polite": 1, "high": 1, "good": 1, "positive": 1, "very polite": 2,
}  # fmt: skip


@dataclass(frozen=True)
class LabelSettings:
    order: Sequence[str] = ()  # the labels, least polite first
    cut: float | None = None  # the highest rating that is impolite


@dataclass(frozen=True)
class _Entry:
    id: str
    text: str
    value: str
    group: str
    title: str  # of the column that the value is from
    place: str


def read_rated_tables(request: Request, settings: LabelSettings) -> RatedSet:
    entries = [entry for path in request.data for entry in _entries(path, request)]
    if not entries:
        raise GradeError("No row has both a text and a label or rating. Name their columns with --text and --mark.")
    if _are_ratings(entries, request):
        criterion, texts = _with_ratings(entries, request, settings)
        how = f"ratings on {criterion.scale}, impolite up to {criterion.cuts[0]:g}"
    else:
        criterion, texts = _with_labels(entries, settings)
        how = "labels, lowest first"
    counts = Counter(text.label for text in texts)
    listed = ", ".join(f"{label} {counts[label]:,}" for label in criterion.labels)
    say(f'Learning from the column "{entries[0].title}" ({how}): {listed}.')
    names = ", ".join(path.name for path in request.data)
    return RatedSet(texts, criterion, [f"{len(texts):,} texts of your own, from {names}."])


def _entries(path: Path, request: Request) -> list[_Entry]:
    if path.is_dir():
        raise GradeError(f"{path} is a folder without popquorn.csv.gz. Give --data a table with `text` and `label`.")
    table = read_table(path)
    text, identifier = text_column(table, request.text), id_column(table, request.id)
    value, group = _value_column(table, request.marks), table.find("group")
    entries, passed_over = [], 0
    for row in table.rows:
        place = f"row {row.number} of {path.name}"
        if row.overflow:
            raise GradeError(f"There are more cells than columns in {place}. Put its text in double quotes.")
        written = _own_words(row.cells[text], place)
        if not WORD.search(written) or row.cells[value].casefold() in _NO_VALUE:
            passed_over += 1
            continue
        name, together = ("" if index is None else row.cells[index] for index in (identifier, group))
        entries.append(
            _Entry(name or str(row.number), written, row.cells[value], together, table.headers[value], place)
        )
    if passed_over:
        say(f"{path.name}: left out {passed_over:,} rows that have no text or no {table.headers[value]}.")
    return entries


def _own_words(cell: str, place: str) -> str:
    """Without quoted replies, exactly as scoring will read it."""
    try:
        return student_words(Submission(id=""), Document(cell), emails=True).text
    except Unreadable as error:
        raise GradeError(f"The text in {place} is too long to learn from. Remove that row.") from error


def _value_column(table: Table, wanted: Sequence[str]) -> int:
    """Where there are both labels and ratings, whichever is filled in more often; the labels if they are level."""
    if len(wanted) > 1:
        raise GradeError("A politeness model learns one column. Give --mark once.")
    if wanted:
        return chosen_column(table, wanted[0])
    candidates = titled(table, (*_LABEL_TITLES, *_RATING_TITLES))
    if not candidates:
        raise GradeError(
            f"{table.name} has no column `label` or `rating`. Name the one to learn with --mark. "
            f"Its columns are {table.titles()}."
        )
    return max(candidates, key=lambda index: sum(row.cells[index].casefold() not in _NO_VALUE for row in table.rows))


def _are_ratings(entries: Sequence[_Entry], request: Request) -> bool:
    """Numbers are ratings, unless there are only two, or a few whole ones under a title such as `label`."""
    numbers = [number for entry in entries if (number := parse_number(entry.value)) is not None]
    if request.ranges:
        return True
    if len(numbers) < 0.8 * len(entries) or len(set(numbers)) <= 2:
        return False
    few_and_whole = len(set(numbers)) <= _MOST_LABELS and all(number.is_integer() for number in numbers)
    return not (few_and_whole and key(entries[0].title).startswith(("label", "category", "class")))


def _with_ratings(
    entries: Sequence[_Entry], request: Request, settings: LabelSettings
) -> tuple[Criterion, list[RatedText]]:
    ratings = [_rating(entry) for entry in entries]
    scale = Scale.parse(request.ranges[0].rpartition("=")[2]) if request.ranges else _scale_of(ratings)
    for entry, rating in zip(entries, ratings, strict=True):
        if scale.clip(rating) != rating:
            raise GradeError(f"The rating {entry.value} in {entry.place} is not on the scale {scale}.")
    cut = scale.at(POLITENESS.scale.fraction(POLITENESS.cuts[0]))
    if all(rating.is_integer() for rating in ratings):
        cut = math.floor(cut) + 0.5
    cut = cut if settings.cut is None else settings.cut
    if min(sum(r <= cut for r in ratings), sum(r > cut for r in ratings)) < _FEWEST_OF_A_LABEL:
        raise GradeError(
            f"The ratings run from {min(ratings):g} to {max(ratings):g}, and too few lie on one side of {cut:g}, up to "
            "which a text is impolite. Look for a mistyped rating, or set `cut` under [labels] in a recipe."
        )
    criterion = label_criterion(POLITENESS.labels, scale, [cut])
    rated = zip(entries, ratings, strict=True)
    return criterion, [RatedText(e.id, e.text, criterion.label_of(rating), rating, e.group) for e, rating in rated]


def _rating(entry: _Entry) -> float:
    rating = parse_number(entry.value)
    if rating is None:
        raise GradeError(f"The rating '{entry.value[:40]}' in {entry.place} is not a number. Correct it or clear it.")
    return rating


def _scale_of(ratings: Sequence[float]) -> Scale:
    low, high = math.floor(min(ratings)), math.ceil(max(ratings))
    return Scale(1 if (low, high) in ((2, 5), (3, 5)) else low, high)


def _with_labels(entries: Sequence[_Entry], settings: LabelSettings) -> tuple[Criterion, list[RatedText]]:
    spellings: dict[str, list[_Entry]] = {}
    for entry in entries:
        spellings.setdefault(_plain_label(entry.value), []).append(entry)
    title = entries[0].title
    if not 2 <= len(spellings) <= _MOST_LABELS:
        raise GradeError(
            f'The column "{title}" has {len(spellings):,} different labels, and a model needs 2 to {_MOST_LABELS}. '
            "Check that --mark names the right column."
        )
    for found in spellings.values():
        if len(found) < _FEWEST_OF_A_LABEL:
            raise GradeError(
                f"The label '{found[0].value[:40]}' is only in {' and '.join(entry.place for entry in found)}. "
                f"Correct it if it is mistyped: each label needs at least {_FEWEST_OF_A_LABEL} texts."
            )
    order = _ordered(list(spellings), settings.order)
    # The paper's coding. Under another title, such as `formal`, 0 and 1 mean something else.
    coded = order == ["0", "1"] and key(title) in (*_LABEL_TITLES, *_RATING_TITLES)
    names = dict(zip(order, POLITENESS.labels if coded else order, strict=True))
    scale, gaps = POLITENESS.scale, len(order) - 1
    cuts = POLITENESS.cuts if gaps == 1 else [round(scale.at((gap + 0.5) / gaps), 2) for gap in range(gaps)]
    texts = [RatedText(e.id, e.text, names[_plain_label(e.value)], group=e.group) for e in entries]
    return label_criterion(list(names.values()), scale, cuts), texts


def _plain_label(value: str) -> str:
    number = parse_number(value)
    return " ".join(value.lower().split()) if number is None else f"{number:g}"


def _ordered(labels: list[str], given: Sequence[str]) -> list[str]:
    """Lowest first: numbers by size, and a negation, such as unhöflich, before the word that it negates."""
    if given:
        order = [_plain_label(str(label)) for label in given]
        if sorted(order) != sorted(labels):
            raise GradeError(f"The recipe's order of labels must list each of these once: {', '.join(labels)}.")
        return order

    def rank(label: str) -> float:
        if (number := parse_number(label)) is not None:
            return number
        others = [other for other in labels if other != label]
        negation = any(other.endswith(label) for other in others) - any(label.endswith(other) for other in others)
        return _KNOWN_ORDER.get(label, negation)

    return sorted(labels, key=lambda label: (rank(label), label))
