"""What a page says of the student's last piece: only what is sure, and never its mark, which may not have gone out."""

from collections.abc import Callable, Iterator

from gradecli.core.records import Earlier, EarlierStep, FlagCode, Result
from gradecli.core.rubrics import Rubric
from gradecli.feedback import advice
from gradecli.feedback.coach import Coach
from gradecli.feedback.gaps import StepKind
from gradecli.feedback.outline import conclusion, other_side, position
from gradecli.feedback.traits import AREAS
from gradecli.feedback.writing import Span, Writing
from gradecli.marking.progress import changes
from gradecli.text.fingerprint import is_redraft

_MORE_WORDS, _MORE_ON_A_POINT = 30, 15
_CONTEXT = 2  # words on each side of a mistake
_NEW_PARTS: dict[str, tuple[Callable[[Writing], Span | None], str]] = {
    StepKind.POSITION: (position, "You now say where you stand."),
    StepKind.MAIN_IDEA: (position, "You now say where you stand."),
    StepKind.ARGUE: (position, "You now say where you stand."),
    StepKind.COUNTERCLAIM: (other_side, "You now bring in the other side."),
    StepKind.CONCLUSION: (conclusion, "You now close with an ending."),
}
_ASKING_FOR_MORE = (
    *(StepKind.EVIDENCE, StepKind.EXPLAIN, StepKind.SUPPORT, StepKind.CITE, StepKind.REASON, StepKind.CHALLENGE),
    *(StepKind.DEVELOP, StepKind.SCENE, StepKind.SO_WHAT, StepKind.QUOTE, StepKind.SHORT_PARAGRAPH, StepKind.WEAKEST),
)
_ABOUT_ERRORS = (StepKind.LONG_SENTENCE, StepKind.REWRITE, StepKind.RUN_ON, StepKind.PROOFREAD)
_ASKING_FOR_A_CHANGE = (StepKind.EMPTY, StepKind.ECHO, StepKind.OWN_WORDS, *_ABOUT_ERRORS)


def progress_lines(result: Result, rubric: Rubric, coach: Coach, *, held_back: bool, with_marks: bool) -> Iterator[str]:
    earlier = result.earlier
    if not earlier or not earlier.text:
        return
    if earlier.text_hash == result.text_hash:
        yield "This is the same text as last time."
        return
    if not (held_back or earlier.held_back):
        yield from _marks(result, rubric, with_falls=with_marks)
    before, now = Writing(Result(id="", status=result.status, text=earlier.text)), Writing(result)
    redrafted, open_gaps = is_redraft(before.text, now.text), {gap.kind for gap in coach.gaps(result)}
    if redrafted and now.length - before.length >= _MORE_WORDS:
        yield f"This draft is about {round(now.length - before.length, -1)} words longer."
    for step in (step for step in earlier.next_steps if step.kind in advice.NEXT_STEPS):
        if said := "This still needs work." if step.kind in open_gaps else _taken(step, before, now, redrafted):
            yield f"One next step last time was “{advice.NEXT_STEPS[step.kind][0]}”. {said}"
    if redrafted and (fixed := _fixed(earlier, before, result)):
        yield f"You fixed {fixed} of the mistakes that were marked last time."


def _marks(result: Result, rubric: Rubric, *, with_falls: bool) -> Iterator[str]:
    """Once the teacher has marked the work, the model's view of it is not added to theirs."""
    moved, titles = changes(result, rubric), {1: list[str](), -1: list[str](), 0: list[str]()}
    for criterion in (criterion for criterion in rubric.criteria if criterion.name in moved):
        is_ignored = result.accommodation and AREAS.get(criterion.trait or "") == "accuracy"
        if not is_ignored and (criterion.name in result.teacher_marks or not result.teacher_marks):
            titles[moved[criterion.name].direction].append(criterion.title.lower())
    if titles[1]:
        yield f"Stronger than last time: {', '.join(titles[1])}."
    if titles[-1] and with_falls:
        yield f"Not as strong as last time: {', '.join(titles[-1])}."


def _taken(step: EarlierStep, before: Writing, now: Writing, redrafted: bool) -> str:
    """That a gap is no longer found is not enough: the words that fill it must be there, and new."""
    if step.kind in _NEW_PARTS:
        find, said = _NEW_PARTS[step.kind]
        return said if (span := find(now)) and not _has(before.text, now.text[slice(*span)]) else ""
    if step.kind == StepKind.PARAGRAPHS:
        return "Your writing is now in paragraphs." * (len(now.paragraphs) >= 3)
    if step.kind == StepKind.SHORT_ENDING and conclusion(now):
        grown = now.words(now.paragraphs[-1]) - before.words(before.paragraphs[-1])
        return "Your ending is now longer." * (grown >= _MORE_ON_A_POINT and len(now.paragraphs) >= 3)
    if step.kind in (StepKind.REPEATED, StepKind.DOUBLED) and redrafted:
        return "You now say it once." * all(part.kind != FlagCode.REPETITION for part in now.result.left_out)
    words = before.text[step.start : step.end]
    if not redrafted or not words:
        return ""
    if step.kind in _ASKING_FOR_MORE:
        return "You have added to that part." * _has_grown(before, now, step)
    if step.kind in _ASKING_FOR_A_CHANGE and not (now.result.accommodation and step.kind in _ABOUT_ERRORS):
        return "You have changed that sentence." * (not _has(now.text, words))
    return ""


def _has_grown(before: Writing, now: Writing, step: EarlierStep) -> bool:
    """Whether new sentences follow this one in its paragraph. In one long block, only the next few count."""
    place = now.text.find(before.text[step.start : step.end])
    if place < 0:
        return False
    following = now.sentences_in((place, now.paragraph_at(place)[1]))[1 : None if len(now.paragraphs) >= 3 else 5]
    new = [span for span in following if not is_redraft(now.text[slice(*span)], before.text)]
    return sum(map(now.words, new)) >= _MORE_ON_A_POINT


def _fixed(earlier: Earlier, before: Writing, result: Result) -> int:
    """Mistakes whose correction now stands among the same words."""
    ignored, fixed = result.accommodation.ignored if result.accommodation else frozenset(), 0
    for error in (error for error in earlier.mistakes if error.suggestion and error.kind not in ignored):
        start, end = before.around((error.start, error.end), _CONTEXT)
        mended = f"{before.text[start : error.start]}{error.suggestion}{before.text[error.end : end]}"
        fixed += _has(result.text, mended) and not _has(result.text, before.text[start:end])
    return fixed


def _has(text: str, words: str) -> bool:
    return " ".join(words.split()) in " ".join(text.split())
