"""The checks that need one essay alone. They decide what text is scored."""

from dataclasses import dataclass
from pathlib import Path

from gradecli.checks.assignment import Assignment, teachers_words
from gradecli.checks.cutting import cut, merged, snap
from gradecli.checks.gibberish import GibberishDetector, Nonsense
from gradecli.checks.repetition import repeated_stretches
from gradecli.core.records import Flag, FlagCode, LeftOut
from gradecli.text.counts.statistics import load_statistics
from gradecli.text.hashed_words import Stretch, Words, size

_REPETITION_SHARE, _REPETITION_WORDS = 0.3, 250  # weak writers repeat less than this without meaning to
_FEWEST_REPEATED = 20
_FEWEST_KEPT = 30


@dataclass(frozen=True)
class Screened:
    """The text to score. Each part left out has the code of its flag as its kind."""

    text: str
    left_out: tuple[LeftOut, ...] = ()
    flags: tuple[Flag, ...] = ()


class _Draft:
    def __init__(self, screened: Screened) -> None:
        self.words = Words(screened.text)
        self.left_out, self.flags = list(screened.left_out), list(screened.flags)

    def screened(self) -> Screened:
        return Screened(self.words.text, tuple(self.left_out), tuple(self.flags))

    def leave_out(self, found: list[Stretch], kind: FlagCode) -> None:
        text, self.left_out = cut(self.words, found, kind.value, self.left_out)
        self.words = Words(text)


class Screener:
    def __init__(self, folder: Path | None, prompt: str) -> None:
        """`folder` has the word statistics that find gibberish, for a model that cannot see it for itself."""
        self._assignment = Assignment(prompt)
        self._gibberish = GibberishDetector(load_statistics(folder)) if folder else None

    def screen(self, text: str) -> Screened:
        draft = _Draft(Screened(text))
        self._remove_assignment(draft)
        self._remove_repetition(draft)
        nonsense = self._gibberish.find(draft.words) if self._gibberish else None
        return with_nonsense_noticed(draft.screened(), nonsense) if nonsense else draft.screened()

    def _remove_assignment(self, draft: _Draft) -> None:
        if found := self._assignment.pasted_stretches(draft.words):
            if self._assignment.is_substantial(size(found)):
                message = f"{size(found)} words match the assignment, from {draft.words.opening(found[0])}."
                draft.flags.append(Flag(FlagCode.COPIED_PROMPT, f"{message} They were not scored."))
            draft.leave_out(found, FlagCode.COPIED_PROMPT)
        elif not len(self._assignment.words) and (instruction := teachers_words(draft.words.text)):
            message = f"It seems to include the assignment (“{instruction}…”). Give --prompt to score it without that."
            draft.flags.append(Flag(FlagCode.COPIED_PROMPT, message))

    def _remove_repetition(self, draft: _Draft) -> None:
        total, repeated, opening = len(draft.words), 0, ""
        # Long copies go first, so that what remains is judged just as it would have been without them.
        for _ in range(3):
            if not (found := repeated_stretches(draft.words)):
                break
            repeated, opening = repeated + size(found), opening or draft.words.opening(found[0])
            draft.leave_out(found, FlagCode.REPETITION)
        if repeated >= min(max(_REPETITION_SHARE * total, _FEWEST_REPEATED), _REPETITION_WORDS):
            message = (
                f"{repeated} of its {total} words repeat earlier text, from {opening}. They were scored only once."
            )
            draft.flags.append(Flag(FlagCode.REPETITION, message))


def with_nonsense_noticed(screened: Screened, nonsense: Nonsense) -> Screened:
    draft = _Draft(screened)
    message = _describe(draft.words, nonsense)
    salad = merged([snap(draft.words, stretch, 3) for stretch in nonsense.salad])
    if salad and len(draft.words) - size(salad) >= _FEWEST_KEPT:
        message += f" The clearest cases, {size(salad)} words, were not scored."
        draft.leave_out(salad, FlagCode.GIBBERISH)
    else:
        message += " The mark may mean little."
    draft.flags.append(Flag(FlagCode.GIBBERISH, message))
    return draft.screened()


def _describe(words: Words, nonsense: Nonsense) -> str:
    if not nonsense.stretches:
        return "Many words do not fit the words around them."
    if size(nonsense.stretches) >= 0.8 * len(words):
        return "The words do not read as sentences."
    example = words.opening(snap(words, max(nonsense.stretches, key=lambda stretch: size([stretch])), 3))
    return (
        f"About {size(nonsense.stretches)} words do not read as sentences, such as {example}. "
        "They may be a list, or in another language."
    )
