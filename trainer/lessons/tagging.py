"""Turns a sentence and its corrections into an edit for each word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rapidfuzz.distance import Indel, Levenshtein

from gradecli.text.edits import KEEP, UNCORRECTED, edited
from gradecli.text.prose import ProseReader
from gradecli.text.spelling.tables import FORMS, SpellingTables
from trainer.lessons.corrections import Corrected

_MARKS = ", . ; : ? -"
_INSERTED = (
    "a an the to of in on at for with from by about as that it is are be was were have has do will would can not and "
    "or but they you I we their your my them there who up out if so than more being been because"
)
_REPLACING = (
    "am had does did doesn't don't didn't isn't aren't wasn't weren't hasn't haven't can't cannot won't could should "
    "it's its they're you're we're I'm let's that's there's who's whose which what when where whether while how "
    "too two then this these those he she him his her me us our another other others any some no many much few fewer "
    "less well good better into through throw though thought off know now new knew here hear right write lose loose "
    "affect effect affects effects accept except advice advise principal principle choose choice life live lives "
    "people person children themselves yourself every all also even very most sense since quite quiet passed past "
    "want weather whole one own college break buy during make take get go say tell learn teach"
)
_FIXED = (KEEP, UNCORRECTED, "delete", "capital", "lower", "possessive", "possessives", "unpossessive", "join", "swap")
EDITS = (
    *_FIXED,
    *(f"form {form}" for form in FORMS),
    *(f"after {mark}" for mark in _MARKS.split()),
    *(f"before {word}" for word in _INSERTED.split()),
    *(f"replace {word}" for word in f"{_MARKS} {_INSERTED} {_REPLACING}".split()),
)
EDIT_NUMBERS = {edit: number for number, edit in enumerate(EDITS)}
Difference = tuple[int, int, int, int]  # a stretch of the wrong words, and one of the right ones
_BY_RULE = [edit for edit in EDITS if edit.startswith(("possessive", "unpossessive", "form"))]


@dataclass(frozen=True, eq=False)
class Tagged:
    """Words as a model reads them. An edit is None where it is not known, as where correctors disagree."""

    words: list[str]
    edits: list[str | None]


@dataclass(frozen=True, eq=False)
class Aligned:
    sentence: Corrected
    tagged: Tagged
    clean: list[str]  # after the first corrector's edits
    changes: list[tuple[str, str, str]]  # what that corrector took out, what they put in, and the word after


def align(sentence: Corrected, reader: ProseReader, tables: SpellingTables) -> Aligned:
    """The speller has had its turn, so what it puts right is no edit."""
    written = reader(sentence.written)
    corrections = [written if text == sentence.written else reader(text) for text in sentence.corrections]
    votes = [_edits(written.words, correction.words, tables) for correction in corrections]
    edits = [_agreed(own) if word else None for word, *own in zip(written.masked, *votes, strict=True)]
    right = [*corrections[0].words, ""]
    changes = [
        (" ".join(written.words[first:last]), " ".join(right[start:end]), right[end])
        for first, last, start, end in differences(written.words, corrections[0].words)
    ]
    return Aligned(sentence, Tagged(written.masked, edits), corrections[0].masked, changes)


def edit_between(wrong: str, right: str, tables: SpellingTables) -> str:
    if wrong.lower() == right.lower():
        return "capital" if right[:1].isupper() else "lower"
    plain = right if right.partition("'")[0] == "I" else right.lower()
    if (replace := f"replace {plain}") in EDIT_NUMBERS and (plain in _INSERTED.split() or "'" in plain):
        return replace
    by_rule = next((edit for edit in _BY_RULE if edited(wrong.lower(), edit, tables) == [plain]), None)
    return by_rule or known(replace)


def known(edit: str) -> str:
    return edit if edit in EDIT_NUMBERS else UNCORRECTED


def differences(wrong: Sequence[str], right: Sequence[str]) -> Iterator[Difference]:
    """Stretches that differ, with a word paired to its likest where it can be."""
    blocks = Levenshtein.opcodes(wrong, right).as_matching_blocks()
    first = start = 0
    for block in blocks:
        if (first, start) != (block.a, block.b):
            yield from _paired(wrong, right, first, block.a, start, block.b)
        first, start = block.a + block.size, block.b + block.size


def _paired(
    wrong: Sequence[str], right: Sequence[str], first: int, last: int, start: int, end: int
) -> Iterator[Difference]:
    old, new = ([word.lower() for word in words] for words in (wrong[first:last], right[start:end]))
    if not old or not new or len(old) == len(new) == 1 or "".join(old) == "".join(new) or old == new[::-1]:
        if len(old) == len(new) > 1 and old == new:
            yield from ((first + at, first + at + 1, start + at, start + at + 1) for at in range(len(old)))
        else:
            yield first, last, start, end
        return

    for a, b in product(range(len(old)), range(len(new) - 1)):
        if old[a] == new[b] + new[b + 1]:  # two words written as one, beside another error
            yield from _around(
                wrong, right, (first, last, start, end), (first + a, first + a + 1, start + b, start + b + 2)
            )
            return

    def likeness(pair: tuple[int, int]) -> float:
        a, b = old[pair[0]], new[pair[1]]
        return Indel.normalized_similarity(a, b) + (a[0].isalnum() == b[0].isalnum())

    a, b = max(((a, b) for a in range(len(old)) for b in range(len(new))), key=likeness)
    yield from _around(wrong, right, (first, last, start, end), (first + a, first + a + 1, start + b, start + b + 1))


def _around(wrong: Sequence[str], right: Sequence[str], whole: Difference, pair: Difference) -> Iterator[Difference]:
    for part in ((whole[0], pair[0], whole[2], pair[2]), pair, (pair[1], whole[1], pair[3], whole[3])):
        if wrong[part[0] : part[1]] != right[part[2] : part[3]]:
            yield from _paired(wrong, right, *part)


def _edits(wrong: list[str], right: list[str], tables: SpellingTables) -> list[str]:
    edits = [KEEP] * len(wrong)
    for first, last, start, end in differences(wrong, right):
        old, new = wrong[first:last], right[start:end]
        if not old:
            is_mark = not new[0][0].isalnum() or first == len(wrong)
            found = {max(first - is_mark, 0): known(f"{'after' if is_mark else 'before'} {' '.join(new).lower()}")}
            found = {first: "before I"} if new == ["I"] and not is_mark else found
        elif not new:
            found = dict.fromkeys(range(first, last), "delete")
        elif len(old) == len(new) == 1:
            found = {first: edit_between(old[0], new[0], tables)}
        else:
            found = {first: {(2, 1): "join", (2, 2): "swap"}.get((len(old), len(new)), UNCORRECTED)}
        for at, edit in found.items():
            edits[at] = edit if edits[at] == KEEP else edits[at]
    return edits


def _agreed(votes: list[str]) -> str | None:
    wanted = [vote for vote in votes if vote != KEEP]
    if not wanted:
        return KEEP
    return Counter(wanted).most_common(1)[0][0] if len(wanted) > len(votes) / 2 else None
