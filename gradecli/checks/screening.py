"""The checks that need one essay alone. They decide what text is scored."""

from dataclasses import dataclass
from pathlib import Path

from gradecli.checks.assignment import Assignment
from gradecli.checks.cutting import cut
from gradecli.checks.gibberish import GibberishDetector
from gradecli.checks.repetition import repeated_stretches
from gradecli.checks.statistics import load_statistics
from gradecli.checks.words import Words, size
from gradecli.records import Flag, FlagCode, LeftOut


@dataclass(frozen=True)
class Screened:
    text: str
    left_out: tuple[LeftOut, ...] = ()
    flags: tuple[Flag, ...] = ()


class Screener:
    def __init__(self, folder: Path, prompt: str) -> None:
        self._assignment = Assignment(prompt)
        self._gibberish = GibberishDetector(load_statistics(folder))

    def screen(self, text: str) -> Screened:
        words, flags = Words(text), []
        left_out: list[LeftOut] = []
        if found := self._assignment.pasted_stretches(words):
            if self._assignment.is_substantial(size(found)):
                flags.append(Flag(FlagCode.COPIED_PROMPT, f"{size(found)} words match the assignment."))
            text, left_out = cut(words, found, FlagCode.COPIED_PROMPT.value, left_out)
            words = Words(text)
        if found := repeated_stretches(words):
            if size(found) > 0.2 * len(words):
                flags.append(Flag(FlagCode.REPETITION, f"{size(found)} words repeat earlier text."))
            text, left_out = cut(words, found, FlagCode.REPETITION.value, left_out)
            words = Words(text)
        if self._gibberish.examine(words).block_evidence > 20:
            flags.append(Flag(FlagCode.GIBBERISH, "Some of it does not read as sentences."))
        return Screened(text, tuple(left_out), tuple(flags))
