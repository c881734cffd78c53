"""Questions with model answers and marked answers: the public corpora, and the synthetic ones."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gradecli.models.answers.pairs import Verdict
from trainer.corpora.rows import read_rows

RIGHT, PARTLY, CONTRADICTS, WRONG = (frozenset([verdict]) for verdict in Verdict)
SCIENTSBANK, BEETLE, MOHLER, SYNTHETIC = "scientsbank", "beetle", "mohler", "synthetic"
CREDITS = {
    SCIENTSBANK: "SciEntsBank: Dzikovska, Nielsen et al. (SemEval 2013, task 7). CC BY-SA.",
    BEETLE: "Beetle: Dzikovska, Nielsen et al. (SemEval 2013, task 7). CC BY-SA.",
    MOHLER: "Computing answers: Mohler, Bunescu and Mihalcea (2011). Citation requested; no licence found.",
    SYNTHETIC: "Synthetic questions and answers, written and labelled by a language model for this project. MIT.",
}
WRITTEN = Path(__file__).parent / "written"
# SemEval's "incorrect" does not say whether an answer is partly right.
_SEMEVAL = {"correct": RIGHT, "contradictory": CONTRADICTS, "incorrect": PARTLY | WRONG}
_CODES = {"c": RIGHT, "p": PARTLY, "x": CONTRADICTS, "w": WRONG, "k": WRONG}


@dataclass(frozen=True)
class Answer:
    """`verdicts` are those that its label allows."""

    text: str
    verdicts: frozenset[Verdict]


@dataclass
class Question:
    corpus: str
    subject: str
    text: str
    references: list[str]
    answers: list[Answer] = field(default_factory=list)


def read_corpus(folder: Path, corpus: str) -> list[Question]:
    """Nothing, where the folder lacks it. A SciEntsBank question's id opens with its subject."""
    questions: dict[str, Question] = {}
    for row in read_rows(folder, f"{corpus}.csv"):
        references = [row["reference"], *json.loads(row.get("other_references") or "[]")]
        subject = row["question_id"].split("_")[0] if corpus == SCIENTSBANK else corpus
        question = questions.setdefault(row["question_id"], Question(corpus, subject, row["question"], references))
        verdicts = _SEMEVAL[row["label"]] if "label" in row else _out_of_five(float(row["score"]))
        if corpus == BEETLE and verdicts == CONTRADICTS:  # often of a diagram, and not of the model answer
            verdicts |= WRONG
        question.answers.append(Answer(row["text"], verdicts))
    return list(questions.values())


def _out_of_five(score: float) -> frozenset[Verdict]:
    """Mohler's raters were generous, and rarely went under 2."""
    if score >= 4:
        return RIGHT if score == 5 else RIGHT | PARTLY
    return PARTLY | CONTRADICTS | WRONG if score > 2 else CONTRADICTS | WRONG


def read_written(lines: Iterable[str]) -> list[Question]:
    """`Q` opens a question, `M` gives a model answer, and any other letter is the label of an answer."""
    questions: list[Question] = []
    for code, _, text in (line.strip().partition(" ") for line in lines if line.strip()):
        if code == "Q":
            questions.append(Question(SYNTHETIC, SYNTHETIC, text, []))
        elif code == "M":
            questions[-1].references.append(text)
        else:
            questions[-1].answers.append(Answer(text, _CODES[code]))
    return questions


def written_parts() -> list[list[Question]]:
    paths = sorted(WRITTEN.glob("part-*.txt"))
    return [read_written(path.read_text(encoding="utf-8").splitlines()) for path in paths]


def written_development() -> list[Question]:
    return read_written((WRITTEN / "development.txt").read_text(encoding="utf-8").splitlines())
