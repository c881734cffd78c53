"""The first pass: all that can be said about an essay on its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gradecli.checks.screening import Screener
from gradecli.core.records import Passage, Result, Status, Submission
from gradecli.core.rubrics import Rubric
from gradecli.feedback.annotations import Annotator
from gradecli.models.bundle import Bundle
from gradecli.models.essay_network import EssayNetwork, Predictions
from gradecli.models.manifest import EssayManifest
from gradecli.models.population import DESCRIBED
from gradecli.text.cleaning import WORD, count_words
from gradecli.text.counts.essay import Analyser, Essay
from gradecli.text.counts.features import all_features
from gradecli.text.languages import known_share
from gradecli.text.sentences import sentence_spans

# Of the commonest training words, a text in another language has under this share of what training texts have.
_FOREIGN_SHARE = 0.4
_FEWEST_KNOWN = 0.65
_POLISHED = 0.6  # standard deviations above the average in grammar


@dataclass(frozen=True, eq=False)
class Reading:
    """A result that still lacks its marks, with the network's predictions and the features that describe a class."""

    result: Result
    predictions: Predictions | None = None
    described: dict[str, float] = field(default_factory=dict)


class EssayScorer:
    def __init__(self, bundle: Bundle, rubric: Rubric, device: str, prompt: str, annotate: bool) -> None:
        manifest = bundle.manifest_as(EssayManifest)
        self.traits = manifest.traits
        lead = self.traits[rubric.lead.trait] if rubric.lead.trait else next(iter(self.traits.values()))
        self.population = manifest.populations[lead.population]
        self._grammar = self.traits.get("grammar") or self.traits.get("conventions") or lead
        self.language = manifest.language
        self.common_words, self.common_share = frozenset(manifest.common_words.split()), manifest.common_share
        self.analyser = Analyser(bundle.folder)
        self.network = EssayNetwork(bundle, device, self.analyser.lexicon)
        self.screener = Screener(bundle.folder, prompt)
        self.annotator = Annotator(self.analyser.lexicon) if annotate else None

    def read(self, submissions: Sequence[Submission]) -> list[Reading]:
        results = [self._screen(submission) for submission in submissions]
        essays = [self.analyser(result.text) for result in results if result.status == Status.SCORED]
        features = [all_features(essay) for essay in essays]
        scored = zip(essays, features, self.network(essays, features), strict=True)
        return [self._reading(r, *next(scored)) if r.status == Status.SCORED else Reading(r) for r in results]

    def _screen(self, submission: Submission) -> Result:
        words = count_words(submission.text)
        if submission.status:
            return submission.result(submission.status)
        if not words:
            return submission.result(Status.BLANK, reason=submission.reason or "There is no writing in it.")
        shortest = self.population.shortest_scored
        # Some scripts put no spaces between words, so length alone cannot call a long text short.
        if (words >= shortest or len(submission.text) > 10 * shortest) and self._is_foreign(submission.text):
            reason = f"It does not read as {self.language}, which is all that this model knows. Mark it yourself."
            return submission.result(Status.WRONG_LANGUAGE, words=words, reason=reason)
        if words < shortest:
            reason = f"It has {words} word{'s' * (words != 1)}, and the model needs {shortest}. Mark it yourself."
            return submission.result(Status.TOO_SHORT, words=words, reason=reason)
        screened = self.screener.screen(submission.text)
        result = submission.result(
            Status.SCORED,
            text=screened.text,
            words=count_words(screened.text) if screened.left_out else words,
            flags=submission.flags + tuple(screened.flags),
            left_out=submission.left_out + tuple(screened.left_out),
        )
        if result.words < shortest:
            reason = (
                "Too little is left without what it repeats, pastes or does not put in sentences. Mark it yourself."
            )
            return replace(result, status=Status.TOO_SHORT, reason=reason)
        return result

    def _is_foreign(self, text: str) -> bool:
        words = WORD.findall(text.lower())
        if sum(map(self.common_words.__contains__, words)) > _FOREIGN_SHARE * self.common_share * len(words):
            return False
        lexicon = self.analyser.lexicon
        return not lexicon or known_share([word for word in words if len(word) > 3], lexicon) < _FEWEST_KNOWN

    def _reading(self, result: Result, essay: Essay, features: dict[str, float], predictions: Predictions) -> Reading:
        result = replace(result, evidence=_evidence(result.text, essay, predictions))
        if self.annotator:
            grammar = self._grammar
            polished = grammar.fraction(predictions.quality) >= grammar.average + _POLISHED * grammar.typical.spread
            result = replace(result, annotations=self.annotator.annotate(result, polished=bool(polished)))
        features = features | {"novelty": predictions.novelty}
        return Reading(result, predictions, {name: float(features[name]) for name in DESCRIBED})


def _evidence(text: str, essay: Essay, predictions: Predictions) -> tuple[Passage, ...]:
    """Sums the tokens' effects by sentence. The neutral text has the same sentences as the student's, nearly always."""
    spans = sentence_spans(text, paragraphs=False) if predictions.token_starts is not None else []
    if predictions.token_starts is None or not spans or len(spans) != len(essay.spans):
        return ()
    sentences = np.searchsorted([end for _, end in essay.spans[:-1]], predictions.token_starts, "right")
    effects = np.bincount(sentences, predictions.token_effects, len(spans))
    return tuple(Passage(*span, round(effect, 4)) for span, effect in zip(spans, effects.tolist(), strict=True))
