"""`grade train` for a recipe whose kind is `classifier`."""

import math
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.models.classifier import Classifier, open_reader
from gradecli.models.manifest import ClassifierManifest, Figure, Labelling
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.consoles import stdout
from gradecli.reports.terminal.printing import new_table, plain, show, show_step
from trainer.cards import classifier_card
from trainer.export.bundling import finish_bundle, new_bundle
from trainer.messages import say
from trainer.politeness import auditing, figures, synthetic
from trainer.politeness.corpora import has_corpus, read_corpora
from trainer.politeness.corpus_figures import corpus_figures
from trainer.politeness.learning import Learner, Plan
from trainer.politeness.rated import Split, split_texts
from trainer.politeness.tables import LabelSettings, read_rated_tables
from trainer.recipes import section
from trainer.request import Request
from trainer.work_folder import check_same_run

_LEAST_USEFUL_KAPPA = 0.2


def train(request: Request, stored_recipe: dict[str, Any]) -> None:
    plan = Plan.of(request, stored_recipe)
    corpora = _corpora_folder(request)
    labels = section(stored_recipe, "labels", LabelSettings)
    rated = read_corpora(corpora) if corpora else read_rated_tables(request, labels)
    if request.corrections:
        rated = auditing.corrected(rated, request.corrections)
    learner = Learner(plan, rated, request.resources)
    split = split_texts(rated.texts, rated.criterion, plan.data.development, plan.data.test, plan.seed)
    # A run may be resumed for more epochs.
    check_same_run(
        request, data=rated.texts, settings=replace(plan, encoder=plan.encoder and replace(plan.encoder, epochs=0))
    )
    folded = _cross_validate(request, learner) if request.cross_validate else {}
    learned = learner.learn(split.training, split.development, request.work)
    with new_bundle(request.output) as folder:
        learner.export(learned, split.development, folder)
        classifier = learner.calibrated(open_reader(folder, "cpu"), split.development)
        found, baseline = _measure(classifier, split, corpora) | folded, {}
        if plan.encoder:
            bag = learner.calibrated(learner.bag_of_words(split.training), split.development)
            baseline = _measure(bag, split, corpora)
        manifest = _manifest(request, stored_recipe, learner, classifier, split, found)
        seen = (text.text for text in (*split.training, *split.development, *rated.extra))
        finish_bundle(folder, manifest, classifier_card.write_card(manifest, learner, split, found, baseline), seen)
        del classifier  # Windows cannot move a folder whose weights are still open
    _report(request.output, found, baseline)


def _corpora_folder(request: Request) -> Path | None:
    folder = next((path for path in request.data if has_corpus(path)), None)
    if folder and len(request.data) > 1:
        raise GradeError("Give --data either the folder of public corpora or your own tables, not both.")
    return folder


def _cross_validate(request: Request, learner: Learner) -> figures.Figures:
    rated, scores = learner.rated, auditing.out_of_fold(learner, request.work)
    auditing.write_audit(rated, scores, request.work, f"{request.output.name}, out of fold")
    protocol = f"all {len(scores):,} texts, cross-validated in {learner.plan.data.folds} folds by group"
    return {protocol: figures.agreement(rated.texts, scores, rated.criterion)}


def _measure(classifier: Classifier, split: Split, corpora: Path | None) -> figures.Figures:
    held_out, scores = figures.held_out_figures(classifier, split.test)
    found = {f"{len(split.test):,} {'POPQUORN test emails' if corpora else 'test texts'}, split by group": held_out}
    return found | (corpus_figures(corpora, classifier, split.test, scores) if corpora else {})


def _manifest(
    request: Request,
    recipe: dict[str, Any],
    learner: Learner,
    classifier: Classifier,
    split: Split,
    found: figures.Figures,
) -> ClassifierManifest:
    plan, criterion = learner.plan, classifier.criterion
    language = " and ".join(learner.languages)
    return ClassifierManifest(
        name=request.output.name,
        version=recipe["version"],
        description=f"Labels {language + ' ' if language else ''}texts {' or '.join(criterion.labels)}.",
        language=language or "any",
        data=(*learner.rated.credits, *([synthetic.CREDIT] if plan.data.synthetic else [])),
        recipe=recipe | ({"encoder": asdict(plan.encoder)} if plan.encoder else {}),
        seed=plan.seed,
        figures=tuple(
            Figure(measure, round(value, 6), protocol)
            for protocol, values in found.items()
            for measure, value in values.items()
            if not math.isnan(value)
        ),
        classifier=Labelling(
            labels=criterion.labels,
            scale=criterion.scale,
            cuts=criterion.cuts,
            calibration=classifier.calibration,
            longest=classifier.longest,
            languages=tuple(learner.languages),
            meaning=tuple(classifier_card.meaning(classifier, next(iter(found.values())), len(split.test))),
        ),
    )


def _report(output: Path, found: figures.Figures, baseline: figures.Figures) -> None:
    for protocol, values in found.items():
        compared = [values, *([baseline[protocol]] if protocol in baseline else [])]
        table = new_table(
            classifier_card.heading(protocol), "Measure", *[">This model", ">Bag of words"][: len(compared)]
        )
        for measure in values:
            table.add_row(plain(measure), *(classifier_card.written(column[measure]) for column in compared))
        show(stdout(), table)
    if not next(iter(found.values()))[figures.KAPPA] >= _LEAST_USEFUL_KAPPA:
        say("Warning: its labels agree with yours little more than by chance. Try more texts or epochs.")
    command = command_line(["grade", "FILE", "--model", typed_path(output.resolve())])
    show_step(stdout(), Step("Label new texts with it:", command))
