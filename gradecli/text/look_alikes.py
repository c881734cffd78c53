"""Reads a text as the eye does, so that invisible and look-alike characters cannot hide a copy."""

import re
import unicodedata
from functools import lru_cache

# Cyrillic, Greek, Armenian, Cherokee and phonetic letters, by the Latin letter that each passes for.
_TWINS = {
    **{"a": "аαɑАΑᎪꓮ", "b": "ВΒЬᏴꓐ", "c": "сϲᴄСϹᏟꓚ", "d": "ԁⅾᎠꓓ", "e": "еҽЕΕᎬꓰ", "f": "Ϝꓝ", "g": "ɡցԌᏀꓖ"},
    **{"h": "һհНΗҺᎻꓧ", "i": "іıɩιІΙӀꓲ", "j": "јϳȷЈᎫꓙ", "k": "кκКΚᏦꓗ", "l": "ӏǀᏞꓡ", "m": "МΜᎷꓟ", "n": "ոΝꓠ"},
    **{"o": "оοօᴏОΟՕꓳ", "p": "рρРΡᏢꓑ", "q": "ԛզԚ", "r": "гᏒꓣ", "s": "ѕꜱЅՏᏚꓢ", "t": "ТΤᎢꓔ", "u": "υսᴜՍꓴ"},
    **{"v": "νѵᴠѴᏙꓦ", "w": "ԝѡᴡԜᎳꓪ", "x": "хχХΧꓫ", "y": "уүγУҮΥꓬ", "z": "ᴢΖᏃꓜ", "'": "ʼʹ′", " ": "\u2800\u3164\uffa0"},
}
_LATIN = {twin: letter for letter, twins in _TWINS.items() for twin in twins}
_FILLERS = "\u115f\u1160"
_BEYOND_ASCII = re.compile("[^ -~\n]")


def undisguised(text: str) -> str:
    """It has no accents, and real Russian or Greek comes out partly Latin."""
    return _BEYOND_ASCII.sub(lambda found: _seen_as(found[0]), text)


@lru_cache(maxsize=4096)
def _seen_as(character: str) -> str:
    if character.isspace():
        return " "
    if character in _LATIN or character in "´`":
        return _LATIN.get(character, character)
    parts = unicodedata.normalize("NFKD", character)
    shown = (part for part in parts if unicodedata.category(part) not in ("Cf", "Cc", "Mn") and part not in _FILLERS)
    return "".join(_LATIN.get(part, part) for part in shown)
