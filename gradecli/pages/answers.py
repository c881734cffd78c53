"""What a student's page says about short answers: each question, their answer, and what it makes or lacks."""

from collections.abc import Iterator
from dataclasses import dataclass

from gradecli.core import wording
from gradecli.core.printable import printable
from gradecli.core.questions import Outcome, Question
from gradecli.core.records import Result
from gradecli.core.run_info import RunInfo
from gradecli.core.scale import Scale

HEADING = "Your answers"
ORIGIN = "A computer program compared your answers with your teacher's. If you think that it missed something, say so."
_SAID = {
    Outcome.MADE: "You said",
    Outcome.PARTLY: "You had part of",
    Outcome.CONTRADICTED: "Look again, since your answer seems to go against",
}


@dataclass(frozen=True)
class Answered:
    question: str
    answer: str
    remarks: tuple[str, ...]


def answered(result: Result, info: RunInfo, *, with_marks: bool) -> Iterator[Answered]:
    scales = {criterion.name: criterion.scale for criterion in info.rubric.criteria}
    for question in (question for question in info.questions if question.name in result.answers):
        scale, is_quiz = scales[question.name], info.rubric.is_quiz
        mark = result.final_marks().get(question.name) if with_marks and is_quiz else None
        title = f"{question.name}. " * is_quiz + question.text
        yield Answered(
            printable(title + ("" if mark is None else f" ({wording.out_of(mark, scale)})")),
            printable(" ".join(result.answers[question.name].text.split())),
            tuple(map(printable, _remarks(result, question, scale, with_marks))),
        )


def answer_lines(answers: tuple[Answered, ...]) -> list[str]:
    said = ((each.question, f"“{each.answer}”" if each.answer else "No answer.", *each.remarks) for each in answers)
    return [line for lines in said for line in lines if line]


def _remarks(result: Result, question: Question, scale: Scale, is_released: bool) -> Iterator[str]:
    """The model's reading is shown only where it was sure, and the teacher has not marked otherwise."""
    name = question.name
    mark, score, points = result.final_marks().get(name), result.scores.get(name), result.answers[name].points
    doubted = [flag for flag in result.flags if flag.criterion == name]
    if doubted and name not in result.teacher_marks and not is_released:
        yield "Your teacher has yet to mark this."
    elif mark == scale.high:
        yield "That is right."
    elif not doubted and score and score.mark == mark and len(points) > 1:
        yield from (f"{_SAID[point.outcome]}: {point.text}" for point in points if point.outcome in _SAID)
        if missed := [point.text.rstrip(".") for point in points if point.outcome is Outcome.MISSED]:
            yield f"You could also have said: {'; '.join(missed)}."
    elif question.answers:
        yield f"A full answer: {question.answers[0]}"
    elif question.points:
        yield f"A full answer has {question.wanted} of these: {'; '.join(p.rstrip('.') for p in question.points)}."
