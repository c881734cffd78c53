"""A student's page about an email: what reads well, what reads as rude and how to put it, and what is missing."""

from collections.abc import Iterator
from dataclasses import replace

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.records import Annotation, AnnotationKind, Result
from gradecli.core.rubrics import Rubric
from gradecli.feedback.emails.gaps import GAPS, missing_parts
from gradecli.feedback.emails.phrases import COURTEOUS, RUDE
from gradecli.feedback.remarks import without_overruled
from gradecli.feedback.writing import is_advisable
from gradecli.pages.page import Note, Page, Section, make_page
from gradecli.text.languages import ENGLISH, main_languages

_LEGEND = {"strong": "Reads as courteous", "step": "Could read as rude, by number"}
_ADD = "What you could add"
_BRIEF = "Being brief is not rude, but these help when you write to a teacher or to someone you do not know well."
_NO_PHRASE = (
    "No single phrase stands out, but the whole may read as abrupt. Read it aloud, as if you were the one receiving it."
)
_NOTHING = "There is nothing to suggest for this email."
_LONGEST_QUOTED = 200  # characters


def email_page(result: Result, rubric: Rubric, with_marks: bool) -> Page:
    if not is_advisable(result):
        return make_page(result, rubric, None, with_marks)
    is_rude = result.final_marks().get(rubric.lead.name) == rubric.lead.labels[0]
    # Highlights follow the teacher's label. Those of version 1 have no pattern, and were too often wrong to show.
    kind, phrases = (AnnotationKind.LOWERED, RUDE) if is_rude else (AnnotationKind.RAISED, COURTEOUS)
    shown = [each for each in without_overruled(result).annotations if each.kind == kind and each.pattern in phrases]
    labels = [str(number) * is_rude for number in range(1, len(shown) + 1)]
    marked = [("step" if is_rude else "strong", a.start, a.end, n) for a, n in zip(shown, labels, strict=True)]
    page = make_page(result, rubric, None, with_marks, marked)
    notes = tuple(_notes(result.text, shown, labels))
    sections = [Section("What could read as rude" if is_rude else "What reads as courteous", notes)] * bool(notes)
    if is_rude and not notes and not page.notes and (result.teacher_marks or not result.review):
        sections.append(Section("How it reads", lead=_NO_PHRASE))
    if set(main_languages([result.text])) <= {ENGLISH}:
        gaps = (GAPS[name] for name in missing_parts(result.text, is_rude=is_rude))
        missing = tuple(Note(title=gap.title, text=gap.advice) for gap in gaps)
        sections += [Section(_ADD, missing, "" if is_rude else _BRIEF)] * bool(missing)
    legend = {name: _LEGEND.get(name, label) for name, label in page.legend.items()}
    return replace(page, sections=tuple(sections), legend=legend, notice="" if sections else _NOTHING)


def _notes(text: str, shown: list[Annotation], labels: list[str]) -> Iterator[Note]:
    """The reason is given once for each sort of phrase."""
    first: dict[str | None, str] = {}
    for each, label in zip(shown, labels, strict=True):
        phrase = (RUDE | COURTEOUS)[each.pattern or ""]
        quotation = printable(wording.shortened(" ".join(text[each.start : each.end].split()), _LONGEST_QUOTED))
        is_repeat = first.setdefault(each.pattern, label) != label
        better = f"“{printable(each.suggestion)}”" if each.suggestion else "" if is_repeat else phrase.better
        why = f"See number {first[each.pattern]}." if is_repeat else phrase.why
        yield Note(label, phrase.title, quotation, why, better and f"Try this. {better}")
