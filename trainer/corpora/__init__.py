"""Finds out what each `--data` path holds, and reads it."""

from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.evaluation.audit import read_corrections
from gradecli.tables.table import is_table
from gradecli.text.fingerprint import text_hash
from trainer.corpora.asap import find_asap, read_asap
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.known import KNOWN, read_known
from trainer.corpora.own_table import read_own_table
from trainer.messages import say
from trainer.request import Request


def read_essays(request: Request) -> list[MarkedEssay]:
    essays = [essay for path in dict.fromkeys(request.data) for essay in _read(path, request)]
    for sheet in request.corrections:
        corrections = read_corrections(sheet)
        corrected = [_corrected(essay, corrections.get(text_hash(essay.text), {})) for essay in essays]
        changed = sum(new.marks != old.marks for new, old in zip(corrected, essays, strict=True))
        say(f"{sheet.name} changed the marks of {changed:,} essays.")
        essays = corrected
    return essays


def is_error_folder(path: Path) -> bool:
    """It holds corrected sentences, and no marked essays."""
    return path.is_dir() and any(path.glob("jfleg.csv*"))


def _read(path: Path, request: Request) -> list[MarkedEssay]:
    if not path.exists():
        raise GradeError(f"There is no file or folder {path}. Give --data ASAP's folder, or a table of marked essays.")
    if is_error_folder(path):
        return []
    if asap := find_asap(path):
        return _chosen_traits(read_asap(asap), request)
    if not path.is_dir():
        return read_own_table(path, request)
    tables = sorted(file for file in path.iterdir() if is_table(file.name))
    tables = [file for file in tables if file.name.lower().startswith("essays.")] or tables
    if len(tables) != 1:
        raise GradeError(
            f"{path} holds neither ASAP's training_set_rel3.tsv nor a single table of essays. "
            "Give --data the table itself."
        )
    known = KNOWN.get(path.resolve().name.lower())
    return _chosen_traits(read_known(tables[0], *known), request) if known else read_own_table(tables[0], request)


def _chosen_traits(essays: list[MarkedEssay], request: Request) -> list[MarkedEssay]:
    """In a known corpus, `--mark` names traits."""
    if not request.marks:
        return essays
    wanted = {name.lower().replace(" ", "_") for name in request.marks}
    chosen = [replace(essay, marks={k: v for k, v in essay.marks.items() if k in wanted}) for essay in essays]
    if not any(essay.marks for essay in chosen):
        raise GradeError(f"Give --mark traits that {essays[0].corpus.name} has: {', '.join(outputs_of(essays))}.")
    return [essay for essay in chosen if essay.marks]


def _corrected(essay: MarkedEssay, corrections: dict[str, float | str]) -> MarkedEssay:
    marks = dict(essay.marks)
    for output, scale in essay.scales.items():
        # A sheet from `grade evaluate` has the rubric's names, which leave this prefix off.
        mark = corrections.get(output, corrections.get(output.removeprefix("learner_")))
        if mark is not None:
            if isinstance(mark, str) or scale.clip(mark) != mark:
                raise GradeError(
                    f"The corrected {output} mark of essay {essay.id}, {mark}, is not on its scale, {scale}."
                )
            marks[output] = mark
    return replace(essay, marks=marks)
