"""Lays out a question, an answer and a model answer as one row for the encoder, and pools what it gives back."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.models.answers.wording import TERM, content_stems, meant, stem, uncased
from gradecli.text.lexicon import Lexicon
from gradecli.text.tokens.windows import Windower, Windows

# Beside each token: whether the answer and the model answer share its word, and whether the question gave it away.
_UNSHARED, _SHARED, _ASKED = range(3)
_QUESTION_TOKENS = 28  # its last; the rest is known through the words that it gives away
PARTS = 3  # the opening token, the answer and the model answer


class Verdict(IntEnum):
    RIGHT = 0
    PARTLY_RIGHT = 1
    CONTRADICTS = 2
    WRONG = 3


@dataclass(frozen=True, eq=False)
class Pair:
    """`pooling` has a row for each part, whose product with the states is that part's mean."""

    window: Windows
    pooling: NDArray[np.float32]
    overlap: NDArray[np.float64]


class Pairer:
    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon) -> None:
        windower = Windower(tokenizer, 0)
        self.tokenizer, self.lexicon = tokenizer, lexicon
        self.opening, self.closing = windower.opening, windower.closing
        self._uncased = lru_cache(4096)(uncased)

    def mended(self, question: str, reference: str, answer: str) -> str:
        """The answer in lower case, with the words of the question and the model answer spelt as they are there."""
        expected = set(TERM.findall(f"{self._uncased(question)} {self._uncased(reference)}"))
        return TERM.sub(lambda term: meant(term[0], expected, self.lexicon), self._uncased(answer))

    def __call__(self, question: str, reference: str, answer: str) -> Pair:
        answer = self.mended(question, reference, answer).rstrip(". ")
        question, reference = self._uncased(question), self._uncased(reference).rstrip(". ")
        asked = content_stems(question, self.lexicon)
        said, wanted = content_stems(answer, self.lexicon), content_stems(reference, self.lexicon)
        shapes = dict.fromkeys(said & wanted, _SHARED) | dict.fromkeys(asked, _ASKED)
        parts = [
            [(token, _UNSHARED) for token in self.opening],
            self._tokens(question, {})[-_QUESTION_TOKENS - len(self.closing) :],
            self._tokens(answer, shapes),
            self._tokens(reference, shapes),
        ]
        ids, flags = np.array([token for part in parts for token in part], dtype=np.int64).T[:, None]
        owners = np.repeat([0, -1, 1, 2], [len(part) for part in parts])
        pooling = (owners == np.arange(PARTS)[:, None]).astype(np.float32)
        window = Windows(ids, flags, np.ones_like(ids), np.zeros_like(ids))
        return Pair(window, pooling / pooling.sum(1, keepdims=True), _overlap(asked, wanted, said))

    def _tokens(self, text: str, shapes: dict[str, int]) -> list[tuple[int, int]]:
        by_character = np.full(len(text) + 1, _UNSHARED)
        for term in TERM.finditer(text) if shapes else ():
            if term[0] not in self.lexicon.stop_words:
                by_character[term.start() : term.end()] = shapes.get(stem(term[0]), _UNSHARED)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        tokens = [
            (token, by_character[end - 1]) for token, (_, end) in zip(encoding.ids, encoding.offsets, strict=True)
        ]
        return [*tokens, *((token, _UNSHARED) for token in self.closing)]


def _overlap(asked: set[str], wanted: set[str], said: set[str]) -> NDArray[np.float64]:
    """Counts of shared words carry over to a new subject better than the network does, and the two add up."""
    new = (wanted - asked) or wanted
    shares = [(said & wanted, wanted), (said & new, new), (said & new, said - asked)]
    sizes = np.log([len(said) + 1, len(wanted) + 1]) / 3
    return np.array([*(len(part) / (len(whole) + 0.5) for part, whole in shares), *sizes])
