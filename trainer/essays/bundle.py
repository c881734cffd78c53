"""Puts a built model's files in a folder, and describes them."""

import shutil
from dataclasses import asdict
from pathlib import Path

from gradecli.core.rubrics import TRAITS, Criterion, Rubric
from gradecli.models.manifest import EssayManifest, NetworkLayout
from gradecli.models.traits import Trait
from gradecli.text.languages import main_languages
from trainer.essays.model_building import Builder, BuiltModel
from trainer.essays.norms import Judged, OutOfFold, fit_traits
from trainer.essays.populations import common_words, describe_populations
from trainer.essays.scorer_export import evidence_direction, export_scorer
from trainer.messages import say
from trainer.resources import ENGLISH_FILES
from trainer.resources.word_statistics import write_word_statistics

_OVERALL_TITLES = ("overall", "total", "holistic", "score", "mark", "grade")


def write_model(
    builder: Builder, model: BuiltModel, english: Path | None, out_of_fold: OutOfFold, folder: Path, version: int
) -> EssayManifest:
    """Returns the manifest, without its figures."""
    scorer, recipe = model.scorer, builder.recipe
    judged = Judged.by(scorer, model.split)
    traits = fit_traits(judged, out_of_fold)
    rubric = _own_rubric(builder.request.output.name, scorer.outputs, traits)
    texts = [essay.text for essay in model.split.training]
    difference = export_scorer(scorer, folder)
    say(f"The ONNX export agrees with torch to {difference:.0e}, from the shortest essay to the longest.")
    files = [english / name for name in ENGLISH_FILES] if english else []
    for file in [*files, *(model.encoder_files.iterdir() if model.encoder_files else ())]:
        shutil.copyfile(file, folder / file.name)
    if not english:
        write_word_statistics(texts, folder)
    lead, sample = traits[str(rubric.lead.trait)], model.split.development[::8]
    network = NetworkLayout(
        features=tuple(scorer.examples.feature_names),
        vocabulary=tuple(scorer.examples.vocabulary),
        by_sentence=recipe.network.by_sentence,
        outputs=tuple(scorer.outputs),
        predictions=judged.quality.shape[1],
        window=recipe.encoder.window if recipe.encoder else None,
        evidence=tuple(evidence_direction(scorer, lead, sample)) if recipe.encoder else (),
    )
    words, share = common_words(texts)
    return EssayManifest(
        name=builder.request.output.name,
        version=version,
        description=recipe.description,
        language="English" if english else " or ".join(main_languages(texts[:200])) or "the language it was trained on",
        data=tuple(corpus.credit for corpus in dict.fromkeys(essay.corpus for essay in model.split.training)),
        recipe=asdict(recipe),
        seed=builder.request.seed,
        best_epoch=scorer.history.best_epoch,
        rubric=rubric,
        traits=traits,
        populations=describe_populations(judged, builder.examples),
        common_words=words,
        common_share=share,
        network=network,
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
