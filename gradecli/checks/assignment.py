"""Finds the assignment pasted into an answer, and tells it from quoting a set text."""

import re

import numpy as np
from numpy.typing import NDArray

from gradecli.checks.cutting import merged, snap
from gradecli.text.hashed_words import Stretch, Words, covered, look_up, size, stretches

PHRASE = 5
_LONGEST_ASSIGNMENT = 200  # words; a longer prompt holds a set text too
_LONGEST_QUOTATION = 150
_SHORTEST_PASTE = 8
_SENTENCE_SHARE = 0.9
_QUOTATION = re.compile(r'["“][^"“”]{40,}["”]')
_PARAGRAPH = re.compile(r"[^\n]+")
_INSTRUCTION = re.compile(
    r"(?:^|[.?!:,]\s+)(?:write|explain|describe|discuss|analy[sz]e|compare|evaluate|argue|summari[sz]e)\s"
    r"|\byour (?:essay|response|answer|position|argument)\b",
    re.IGNORECASE,
)
# What only a teacher would write. It gives a pasted assignment away when no prompt was supplied.
_TEACHERS_WORDS = re.compile(
    r"\b(?:Write (?:an?|your) (?:\w+ ){0,2}(?:essay|response|letter to your)\b[^.?!]{0,200}\b(?:you|your|explains?)"
    r"|(?:Use|Using|[Ii]nclude) (?:specific |relevant )?(?:details|examples|reasons|evidence)[^.?!]{0,80} your"
    r"|Support your (?:answer|position|response) with|Your (?:essay|response) (?:must|should)|In essay form)\b"
)


class Assignment:
    def __init__(self, prompt: str) -> None:
        self.words = Words(prompt)
        self.is_instruction = _instructions(self.words)
        self._phrases, self._places = np.unique(self.words.phrases(PHRASE), return_index=True)

    def pasted_stretches(self, words: Words) -> list[Stretch]:
        """Whole sentences of the instructions, and more of a set text than anyone would quote."""
        found = look_up(self._phrases, words.phrases(PHRASE))
        pasted = []
        for first, last in stretches(covered(found >= 0, PHRASE), bridge=2):
            if last - first < min(_SHORTEST_PASTE, len(self.words)):
                continue
            own = found[first : last - PHRASE + 1]
            if last - first > _LONGEST_QUOTATION or self._holds_instruction(self._places[own[own >= 0]]):
                pasted.append(snap(words, (first, last), 1))
        return merged([stretch for stretch in pasted if self._stands_alone(words, stretch)])

    def is_substantial(self, pasted_words: int) -> bool:
        """More than the line of the question with which many honest answers open."""
        return pasted_words >= min(60, max(0.8 * self.is_instruction.sum(), 15))

    def _holds_instruction(self, places: NDArray[np.intp]) -> bool:
        copied = np.zeros(len(self.words), dtype=bool)
        copied[(places[:, None] + np.arange(PHRASE)).ravel()] = True
        copied &= self.is_instruction
        return any(copied[first:last].mean() >= _SENTENCE_SHARE for first, last in self.words.sentences)

    def _stands_alone(self, words: Words, stretch: Stretch) -> bool:
        """A few words of the question inside the student's own sentence are the student's own."""
        return size([stretch]) >= min(25, len(self.words) + 5) or set(stretch) <= words.sentence_edges


def teachers_words(text: str) -> str | None:
    match = _TEACHERS_WORDS.search(text)
    return match.group() if match else None


def _instructions(prompt: Words) -> NDArray[np.bool_]:
    """Which words set the task, as against those of a passage or a quotation to write about."""
    starts = np.array([start for start, _ in prompt.spans], dtype=np.intp)
    marked = np.full(len(prompt), len(prompt) <= _LONGEST_ASSIGNMENT)
    for paragraph in _PARAGRAPH.finditer(prompt.text):
        first, last = np.searchsorted(starts, paragraph.span())
        marked[first:last] |= last - first <= _LONGEST_ASSIGNMENT / 2 and bool(_INSTRUCTION.search(paragraph.group()))
    for first, last in prompt.sentences:
        marked[first:last] |= bool(_INSTRUCTION.search(prompt.text[prompt.spans[first][0] : prompt.spans[last - 1][1]]))
    unquoted = marked.copy()
    for quotation in _QUOTATION.finditer(prompt.text):
        unquoted[slice(*np.searchsorted(starts, quotation.span()))] = False
    return unquoted if unquoted.any() else marked
