"""Trains an essay model from start to finish."""

import dataclasses
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.models.essay_models import prose_reader
from gradecli.reports.terminal.consoles import stdout
from gradecli.reports.terminal.printing import new_table, plain, show
from trainer.cards.essay_card import write_card
from trainer.cards.fold_tables import FoldTable, fold_tables
from trainer.cards.measuring import measure
from trainer.corpora import read_essays
from trainer.corpora.asap import ASAP
from trainer.corpora.corpus import MarkedEssay
from trainer.essays.audit import write_audit
from trainer.essays.built import Builder
from trainer.essays.bundle import write_model
from trainer.essays.cross_validation import cross_validate
from trainer.essays.model_building import ScorerBuilder
from trainer.essays.recipe import Recipe
from trainer.export.bundling import finish_bundle, new_bundle
from trainer.fitting import training_device
from trainer.lessons.syllabus import Syllabus
from trainer.messages import say
from trainer.reader.building import ReaderBuilder
from trainer.reader.continuing import ContinuedBuilder, continued_recipe, open_start, resources_of
from trainer.request import Request
from trainer.resources import english_resources
from trainer.work_folder import check_same_run

_FEWEST_ESSAYS = 20
_FEW_ESSAYS = 300


def train(request: Request, stored_recipe: dict[str, Any], /) -> None:
    start = open_start(request.start) if request.start else None
    recipe = continued_recipe(start) if start else Recipe.of(stored_recipe, request)
    essays = read_essays(request)
    _check_enough(essays, has_start=bool(start))
    data = [(essay.text, essay.prompt, essay.marks, essay.scales) for essay in essays]
    check_same_run(request, data=data, settings=(recipe, request.seed, request.paper_protocol, request.vectors))
    english = english_resources([essay.text for essay in essays], request.resources)
    if start:
        english = resources_of(start, essays_are_english=bool(english))
    if not english and not recipe.encoder:
        say(
            "These essays are not in English, so this recipe has only counts to go on. Add --encoder to read the words."
        )
    say(f"Training {recipe.name} on {len(essays):,} essays, on {training_device()}. Checkpoints go in {request.work}.")
    builder = ContinuedBuilder(request, recipe, essays, start) if start else _builder(request, recipe, essays, english)
    tables: list[FoldTable] = []
    out_of_fold: dict[MarkedEssay, dict[str, float]] = {}
    if request.cross_validate:
        predictions = cross_validate(builder, essays)
        tables = fold_tables(predictions, recipe.name, paper_protocol=request.paper_protocol)
        for table in tables:
            _print(f"QWK by {table.by}, each left out of training", table.cells())
        if request.paper_protocol:
            return
        write_audit(predictions, request)
        for essay, prediction in predictions:
            out_of_fold.setdefault(essay, {})[prediction.trait] = essay.scales[prediction.trait].fraction(
                prediction.uncurved
            )
    model = builder.build(essays, request.seed, request.work / "final", "Scorer")
    seen = [essay.text for essay in (*model.split.training, *model.split.development)]
    with new_bundle(request.output) as folder:
        manifest = write_model(request, builder.recipe, model, english, out_of_fold, folder)
        if start:
            manifest = replace(manifest, data=tuple(dict.fromkeys((*manifest.data, *start.manifest.data))))
        finish_bundle(folder, manifest, "", seen, start)
        corpus = "ASAP" if any(essay.corpus == ASAP for essay in essays) else "the training data"
        corpus += "" if recipe.training.folds_learn_from_others else " alone"
        epochs = (recipe.encoder or recipe.training).epochs
        protocol = f"{corpus}: this recipe with each prompt left out; epochs {epochs}, seeds {request.seeds}"
        findings = measure(folder, model.split, tables, protocol, request.data)
        manifest = replace(manifest, figures=tuple(findings.figures))
        finish_bundle(folder, manifest, write_card(manifest, model.split, findings), seen, start)
    if findings.figures:
        _print("On essays that it never saw", findings.cells())
    use = command_line(["grade", "essays.xlsx", "--model", typed_path(request.output)])
    show(stdout(), plain(f"Wrote {request.output}, with its card in README.md. To use it: {use}"), wrap=False)


def _builder(request: Request, recipe: Recipe, essays: list[MarkedEssay], english: Path | None) -> Builder:
    if not recipe.encoder:
        return ScorerBuilder.prepare(request, recipe, essays, english)
    if request.paper_protocol:
        say("This recipe has neither the paper's features nor its sigmoid, so it is cross-validated as it is.")
    prose = prose_reader(english)
    syllabus = Syllabus.read(request.data, prose)
    request = dataclasses.replace(request, paper_protocol=False)
    return ReaderBuilder(request, recipe, recipe.encoder, essays, prose, syllabus)


def _check_enough(essays: list[MarkedEssay], *, has_start: bool) -> None:
    counts = Counter(output for essay in essays for output in essay.marks)
    scarcest, count = min(counts.items(), key=lambda item: item[1], default=("any", 0))
    if count < _FEWEST_ESSAYS:
        raise GradeError(
            f"Only {count} essays have {scarcest} marks, and training needs {_FEWEST_ESSAYS} at the very least. "
            "With so few, align the bundled model to them instead: grade ESSAYS --marks MARKS."
        )
    if len(essays) < _FEW_ESSAYS and not has_start:
        say(
            f"{len(essays)} essays are few to train on. "
            "In English, `--from essay` or `grade ESSAYS --marks MARKS` will probably do better."
        )


def _print(title: str, cells: list[list[str]]) -> None:
    table = new_table(title, *cells[0])
    for row in cells[1:]:
        table.add_row(*map(plain, row))
    show(stdout(), table)
