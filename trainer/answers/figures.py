"""Measures a short-answer model as a teacher's run would use it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from gradecli.core import questions
from gradecli.core.rubrics import ANSWER, BUILT_IN
from gradecli.evaluation.metrics import f1_score
from gradecli.models.answers.model import AnswerModel
from gradecli.models.manifest import AnswerLimits, Figure
from gradecli.pipeline.markers.answer_question import QuestionMarker
from trainer.answers.corpora import RIGHT, Question

MACRO_F1, TAKEN, RIGHT_WHEN_TAKEN = "Macro F1, right or not", "Share decided", "Right or not, where decided"
ACCURACY = "Accuracy, right or not"
PROBES = {
    "same": "The model answer itself",
    "word": "One right word or number",
    "paraphrase": "Right, in other words",
    "misspelt": "Right, misspelt",
    "negation": "Negated",
    "swap": "Roles swapped",
    "opposite": "An opposite",
    "number": "Another number",
    "other": "Another thing of the same kind",
    "echo": "The question's own words",
    "keywords": "A list of key words",
    "invented": "Invented",
    "shrug": '"I don\'t know"',
}
_RIGHT_PROBES = ("same", "word", "paraphrase", "misspelt")
_SCALE = BUILT_IN[ANSWER].scale
_RESAMPLES = 1000


def marked(
    model: AnswerModel, limits: AnswerLimits, question: questions.Question, texts: Sequence[str], *, grouped: bool
) -> np.ndarray:
    """A row for each answer: its mark, whether that is left to a person, and its group."""
    marker = QuestionMarker(model, question, _SCALE)
    for text in texts:
        marker.read(text)
        marker.count(text)
    marker.gather(limits.same if grouped else None)
    found = map(marker.marked, texts)
    return np.array([(s.mark, bool(why) or s.confidence < limits.threshold, a.group) for a, s, why in found if s])


def held_out_figures(model: AnswerModel, limits: AnswerLimits, test: Sequence[Question], protocol: str) -> list[Figure]:
    """Intervals resample whole questions, whose answers stand or fall together."""
    tables = []
    for question in test:
        key = questions.Question("overall", question.text, tuple(question.references))
        rows = marked(model, limits, key, [answer.text for answer in question.answers], grouped=True)
        is_right = np.array([answer.verdicts == RIGHT for answer in question.answers])
        first = np.array([np.flatnonzero(rows[:, 2] == group)[0] for group in rows[:, 2]])
        pairs = [is_right[a] == is_right[b] for a, b in combinations(range(len(rows)), 2) if first[a] == first[b]]
        joins, alike = first != np.arange(len(rows)), np.full(len(rows), np.mean(pairs) if pairs else np.nan)
        tables.append(np.column_stack([is_right, rows[:, 0] == _SCALE.high, 1 - rows[:, 1], joins, alike]))
    measures: dict[str, Callable[[np.ndarray], float]] = {
        MACRO_F1: lambda table: float(np.mean([f1_score(table[:, 0], table[:, 1], label) for label in (0, 1)])),
        ACCURACY: lambda table: _mean(table[:, 0] == table[:, 1]),
        TAKEN: lambda table: _mean(table[:, 2]),
        RIGHT_WHEN_TAKEN: lambda table: _mean((table[:, 0] == table[:, 1])[table[:, 2] > 0]),
        "Share that joins another's group": lambda table: _mean(table[:, 3]),
        "Two of a group are marked alike by people": lambda table: _mean(table[table[:, 3] > 0, 4]),
    }
    draws = np.random.default_rng(0).integers(len(tables), size=(_RESAMPLES, len(tables)))
    resampled = [np.vstack([tables[at] for at in draw]) for draw in draws]
    figures = []
    for name, measure in measures.items():
        low, high = np.quantile(list(map(measure, resampled)), [0.025, 0.975]).round(4).tolist()
        figures.append(Figure(name, round(measure(np.vstack(tables)), 4), protocol, (low, high)))
    return figures


def probe_rows(model: AnswerModel, limits: AnswerLimits) -> Iterator[tuple[str, int, int, int]]:
    """For each kind of probe: how many there are, how many get full marks, and how many slip past a person wrongly."""
    found = defaultdict(list)
    for block in (Path(__file__).parent / "probes.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        (_, question), (_, reference), *probes = (line.split(" ", 1) for line in block.splitlines())
        key = questions.Question("overall", question, (reference,))
        rows = marked(model, limits, key, [text for _, text in probes], grouped=False)
        for (kind, _), (mark, is_doubtful, _) in zip(probes, rows, strict=True):
            is_full = mark == _SCALE.high
            found[kind].append((is_full, is_full != (kind in _RIGHT_PROBES) and not is_doubtful))
    for kind, title in PROBES.items():
        full, unnoticed = np.sum(found[kind], 0).tolist()
        yield title, len(found[kind]), full, unnoticed


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else 0.0
