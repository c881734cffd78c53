"""The checks that need the whole class. They raise flags, and never change the scored text."""

from collections.abc import Iterable
from pathlib import Path

from gradecli.checks.duplicates import FEWEST_WORDS, candidate_pairs, phrase_set, signature
from gradecli.checks.words import Words
from gradecli.records import Flag, FlagCode, Result


class Classmates:
    def __init__(self, folder: Path, prompt: str) -> None:
        self._ids: list[str] = []
        self._signatures: list[bytes] = []

    def add(self, result: Result) -> None:
        words = Words(result.text)
        if len(words) >= FEWEST_WORDS:
            self._ids.append(result.id)
            self._signatures.append(signature(phrase_set(words)))

    def flags(self, results: Iterable[Result]) -> dict[str, list[Flag]]:
        return {
            self._ids[one]: [Flag(FlagCode.NEAR_DUPLICATE, f"Much of the wording is also in {self._ids[other]}.")]
            for pair in candidate_pairs(self._signatures, 0.5)
            for one, other in (pair, pair[::-1])
        }
