"""The figures that only the public corpora and the synthetic students' emails can give."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gradecli.core.records import Score
from gradecli.evaluation import metrics
from gradecli.evaluation.audit import label_suspicion
from gradecli.evaluation.audit.suspects import LEAST_SUSPICION
from gradecli.models.classifier import POLITENESS, Classifier
from gradecli.pipeline.markers.label_scorer import DEFAULT_THRESHOLD
from trainer.cards.classifier_figures import ACCURACY, HEADLINE, KAPPA, TAKEN, Figures, Measures, agreement
from trainer.cards.findings import share
from trainer.politeness import corpora, synthetic
from trainer.politeness.rated import RatedText

FOUND, KEPT = "Impolite found", "Polite kept"

_PAPER_IMPOLITE = 0.075


def popquorn_figures(folder: Path, test: Sequence[RatedText], scores: Sequence[Score]) -> Figures:
    original = [(text, score) for text, score in zip(test, scores, strict=True) if text.source == corpora.ORIGINAL]
    apart = agreement([text for text, _ in original], [score for _, score in original], POLITENESS)
    weighted = at_share([text.label for text in test], [str(score.mark) for score in scores], _PAPER_IMPOLITE)
    return {
        f"the {len(original):,} original Enron emails among them": {name: apart[name] for name in HEADLINE},
        f"all of them, weighted to the paper's {_PAPER_IMPOLITE:.1%} impolite": weighted,
        "rater audit of them, taking each single rater's label as given": _audit(folder, test, scores),
    }


def at_share(human: Sequence[str], system: Sequence[str], impolite: float) -> Measures:
    """The paper's measures if that share of the emails were impolite, and the model erred on each kind as now."""
    table = metrics.confusion_table(human, system, POLITENESS.labels)
    rates = table / table.sum(axis=1, keepdims=True)
    shares = rates * np.array([[impolite], [1 - impolite]])
    by_chance = shares.sum(axis=0) @ shares.sum(axis=1)
    return {
        ACCURACY: shares.trace(),
        "F1 for polite": 2 * shares[1, 1] / (shares[1].sum() + shares[:, 1].sum()),
        "ROC AUC of the labels": rates.trace() / 2,
        KAPPA: (shares.trace() - by_chance) / (1 - by_chance),
    }


def student_figures(classifier: Classifier) -> Figures:
    emails = synthetic.held_apart()
    protocol = f"{len(emails):,} synthetic, model-labelled students' emails, written apart from the training ones"
    return {protocol: found_and_kept(emails, [classifier.score(email.text) for email in emails])} if emails else {}


def found_and_kept(emails: Sequence[RatedText], scores: Sequence[Score]) -> Measures:
    rude = np.array([email.label == POLITENESS.labels[0] for email in emails])
    right = np.array([email.label == score.mark for email, score in zip(emails, scores, strict=True)])
    taken = np.array([score.confidence >= DEFAULT_THRESHOLD for score in scores])
    return {
        FOUND: share(right[rude]),
        KEPT: share(right[~rude]),
        TAKEN: share(taken),
        "Wrong among those taken": share(~right[taken]),
        "Wrong and taken, of all": share(~right & taken),
        "Impolite and taken as polite, of the impolite": share((~right & taken)[rude]),
    }


def _audit(folder: Path, test: Sequence[RatedText], scores: Sequence[Score]) -> Measures:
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


def wikipedia_figures(folder: Path, classifier: Classifier) -> Figures:
    if not corpora.has_corpus(folder, corpora.WIKIPEDIA):
        return {}
    rows = [r for r in corpora.corpus_rows(folder, corpora.WIKIPEDIA) if r["tydip_split"] == "test" and r["label"]]
    polite = [float(row["label"]) == 1 for row in rows]
    raw = np.array([classifier.score(row["text"]).raw for row in rows])
    return {
        f"Stanford Wikipedia, the {len(rows)} top- and bottom-quartile requests of TyDiP's test split": {
            "Accuracy of the label": share(polite == (raw > POLITENESS.cuts[0])),
            "ROC AUC": metrics.roc_auc(polite, raw),
        }
    }
