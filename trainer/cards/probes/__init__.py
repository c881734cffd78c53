"""Whether a model reads: measured with spoilers and synthetic texts that training never sees."""

from collections.abc import Sequence
from pathlib import Path

from gradecli.core.records import Result
from trainer.cards.findings import Findings, Grader
from trainer.cards.probes.errors import measure_errors
from trainer.cards.probes.marks import measure_accommodations, measure_spoilt_essays, measure_substance
from trainer.cards.probes.parts import measure_parts
from trainer.corpora import is_error_folder
from trainer.corpora.corpus import MarkedEssay
from trainer.lessons.arguments import read_arguments


def probe(
    findings: Findings, grade: Grader, graded: Sequence[tuple[MarkedEssay, Result]], data: Sequence[Path]
) -> None:
    """`graded` are PERSUADE's essays on prompts that the model has not seen, with its results on the traits rubric."""
    prompts = f"{len({essay.prompt for essay, _ in graded})} unseen prompts"
    measure_spoilt_essays(findings, grade, graded, prompts)
    measure_accommodations(findings, grade, graded, prompts)
    measure_substance(findings, grade, graded, prompts)
    measure_parts(findings, graded, [a for folder in data if folder.is_dir() for a in read_arguments(folder)], prompts)
    measure_errors(findings, grade, next(filter(is_error_folder, data), None))
