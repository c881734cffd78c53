"""Judges one answer against its question's key, with no regard to classmates."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from rapidfuzz import fuzz

from gradecli.core.questions import Outcome, Point, Question
from gradecli.marking.answers.literal import is_no_answer, same_words
from gradecli.marking.answers.rules import Rules
from gradecli.marking.answers.scores import likeliest
from gradecli.models.answers.model import AnswerModel, Comparison
from gradecli.models.answers.pairs import Verdict
from gradecli.text.languages import foreign_language
from gradecli.text.sentences import sentence_spans

LONGEST_READ = 2_000  # characters
_SURE = 0.99
_WORD_LIST = (0.3, 0.4, 0.0, 0.3)  # by verdict: it may be a terse answer, so a person decides
_ENOUGH_FOR_A_LANGUAGE = 6  # words
_MOST_SENTENCES, _MOST_COMPARED = 6, 5
_STANDS_IN = 30  # words of the question, where there is no model answer to read against


@dataclass(frozen=True, eq=False)
class Judged:
    """`chances` are those of earning none, some and all of the marks, in equal steps."""

    chances: np.ndarray
    state: np.ndarray
    points: tuple[Point, ...] = ()
    doubt: str = ""  # a reason to ask a person, however sure the model is
    is_certain: bool = False  # settled by rule, so that no fit to other answers' marks may move it

    @property
    def expected(self) -> float:
        return float(self.chances @ np.linspace(0, 1, len(self.chances)))

    @property
    def contradicts(self) -> bool:
        return any(point.outcome is Outcome.CONTRADICTED for point in self.points)


class Judge:
    def __init__(self, model: AnswerModel, question: Question) -> None:
        self.model, self.question = model, question
        self._rules = Rules(model.pairer, question.text)

    def __call__(self, answer: str) -> Judged:
        question, read = self.question, answer[:LONGEST_READ]
        found = [self._against_model_answers(read)] if question.answers else []
        found += [self._against_points(read)] if question.points else []
        judged = max(found, key=lambda each: each.expected) if found else self._without_key(read)
        is_a_key = same_words(answer) in map(same_words, (*question.answers, *question.points))
        if is_no_answer(answer) and not is_a_key:
            missed = tuple(replace(point, outcome=Outcome.MISSED) for point in judged.points)
            return Judged(np.array([_SURE, 1 - _SURE, 0]), judged.state, missed, is_certain=True)
        if len(answer) > LONGEST_READ:
            return replace(judged, doubt=f"Only the first {LONGEST_READ:,} characters were read.")
        is_long = len(answer.split()) >= _ENOUGH_FOR_A_LANGUAGE
        if is_long and not is_a_key and foreign_language(answer, ["English"], self.model.lexicon):
            return replace(judged, doubt="It does not seem to be in English.")
        return judged

    def _without_key(self, answer: str) -> Judged:
        ending = " ".join(self.question.text.split()[-_STANDS_IN:])
        return Judged(np.full(3, 1 / 3), self.model.compare("", ending, answer).state)

    def _against_model_answers(self, answer: str) -> Judged:
        compared = {reference: self._compare(reference, answer) for reference in self._nearest(answer)}
        reference = max(compared, key=lambda each: _earned(compared[each].chances) @ (0, 1, 3))
        chances = compared[reference].chances
        sentences = [reference[start:end] for start, end in sentence_spans(reference)]
        points = [Point(reference, _outcome(chances))]
        if points[0].outcome is not Outcome.MADE and 1 < len(sentences) <= _MOST_SENTENCES:
            apart = [Point(each, _outcome(self._compare(each, answer).chances)) for each in sentences]
            points = apart if any(point.outcome is not Outcome.MADE for point in apart) else points
        doubt = self._rules.doubt(reference, answer) if chances[Verdict.RIGHT] >= 0.5 else ""
        # The state is always taken against the first, so that it means the same for the whole class.
        state = compared[self.question.answers[0]].state
        return Judged(_earned(chances), state, tuple(points), doubt, same_words(answer) == same_words(reference))

    def _nearest(self, answer: str) -> list[str]:
        """Of many model answers, the first and those that are worded most like this one."""
        first, *others = self.question.answers
        others.sort(key=lambda other: -fuzz.token_sort_ratio(same_words(other), same_words(answer)))
        return [first, *others[: _MOST_COMPARED - 1]]

    def _against_points(self, answer: str) -> Judged:
        question = self.question
        compared = [self._compare(point, answer) for point in question.points]
        points = tuple(
            Point(text, _outcome(each.chances)) for text, each in zip(question.points, compared, strict=True)
        )
        made = [each.chances[Verdict.RIGHT] for each in compared]
        counts = reduce(np.convolve, ([1 - chance, chance] for chance in made), np.ones(1))
        chances = np.append(counts[: question.wanted], counts[question.wanted :].sum())
        judged = Judged(chances, np.mean([each.state for each in compared], 0), points)
        doubts = [self._rules.doubt(point.text, answer) for point in points if point.outcome is Outcome.MADE]
        if judged.contradicts and chances[-1] >= 0.5:
            doubts.append("It makes enough points, but contradicts another.")
        return replace(judged, doubt=next(filter(None, doubts), ""))

    def _compare(self, reference: str, answer: str) -> Comparison:
        compared = self.model.compare(self.question.text, reference, answer)
        verdict = self._rules.verdict(reference, answer, is_point=reference in self.question.points)
        if verdict is not None:
            return replace(compared, chances=_SURE * np.eye(len(Verdict))[verdict] + (1 - _SURE) / len(Verdict))
        is_list = compared.chances[Verdict.RIGHT] >= 0.5 and self._rules.is_word_list(reference, answer)
        return replace(compared, chances=np.array(_WORD_LIST)) if is_list else compared


def _earned(chances: np.ndarray) -> np.ndarray:
    wrong = chances[Verdict.WRONG] + chances[Verdict.CONTRADICTS]
    return np.array([wrong, chances[Verdict.PARTLY_RIGHT], chances[Verdict.RIGHT]])


def _outcome(chances: np.ndarray) -> Outcome:
    missed = Outcome.CONTRADICTED if chances[Verdict.CONTRADICTS] > 0.5 else Outcome.MISSED
    return (missed, Outcome.PARTLY, Outcome.MADE)[likeliest(_earned(chances))]
