"""Measures what a teacher's marks teach the short-answer model, on ASAP-SAS, which it never saw.

python -m benchmarks.answers CORPORA/answers [--model DIR]
"""

import argparse
from pathlib import Path

import numpy as np

from gradecli.core.questions import Question
from gradecli.core.scale import Scale
from gradecli.evaluation.metrics import quadratic_weighted_kappa
from gradecli.models.answers.model import AnswerModel
from gradecli.models.bundle import Bundle
from gradecli.pipeline.markers.answer_question import QuestionMarker
from gradecli.store.model_answers import with_key
from trainer.corpora.rows import read_rows

DEVELOPMENT, TEST = ("3", "5", "8", "10"), ("1", "4", "7", "9")
MARKS = (20, 50, 100)
CLASS, DRAWS = 300, 20


def kappas(model: AnswerModel, asked: dict[str, str], rows: list[dict[str, str]]) -> dict[str, list[float]]:
    """For each draw of marked answers, the QWK on the rest of one class."""
    random = np.random.default_rng(0)
    rows = [rows[at] for at in random.permutation(len(rows))[:CLASS]]
    texts, human = [row["text"] for row in rows], np.array([int(row["score"]) for row in rows])
    question = with_key(Question("overall", asked["question"]), [asked["reference"]])
    marker = QuestionMarker(model, question, Scale(0, int(human.max())))
    for text in texts:
        marker.read(text)
        marker.count(text)

    def kappa(marked: np.ndarray) -> float:
        marker.gather(None)
        if len(marked):
            marker.learn([(texts[at], float(human[at])) for at in marked])
        rest = np.setdiff1d(np.arange(len(texts)), marked)
        scores = [marker.marked(texts[at])[1] for at in rest]
        return quadratic_weighted_kappa(human[rest], [float(score.mark) if score else 0 for score in scores])

    found = {"no marks": [kappa(np.arange(0)) if question.has_key else np.nan]}
    found |= {f"{n} marks": [kappa(random.permutation(len(texts))[:n]) for _ in range(DRAWS)] for n in MARKS}
    return found | {"second rater": [quadratic_weighted_kappa(human, [int(row["rater2"]) for row in rows])]}


def main(folder: Path, model: AnswerModel) -> None:
    answers = read_rows(folder, "asap_sas.csv")
    questions = {row["question_id"]: row for row in read_rows(folder, "asap_sas_questions.csv")}
    for title, numbers in (("Development", DEVELOPMENT), ("Test", TEST)):
        found = [kappas(model, questions[n], [row for row in answers if row["question_id"] == n]) for n in numbers]
        print(f"{title} questions {', '.join(numbers)}: mean QWK (95% interval, resampling questions and draws); each")
        for column in found[0]:
            table = np.array([each[column] for each in found])
            random = np.random.default_rng(0)
            picks = [random.integers(size, size=(2000, len(table))) for size in table.shape]
            low, high = np.quantile(table[picks[0], picks[1]].mean(1), [0.025, 0.975])
            print(f"  {column}: {table.mean():.3f} ({low:.3f} to {high:.3f}); {table.mean(1).round(2).tolist()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="answer")
    arguments = parser.parse_args()
    main(arguments.folder, AnswerModel(Bundle.open(arguments.model).folder, "cpu"))
