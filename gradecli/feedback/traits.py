"""Says which traits of an essay really stand out from its others."""

from dataclasses import dataclass
from statistics import fmean

from gradecli.core.records import Result
from gradecli.core.rubrics import Criterion, Rubric

# What each trait is mostly about, which decides the advice that goes with it.
AREAS = {
    "content": "ideas", "response_content": "ideas", "prompt_adherence": "ideas",
    "organization": "order", "narrativity": "order", "cohesion": "order",
    "word_choice": "words", "vocabulary": "words", "phraseology": "words",
    "sentence_fluency": "sentences", "syntax": "sentences",
    "conventions": "accuracy", "learner_conventions": "accuracy", "language": "accuracy", "grammar": "accuracy",
}  # fmt: skip


@dataclass(frozen=True)
class Profile:
    strongest: Criterion | None = None
    weakest: Criterion | None = None


def trait_profile(result: Result, rubric: Rubric) -> Profile:
    """A trait counts only where its gap from the mean of the others exceeds its error. A teacher's mark wins."""
    fractions, errors = {}, {}
    for criterion in rubric.criteria:
        score = result.scores.get(criterion.name)
        if score and score.error is not None and not (criterion.trait or "").endswith("overall"):
            given = result.teacher_marks.get(criterion.name)
            fractions[criterion] = criterion.scale.fraction(given if isinstance(given, int | float) else score.raw)
            errors[criterion] = score.error / criterion.scale.span
    if len(fractions) < 2:
        return Profile()
    gaps = {
        one: fraction - fmean(s for other, s in fractions.items() if other != one)
        for one, fraction in fractions.items()
    }
    clear = sorted((criterion for criterion in gaps if abs(gaps[criterion]) > errors[criterion]), key=gaps.__getitem__)
    return Profile(
        strongest=clear[-1] if clear and gaps[clear[-1]] > 0 else None,
        weakest=clear[0] if clear and gaps[clear[0]] < 0 else None,
    )
