"""Phrases that the terminal, the workbook and the .csv report share."""

from collections.abc import Mapping

from gradecli.core.records import FlagCode, Result, Score, Status
from gradecli.core.rubrics import Criterion, Rubric
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale

STATUSES = {
    Status.SCORED: "Scored",
    Status.BLANK: "Blank",
    Status.TOO_SHORT: "Too short",
    Status.WRONG_LANGUAGE: "Another language",
    Status.UNREADABLE: "Unreadable",
    Status.MISSING: "Not handed in",
}
FLAGS = {
    FlagCode.LOW_CONFIDENCE: "Unsure",
    FlagCode.OFF_TOPIC: "Topic",
    FlagCode.COPIED_PROMPT: "Repeats the assignment",
    FlagCode.REPETITION: "Repetition",
    FlagCode.GIBBERISH: "Hard to read",
    FlagCode.PADDING: "Padding",
    FlagCode.NEAR_DUPLICATE: "Like another",
    FlagCode.UNUSUAL_LENGTH: "Length",
    FlagCode.EXTRACTION: "Check the file",
}
SCALES = {"standard": "standard scale", "curve": "curved to this class", "teacher": "aligned to your marks"}
TRAIT_ONLY = "The model measures each criterion's trait, and does not read your descriptors."
LEFT_FOR_YOU = "A criterion with no trait is yours to mark, until your marks teach it."
NOT_CHECKED = (
    "Not checked: whether the facts are right, whether AI or someone else wrote it, "
    "and signs that a child is in trouble. Only reading the work will show those."
)
NOT_CHECKED_IN_ANSWERS = (
    "Not checked: whether the key is right, whether an answer was copied, and signs that a child is in trouble. "
    "A right answer that the key does not cover may be marked wrong."
)
NOT_RIGHT_OR_WRONG = (
    "The response rubric judges the writing, and never sees the right answer. "
    'To mark answers as right or wrong, use --rubric answer --prompt "the question" --answer "a right answer".'
)


def not_checked(rubric: Rubric) -> str:
    return NOT_CHECKED_IN_ANSWERS if rubric.marks_answers else NOT_CHECKED


def mark(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.10g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, length: int) -> str:
    """One line of at most `length` characters, cut between words where it can be."""
    line = " ".join(text.split())
    if len(line) <= length:
        return line
    space = line.rfind(" ", length * 2 // 3, length)
    return line[: space if space > 0 else length - 1] + "…"


def allowed_marks(criterion: Criterion) -> str:
    if criterion.labels:
        return " or ".join(criterion.labels)
    return ends(criterion.scale)


def ends(scale: Scale) -> str:
    return f"{mark(scale.stored(scale.low))} to {mark(scale.stored(scale.high))}"


def how_to_mark(criterion: Criterion) -> str:
    """Everything that may be typed."""
    names = [level.name for level in reversed(criterion.scale.levels) if level.name]
    if criterion.labels or not names:
        return allowed_marks(criterion)
    listed = " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return listed if criterion.scale.named else f"{listed}, or points from {ends(criterion.scale)}"


def out_of(value: float | str, scale: Scale) -> str:
    """`4 / 6`, `B` or `Proficient, 8 / 10`."""
    if scale.named or isinstance(value, str):
        return scale.show(value)
    level = scale.level_of(value)
    return f"{level.name + ', ' if level and level.name else ''}{mark(value)} / {mark(scale.high)}"


def average(value: float, scale: Scale) -> str:
    return scale.show(value) if scale.named else f"{value:.1f}"


def with_range(score: Score, scale: Scale) -> str:
    return f"{mark(scale.stored(score.mark))} ({likely_range(score, scale)})"


def measured_by(criterion: Criterion, *, learnt: bool = False) -> str:
    source = criterion.trait or ("a fit to your marks" if learnt else "you")
    return source + " (proposed)" * (criterion.is_proposed and bool(criterion.trait))


def to_check(rubric: Rubric) -> tuple[str, ...]:
    """What was assumed in reading a teacher's grid."""
    proposed = [f"{each.title}: {each.trait or 'none'}" for each in rubric.criteria if each.is_proposed]
    advice = (
        f"Check the traits that were proposed for your criteria ({'; '.join(proposed)}). {TRAIT_ONLY} {LEFT_FOR_YOU} "
        "To confirm or change them, run grade rubric FILE -o mine.xlsx, and give that workbook to --rubric."
    )
    return (*rubric.notes, advice) if proposed else rubric.notes


def likely_range(score: Score, scale: Scale | None = None) -> str:
    both = [round(end, 1 if isinstance(score.mark, str) else 2) for end in (score.low, score.high)]
    low, high = (mark(scale.stored(end) if scale else end) for end in both)
    return low if low == high else f"{low} to {high}"


def marks_by_name(marks: Mapping[str, float | str], rubric: Rubric) -> str:
    titles = {criterion.name: criterion.title for criterion in rubric.criteria}
    return ", ".join(f"{titles.get(name, name)} {mark(value)}" for name, value in rubric.stored(marks).items())


def has_total(rubric: Rubric) -> bool:
    """Whether the total says anything that one criterion does not."""
    scales = [criterion.scale for criterion in rubric.criteria if criterion.weight]
    return bool(scales) and scales != [rubric.scale] and not rubric.lead.labels


def band_label(rubric: Rubric, marks: Mapping[str, float | str]) -> str:
    total = rubric.total(marks)
    band = None if total is None else rubric.band(total)
    return band.label if band else ""


def who(result: Result) -> str:
    return f"{result.name} ({result.id})" if result.name and result.name != result.id else result.id


def concerns(result: Result) -> list[str]:
    """Why there is no mark, or why it needs a look."""
    unscored = [] if result.status is Status.SCORED else [result.reason or f"{STATUSES[result.status]}."]
    if result.answers:
        return [flag.message for flag in result.flags if not flag.criterion or flag in result.open_flags]
    return unscored + ["Unsure. " * (flag.code is FlagCode.LOW_CONFIDENCE) + flag.message for flag in result.flags]


def stale_note(result: Result, rubric: Rubric) -> str:
    notes = []
    if result.stale_marks:
        notes.append(
            f"Stale mark: you gave {marks_by_name(result.stale_marks, rubric)} to an earlier version. "
            "It does not count unless you type it again."
        )
    if result.stale_comment:
        notes.append(f'Stale comment: you wrote "{result.stale_comment}" on an earlier version. No page shows it.')
    return " ".join(notes)


def markers_note(result: Result, rubric: Rubric) -> str:
    """The marks as they were given, wherever the final mark is not simply theirs."""
    notes = []
    for criterion in rubric.criteria:
        marks = result.by_marker.get(criterion.name, {})
        if set(marks.values()) - {result.teacher_marks.get(criterion.name)}:
            given = ", ".join(f"{criterion.scale.show(mark)} from {marker}" for marker, mark in marks.items())
            notes.append(f"{criterion.title}: {given}.")
    return " ".join(notes)


def all_notes(result: Result, rubric: Rubric) -> str:
    return " ".join(filter(None, [*result.notes, markers_note(result, rubric)]))


def left_out(result: Result, length: int = 80) -> str:
    return "; ".join(f"{part.kind}: {shortened(part.text, length)}" for part in result.left_out)


def scale_of_run(info: RunInfo) -> str:
    if info.rubric.lead.labels:
        return allowed_marks(info.rubric.lead)
    if info.questions and info.scale_kind == "standard":
        return f"{ends(info.rubric.scale)}, against your key"
    return f"{ends(info.rubric.scale)}, {SCALES[info.scale_kind]}"
