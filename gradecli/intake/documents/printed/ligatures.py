"""Restores the letters of ligatures, which a PDF may give as one character, a wrong one, or none that has a meaning."""

import re
from collections import defaultdict

from gradecli.intake.documents.printed.english import is_word

_NAMED = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_COMMON = ("ff", "fi", "fl", "ffi", "ffl")
_RARER = ("ti", "tt", "ft", "tf", "tti", "Th")
_MEANINGLESS = "\x00-\x08\x0b\x0e-\x1f\ufffd-\uffff\ue000-\uf01f\uf100-\uf8ff"  # between them lie Word's symbols
_WORD_WITH_GAP = re.compile(rf"(?<![A-Za-z])([A-Za-z]{{0,30}}+)([{_MEANINGLESS}])([A-Za-z]{{0,30}}+)")
_WORD_WITH_STRANGER = re.compile(r"(?<![A-Za-z])([A-Za-z]{2,30}+)([^\sa-zÀ-ſ'’.,/–—-])([a-z]{1,30}+)")
_LEFT_OVER = re.compile(f"[{_MEANINGLESS}]")


def mend_ligatures(text: str) -> str:
    """A character that cannot be restored for certain becomes U+FFFD."""
    text = text.translate(_NAMED)
    for character, letters in _stand_ins(text).items():
        text = re.sub(
            rf"(?<![A-Za-z])[A-Za-z{re.escape(character)}]+",
            lambda word, old=character, new=letters: _replaced(word[0], old, new),  # type: ignore[misc]
            text,
        )
    return _LEFT_OVER.sub("\ufffd", _WORD_WITH_GAP.sub(_filled, text))


def _stand_ins(text: str) -> dict[str, str]:
    """Characters that stand for one ligature throughout, as 5 does in "informa5on" and "ques5on"."""
    words = defaultdict(set)
    for head, character, tail in _WORD_WITH_STRANGER.findall(text):
        words[character].add((head, tail))
    stand_ins = {}
    for character, halves in words.items():
        mended = {pair: sum(is_word(head + pair + tail) for head, tail in halves) for pair in _COMMON + _RARER}
        best = max(mended, key=mended.__getitem__)
        if mended[best] >= max(2, 0.9 * len(halves)) and character not in "\0\ufffd\ufffe":
            stand_ins[character] = best
    return stand_ins


def _replaced(word: str, character: str, letters: str) -> str:
    mended = word.replace(character, letters)
    return mended if word.strip(character) and is_word(mended) else word


def _filled(found: re.Match[str]) -> str:
    head, _, tail = found.groups()
    for pairs in (_COMMON, _RARER) if head or tail else ():
        if words := [head + pair + tail for pair in pairs if is_word(head + pair + tail)]:
            return words[0] if len(words) == 1 else found[0]
    return found[0]
