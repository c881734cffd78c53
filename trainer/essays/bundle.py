"""Puts a built model's files in a folder, and describes them."""

from dataclasses import asdict
from pathlib import Path

from gradecli.core.rubrics import TRAITS, Criterion, Rubric
from gradecli.models.manifest import EssayManifest, NetworkLayout, ReaderLayout
from gradecli.models.traits import Trait
from gradecli.text.languages import main_languages
from trainer.essays.built import BuiltModel
from trainer.essays.norms import Judged, OutOfFold, fit_traits
from trainer.essays.populations import common_words, describe_populations
from trainer.essays.recipe import Recipe
from trainer.lessons.corrections import CREDITS
from trainer.request import Request
from trainer.resources import copy_resources
from trainer.resources.word_statistics import write_word_statistics

_OVERALL_TITLES = ("overall", "total", "holistic", "score", "mark", "grade")


def write_model(
    request: Request, recipe: Recipe, model: BuiltModel, english: Path | None, out_of_fold: OutOfFold, folder: Path
) -> EssayManifest:
    """Returns the manifest, without its figures."""
    scorer = model.scorer
    judged = Judged.by(scorer, model.split)
    traits = fit_traits(judged, out_of_fold)
    rubric = _own_rubric(request.output.name, scorer.outputs, traits)
    texts = [essay.text for essay in model.split.training]
    layout = scorer.write(folder, traits[str(rubric.lead.trait)], model.split)
    if english:
        copy_resources(english, folder, reads=isinstance(layout, ReaderLayout))
    else:
        write_word_statistics(texts, folder)
    knows_errors = isinstance(layout, ReaderLayout) and bool(layout.edits)
    words, share = common_words(texts)
    return EssayManifest(
        name=request.output.name,
        version=recipe.version,
        description=recipe.description,
        language="English" if english else " or ".join(main_languages(texts[:200])) or "the language it was trained on",
        data=(*dict.fromkeys(essay.corpus.credit for essay in model.split.training), *CREDITS * knows_errors),
        recipe=asdict(recipe),
        seed=request.seed,
        best_epoch=scorer.best_epoch,
        rubric=rubric,
        traits=traits,
        populations=describe_populations(judged, scorer),
        common_words=words,
        common_share=share,
        network=layout if isinstance(layout, NetworkLayout) else None,
        reader=layout if isinstance(layout, ReaderLayout) else None,
    )


def _own_rubric(name: str, outputs: list[str], traits: dict[str, Trait]) -> Rubric:
    """Every criterion that it was trained on. The total is the overall one, or else their mean."""
    measured = {output: output if output in traits else f"response_{output}" for output in outputs}
    overall = next((title for title in _OVERALL_TITLES if title in measured), None)
    criteria = tuple(
        Criterion(output, trait, traits[trait].scale, float(overall in (None, output)), TRAITS.get(trait, ""))
        for output, trait in measured.items()
    )
    return Rubric(
        name, criteria, traits[measured[overall or outputs[0]]].scale, description="What the model was trained on."
    )
