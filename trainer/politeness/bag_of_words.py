"""The paper's baseline: stems counted by class, and a balanced logistic regression on the sums."""

from collections.abc import Collection, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from gradecli.core.errors import GradeError
from gradecli.core.rubrics import Criterion
from gradecli.models.classifier_readers import BagOfWords, class_sums, stems
from trainer.politeness.rated import RatedText, label_indices


def fit_bag_of_words(
    training: Sequence[RatedText], criterion: Criterion, language: str, stop_words: Collection[str]
) -> BagOfWords:
    labels = label_indices(training, criterion)
    stemmed = [stems(text.text, language, stop_words) for text in training]
    counts: dict[str, list[int]] = {}
    for found, label in zip(stemmed, labels, strict=True):
        for stem in found:
            counts.setdefault(stem, [0] * len(criterion.labels))[label] += 1
    if not counts:
        raise GradeError("The texts have no words but stop words. Check that --text names the right column.")
    sums = np.array([class_sums(found, counts) for found in stemmed])
    spread = sums.std(axis=0) + 1e-9
    # The sums rise and fall together, and what tells the classes apart is the small difference: penalise it lightly.
    regression = LogisticRegression(class_weight="balanced", C=100, max_iter=1000).fit(sums / spread, labels)
    weights, biases = regression.coef_ / spread, regression.intercept_
    if len(criterion.labels) == 2:
        weights, biases = np.vstack([-weights, weights]) / 2, np.hstack([-biases, biases]) / 2
    return BagOfWords(language, sorted(stop_words), counts, weights.tolist(), biases.tolist())
