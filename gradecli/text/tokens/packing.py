"""Packs sentences side by side into the rows that an encoder takes, where each sees only itself."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.text.lexicon import Lexicon
from gradecli.text.tokens.windows import Windower
from gradecli.text.word_cache import cached_by_word

# What an uncased encoder cannot see is given beside each token.
LOWER, CAPITALISED, UPPER, UNCAPITALISED_NAME = range(4)
WORD_SHAPES = 4
_ROW = 56  # tokens; attention costs more in longer rows, and shorter ones are harder to fill


@dataclass(frozen=True, eq=False)
class Packed:
    """`inputs` are the encoder's. The rest point into its rows laid end to end."""

    inputs: dict[str, NDArray[np.int64]]
    tokens: NDArray[np.int64]  # of every sentence in turn
    lengths: NDArray[np.int64]  # of each sentence, in tokens
    words: NDArray[np.int64]  # the first token of every word in turn, or -1 for one without any


class Packer:
    def __init__(self, tokenizer: Tokenizer, longest: int, lexicon: Lexicon | None) -> None:
        windower = Windower(tokenizer, longest)
        self.tokenizer, self.lexicon = tokenizer, lexicon
        self._opening, self._closing = (((*ids,), LOWER) for ids in (windower.opening, windower.closing))
        self._room = longest - len(windower.opening) - len(windower.closing)
        self._spelt = cached_by_word(self._spell)

    def __call__(self, sentences: Sequence[Sequence[str]]) -> Packed:
        spelt = [word for sentence in sentences for word in (self._opening, *self._fitted(sentence), self._closing)]
        sizes = np.array([len(ids) for ids, _ in spelt])
        edges = np.cumsum([0, *(len(sentence) + 2 for sentence in sentences)])
        lengths = np.add.reduceat(sizes, edges[:-1])
        rows, columns, shape = _shelves(lengths.tolist())
        positions = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        tokens = np.repeat(rows * shape[1] + columns, lengths) + positions
        table = np.zeros((4, shape[0] * shape[1]), np.int64)
        table[0, tokens] = list(chain.from_iterable(ids for ids, _ in spelt))
        table[1, tokens] = np.repeat([word_shape for _, word_shape in spelt], sizes)
        table[2, tokens] = np.repeat(np.arange(len(sentences)) + 1, lengths)
        table[3, tokens] = positions
        firsts = np.where(sizes > 0, tokens[np.minimum(np.cumsum(sizes) - sizes, len(tokens) - 1)], -1)
        inputs = dict(zip(("ids", "shapes", "sentences", "positions"), table.reshape(4, *shape), strict=True))
        return Packed(inputs, tokens, lengths, np.delete(firsts, [*edges[:-1], *(edges[1:] - 1)]))

    def _fitted(self, sentence: Sequence[str]) -> list[tuple[tuple[int, ...], int]]:
        """Where a sentence will not fit, each word loses its end, so that none goes unread."""
        spelt = list(map(self._spelt, sentence))
        if sum(len(ids) for ids, _ in spelt) <= self._room:
            return spelt
        most = max(self._room // sum(bool(ids) for ids, _ in spelt), 1)
        return [(ids[:most], shape) for ids, shape in spelt]

    def _spell(self, word: str) -> tuple[tuple[int, ...], int]:
        spaced = f" {word}" if word[:1].isalnum() else word
        return (*self.tokenizer.encode(spaced, add_special_tokens=False).ids,), self._shape(word)

    def _shape(self, word: str) -> int:
        if word[:1].isupper():
            return UPPER if word.isupper() and len(word) > 1 else CAPITALISED
        stem, lexicon = word.removesuffix("'s"), self.lexicon
        return UNCAPITALISED_NAME if lexicon and stem not in lexicon.words and stem.title() in lexicon.proper else LOWER


def _shelves(lengths: list[int]) -> tuple[NDArray[np.int64], NDArray[np.int64], tuple[int, int]]:
    """Each sentence's row and column, and the shape of the whole. The longest go first, each into the emptiest row."""
    count = min(max(sum(lengths) // max(_ROW, *lengths), 1), len(lengths))
    filled = [(0, row) for row in range(count)]
    places = np.zeros((2, len(lengths)), np.int64)
    for sentence in sorted(range(len(lengths)), key=lambda at: -lengths[at]):
        column, row = filled[0]
        places[:, sentence] = row, column
        heapq.heapreplace(filled, (column + lengths[sentence], row))
    return places[0], places[1], (count, max(filled)[0])
