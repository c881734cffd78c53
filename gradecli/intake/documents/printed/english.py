"""Tells English words, for mending those that typesetting took apart."""

from functools import cache
from pathlib import Path

from gradecli.text.lexicon import LEXICON_FILE, Lexicon


def is_word(word: str) -> bool:
    lexicon = _lexicon()
    return lexicon is not None and lexicon.is_spelled_right(word)


@cache
def _lexicon() -> Lexicon | None:
    """The word list that comes with the models, which lie inside an installed package and beside a checkout's."""
    roots = Path(__file__).resolve().parents[3:5]
    found = [path for root in roots for path in sorted(root.glob(f"bundled_models/*/{LEXICON_FILE}"))]
    return Lexicon.load(found[0].parent) if found else None
