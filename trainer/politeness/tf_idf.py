"""The strong baseline: words, pairs of words and runs of letters, weighted by TF-IDF, under a linear model."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.models.classifier_readers import TfIdf, terms
from trainer.politeness.rated import RatedText, label_indices


def vectorizer() -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2)


def fit_tf_idf(training: Sequence[RatedText], criterion: Criterion) -> TfIdf:
    """A ridge for ratings, and a logistic regression for labels."""
    counter = vectorizer()
    try:
        table = counter.fit_transform([text.text for text in training])
    except ValueError as error:
        raise GradeError("No two texts share a word. Check that --text names the right column.") from error
    importance = [text.weight for text in training]
    if training[0].rating is not None:
        model = Ridge(alpha=1.0).fit(table, [text.rating for text in training], importance)
    else:
        model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
        model.fit(table, label_indices(training, criterion), importance)
    weights, biases = np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_)
    if training[0].rating is None and len(weights) == 1:
        weights, biases = np.vstack([-weights, weights]) / 2, np.hstack([-biases, biases]) / 2
    rows = np.vstack([counter.idf_, weights]).T.round(5).tolist()
    return TfIdf(dict(zip(counter.get_feature_names_out(), rows, strict=True)), biases.tolist())
