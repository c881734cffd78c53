"""The corpora as sets of essays on one prompt, for measuring and fitting the checks."""

import re
from dataclasses import dataclass
from pathlib import Path

from trainer.corpora.known import DEVELOPMENT_PROMPTS, TEST_PROMPTS
from trainer.corpora.rows import read_rows

DEVELOPMENT = DEVELOPMENT_PROMPTS
TEST = TEST_PROMPTS | {"ASAP 3", "ASAP 4", "ASAP 5", "ASAP 6"}
STORIES = {"ASAP 7", "ASAP 8"}  # one story may well answer both
_SHARED_SUBJECTS = ("phone", "attitude", "extracurricular")


@dataclass(frozen=True, eq=False)
class EssaySet:
    corpus: str
    prompt: str
    assignment: str  # ELLIPSE gives none
    passage: str
    texts: list[str]

    @property
    def one_line(self) -> str:
        """The prompt as a teacher in a hurry would give it. ASAP's have no titles."""
        return max(re.split(r"(?<=[.?])\s", self.assignment), key=len) if self.corpus == "asap" else self.prompt

    def is_other_topic(self, other: "EssaySet") -> bool:
        shared = any(word in self.prompt.lower() and word in other.prompt.lower() for word in _SHARED_SUBJECTS)
        shared |= bool(self.passage) and self.passage == other.passage
        return self.prompt != other.prompt and not shared and {self.prompt, other.prompt} != STORIES


def read_sets(corpora: Path, *names: str) -> list[EssaySet]:
    sets = []
    for corpus in names:
        essays = _asap(corpora / corpus) if corpus == "asap" else _table(corpora / corpus)
        for row in read_rows(corpora / corpus, "prompts.csv"):
            name = f"ASAP {row['prompt']}" if corpus == "asap" else row["prompt"]
            texts = [text for prompt, text in essays if prompt == row["prompt"]]
            sets.append(EssaySet(corpus, name, row["assignment"], row["source_text"], texts))
    return sets


def read_answers(corpora: Path, corpus: str) -> list[EssaySet]:
    """Of a corpus of short answers, those that are long enough to stand for essays."""
    answers = [row for row in read_rows(corpora / "answers", f"{corpus}.csv") if len(row["text"].split()) >= 50]
    sets = []
    for row in read_rows(corpora / "answers", f"{corpus}_questions.csv"):
        texts = [answer["text"] for answer in answers if answer["question_id"] == row["question_id"]]
        sets.append(EssaySet(corpus, row["question"], row["question"], row["passage"], texts))
    return sets


def _table(folder: Path) -> list[tuple[str, str]]:
    # ELLIPSE's rows without demographics took their prompt from a file name, and some answer another one.
    rows = [row for row in read_rows(folder, "essays.csv") if folder.name != "ellipse" or row["gender"]]
    return [(row["prompt"], row["text"]) for row in rows]


def _asap(folder: Path) -> list[tuple[str, str]]:
    lines = (folder / "training_set_rel3.tsv").read_text(encoding="cp1252", errors="replace").split("\n")[1:]
    return [(cells[1], cells[2].strip('"').replace('""', '"')) for line in lines if len(cells := line.split("\t")) > 2]
