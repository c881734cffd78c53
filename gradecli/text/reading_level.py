"""How hard a text is to read, as a US school grade."""

import sys
from functools import cache
from importlib import import_module
from threading import Lock
from types import ModuleType

LOWEST, HIGHEST = 1.0, 16.0
_IMPORTING = Lock()


def reading_level(text: str) -> float:
    """The Coleman-Liau index, from textstat.

    It counts letters. textstat's formulas that count syllables download a dictionary, so they must never be called, and
    they also take a child who forgets full stops for a graduate.
    """
    return round(min(max(_textstat().coleman_liau_index(text), LOWEST), HIGHEST), 1)


@cache
def _textstat() -> ModuleType:
    """textstat imports NLTK for that dictionary alone, which takes over a second. A stand-in puts it off until used."""
    stand_in = ModuleType("nltk")
    vars(stand_in)["__getattr__"] = lambda name: getattr(import_module("nltk"), name)
    vars(stand_in)["__file__"] = None
    with _IMPORTING:
        stands_in = sys.modules.setdefault("nltk", stand_in) is stand_in
        try:
            return import_module("textstat")
        finally:
            if stands_in:
                del sys.modules["nltk"]
