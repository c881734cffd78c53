"""Fits each trait to its own evidence by ridge regression, on people's marks and on spoilt copies together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.linalg import solve

from gradecli.feedback.reasons import area_of
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped
from trainer.reader.evidence import RECOUNTING, VECTORS
from trainer.reader.pairs import Pairs

# The evidence that a trait of each area never sees.
_UNSEEN = {
    "overall": (),
    "ideas": ("errors", "order", "sentences"),
    "order": ("errors", "words", "sentences"),
    "words": ("argument", "order", "context"),
    "sentences": ("argument", "order", "context"),
    "accuracy": ("argument", "order", "context"),
}
# For each kind of pair and area: how far a thorough spoiling moves the trait, in standard deviations of the marks,
# and how much such pairs count beside all the marked essays.
_MOVES: dict[str, dict[str, tuple[float, float]]] = {
    "disorder": {"order": (-1.3, 0.3), "overall": (-0.4, 0.03), "ideas": (0, 0.05)}
    | dict.fromkeys(("words", "sentences", "accuracy"), (0, 1.0)),
    "filler": dict.fromkeys(("overall", "ideas", "order"), (-0.12, 0.5))
    | dict.fromkeys(("words", "sentences", "accuracy"), (-0.05, 0.5)),
    "errors": {"accuracy": (-0.9, 0.2), "ideas": (0, 4.0), "order": (0, 4.0)},
    "brevity": {"overall": (0.7, 0.004), "ideas": (0.7, 0.03), "order": (0.7, 0.03)},
    "device": dict.fromkeys(_UNSEEN, (0, 30.0)),
}
_REWARDS_LENGTH = ("overall", "content", "organization")
_OF_SHORT_ANSWERS = ("prompt_adherence", "language", "narrativity")  # which spoilt essays say little about
# Chosen on the development prompts, and by leaving each training prompt out of the ridges in turn.
_PENALTIES = {"named": 10.0, "state": 2000.0, "state by amount": 30000.0, "context": 5000.0}
_TOPIC_PENALTY = 3.0
_ANCHORING = 0.7
_ON_ANY_TOPIC = ("amount", "errors")
# ASAP's traits of essays have no marks in a corpus with one rubric, so there they learn from the nearest that has.
_STAND_INS = {
    "content": ("overall",),
    "organization": ("overall",),
    "word_choice": ("vocabulary",),
    "sentence_fluency": ("syntax",),
    "conventions": ("learner_conventions", "grammar"),
}
Marked = Sequence[tuple[MarkedEssay, float]]


@dataclass(frozen=True, eq=False)
class Ridges:
    """Four predictions of each output: from corpora with one rubric and from prompts with their own scales, each with
    and without the vectors. `evidence` is standardised, with a row for each of `rows`."""

    evidence: np.ndarray
    rows: Mapping[MarkedEssay, int]
    columns: Sequence[tuple[str, str]]
    pairs: Mapping[str, Pairs]
    starts: Mapping[str, np.ndarray] = field(default_factory=dict)  # an earlier model's weights, to be drawn toward
    _grams: dict[object, np.ndarray] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for _, name in self.columns if name)

    def of(self, essays: Sequence[MarkedEssay]) -> np.ndarray:
        return self.evidence[[self.rows[essay] for essay in essays]]

    def fit(self, essays: Sequence[MarkedEssay], outputs: Sequence[str]) -> np.ndarray:
        """Weights by prediction, output and column."""
        weights = np.zeros((4, len(outputs), len(self.columns)))
        for at, output in enumerate(outputs):
            own = _marked(essays, (output,))
            shared = [e for e in own if e[0].corpus.one_rubric]
            shared = shared or [e for e in _marked(essays, _STAND_INS.get(output, ())) if e[0].corpus.one_rubric]
            apart = [e for e in own if not e[0].corpus.one_rubric]
            weights[:2, at] = self._solve(shared or own, output)
            weights[2:, at] = self._solve(apart, output, shared) if shared and apart else weights[:2, at]
        return weights

    def _solve(self, marked: Marked, output: str, anchors: Marked = ()) -> np.ndarray:
        groups = np.array([group if group in VECTORS else "named" for group, _ in self.columns])
        gram, moment = np.diag([_PENALTIES[group] for group in groups]), np.zeros(len(groups))
        if (start := self.starts.get(output, self.starts.get("overall"))) is not None:
            moment += gram @ start
        if anchors:
            levels, wanted = self._levels(anchors)
            gram += _ANCHORING * levels.T @ levels
            moment += _ANCHORING * levels.T @ wanted
        for members in grouped(marked, lambda pair: pair[0].standard).values():
            essays, marks = tuple(essay for essay, _ in members), np.array([mark for _, mark in members])
            gram += self._gram(essays)
            moment += self.of(essays).T @ ((marks - marks.mean()) / max(marks.std(), 0.05)).astype(np.float32)
        area = area_of(output)
        for kind, pairs in self.pairs.items():
            if not _teaches(kind, output):
                continue
            move, weight = _MOVES[kind].get(area, (0, 0))
            if kind not in self._grams:
                self._grams[kind] = pairs.moves.T @ pairs.moves
            weight *= len(marked) / len(pairs.moves)
            gram += weight * self._grams[kind]
            moment += weight * move * (pairs.severity @ pairs.moves)
        seen = np.array([group not in (*_UNSEEN[area], RECOUNTING) for group, _ in self.columns])
        weights = np.zeros((2, len(groups)))
        for row, used in zip(weights, (seen, seen & (groups == "named")), strict=True):
            row[used] = solve(gram[np.ix_(used, used)], moment[used], assume_a="pos")
        return weights

    def _gram(self, essays: tuple[MarkedEssay, ...]) -> np.ndarray:
        """With a penalty on what sets the prompts' evidence apart, so that a topic cannot pass for quality."""
        if essays not in self._grams:
            centred = (evidence := self.of(essays)).astype(float) - evidence.mean(0)
            prompts = grouped(range(len(essays)), lambda row: essays[row].prompt).values()
            on_topic = np.array([group not in _ON_ANY_TOPIC for group, _ in self.columns])
            topics = np.array([centred[rows].mean(0) * on_topic * len(rows) ** 0.5 for rows in prompts])
            self._grams[essays] = centred.T @ centred + _TOPIC_PENALTY * topics.T @ topics
        return self._grams[essays]

    def _levels(self, marked: Marked) -> tuple[np.ndarray, np.ndarray]:
        """Each prompt's mean evidence and mark. Prompts with their own scales cannot say how good a whole class is."""
        evidence, marks = self.of([essay for essay, _ in marked]), np.array([mark for _, mark in marked])
        table = np.column_stack([evidence - evidence.mean(0), (marks - marks.mean()) / max(marks.std(), 0.05)])
        prompts = grouped(range(len(marked)), lambda row: marked[row][0].prompt).values()
        levels = np.array([table[rows].mean(0) * len(rows) ** 0.5 for rows in prompts])
        return levels[:, :-1], levels[:, -1]


def _teaches(kind: str, output: str) -> bool:
    if kind == "brevity":
        return output in _REWARDS_LENGTH
    return kind in ("filler", "device") or output not in _OF_SHORT_ANSWERS


def _marked(essays: Sequence[MarkedEssay], outputs: Sequence[str]) -> Marked:
    """Those that have all of these marks, with their mean."""
    having = (essay for essay in essays if outputs and all(output in essay.marks for output in outputs))
    return [(essay, sum(map(essay.fraction, outputs)) / len(outputs)) for essay in having]
