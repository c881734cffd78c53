"""An essay as the networks read it: neutral text, in tokens, sentences and tags."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gradecli.text.counts.tagger import TOKEN, Tagger
from gradecli.text.counts.word_facts import FACTS, word_facts
from gradecli.text.lexicon import LEXICON_FILE, Lexicon
from gradecli.text.neutral import neutral_text
from gradecli.text.sentences import sentence_spans
from gradecli.text.word_cache import cached_by_word

_LONGEST_SENTENCE = 50
_BREAK_BEFORE = frozenset(("because", "but", "so", "You", "He", "She", "We", "It", "They", "Your", "His", "Her"))


@dataclass(frozen=True, eq=False)
class Essay:
    """`starts` has the first token of each sentence; `pieces` has the same after overlong sentences are split."""

    text: str
    tokens: list[str]
    tags: NDArray[np.int64]
    facts: dict[str, NDArray[np.float32]]
    spans: list[tuple[int, int]]
    starts: NDArray[np.int64]
    pieces: NDArray[np.int64]


class Analyser:
    """Reads English with the lexicon and tagger in `folder`. Without them all tags are alike."""

    def __init__(self, folder: Path | None) -> None:
        english = folder if folder and (folder / LEXICON_FILE).exists() else None
        self.lexicon = Lexicon.load(english) if english else None
        self.tagger = Tagger(english) if english else None
        self._facts = cached_by_word(lambda token: np.array(word_facts(token, self.lexicon), np.float32).tobytes())

    def __call__(self, text: str) -> Essay:
        text = neutral_text(text, self.lexicon)
        spans = sentence_spans(text, paragraphs=False)
        sentences = [TOKEN.findall(text, start, end) for start, end in spans] or [["."]]
        tokens = [token for sentence in sentences for token in sentence]
        starts = np.cumsum([0, *map(len, sentences[:-1])])
        pieces = [start + cut for start, sentence in zip(starts, sentences, strict=True) for cut in _cuts(sentence)]
        facts = np.frombuffer(b"".join(map(self._facts, tokens)), np.float32).reshape(len(tokens), -1)
        tags = self.tagger(tokens) if self.tagger else np.zeros(len(tokens), np.int64)
        return Essay(text, tokens, tags, dict(zip(FACTS, facts.T, strict=True)), spans, starts, np.array(pieces))


def _cuts(sentence: list[str]) -> list[int]:
    if len(sentence) <= _LONGEST_SENTENCE:
        return [0]
    clauses = [0, *(index for index, token in enumerate(sentence) if index and token in _BREAK_BEFORE), len(sentence)]
    return [cut for start, end in pairwise(clauses) for cut in range(start, end, _LONGEST_SENTENCE)]
