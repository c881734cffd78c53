"""The figures that only the public corpora can give: those to set beside published ones, and the rater audit's."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gradecli.core.records import Score
from gradecli.evaluation import metrics
from gradecli.evaluation.audit import label_suspicion
from gradecli.evaluation.audit.suspects import LEAST_SUSPICION
from gradecli.models.classifier import POLITENESS, Classifier
from trainer.politeness import corpora, figures
from trainer.politeness.rated import RatedText

_PAPER_IMPOLITE = 0.075


def corpus_figures(
    folder: Path, classifier: Classifier, test: Sequence[RatedText], scores: Sequence[Score]
) -> figures.Figures:
    original = [(text, score) for text, score in zip(test, scores, strict=True) if text.source == corpora.ORIGINAL]
    apart = figures.agreement([text for text, _ in original], [score for _, score in original], POLITENESS)
    found = {
        f"the {len(original)} original Enron emails among them": {
            name: apart[name] for name in ("Pearson r", figures.KAPPA, figures.TAKEN, figures.RIGHT)
        },
        f"the test emails, weighted to the paper's {_PAPER_IMPOLITE:.1%} impolite": {
            figures.KAPPA: kappa_at_share([text.label for text in test], [str(s.mark) for s in scores], _PAPER_IMPOLITE)
        },
        "rater audit of the test emails, taking each single rater's label as given": _audit(folder, test, scores),
    }
    return found | (_wikipedia(folder, classifier) if corpora.has_corpus(folder, corpora.WIKIPEDIA) else {})


def kappa_at_share(human: Sequence[str], system: Sequence[str], impolite: float) -> float:
    """Cohen's kappa if that share of the emails were impolite, and the model erred on each kind as often as now."""
    table = metrics.confusion_table(human, system, POLITENESS.labels)
    shares = table / table.sum(axis=1, keepdims=True) * np.array([[impolite], [1 - impolite]])
    by_chance = shares.sum(axis=0) @ shares.sum(axis=1)
    return float((shares.trace() - by_chance) / (1 - by_chance))


def _audit(folder: Path, test: Sequence[RatedText], scores: Sequence[Score]) -> dict[str, float]:
    """The other raters side against a label where their mean rating is on the other side of the cut."""
    ratings = {row["id"]: json.loads(row["rater_scores"]) for row in corpora.corpus_rows(folder, corpora.POPQUORN)}
    listed, overruled = [], []
    for text, score in zip(test, scores, strict=True):
        raters = ratings[text.id]
        for rating in raters:
            given = POLITENESS.label_of(rating)
            listed.append(label_suspicion(given, score.probabilities or {}) >= LEAST_SUSPICION)
            overruled.append(POLITENESS.label_of((sum(raters) - rating) / (len(raters) - 1)) != given)
    return {
        "Share of labels listed": metrics.mean(listed),
        "Listed labels where the other raters side with the model": metrics.mean(np.array(overruled)[listed]),
        "All labels that the other raters overrule": metrics.mean(overruled),
        "Overruled labels that are listed": metrics.mean(np.array(listed)[overruled]),
    }


def _wikipedia(folder: Path, classifier: Classifier) -> figures.Figures:
    rows = [r for r in corpora.corpus_rows(folder, corpora.WIKIPEDIA) if r["tydip_split"] == "test" and r["label"]]
    polite = [float(row["label"]) == 1 for row in rows]
    raw = np.array([classifier.score(row["text"]).raw for row in rows])
    return {
        f"Stanford Wikipedia, the {len(rows)} top- and bottom-quartile requests of TyDiP's test split": {
            "Accuracy of the label": metrics.accuracy(polite, raw > POLITENESS.cuts[0]),
            "ROC AUC": metrics.roc_auc(polite, raw),
        }
    }
