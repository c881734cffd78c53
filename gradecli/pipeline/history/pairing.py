"""Pairs each student's work with their work in an earlier report."""

from collections.abc import Iterable

from gradecli.core.records import Earlier, EarlierStep, Result, Status, Submission
from gradecli.core.rubrics import Rubric
from gradecli.core.run_info import Graded, RunInfo
from gradecli.feedback.coach import Coach
from gradecli.feedback.writing import is_advisable
from gradecli.marking.holding import hold
from gradecli.students.identity import Identity, identities_of
from gradecli.students.matching import Evidence, Match, Matcher, is_generic_file
from gradecli.text.fingerprint import is_redraft


def pair_with_earlier(
    report: Graded, matcher: Matcher[Identity], submissions: Iterable[Submission]
) -> list[Match[Identity]]:
    """A match for each student of the report.

    A row's place, or a name such as "Essay (2)", may be someone else's next time, so there the text must agree.
    """
    earlier = identities_of(report)
    matches = matcher.match_all(earlier)
    unsure = {
        match.student.shown: at
        for at, match in enumerate(matches)
        if match.student and (match.by is Evidence.TEXT or is_generic_file(earlier[at]))
    }
    drafts = {unsure[work.id]: work.text for work in submissions if work.id in unsure}
    for at, result in enumerate(report) if drafts else ():
        if at in drafts and not is_redraft(result.text, drafts[at]):
            matches[at] = Match(problem="Only its place ties it to this work.")
    return matches


def earlier_work(result: Result, info: RunInfo, rubric: Rubric, coach: Coach) -> Earlier | None:
    """With its marks for the criteria that `rubric` has too."""
    shared, final = {(each.name, each.trait) for each in rubric.criteria}, result.final_marks()
    fractions = {
        criterion.name: criterion.scale.fraction(mark)
        for criterion in info.rubric.criteria
        if (criterion.name, criterion.trait) in shared and isinstance(mark := final.get(criterion.name), int | float)
        if mark >= criterion.scale.at(0)  # and so not at a level for missing work
    }
    if not fractions:
        return None
    coaching = coach.advise(result) if is_advisable(result) else None
    steps, patterns = (coaching.next_steps, coaching.patterns) if coaching else ((), ())
    return Earlier(
        text=result.text if result.status is Status.SCORED else "",
        text_hash=result.text_hash,
        fractions=fractions,
        by_teacher=tuple(name for name in fractions if name in result.teacher_marks),
        held_back=hold(result, info.rubric) is not None,
        next_steps=tuple(EarlierStep(step.kind, *step.span) for step in steps),
        mistakes=tuple(error for pattern in patterns for error in (pattern.example, *pattern.others)),
    )
