"""A printed line. Lengths are in points, and `baseline` is measured down from the top of the page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

_SENTENCE_END = re.compile(r"""[.!?…:]["”’')\]]*[\d*†]{0,3}$""")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    raised: tuple[tuple[int, int], ...] = ()  # the stretches of `text` that are superscript


@dataclass(frozen=True, eq=False)
class PrintedLine:
    words: tuple[Word, ...]
    page: int
    baseline: float
    size: float  # of most of its type
    fonts: frozenset[object] = frozenset()
    page_height: float = 0.0
    artifact: bool = False
    invisible: bool = False
    white: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @cached_property
    def left(self) -> float:
        return min(word.left for word in self.words)

    @cached_property
    def right(self) -> float:
        return max(word.right for word in self.words)

    @cached_property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-10:]))

    def runs_into(self, other: "PrintedLine") -> bool:
        """Whether the words alone show that a sentence goes on in the other line."""
        return not self.ends_sentence and other.text[0].islower()

    def differs_in_type(self, other: "PrintedLine") -> bool:
        return bool(self.fonts and other.fonts) and self.fonts.isdisjoint(other.fonts)

    def shares_column(self, other: "PrintedLine") -> bool:
        return self.left < other.right and other.left < self.right

    def is_above(self, other: "PrintedLine") -> bool:
        return self.page == other.page and other.baseline - self.baseline > self.size / 2

    def stands_apart(self, index: int) -> bool:
        """Whether a tab, and not just a space, comes before that word."""
        return len(self.words) > 1 and self.words[index].left - self.words[index - 1].right > 2 * self.size


def by_page(lines: Iterable[PrintedLine]) -> list[list[PrintedLine]]:
    pages = defaultdict(list)
    for line in lines:
        pages[line.page].append(line)
    return list(pages.values())


def body_size(lines: Sequence[PrintedLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)
