"""Pins a bundled model's scores on the example class: `python tests/reference/generate.py MODEL...`.

Run it only for a model that was meant to change.
"""

import json
import sys
from pathlib import Path

from gradecli import grade

FOLDER = Path(__file__).resolve().parent
EXAMPLES = FOLDER.parents[1] / "examples"


def scores_of(model):
    """Each student's status and unrounded marks, by id."""
    table = {"politeness": "emails.csv", "answer": "quiz.csv"}.get(model, "essays.csv")
    key = EXAMPLES / "quiz-key.csv" if model == "answer" else None
    return {
        result.id: {"status": result.status} | {name: score.raw for name, score in result.scores.items()}
        for result in grade(EXAMPLES / table, model=model, key=key, device="cpu")
    }


if __name__ == "__main__":
    for name in sys.argv[1:]:
        lines = [f" {json.dumps(student)}: {json.dumps(scores)}" for student, scores in scores_of(name).items()]
        (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
