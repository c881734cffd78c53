"""Leave-one-prompt-out, as in Ridley et al. (2021), saving every prediction so that it resumes fold by fold."""

import csv
import json
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path

import numpy as np
from scipy.special import expit

from gradecli.marking.scales import curved
from gradecli.models.traits import Trait
from gradecli.store.destination import atomic_write
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import folds
from trainer.essays.built import Builder, BuiltModel
from trainer.essays.norms import Judged, fit_traits, trait_name
from trainer.messages import say

PREDICTIONS_FILE = "predictions.csv"


@dataclass(frozen=True, slots=True)
class Prediction:
    """The last three are unrounded marks on the essay's own scale. `length` is the curved count of words."""

    seed: int
    fold: str
    id: str
    trait: str
    human: float
    uncurved: float
    curved: float
    length: float


def cross_validate(builder: Builder, essays: list[MarkedEssay]) -> list[tuple[MarkedEssay, Prediction]]:
    request, predictions = builder.request, []
    left_outs = folds(essays)
    for seed in range(request.seed, request.seed + 10 * request.seeds, 10):
        for number, (fold, left_out) in enumerate(left_outs.items(), 1):
            folder = request.work / f"seed-{seed}" / f"fold-{number}"
            if not (folder / "predictions.json").exists():
                unseen = set(left_out)
                others = [essay for essay in essays if essay not in unseen]
                model = builder.build(others, seed, folder, f"Without {fold}, seed {seed}", left_out)
                _save_fold(folder, model, left_out, builder, seed, fold)
            stored = json.loads((folder / "predictions.json").read_bytes())["predictions"]
            predictions += [(left_out[row], Prediction(*values)) for row, values in stored]
    with (
        atomic_write(request.work / PREDICTIONS_FILE) as partial,
        partial.open("w", newline="", encoding="utf-8") as file,
    ):
        writer = csv.DictWriter(file, [part.name for part in fields(Prediction)])
        writer.writeheader()
        writer.writerows(asdict(prediction) for _, prediction in predictions)
    say(f"Each essay's prediction is in {request.work / PREDICTIONS_FILE}.")
    return predictions


def _save_fold(
    folder: Path, model: BuiltModel, essays: list[MarkedEssay], builder: Builder, seed: int, fold: str
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    quality, _ = model.scorer.predictions(essays)
    traits = fit_traits(Judged.by(model.scorer, model.split))
    length = np.sqrt(model.scorer.described(essays)["words"])
    stored = []
    for output in (output for output in outputs_of(essays) if output in model.scorer.outputs):
        rows = [row for row, essay in enumerate(essays) if output in essay.marks]
        name = trait_name(essays[rows[0]], output)
        trait, scale = _nearest_trait(name, model.scorer.outputs.index(output), traits), essays[rows[0]].scales[output]
        standard = trait.fraction(quality[rows])
        columns = [expit(quality[rows, 0, trait.output]) if builder.request.paper_protocol else standard]
        for values in (standard, length[rows]):
            curve = curved(name, trait, values, scale)
            columns.append(np.array([curve.estimate({name: value}) for value in values]))
        for row, fractions in zip(rows, np.transpose(columns).tolist(), strict=True):
            marks = (round(essays[row].scales[output].at(fraction), 4) for fraction in fractions)
            stored.append(
                (row, astuple(Prediction(seed, fold, essays[row].id, output, essays[row].marks[output], *marks)))
            )
    # With these, anything that a bundle does after its network can be measured on the fold too.
    fitted = {
        "traits": {name: asdict(trait) for name, trait in traits.items()},
        "quality": quality.astype(float).round(4).tolist(),
    }
    with atomic_write(folder / "predictions.json") as partial:
        partial.write_text(json.dumps({"predictions": stored, **fitted}), encoding="utf-8")


def _nearest_trait(name: str, output: int, traits: dict[str, Trait]) -> Trait:
    """A fold may leave out the only prompt of its kind, and must then make do with the other kind's scale."""
    return traits.get(name) or next(trait for trait in traits.values() if trait.output == output)
