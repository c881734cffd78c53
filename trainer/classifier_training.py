"""`grade train` for a recipe whose kind is `classifier`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.core.records import Score
from gradecli.models.classifier import Classifier, open_reader
from gradecli.models.manifest import ClassifierManifest, Labelling
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.consoles import stdout
from gradecli.reports.terminal.printing import new_table, plain, show, show_step
from trainer.cards import classifier_card
from trainer.cards import classifier_figures as figures
from trainer.cards.classifier_card import THIS_MODEL, Systems
from trainer.cards.findings import Findings
from trainer.cards.politeness_figures import popquorn_figures, student_figures, wikipedia_figures
from trainer.export.bundling import finish_bundle, new_bundle
from trainer.messages import say
from trainer.politeness import auditing, synthetic
from trainer.politeness.corpora import has_corpus, read_corpora
from trainer.politeness.cross_validation import baseline_out_of_fold, distilled_out_of_fold, out_of_fold
from trainer.politeness.distillation import Distiller
from trainer.politeness.learning import Learner, Plan
from trainer.politeness.rated import RatedText, Split, split_texts
from trainer.politeness.tables import LabelSettings, read_rated_tables
from trainer.recipes import section
from trainer.request import Request
from trainer.work_folder import check_same_run

_LEAST_USEFUL_KAPPA = 0.2


def train(request: Request, recipe: dict[str, Any], /) -> None:
    plan = Plan.of(request, recipe)
    corpora = _corpora_folder(request)
    labels = section(recipe, "labels", LabelSettings)
    rated = read_corpora(corpora) if corpora else read_rated_tables(request, labels)
    if request.corrections:
        rated = auditing.corrected(rated, request.corrections)
    learner = Learner(plan, rated, request.resources)
    split = split_texts(rated.texts, rated.criterion, plan.data.development, plan.data.test, plan.seed)
    # A run may be resumed for more epochs.
    settings = replace(plan, encoder=plan.encoder and replace(plan.encoder, epochs=0))
    check_same_run(request, data=[*rated.texts, *learner.synthetic], settings=settings)
    run = _Run(request, recipe, learner, corpora)
    if distiller := learner.distiller(request.work):
        run.distil(distiller)
    else:
        run.train_on(split)
    _report(request.output, run.systems)


def _corpora_folder(request: Request) -> Path | None:
    folder = next((path for path in request.data if has_corpus(path)), None)
    if folder and len(request.data) > 1:
        raise GradeError("Give --data either the folder of public corpora or your own tables, not both.")
    return folder


class _Run:
    """Writes the bundle, and gathers the figures of its model and of the baselines. The first protocol is the main."""

    def __init__(self, request: Request, recipe: dict[str, Any], learner: Learner, corpora: Path | None) -> None:
        self._request, self._recipe, self._learner, self._corpora = request, recipe, learner, corpora
        self._seeds = range(request.seed, request.seed + 10 * request.seeds, 10)
        self.systems: Systems = {title: {} for title in (THIS_MODEL, *learner.baselines())}

    def train_on(self, split: Split) -> None:
        request, learner, runs = self._request, self._learner, []
        if request.cross_validate or request.seeds > 1:
            runs = [out_of_fold(learner, seed, request.work / f"seed-{seed}") for seed in self._seeds]
        learned = learner.learn(split.training, split.development, request.seed, request.work)
        with new_bundle(request.output) as folder:
            learner.export(learned, split.training, folder)
            classifier = learner.calibrated(open_reader(folder, "cpu"), split.development)
            self._add_held_out(
                {THIS_MODEL: classifier} | self._baselines(split.training, split.development), split.test
            )
            if runs:
                self._add_cross_validated(runs)
            self._finish(folder, classifier, split)
            del classifier  # Windows cannot move a folder whose weights are still open

    def distil(self, distiller: Distiller) -> None:
        """The folds' models are averaged, so every text is learnt from and every text is measured on."""
        request, learner, texts = self._request, self._learner, self._learner.rated.texts
        runs = [distilled_out_of_fold(learner, distiller, seed, request.work / f"seed-{seed}") for seed in self._seeds]
        for title, scores in self._add_cross_validated([run.scores for run in runs]).items():
            self._look_closer(title, texts, scores)
        with new_bundle(request.output) as folder:
            learner.export(distiller.with_weights(runs[0].weights), texts, folder)
            self._finish(folder, learner.calibrated(open_reader(folder, "cpu"), texts, runs[0].outputs), None)

    def _baselines(self, training: Sequence[RatedText], development: Sequence[RatedText]) -> dict[str, Classifier]:
        fits = self._learner.baselines()
        return {title: self._learner.calibrated(fit(training), development) for title, fit in fits.items()}

    def _add_held_out(self, classifiers: dict[str, Classifier], test: Sequence[RatedText]) -> None:
        protocol = f"{len(test):,} {'POPQUORN test emails' if self._corpora else 'test texts'}, split by group"
        for title, classifier in classifiers.items():
            self.systems[title][protocol], scores = figures.held_out_figures(classifier, test)
            self._look_closer(title, test, scores)

    def _add_other_kinds(self, classifier: Classifier, split: Split) -> None:
        """Texts unlike the rated ones. Here the baselines learn from all that the model did."""
        learner = self._learner
        baselines = self._baselines([*split.training, *learner.others], split.development)
        for title, system in ({THIS_MODEL: classifier} | baselines).items():
            self.systems[title] |= student_figures(system) if learner.synthetic else {}
            self.systems[title] |= wikipedia_figures(self._corpora, system) if self._corpora else {}

    def _add_cross_validated(self, own: list[list[Score]]) -> dict[str, list[Score]]:
        """Takes this model's scores for each seed. Gives every system's for the first."""
        request, learner, rated = self._request, self._learner, self._learner.rated
        auditing.write_audit(rated, own[0], request.work, f"{request.output.name}, out of fold")
        runs = {THIS_MODEL: own} | {
            title: [baseline_out_of_fold(learner, seed, fit) for seed in self._seeds]
            for title, fit in learner.baselines().items()
        }
        texts = f"{len(rated.texts):,} {'POPQUORN emails' if self._corpora else 'texts'}"
        for title, by_seed in runs.items():
            found = [figures.agreement(rated.texts, scores, rated.criterion) for scores in by_seed]
            self.systems[title][f"all {texts}, cross-validated in {learner.plan.data.folds} folds by group"] = found[0]
            if len(found) > 1:
                seeds = ", ".join(map(str, self._seeds))
                self.systems[title][f"cross-validated again for each of the seeds {seeds}"] = figures.across_seeds(
                    found
                )
        return {title: by_seed[0] for title, by_seed in runs.items()}

    def _look_closer(self, title: str, texts: Sequence[RatedText], scores: Sequence[Score]) -> None:
        if any(text.first for text in self._learner.rated.texts):
            first = figures.agreement([text.uncorrected for text in texts], scores, self._learner.rated.criterion)
            self.systems[title]["the same texts against their first labels, to compare with the run before"] = first
        if self._corpora:
            self.systems[title] |= popquorn_figures(self._corpora, texts, scores)

    def _finish(self, folder: Path, classifier: Classifier, split: Split | None) -> None:
        learner, rated, plan = self._learner, self._learner.rated, self._learner.plan
        if self._corpora or learner.synthetic:
            whole = split or split_texts(rated.texts, rated.criterion, plan.data.development, 0, plan.seed)
            self._add_other_kinds(classifier, whole)
        manifest = self._manifest(classifier, len(split.test if split else rated.texts))
        seen = [*(split.training + split.development if split else rated.texts), *learner.others]
        card = classifier_card.write_card(manifest, learner, split, self.systems)
        finish_bundle(folder, manifest, card, (text.text for text in seen))

    def _manifest(self, classifier: Classifier, tested: int) -> ClassifierManifest:
        learner, found, findings = self._learner, self.systems[THIS_MODEL], Findings()
        plan, criterion, language = learner.plan, classifier.criterion, " and ".join(learner.languages)
        for protocol, measures in found.items():
            for measure, figure in measures.items():
                findings.add(measure, figure, protocol)
        return ClassifierManifest(
            name=self._request.output.name,
            version=self._recipe["version"],
            description=f"Labels {language + ' ' if language else ''}texts {' or '.join(criterion.labels)}.",
            language=language or "any",
            data=(*learner.rated.credits, *([synthetic.CREDIT] if plan.data.synthetic else [])),
            recipe=self._recipe | ({"encoder": asdict(plan.encoder)} if plan.encoder else {}),
            seed=plan.seed,
            figures=tuple(findings.figures),
            classifier=Labelling(
                labels=criterion.labels,
                scale=criterion.scale,
                cuts=criterion.cuts,
                calibration=classifier.calibration,
                longest=classifier.longest,
                languages=tuple(learner.languages),
                meaning=tuple(classifier_card.meaning(classifier, next(iter(found.values())), tested)),
            ),
        )


def _report(output: Path, systems: Systems) -> None:
    for title, (headers, *rows) in classifier_card.figure_tables(systems).items():
        table = new_table(title, headers[0], *(f">{header}" for header in headers[1:]))
        for row in rows:
            table.add_row(*map(plain, row))
        show(stdout(), table)
    if not figures.value_of(next(iter(systems[THIS_MODEL].values()))[figures.KAPPA]) >= _LEAST_USEFUL_KAPPA:
        say("Warning: its labels agree with yours little more than by chance. Try more texts or epochs.")
    command = command_line(["grade", "FILE", "--model", typed_path(output.resolve())])
    show_step(stdout(), Step("Label new texts with it:", command))
