"""Judges one answer against its question's key, with no regard to classmates."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from gradecli.core.questions import Outcome, Point, Question
from gradecli.marking.answers.literal import is_no_answer, numbers_and_rest, same_words
from gradecli.models.answers.model import AnswerModel, Comparison
from gradecli.models.answers.pairs import Verdict
from gradecli.models.answers.wording import TERM, content_stems, uncased
from gradecli.text.languages import foreign_language
from gradecli.text.sentences import sentence_spans

LONGEST_READ = 2_000  # characters
_OUTCOMES = (Outcome.MADE, Outcome.PARTLY, Outcome.CONTRADICTED, Outcome.MISSED)  # by verdict
_SURE = 0.99
_SHORT = 3  # words, of which each one decides the mark
_ENOUGH_FOR_A_LANGUAGE = 6  # words
_MOST_SENTENCES = 6
_ECHOED = 0.7  # of the question's words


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
        self._asked = content_stems(uncased(question.text), model.lexicon)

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
        return Judged(np.full(3, 1 / 3), self.model.compare(self.question.text, self.question.text, answer).state)

    def _against_model_answers(self, answer: str) -> Judged:
        compared = {reference: self._compare(reference, answer) for reference in self.question.answers}
        reference = max(compared, key=lambda each: _earned(compared[each].chances) @ (0, 1, 3))
        chances = compared[reference].chances
        sentences = [reference[start:end] for start, end in sentence_spans(reference)]
        points = [Point(reference, _outcome(chances))]
        if points[0].outcome is not Outcome.MADE and 1 < len(sentences) <= _MOST_SENTENCES:
            apart = [Point(each, _outcome(self._compare(each, answer).chances)) for each in sentences]
            points = apart if any(point.outcome is not Outcome.MADE for point in apart) else points
        doubt = self._doubt(reference, answer) if chances[Verdict.RIGHT] >= 0.5 else ""
        # The state is always taken against the first, so that it means the same for the whole class.
        state = compared[self.question.answers[0]].state
        return Judged(_earned(chances), state, tuple(points), doubt, same_words(answer) == same_words(reference))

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
        doubts = [self._doubt(point.text, answer) for point in points if point.outcome is Outcome.MADE]
        if judged.contradicts and chances[-1] >= 0.5:
            doubts.append("It makes enough points, but contradicts another.")
        return replace(judged, doubt=next(filter(None, doubts), ""))

    def _compare(self, reference: str, answer: str) -> Comparison:
        compared = self.model.compare(self.question.text, reference, answer)
        verdict = self._by_rule(reference, answer)
        if verdict is None:
            return compared
        return replace(compared, chances=_SURE * np.eye(len(Verdict))[verdict] + (1 - _SURE) / len(Verdict))

    def _by_rule(self, reference: str, answer: str) -> Verdict | None:
        mended = self.model.pairer.mended(self.question.text, reference, answer)
        if same_words(mended) == same_words(reference):
            return Verdict.RIGHT
        (wanted, unit), (given, rest) = numbers_and_rest(reference), numbers_and_rest(mended)
        if len(wanted) == 1 and len(unit.split()) < _SHORT and len(given) == 1:
            if given == wanted and rest.replace(" ", "") in ("", unit.replace(" ", "")):
                return Verdict.RIGHT
            # With another unit, another number may be the same quantity.
            if given != wanted and rest in ("", unit):
                return Verdict.CONTRADICTS
        said, needed = (content_stems(uncased(text), self.model.lexicon) for text in (mended, reference))
        is_echo = len(said) > 1 and said <= self._asked and len(said) >= _ECHOED * len(self._asked)
        is_the_question = same_words(answer).rstrip("?") == same_words(self.question.text).rstrip("?")
        return Verdict.WRONG if is_the_question or (is_echo and self._adds_nothing(mended, needed)) else None

    def _adds_nothing(self, answer: str, needed: set[str]) -> bool:
        """The question's own words can answer it by their choice or order, or with a small word such as "not"."""
        terms = set(TERM.findall(answer)) - set(TERM.findall(uncased(self.question.text)))
        is_open = " or " not in self.question.text and len(needed - self._asked) > 1
        return is_open and terms <= {"because", "it", "is", "the", "a", "of", "they", "are", "that"}

    def _doubt(self, reference: str, answer: str) -> str:
        """About an answer that seems right."""
        (wanted, unit), (given, rest) = numbers_and_rest(reference), numbers_and_rest(answer)
        asked = numbers_and_rest(self.question.text)[0] | {1}  # "one" is seldom a number
        if wanted - asked - given and (given - asked - wanted or len(reference.split()) <= _SHORT):
            return "Its numbers are not those of the model answer."
        if given and unit and not rest:
            return f'It gives the number without "{unit}".'
        if len(reference.split()) > _SHORT:
            return ""
        typed = TERM.findall(uncased(answer))
        mended = TERM.findall(self.model.pairer.mended("", reference, answer))
        american = self.model.lexicon.american
        for word, meant in zip(typed, mended, strict=False):
            if american.get(word, word) != american.get(meant, meant):
                return f'"{word}" was read as "{meant}".'
        # CO is not Co, and Tt is not tt.
        symbols = [word for word in TERM.findall(reference) if len(word) == 2 and not word.isdigit()]
        if len(reference.split()) == 1 and any(word.lower() in typed and word not in answer for word in symbols):
            return "" if same_words(reference) == "no" else "Its capitals are not those of the model answer."
        return ""


def _earned(chances: np.ndarray) -> np.ndarray:
    wrong = chances[Verdict.WRONG] + chances[Verdict.CONTRADICTS]
    return np.array([wrong, chances[Verdict.PARTLY_RIGHT], chances[Verdict.RIGHT]])


def _outcome(chances: np.ndarray) -> Outcome:
    """In step with the mark, which is the median."""
    wrong, _, right = _earned(chances)
    if wrong >= 0.5:
        return _OUTCOMES[max(Verdict.CONTRADICTS, Verdict.WRONG, key=chances.__getitem__)]
    return Outcome.MADE if right > 0.5 else Outcome.PARTLY
