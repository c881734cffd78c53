"""Two texts side by side: an essay and a classmate's that is like it, or the student's earlier draft."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from gradecli.core import wording
from gradecli.core.records import FlagCode, Result
from gradecli.review.marking import Marking
from gradecli.review.views.text import Paragraph, Stretch, paragraphs
from gradecli.text.fingerprint import is_redraft

_WORD = re.compile(r"\w+(?:['’]\w+)?")
_PHRASE = 4  # words; fewer are often shared by chance
_MOST_COMPARED, _LEAST_SHARED = 3, 0.2


@dataclass(frozen=True)
class Comparison:
    title: str
    explanation: str
    own: list[Paragraph]
    other: list[Paragraph]
    number: int | None = None  # the classmate's


def comparisons(marking: Marking, position: int) -> Iterator[Comparison]:
    result = marking.ledger.results[position]
    for other_position, other in _alike(marking, position):
        own, theirs = _stretches(result.text, other.text, "shared"), _stretches(other.text, result.text, "shared")
        share = sum(each.end - each.start for each in own) / len(result.text)
        explanation = (
            f"Wording that both have is shaded and underlined: about {share:.0%} of this essay. "
            "That does not say who wrote it first, or why."
        )
        sides = paragraphs(result.text, own), paragraphs(other.text, theirs)
        yield Comparison(wording.who(other), explanation, *sides, other_position + 1)
    if result.earlier and (earlier := result.earlier.text):
        added, removed, explanation = [], [], "This seems to be another piece, and not a draft of the same one."
        if earlier == result.text:
            explanation = "It is the same text as last time."
        elif is_redraft(earlier, result.text):
            added, removed = _stretches(result.text, earlier, "added"), _stretches(earlier, result.text, "removed")
            explanation = "New words are shaded and underlined. Words that have gone are struck through."
        if marks := {each.name: result.previous[each.name] for each in marking.asked if each.name in result.previous}:
            explanation += f" Last time: {wording.marks_by_name(marks, marking.info.rubric)}."
        yield Comparison("Earlier work", explanation, paragraphs(result.text, added), paragraphs(earlier, removed))


def _alike(marking: Marking, position: int) -> list[tuple[int, Result]]:
    """A report names the classmates only in a sentence, so they are found again among the flagged."""
    flagged = {
        at: result
        for at, result in enumerate(marking)
        if any(flag.code is FlagCode.NEAR_DUPLICATE for flag in result.flags)
    }
    if position not in flagged:
        return []
    own, shares = set(_phrases(flagged.pop(position).text)), {}
    for at, other in flagged.items():
        theirs = set(_phrases(other.text))
        shares[at] = len(own & theirs) / max(min(len(own), len(theirs)), 1)
    closest = sorted(shares, key=shares.__getitem__, reverse=True)[:_MOST_COMPARED]
    return [(at, flagged[at]) for at in closest if at == closest[0] or shares[at] >= _LEAST_SHARED]


def _phrases(text: str) -> list[tuple[str, ...]]:
    words = [word.casefold() for word in _WORD.findall(text)]
    return [tuple(words[at : at + _PHRASE]) for at in range(len(words) - _PHRASE + 1)]


def _stretches(text: str, other: str, look: str) -> list[Stretch]:
    """The words that `other` has too, where the look is `shared`, and otherwise those that it lacks."""
    theirs = set(_phrases(other))
    shared = {at + step for at, phrase in enumerate(_phrases(text)) if phrase in theirs for step in range(_PHRASE)}
    runs = groupby(enumerate(_WORD.finditer(text)), key=lambda word: word[0] in shared)
    wanted = [list(words) for is_shared, words in runs if is_shared == (look == "shared")]
    return [Stretch(words[0][1].start(), words[-1][1].end(), look) for words in wanted]
