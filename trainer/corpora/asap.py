"""Reads ASAP as Kaggle gives it, with the ASAP++ trait files if they lie beside it."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.scale import Scale
from gradecli.tables.table import Row, Table, parse_number, read_table
from trainer.corpora.corpus import Corpus, MarkedEssay
from trainer.messages import say

ASAP = Corpus(
    "asap",
    "ASAP (Hewlett Foundation, 2012; Kaggle competition terms), with trait marks from ASAP++ "
    "(Mathias and Bhattacharyya, 2018; non-commercial research, CC BY-SA)",
    "essays by US students in grades 7 to 10",
    one_rubric=False,
)
_ESSAY = ("content", "organization", "word_choice", "sentence_fluency", "conventions")
_ANSWER = ("content", "prompt_adherence", "language", "narrativity")
OUTPUTS = ("overall", *_ESSAY, *_ANSWER[1:])
# The declared ranges of overall and of the traits, and the traits in the order that the files give them.
_PROMPTS = {
    "1": (Scale(2, 12), Scale(1, 6), _ESSAY),
    "2": (Scale(1, 6), Scale(1, 6), _ESSAY),
    "3": (Scale(0, 3), Scale(0, 3), _ANSWER),
    "4": (Scale(0, 3), Scale(0, 3), _ANSWER),
    "5": (Scale(0, 4), Scale(0, 4), _ANSWER),
    "6": (Scale(0, 4), Scale(0, 4), _ANSWER),
    "7": (Scale(0, 30), Scale(0, 6), ("content", "organization", "style", "conventions")),
    "8": (Scale(0, 60), Scale(2, 12), (*_ESSAY[:2], "voice", *_ESSAY[2:])),
}
_FROM_RATERS = ("7", "8")
_NAMES = tuple(f"training_set_rel3.{suffix}" for suffix in ("tsv", "xlsx", "xls"))


def find_asap(path: Path) -> Path | None:
    files = {file.name.lower(): file for file in (path.iterdir() if path.is_dir() else [path])}
    return next((files[name] for name in _NAMES if name in files), None)


def read_asap(file: Path, wanted: Collection[str] = OUTPUTS) -> list[MarkedEssay]:
    table = read_table(file)
    identity, prompt_at, text_at, overall_at = map(table.column, ("essay_id", "essay_set", "essay", "domain1_score"))
    rows = [row for row in table.rows if row.cells[prompt_at] in _PROMPTS]
    added = _added_traits(file.parent, {row.cells[prompt_at] for row in rows})
    essays = []
    for row in rows:
        prompt = row.cells[prompt_at]
        overall, trait_scale, traits = _PROMPTS[prompt]
        found = _from_raters(table, row, traits) if prompt in _FROM_RATERS else added.get(row.cells[identity], {})
        found = {"overall": parse_number(row.cells[overall_at]), **found}
        marks = {name: mark for name, mark in found.items() if mark is not None and name in wanted}
        scales = {name: overall if name == "overall" else trait_scale for name in marks}
        if wrong := [name for name, mark in marks.items() if scales[name].clip(mark) != mark]:
            raise GradeError(
                f"ASAP essay {row.cells[identity]} has a {wrong[0]} mark outside its range. Download it again."
            )
        if marks:
            essays.append(
                MarkedEssay(row.cells[identity], ASAP, prompt, row.cells[text_at], marks, scales, traits == _ANSWER)
            )
    return sorted(essays, key=lambda essay: essay.prompt)


def _from_raters(table: Table, row: Row, traits: tuple[str, ...]) -> dict[str, float | None]:
    """The two raters' sum, or twice the third's where one was called in."""
    marks: dict[str, float | None] = {}
    for number, trait in enumerate(traits, 1):
        first, second, third = (parse_number(row.cells[table.column(f"rater{r}_trait{number}")]) for r in (1, 2, 3))
        marks[trait] = 2 * third if third is not None else None if first is None or second is None else first + second
    return marks


def _added_traits(folder: Path, prompts: set[str]) -> dict[str, dict[str, float | None]]:
    files = {file.name.lower(): file for file in folder.iterdir()}
    marks: dict[str, dict[str, float | None]] = {}
    missing = []
    for prompt in sorted(prompts.difference(_FROM_RATERS)):
        if f"prompt-{prompt}.csv" not in files:
            missing.append(f"Prompt-{prompt}.csv")
            continue
        table = read_table(files[f"prompt-{prompt}.csv"])
        identity, columns = table.column("essay id"), {trait: table.column(trait) for trait in _PROMPTS[prompt][2]}
        counts = Counter(row.cells[identity] for row in table.rows)
        # One id is listed twice, and there is no telling which row is its own.
        for row in (row for row in table.rows if counts[row.cells[identity]] == 1):
            marks[row.cells[identity]] = {trait: parse_number(row.cells[at]) for trait, at in columns.items()}
    if missing:
        say(
            f"The ASAP++ trait marks are missing ({', '.join(missing)}), so those prompts teach overall alone. "
            f"Put the files in {folder} to train every trait."
        )
    return marks
