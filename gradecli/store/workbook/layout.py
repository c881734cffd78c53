"""The names that writing a workbook and reading it back agree on."""

from gradecli.core import wording
from gradecli.core.rubrics import Criterion, Rubric

SUMMARY = "Summary"
MARK_FIRST = "Mark first"
MARKS = "Marks"
REVIEW = "Review"
PROGRESS = "Progress"
RUBRIC = "Rubric"
LEVELS = "Levels"
CHOICES = "grade-levels"
ANSWERS = "Answers"
ESSAYS = "Essays"
TEXTS = "Texts"
ABOUT = "About"
TYPED_ON = (MARK_FIRST, MARKS, REVIEW)

NUMBER = "No."
ID = "ID"
NAME = "Name"
ESSAY = "Essay"
RANGE = "Likely range"
COMMENT = "Comment"
WHY = "Why"
WORDS = "Words"
SOURCE = "File used"
TEXT_HASH = "Text hash"
GROUP = "Group"
ANSWER = "Answer"
GROUP_MARK = "My mark"
SAME = "{} wordings that seem to say the same"
_LONGEST_ANSWER = 1_300


def suggested(criterion: Criterion) -> str:
    return f"{criterion.title}:\nSuggested"


def mine(criterion: Criterion) -> str:
    return f"{criterion.title}:\nMy mark"


def final(criterion: Criterion) -> str:
    return f"{criterion.title}:\nFinal"


def texts_sheet(rubric: Rubric) -> str:
    if rubric.marks_answers:
        return ANSWERS
    return TEXTS if rubric.lead.labels else ESSAYS


def answer_shown(text: str) -> str:
    return wording.shortened(text, _LONGEST_ANSWER) or "(no answer)"


def asked(rubric: Rubric) -> list[Criterion]:
    """What Mark first and Review ask for: enough to settle the total."""
    lead = rubric.lead
    return [criterion for criterion in rubric.criteria if criterion.weight or criterion == lead]
