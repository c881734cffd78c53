"""A part-of-speech tagger small enough to ship, taught by NLTK's, that tags a whole essay in two matrix products."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.text.word_cache import cached_by_word

TAGGER_FILE = "tagger.npz"
TAGS = (
    *(",", ".", "CC", "CD", "DT", "IN", "JJ", "JJR", "JJS", "MD", "NN", "NNP", "NNS", "POS", "PRP", "PRP$", "RB"),
    *("RBR", "RP", "TO", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WRB"),
    *(":", "(", ")", "``", "EX", "PDT", "RBS", "UH", "other"),
)
CONTEXT = 2  # tokens on either side
ENDING_ROWS = 4096

# Treebank's conventions: "don't" is "do" and "n't", and each punctuation mark stands alone.
TOKEN = re.compile(
    r"[^\W_]+(?=n't\b)|n't\b|(?<=\w)'(?:s|re|ve|ll|d|m)\b|\d+(?:[.,:]\d+)+|[^\W_]+|\.\.\.|\S", re.IGNORECASE
)


def clue_rows(token: str, vocabulary: dict[str, int]) -> tuple[int, ...]:
    """Rows of the embedding table for a token's word, two endings and shape."""
    lower = token.lower()
    shape = "digit" if token[0].isdigit() else "capital" if token[0].isupper() else "plain"
    hashed = (
        zlib.crc32(clue.encode(errors="replace")) % ENDING_ROWS for clue in (f"3{lower[-3:]}", f"2{lower[-2:]}", shape)
    )
    return vocabulary.get(lower, 0) + ENDING_ROWS, *hashed


class Tagger:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / TAGGER_FILE, allow_pickle=False) as stored:
            self.vocabulary = {word: index for index, word in enumerate(stored["words"].tobytes().decode().split(), 1)}
            self.table, self.hidden, self.hidden_bias, self.output = (
                stored[name].astype(np.float32) for name in ("table", "hidden", "hidden_bias", "output")
            )
        self._vector = cached_by_word(self._embed)

    def __call__(self, tokens: Sequence[str]) -> NDArray[np.int64]:
        """An index into TAGS for each token."""
        edge = ["."] * CONTEXT
        packed = b"".join(map(self._vector, [*edge, *tokens, *edge]))
        vectors = np.frombuffer(packed, np.float32).reshape(len(tokens) + 2 * CONTEXT, -1)
        windows = np.hstack([vectors[shift : shift + len(tokens)] for shift in range(2 * CONTEXT + 1)])
        return (np.maximum(windows @ self.hidden + self.hidden_bias, 0) @ self.output).argmax(1)

    def _embed(self, token: str) -> bytes:
        return self.table[list(clue_rows(token, self.vocabulary))].sum(0).tobytes()
