"""Reads sentences with their corrections: public corpora, students' that a model corrected, and synthetic ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from trainer.corpora.known import DEVELOPMENT_PROMPTS, TEST_PROMPTS
from trainer.corpora.rows import opened, read_rows
from trainer.lessons.written import FOLDER, is_for_development

CREDITS = (
    "JFLEG (Napoles, Sakaguchi and Tetreault, 2017; CC BY-NC-SA 4.0)",
    "CWEB's development half (Flachs et al., 2020; CC BY-NC-SA 4.0)",
    "REALEC (HSE University, in MultiGED 2023; CC BY-SA 4.0), for how sure an error must be",
    "TOEFL-Spell (Flor, Fried and Rozovskaya, 2019; CC BY-SA 4.0)",
)
_PIECE = re.compile(r"[\w']+|\S")  # what corrections.tsv.gz counts
_SPLIT_OFF = re.compile(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[.,;:?!)%]|-(?= ))|(?<=[($]) |(?<= -) |(?<=s) (?=' )")
_MARKED = re.compile(r"\{([^{|}]*)\|([^{|}]*)\}")  # as written, and as corrected
Edit = tuple[int, int, str]  # a first token, one past the last, and what takes their place


@dataclass(frozen=True)
class Corrected:
    """A sentence as it was written, and as each of its correctors left it."""

    source: str  # the corpus
    written: str
    corrections: tuple[str, ...]
    development: bool


def read_corrected(errors: Path, students: Sequence[Path]) -> list[Corrected]:
    """`measure_only/` and CWEB's test half are never opened."""
    cweb = [sentence for path in sorted(errors.glob("cweb.*.dev.m2*")) for sentence in read_m2(path)]
    labelled = [sentence for folder in students for sentence in _model_labelled(folder)]
    return [*_jfleg(errors), *cweb, *labelled, *(read_synthetic() if labelled else ())]


def read_misspellings(errors: Path) -> list[tuple[str, str]]:
    """TOEFL-Spell: what was typed, and what was meant."""
    return [(row["Misspelling"], row["Correction"]) for row in read_rows(errors, "toefl_spell.tsv")]


def read_flagged(errors: Path) -> Iterator[tuple[str, set[int]]]:
    """REALEC, which has no corrections: each sentence, and where its wrong words start."""
    for path in errors.glob("realec.tsv*"):
        with opened(path) as file:
            blocks = file.read().strip().split("\n\n")
        for rows in ([line.split("\t") for line in block.splitlines()] for block in blocks):
            if rows[::2] == rows[1::2]:  # a few sentences have every token twice
                continue
            text, place, wrong = joined([token for token, _ in rows]), 0, set()
            for token, label in rows:
                place = text.index(token, place) + len(token)
                wrong |= {place - len(token)} if label == "i" else set()
            yield text, wrong


def read_m2(path: Path) -> Iterator[Corrected]:
    with opened(path) as file:
        blocks = file.read().strip().split("\n\n")
    for sentence, *lines in (block.splitlines() for block in blocks):
        tokens, edits = sentence[2:].split(), dict[str, list[Edit]]()
        for place, kind, correction, *_, corrector in (line[2:].split("|||") for line in lines):
            first, last = map(int, place.split())
            edits.setdefault(corrector, []).extend([] if kind == "noop" else [(first, last, correction)])
        text = joined(tokens)
        corrections = tuple(joined(_applied(tokens, own)) for own in edits.values())
        yield Corrected("cweb", text, corrections or (text,), is_for_development(text))


def _jfleg(errors: Path) -> Iterator[Corrected]:
    for row in read_rows(errors, "jfleg.csv"):
        written, *corrections = (joined(row[name].split()) for name in ("text", "ref0", "ref1", "ref2", "ref3"))
        yield Corrected("jfleg", written, tuple(corrections), False)


def _model_labelled(folder: Path) -> Iterator[Corrected]:
    corpus = folder.resolve().name.lower()
    essays = {row["essay_id"]: row for row in read_rows(folder, "essays.csv") if row["prompt"] not in TEST_PROMPTS}
    with opened(FOLDER / "corrections.tsv.gz") as file:
        rows = [line.rstrip("\n").split("\t") for line in file]
    for name, identity, start, end, *stored in rows:
        if name == corpus and (essay := essays.get(identity)):
            tokens = _PIECE.findall(essay["text"][int(start) : int(end)])
            edits = [(int(first), int(last), " ".join(words)) for first, last, *words in map(str.split, stored)]
            development = essay["prompt"] in DEVELOPMENT_PROMPTS
            yield Corrected(corpus, joined(tokens), (joined(_applied(tokens, edits)),), development)


def read_synthetic() -> Iterator[Corrected]:
    """Letters, stories and older students' essays, which the corpora of students lack."""
    with opened(FOLDER / "miswritten.txt.gz") as file:
        for line in filter(str.strip, file):
            written, correction = (joined(_MARKED.sub(side, line).split()) for side in (r"\1", r"\2"))
            yield Corrected("synthetic", written, (correction,), False)


def _applied(tokens: list[str], edits: list[Edit]) -> list[str]:
    result, done = [], 0
    for first, last, correction in sorted(edits, key=lambda edit: edit[:2]):
        result += [*tokens[done:first], *correction.replace("-NONE-", "").split()]
        done = max(last, done)
    return result + tokens[done:]


def joined(tokens: list[str]) -> str:
    return _SPLIT_OFF.sub("", " ".join(tokens))
