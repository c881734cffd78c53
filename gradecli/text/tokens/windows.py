"""Cuts a text into the windows that an encoder reads, so that nothing is left unread."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.text.cleaning import WORD
from gradecli.text.lexicon import Lexicon
from gradecli.text.word_cache import cached_by_word

# What an uncased encoder cannot see, or a small one cannot remember, is given beside each token.
PLAIN, CAPITALISED, MISSPELLED = range(3)
SHAPES = 3
_GAPS_AND_WORDS = re.compile(f"({WORD.pattern})")


@dataclass(frozen=True, eq=False)
class Windows:
    """Token ids, shapes and mask, a row a window. `starts` has each token's place in the text, or -1."""

    ids: NDArray[np.int64]
    shapes: NDArray[np.int64]
    mask: NDArray[np.int64]
    starts: NDArray[np.int64]


def stack_windows(texts: Sequence[Windows]) -> Windows:
    """Several texts' windows as one batch, padded to the longest."""
    length = max(windows.ids.shape[1] for windows in texts)

    def stacked(name: str, fill: int = 0) -> NDArray[np.int64]:
        arrays = [getattr(windows, name) for windows in texts]
        return np.concatenate([np.pad(a, ((0, 0), (0, length - a.shape[1])), constant_values=fill) for a in arrays])

    return Windows(stacked("ids"), stacked("shapes"), stacked("mask"), stacked("starts", -1))


class Windower:
    def __init__(self, tokenizer: Tokenizer, size: int, lexicon: Lexicon | None = None) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # A student who types "[SEP]" has written five characters, not a command to the encoder.
        tokenizer.encode_special_tokens = True
        self.tokenizer, self.size, self.lexicon = tokenizer, size, lexicon
        self._shape = cached_by_word(self._word_shape)
        probe = tokenizer.encode("a")
        inner = [index for index, special in enumerate(probe.special_tokens_mask) if not special]
        self.opening, self.closing = probe.ids[: inner[0]], probe.ids[inner[-1] + 1 :]

    def __call__(self, text: str) -> Windows:
        """Windows of equal length, give or take a token, so that there is almost no padding."""
        # Only a batch releases Python's lock.
        (encoding,) = self.tokenizer.encode_batch([text], add_special_tokens=False)
        ids = np.array(encoding.ids, dtype=np.int64)
        offsets = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2)
        shapes = self._character_shapes(text)[np.maximum(offsets[:, 1] - 1, 0)]
        margin = len(self.opening) + len(self.closing)
        count = max(-(-len(ids) // (self.size - margin)), 1)
        table = np.zeros((4, count, -(-len(ids) // count) + margin), dtype=np.int64)
        table[3] = -1
        for row, part in enumerate(np.array_split(np.arange(len(ids)), count)):
            inner = slice(len(self.opening), len(self.opening) + len(part))
            table[0, row, : len(part) + margin] = [*self.opening, *ids[part], *self.closing]
            table[1, row, inner] = shapes[part]
            table[2, row, : len(part) + margin] = 1
            table[3, row, inner] = offsets[part, 0]
        return Windows(*table)

    def _character_shapes(self, text: str) -> NDArray[np.int64]:
        pieces = _GAPS_AND_WORDS.split(f"{text} ")
        shapes = np.full(len(pieces), PLAIN, dtype=np.int64)
        shapes[1::2] = list(map(self._shape, pieces[1::2]))
        return np.repeat(shapes, list(map(len, pieces)))

    def _word_shape(self, word: str) -> int:
        if self.lexicon and word not in self.lexicon.words and not self.lexicon.is_spelled_right(word):
            return MISSPELLED
        return CAPITALISED if word[0].isupper() else PLAIN
