"""What a bundle knows about English words."""

import gzip
import json
from dataclasses import dataclass, fields
from pathlib import Path

LEXICON_FILE = "lexicon.json.gz"


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Word lists. Everything but `proper` is in lower case."""

    words: frozenset[str]
    proper: frozenset[str]
    stop_words: frozenset[str]
    counts: dict[str, int]  # how often students wrote each word in lower case, misspellings included
    american: dict[str, str]  # British spelling to American
    syllables: dict[str, int]  # only where counting vowel groups is wrong
    valence: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        stored = json.loads(gzip.decompress((folder / LEXICON_FILE).read_bytes()))
        for name in ("words", "proper", "stop_words"):
            stored[name] = frozenset(stored[name].split())
        return cls(**stored)

    def save(self, folder: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        stored = {name: " ".join(sorted(v)) if isinstance(v, frozenset) else v for name, v in values.items()}
        (folder / LEXICON_FILE).write_bytes(gzip.compress(json.dumps(stored, sort_keys=True).encode(), mtime=0))

    def is_spelled_right(self, word: str) -> bool:
        """True for American and British spellings, and for a listed name in any case."""
        lower = word.lower().replace("’", "'").removesuffix("'s")
        return lower in self.words or lower in self.american or lower.title() in self.proper
