"""A text that remembers, through any number of replacements, where each character came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Replacement = str | Callable[[re.Match[str]], str]


@dataclass(frozen=True, eq=False)
class MappedText:
    """`origins` has a row for each character: the start and end of what it stands for in the original."""

    text: str
    origins: NDArray[np.int64]

    @classmethod
    def of(cls, text: str) -> "MappedText":
        return cls(text, np.arange(len(text))[:, None] + np.array([0, 1]))

    def sub(self, pattern: re.Pattern[str], replacement: Replacement) -> "MappedText":
        """A replacement of the same length maps character by character. Any other stands for the whole match."""
        texts, origins, done = [], [], 0
        for match in pattern.finditer(self.text):
            new = match.expand(replacement) if isinstance(replacement, str) else replacement(match)
            start, end = match.span()
            texts += [self.text[done:start], new]
            if len(new) == end - start:
                origins.append(self.origins[done:end])
            else:
                whole = [[self.origins[start, 0], self.origins[end - 1, 1]]]
                origins += [self.origins[done:start], np.repeat(whole, len(new), 0)]
            done = end
        if not texts:
            return self
        return MappedText("".join([*texts, self.text[done:]]), np.concatenate([*origins, self.origins[done:]]))

    def original(self, spans: NDArray[np.int64]) -> NDArray[np.int64]:
        """Where spans of this text, a row each and none empty, stand in the original."""
        return np.stack([self.origins[spans[:, 0], 0], self.origins[spans[:, 1] - 1, 1]], 1)
