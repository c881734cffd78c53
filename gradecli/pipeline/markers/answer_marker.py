"""Marks short answers against the teacher's key, and passes the doubtful ones to a person."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.given_marks import GivenMarks
from gradecli.core.questions import OUTCOMES, Answer, Question
from gradecli.core.records import Flag, FlagCode, Result, Score, Status, Submission
from gradecli.core.run_info import RunInfo
from gradecli.marking.answers.taught import FEWEST_MARKS
from gradecli.marking.review import urgency
from gradecli.models.answers.model import AnswerModel
from gradecli.models.manifest import AnswerManifest
from gradecli.models.parallel import map_chunks
from gradecli.pipeline.markers.answer_question import QuestionMarker
from gradecli.pipeline.plan import Plan
from gradecli.text.cleaning import count_words
from gradecli.text.languages import foreign_language

_CHUNK = 2
_NO_TABLE = "A key's questions are found by the columns of a table, and this is not one. Mark it yourself."


class AnswerMarker:
    def __init__(self, plan: Plan, threshold: float | None) -> None:
        self._stored = plan.bundle.manifest_as(AnswerManifest).answers
        self._threshold = self._stored.threshold if threshold is None else threshold
        if not 0 <= self._threshold <= 1:
            raise GradeError(f"--confidence is a chance between 0 and 1, such as 0.8, not {self._threshold:g}.")
        self._model = AnswerModel(plan.bundle.folder, plan.device)
        scales = {criterion.name: criterion.scale for criterion in plan.rubric.criteria}
        self._markers = {each.name: QuestionMarker(self._model, each, scales[each.name]) for each in plan.questions}
        self._is_quiz = plan.rubric.is_quiz

    @property
    def device(self) -> str:
        return self._model.graph.device

    def read(self, submissions: Iterable[Submission]) -> Iterator[Result]:
        for result in map_chunks(lambda chunk: list(map(self._read, chunk)), submissions, _CHUNK):
            for name, answer in result.answers.items():
                self._markers[name].count(answer.text)
            yield result

    def fit_class(self, results: Iterable[Result], given: Mapping[str, GivenMarks], info: RunInfo) -> RunInfo:
        answered = [(result.answers, given.get(result.id, GivenMarks()).marks) for result in results if result.answers]
        markers = list(self._markers.values()) if answered else []
        list(map_chunks(self._gathered, markers, 1))
        agreement = {}
        for name, marker in self._markers.items():
            if marked := [(answers[name].text, float(marks[name])) for answers, marks in answered if name in marks]:
                agreement[name] = marker.learn(marked)
        questions = tuple(marker.question for marker in self._markers.values())
        doubt = f"Confidence is the chance that a teacher gives the same mark. Under {self._threshold:.0%}, you decide."
        return replace(
            info,
            questions=questions,
            agreement=agreement,
            scale_kind="teacher" if any(marker.is_taught for marker in markers) else "standard",
            confidence_threshold=self._threshold,
            meaning=(*self._stored.meaning, doubt),
            warnings=(*info.warnings, *self._warnings()),
            notes=(*info.notes, *filter(None, map(self._as_read, questions))),
        )

    def finish(self, result: Result) -> Result:
        answers, scores, reasons, flags = {}, {}, {}, list(result.flags)
        for name, marker in self._markers.items():
            answers[name], score, doubt = marker.marked(result.answers[name].text)
            if score:
                scores[name] = score
            if answers[name].points:
                reasons[name] = " ".join(f"{OUTCOMES[p.outcome]}: {p.text.rstrip('.')}." for p in answers[name].points)
            if message := self._doubt(marker, score, doubt):
                flags.append(Flag(FlagCode.LOW_CONFIDENCE, f"{name}: " * self._is_quiz + message, name))
        least = min((score.confidence for score in scores.values()), default=0)
        pressing = round(urgency(flags, least), 3)
        return replace(result, answers=answers, scores=scores, reasons=reasons, flags=tuple(flags), urgency=pressing)

    def _gathered(self, markers: list[QuestionMarker]) -> list[QuestionMarker]:
        for marker in markers:
            marker.gather(self._stored.same)
        return markers

    def _read(self, submission: Submission) -> Result:
        if submission.status:
            return submission.result(submission.status)
        if not submission.text.strip() and not any(flag.criterion for flag in submission.flags):
            return submission.result(Status.BLANK, reason=submission.reason or "Nothing was written.")
        if self._is_quiz and not submission.responses:
            return submission.result(Status.UNREADABLE, reason=_NO_TABLE)
        responses = submission.responses or {"overall": submission.text}
        for name, text in responses.items():
            self._markers[name].read(text)
        answers = {name: Answer(text) for name, text in responses.items()}
        return submission.result(Status.SCORED, words=sum(map(count_words, responses.values())), answers=answers)

    def _doubt(self, marker: QuestionMarker, score: Score | None, doubt: str) -> str:
        if score is None:
            return "There is no model answer, so the mark is yours to give."
        if doubt or score.confidence >= self._threshold:
            return doubt
        # Rounded down, so that 79.9% is not shown as the 80% that it missed.
        return f"Perhaps {wording.out_of(score.mark, marker.scale)} ({int(score.confidence * 100)}% sure)."

    def _warnings(self) -> Iterator[str]:
        untaught = [name for name, each in self._markers.items() if not each.question.has_key and not each.is_taught]
        if untaught:
            yield (
                f"There is no model answer{' for ' + ', '.join(untaught) if self._is_quiz else ''}. Mark at least "
                f"{FEWEST_MARKS} different answers, and better 30 to 50; then --marks learns the rest from yours."
            )
        keys = " ".join(
            line for each in self._markers.values() for line in (each.question.text, *each.question.answers)
        )
        if len(keys.split()) > 5 and foreign_language(keys, ["English"], self._model.lexicon):
            yield "The key does not seem to be in English, which is all that the model reads. Check every mark."

    def _as_read(self, question: Question) -> str:
        """Says how a key was taken, wherever it could have been meant otherwise."""
        name = question.name if self._is_quiz else "The key"
        if question.points:
            return f"{name}: full marks for {question.wanted} of its {wording.counted(len(question.points), 'point')}."
        return f"{name}: any one of {len(question.answers)} model answers is enough." * (len(question.answers) > 1)
