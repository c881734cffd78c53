"""`grade train` for a recipe whose kind is `answer`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from gradecli.core.commands import command_line, typed_path
from gradecli.core.errors import GradeError
from gradecli.models.answers.model import AnswerModel
from gradecli.models.bundle import BUNDLED
from gradecli.models.manifest import AnswerLimits, AnswerManifest
from gradecli.reports.next_steps import Step
from gradecli.reports.terminal.consoles import stdout
from gradecli.reports.terminal.printing import new_table, plain, show, show_step
from gradecli.text.lexicon import Lexicon
from trainer.answers import corpora, figures
from trainer.answers.exporting import export
from trainer.answers.network import NetworkSettings, tune
from trainer.cards import answer_card
from trainer.export.bundling import finish_bundle, new_bundle
from trainer.recipes import section
from trainer.request import Request
from trainer.work_folder import check_same_run


@dataclass(frozen=True)
class DataSettings:
    development: Sequence[str]
    test: Sequence[str]
    synthetic: bool = True


def train(request: Request, recipe: dict[str, Any], /) -> None:
    settings, data = section(recipe, "encoder", NetworkSettings), section(recipe, "data", DataSettings)
    settings = replace(settings, name=request.encoder or settings.name, epochs=request.epochs or settings.epochs)
    limits = section(recipe, "limits", _Limits)
    real, development, test = _split(request, data)
    written = corpora.written_parts() if data.synthetic else []
    check_same_run(request, data=(real, written, development), settings=replace(settings, epochs=0, tuned_share=0))
    lexicon = Lexicon.load(request.resources or BUNDLED / "cts")
    network = tune(settings, lexicon, real, written, development, request.seed, request.work)
    development += corpora.written_development() if data.synthetic else []
    learned = [*real, *(question for part in written for question in part)]
    with new_bundle(request.output) as folder:
        export(network, development, folder)
        model, stored = AnswerModel(folder, "cpu"), AnswerLimits(**asdict(limits))
        protocol = (
            f"{_count(test):,} answers to {len(test)} SciEntsBank questions, in subjects left out of training "
            f"({', '.join(data.test)})"
        )
        found = figures.held_out_figures(model, stored, test, protocol)
        manifest = AnswerManifest(
            name=request.output.name,
            version=recipe["version"],
            description="Marks short answers against a model answer.",
            language="English",
            data=tuple(corpora.CREDITS[corpus] for corpus in dict.fromkeys(question.corpus for question in learned)),
            recipe=recipe | {"encoder": asdict(settings)},
            seed=request.seed,
            figures=tuple(found),
            answers=AnswerLimits(**asdict(limits), meaning=answer_card.meaning(found)),
        )
        card = answer_card.write_card(manifest, figures.probe_rows(model, stored), _count(learned))
        seen = (each for each in (*real, *development) if each.corpus != corpora.SYNTHETIC)
        finish_bundle(folder, manifest, card, (answer.text for question in seen for answer in question.answers))
        del model  # Windows cannot move a folder whose weights are still open
    table = new_table(protocol, "Measure", ">Figure")
    for figure in found:
        table.add_row(plain(figure.measure), f"{figure.value:.3f}")
    show(stdout(), table)
    command = command_line(["grade", "QUIZ", "--key", "KEY", "--model", typed_path(request.output.resolve())])
    show_step(stdout(), Step("Mark a quiz with it:", command))


@dataclass(frozen=True)
class _Limits:
    threshold: float
    same: float


def _split(request: Request, data: DataSettings) -> tuple[list[corpora.Question], ...]:
    names = (corpora.SCIENTSBANK, corpora.BEETLE, corpora.MOHLER)
    questions = [each for folder in request.data for name in names for each in corpora.read_corpus(folder, name)]
    real = [question for question in questions if question.subject not in (*data.development, *data.test)]
    development, test = ([each for each in questions if each.subject in part] for part in (data.development, data.test))
    if not (real and development and test) or set(data.development) & set(data.test):
        raise GradeError(
            "The answer recipe needs a folder with scientsbank.csv.gz, and in it questions of the recipe's development "
            "subjects, its test subjects and others. To teach it one question of your own, use --marks instead."
        )
    return real, development, test


def _count(questions: Sequence[corpora.Question]) -> int:
    return sum(len(question.answers) for question in questions)
