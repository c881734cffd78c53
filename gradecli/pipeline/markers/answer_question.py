"""One question's answers across the class. Each wording is judged once, however many students used it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from gradecli.core.questions import Answer, Question
from gradecli.core.records import Score
from gradecli.core.run_info import Agreement
from gradecli.core.scale import Scale
from gradecli.marking.answers.groups import group
from gradecli.marking.answers.judge import Judge, Judged
from gradecli.marking.answers.scores import score_of
from gradecli.marking.answers.taught import teach
from gradecli.models.answers.model import AnswerModel
from gradecli.models.answers.wording import uncased

_CASED = 3  # characters: in an answer as short as Co or Tt, capitals may be all that matters
_AS_MARKED = 0.99
_RAISED = "It seems to contradict the key, but is worded like answers that you marked higher."


class QuestionMarker:
    def __init__(self, model: AnswerModel, question: Question, scale: Scale) -> None:
        self.question, self.scale, self._judge = question, scale, Judge(model, question)
        self.is_taught = False
        self._judged: dict[str, Judged] = {}  # all of these are by wording
        self._counts: Counter[str] = Counter()
        self._places: dict[str, tuple[int, int]] = {}
        self._scores: dict[str, Score] = {}
        self._doubts: dict[str, str] = {}

    def read(self, text: str) -> None:
        """May run in several threads."""
        if (wording := _wording(text)) not in self._judged:
            self._judged[wording] = self._judge(wording)

    def count(self, text: str) -> None:
        self._counts[_wording(text)] += 1

    def gather(self, sure: float | None) -> None:
        """Gives each wording its score and its group. Without `sure`, each is a group of its own."""
        wordings = self._in_order()
        judged = [self._judged[each] for each in wordings]
        found = [[at] for at in range(len(wordings))] if sure is None else group(self._judge, wordings, judged, sure)
        groups = [[wordings[at] for at in members] for members in found]
        groups.sort(key=lambda same: (-sum(map(self._counts.__getitem__, same)), -self._judged[same[0]].expected))
        self._places = {w: (number, at) for number, g in enumerate(groups, 1) for at, w in enumerate(g, 1)}
        self._doubts = {wording: each.doubt for wording, each in self._judged.items()}
        self._scores = {
            wording: score_of(each.chances, self.scale)
            for wording, each in self._judged.items()
            if self.question.has_key or each.is_certain
        }

    def learn(self, given: list[tuple[str, float]]) -> Agreement:
        """From texts and the teacher's marks for them. A group that was marked as one teaches as one."""
        marks: dict[str, list[float]] = defaultdict(list)
        for text, mark in given:
            marks[_wording(text)].append(mark)
        wordings = self._in_order()
        lessons = {
            (self._places[wording][0], fraction): (at, fraction)
            for at, wording in reversed(list(enumerate(wordings)))
            if wording in marks
            for fraction in [fmean(map(self.scale.fraction, marks[wording]))]
        }
        judged = [self._judged[each] for each in wordings]
        taught = teach(self._judge, wordings, judged, dict(lessons.values()), self.scale)
        self.is_taught = taught.scores is not None
        for wording, score in zip(wordings, taught.scores or (), strict=False):
            self._take(wording, score)
        self._follow(marks)
        return taught.agreement

    def marked(self, text: str) -> tuple[Answer, Score | None, str]:
        """With a reason to ask a person, if there is one besides the score's confidence."""
        wording = _wording(text)
        judged = self._judged[wording]
        return Answer(text, *self._places[wording], judged.points), self._scores.get(wording), self._doubts[wording]

    def _in_order(self) -> list[str]:
        return sorted(self._counts, key=lambda wording: (-self._counts[wording], len(wording), wording))

    def _take(self, wording: str, learnt: Score) -> None:
        judged, before = self._judged[wording], self._scores.get(wording)
        if judged.is_certain:
            return
        if before and before.mark == learnt.mark:
            learnt = replace(learnt, confidence=max(learnt.confidence, before.confidence))
        elif before and judged.contradicts and learnt.mark == self.scale.high:
            self._doubts[wording] = _RAISED
        self._scores[wording] = learnt

    def _follow(self, marks: Mapping[str, list[float]]) -> None:
        """The same words get the mark that the teacher gave them, unless the teacher gave them two."""
        for wording, (mark, *others) in marks.items():
            if set(others) <= {mark}:
                self._scores[wording] = Score(mark, mark, mark, mark, _AS_MARKED)
                self._doubts[wording] = ""
            else:
                self._doubts[wording] = "You gave these same words different marks."


def _wording(text: str) -> str:
    """This is what is judged, so that nobody's mark depends on how a classmate typed the same words."""
    text = text.strip().rstrip(".")
    return text if len(text) <= _CASED and text.lower() not in ("yes", "no") else uncased(text).rstrip("!. ")
