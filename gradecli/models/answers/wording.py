"""Reads an answer's words as they were meant, since spelling and capitals are not what a quiz asks about."""

import re
from collections.abc import Collection

from jellyfish import metaphone
from rapidfuzz.distance import OSA

from gradecli.models.classifier_readers import stems
from gradecli.text.cleaning import plain_text
from gradecli.text.lexicon import Lexicon

TERM = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[^\W\d_]+)*")
_LONE_CAPITAL = re.compile(r"((?<=[\w,] )[A-HJ-Z]\b(?!'))")  # bulb A is not a bulb
_LOST_APOSTROPHE = re.compile(r"\b(do|does|dose|dos|did|is|are|was|were|has|have|had|ca|wo|would|could|should)e?nt\b")
_SHORTEST_MENDED, _SHORTEST_WITH_TWO_SLIPS = 4, 7


def uncased(text: str) -> str:
    parts = _LONE_CAPITAL.split(plain_text(text) if not text.isupper() else plain_text(text).lower())
    lowered = "".join(part if index % 2 else part.lower() for index, part in enumerate(parts))
    return _LOST_APOSTROPHE.sub(lambda found: f"{'does' if found[1].startswith('dos') else found[1]}n't", lowered)


def stem(term: str) -> str:
    return next(iter(stems(term, "English", ())), term)


def content_stems(text: str, lexicon: Lexicon) -> set[str]:
    """Of an uncased text."""
    return {stem(term) for term in TERM.findall(text) if term not in lexicon.stop_words}


def meant(word: str, expected: Collection[str], lexicon: Lexicon) -> str:
    """The expected word that this one misspells, if there is just one. A real word is never taken for another."""
    if word in expected or len(word) < _SHORTEST_MENDED or not word.isalpha():
        return word
    american = lexicon.american.get(word, word)
    near = [other for other in expected if lexicon.american.get(other, other) == american]
    if not near and not lexicon.is_spelled_right(word):
        near = [other for other in expected if _is_slip(word, other)]
    return near[0] if len(near) == 1 else word


def _is_slip(word: str, other: str) -> bool:
    if len(other) < _SHORTEST_MENDED or not other.isalpha():
        return False
    slips = OSA.distance(word, other, score_cutoff=3)
    most = 1 + (len(other) >= _SHORTEST_WITH_TWO_SLIPS)
    return slips <= 1 or (slips <= most + 1 and metaphone(word) == metaphone(other))
