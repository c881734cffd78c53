"""Runs the encoder over an essay's sentences, each alone, and sums up what it finds in each."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from gradecli.models.encoder import TOKENIZER_FILE, open_encoder
from gradecli.models.reading import WordReadings
from gradecli.models.session import GPU_TOKENS
from gradecli.text.edits import UNCORRECTED
from gradecli.text.lexicon import Lexicon
from gradecli.text.prose import Prose
from gradecli.text.tokens.packing import Packer
from gradecli.text.word_cache import cached_by_word

# Sums over a sentence's words. A bundle's network takes them in this order, so they never change: add new ones last.
_COUNTED = ("words", "letters", "long_words", "rarity", "rare_words", "commas", "quotes", "first_person", "past")
ERRORS = ("grammar", "punctuation", "capitals", "run_ons", "wrong_words")
FACTS = (*_COUNTED, *ERRORS, "misspellings", "nonsense", "new_words", "continues")
_CPU_TOKENS = 1024  # in one call, which keeps the work in cache
_LONG_WORD, _COMMON_WORD = 7, 40
_FIRST_PERSON = frozenset(("i", "me", "my", "mine", "myself", "i'm", "i've"))
_PAST = frozenset(("was", "were", "had", "did", "said", "went", "got", "came", "told", "took", "saw", "didn't"))


@dataclass(frozen=True, eq=False)
class Sentences:
    vectors: NDArray[np.float32]
    facts: NDArray[np.float32]
    words: WordReadings | None  # None where the encoder was never taught errors


class SentenceReader:
    def __init__(
        self,
        folder: Path,
        window: int,
        edits: Sequence[str],
        device: str,
        lexicon: Lexicon | None,
        *,
        floats: bool = False,
    ) -> None:
        self.graph = open_encoder(folder, device, floats=floats)
        self._floats = floats or self.graph.device == "cuda"
        self._packer = Packer(Tokenizer.from_file(str(folder / TOKENIZER_FILE)), window, lexicon)
        self._lexicon, self._edits = lexicon, list(edits)
        self._kinds = np.array([[_kind(edit) == kind for kind in ERRORS] for edit in edits[1:]], np.float32)
        self._counted = cached_by_word(self._count)

    def __call__(self, essays: Sequence[Prose]) -> list[Sentences]:
        # 8-bit products take their ranges from the whole input, so no other essay may share it.
        return self._read(essays) if self._floats and essays else [self._read([essay])[0] for essay in essays]

    def _read(self, essays: Sequence[Prose]) -> list[Sentences]:
        packed = self._packer([sentence for essay in essays for sentence in essay.sentences()])
        outputs = self.graph.run_in_parts(packed.inputs, GPU_TOKENS if self._floats else _CPU_TOKENS)
        states, edits, nonsense = (output.reshape(-1, output.shape[2]) for output in outputs)
        sums = np.add.reduceat(states[packed.tokens], np.cumsum(packed.lengths) - packed.lengths)
        vectors = (sums / packed.lengths[:, None]).astype(np.float32)
        read = []
        for essay, own, words in zip(
            essays,
            np.split(vectors, np.cumsum([len(essay.starts) for essay in essays[:-1]], dtype=int)),
            np.split(packed.words, np.cumsum([len(essay.words) for essay in essays[:-1]], dtype=int)),
            strict=True,
        ):
            chances, odds = edits[words, 1:] * (words >= 0)[:, None], nonsense[words, 0] * (words >= 0)
            read.append(Sentences(own, self._facts(essay, chances, odds), self._words(chances, odds)))
        return read

    def _words(self, chances: NDArray[np.float32], nonsense: NDArray[np.float32]) -> WordReadings | None:
        if not self._edits:
            return None
        wrong = chances.sum(1)
        likeliest = [self._edits[number + 1] for number in chances.argmax(1).tolist()]
        return WordReadings(wrong, likeliest, chances.max(1) / np.maximum(wrong, 1e-9), nonsense)

    def _facts(self, essay: Prose, chances: NDArray[np.float32], nonsense: NDArray[np.float32]) -> NDArray[np.float32]:
        table = np.zeros((len(essay.words), len(FACTS)), np.float32)
        column = dict(zip(FACTS, table.T, strict=True))
        counted = b"".join(map(self._counted, essay.masked))
        table[:, : len(_COUNTED)] = np.frombuffer(counted, np.float32).reshape(len(table), -1)
        if self._edits:
            table[:, len(_COUNTED) : len(_COUNTED) + len(ERRORS)] = chances @ self._kinds
            column["nonsense"][:] = column["words"] / (1 + np.exp(-nonsense.clip(-20, 20)))
        column["misspellings"][list(essay.misspellings)] = [found.probability for found in essay.misspellings.values()]
        lower = [word.lower() for word in essay.masked]
        uses = Counter(lower)
        column["new_words"][:] = column["words"] / [uses[word] for word in lower]
        column["continues"][essay.starts] = essay.continues
        sums = np.add.reduceat(table, essay.starts)
        sums[:, 0] = sums[:, 0].clip(min=1)  # a sentence of no words would pass for the essay's end
        return sums

    def _count(self, word: str) -> bytes:
        lower, is_word = word.lower(), word[:1].isalnum()
        # Names, numbers and words that the lexicon lacks are taken to be ordinary.
        is_listed = self._lexicon and lower in self._lexicon.words and len(lower) > 3
        uses = self._lexicon.counts.get(lower, 0) if self._lexicon and is_listed else 10_000
        facts = (
            is_word,
            is_word * min(len(word), 15),
            len(word) >= _LONG_WORD,
            is_word * max(math.log(10_000 / (uses + 1)), 0),
            uses < _COMMON_WORD,
            word == ",",
            word == '"',
            lower in _FIRST_PERSON,
            lower in _PAST or (len(lower) > 4 and lower.endswith("ed")),
        )
        return np.array(facts, np.float32).tobytes()


def _kind(edit: str) -> str:
    action, _, argument = edit.partition(" ")
    if argument in (";", "."):
        return "run_ons"
    if argument and not argument[0].isalpha():
        return "punctuation"
    return "capitals" if action in ("capital", "lower") else "wrong_words" if edit == UNCORRECTED else "grammar"
