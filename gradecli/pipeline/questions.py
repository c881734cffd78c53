"""The questions of a run on short answers, and the rubric that they make."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.questions import Question
from gradecli.core.rubrics import ANSWER, BUILT_IN, Criterion, Rubric
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale, whole
from gradecli.core.settings import Settings
from gradecli.intake.documents import text_or_file
from gradecli.store.answer_key import read_key
from gradecli.store.model_answers import with_key


def wants_answers(settings: Settings) -> bool:
    return bool(settings.answers or settings.key) or str(settings.rubric).lower() == ANSWER


def read_questions(settings: Settings, report: RunInfo | None = None) -> tuple[Question, ...]:
    """A report that is given to --marks passes on whatever is not given again."""
    if settings.rubric and str(settings.rubric).lower() != ANSWER:
        raise GradeError("Model answers are for --rubric answer. Give that, or leave out --answer, --key and --model.")
    if settings.key:
        if settings.answers or settings.prompt or settings.text:
            raise GradeError("A key has each question and its answers, so leave out --prompt, --answer and --text.")
        return read_key(Path(settings.key))
    earlier = report.questions if report else ()
    if earlier and not settings.answers and not settings.prompt:
        return earlier
    question = earlier[0] if len(earlier) == 1 else Question("overall")
    if settings.prompt:
        question = replace(question, text=text_or_file(settings.prompt, "--prompt"))
    if settings.answers:
        question = with_key(question, [text_or_file(answer, "--answer") for answer in settings.answers])
    if not question.has_key and not settings.marks:
        raise GradeError(
            'Short answers are marked against yours. Add --prompt "the question" --answer "a right answer", or --key '
            "with a table of questions and answers for a whole quiz. Without one, give --marks for some of the answers."
        )
    return (question,)


def answer_rubric(questions: Sequence[Question], report: RunInfo | None) -> Rubric:
    """The earlier report's, and so its scale, while the questions are worth the same."""
    if report and [(q.name, q.worth) for q in report.questions] == [(q.name, q.worth) for q in questions]:
        return report.rubric
    if questions[0].name == "overall":
        return BUILT_IN[ANSWER]
    criteria = tuple(Criterion(each.name, ANSWER, _scale(each), each.worth, each.text) for each in questions)
    total = Scale(0, whole(sum(each.worth for each in questions)), min(each.scale.step for each in criteria))
    return Rubric(ANSWER, criteria, total, description="A quiz: a mark for each question.")


def _scale(question: Question) -> Scale:
    """Half marks only where whole ones cannot tell a partly right answer."""
    return Scale(0, question.worth, 0.5 if question.worth % (question.wanted or 2) else 1)
