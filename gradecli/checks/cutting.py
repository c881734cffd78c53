"""Takes stretches of words out of a text, and keeps track of where they stood."""

import re
from dataclasses import replace

from gradecli.core.records import LeftOut
from gradecli.text.hashed_words import Stretch, Words

_OPENING = "\"'“‘«([¿¡@#$"
_TRAILING = re.compile(r"[^\w\s]*(?:[^\S\n]+[.?!…]+(?!\S))?")


def cut(words: Words, found: list[Stretch], kind: str, earlier: list[LeftOut]) -> tuple[str, list[LeftOut]]:
    """The remaining text, and everything left out so far with its position in that text."""
    pieces: list[str] = []
    left_out = list(earlier)
    moved = kept_length = read_to = 0
    for first, last in found:
        start, end = _extent(words, first, last)
        start = max(start, read_to)
        before = words.text[read_to:start]
        kept = before.rstrip()
        following = words.spans[last][0] if last < len(words) else len(words.text)
        after = words.text[end:following]
        after = after[: len(after) - len(after.lstrip())]
        resume = end + len(after)
        # Of the white space on either side, the wider break stays, so that paragraphs stay paragraphs.
        gap = max(before[len(kept) :], after, key=lambda space: (space.count("\n"), bool(space)))
        gap = (gap or " ") if (kept or kept_length) and resume < len(words.text) else ""
        position = kept_length + len(kept) + len(gap)
        while moved < len(earlier) and (old := earlier[moved].position or 0) <= resume:
            left_out[moved] = replace(earlier[moved], position=min(old - read_to + kept_length, position))
            moved += 1
        left_out.append(LeftOut(kind, words.text[start:end], position))
        pieces += [kept, gap]
        kept_length, read_to = position, resume
    for index in range(moved, len(earlier)):
        left_out[index] = replace(earlier[index], position=(earlier[index].position or 0) - read_to + kept_length)
    return "".join([*pieces, words.text[read_to:]]), sorted(left_out, key=lambda part: part.position or 0)


def _extent(words: Words, first: int, last: int) -> tuple[int, int]:
    """From the opening quotation mark of the first word to the punctuation after the last."""
    start, end = words.spans[first][0], words.spans[last - 1][1]
    before = words.text[words.spans[first - 1][1] if first else 0 : start]
    unopened = before.rstrip(_OPENING)
    if not first or unopened[-1:].isspace():
        start -= len(before) - len(unopened)
    trailing = _TRAILING.match(words.text, end)
    return start, trailing.end() if trailing else end


def snap(words: Words, stretch: Stretch, slack: int) -> Stretch:
    """Moves each end to a sentence's edge where one lies within `slack` words."""
    edges = words.sentence_edges

    def nearest(place: int) -> int:
        return next((p for step in range(slack + 1) for p in (place - step, place + step) if p in edges), place)

    first, last = nearest(stretch[0]), nearest(stretch[1])
    return (first, last) if first < last else stretch


def merged(found: list[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for first, last in sorted(found):
        if joined and first <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined
