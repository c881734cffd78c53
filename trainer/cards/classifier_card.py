"""What a classifier's bundle says about itself: its card, and the sentences that go into each report."""

import math

from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import LabelCalibration
from gradecli.models.manifest import ClassifierManifest
from gradecli.pipeline.markers.label_scorer import DEFAULT_THRESHOLD
from trainer.politeness import figures
from trainer.politeness.learning import Learner
from trainer.politeness.rated import Split

_LIMITS = """\
- It judges wording alone. It does not know who wrote to whom, or what went before.
- It follows its raters, and is less reliable on texts unlike those that it learned from. Its confidence holds only
  where each label is about as common as it was there.
- It suggests a label. A person decides under the confidence threshold, and wherever a mark matters."""
_PUBLIC_LIMITS = """
- It learned from American office emails of about 2000 and from requests on Wikipedia. Raters there found terse or
  careless writing impolite too, and sarcasm in friendly words is often missed.
- It has not been tested on students' emails.
- Keep the weights to non-commercial use: POPQUORN states no licence."""


def meaning(classifier: Classifier, held_out: dict[str, float], tested: int) -> list[str]:
    criterion = classifier.criterion
    if isinstance(classifier.calibration, LabelCalibration):
        what = (
            f"The model learned labels, not ratings: the rating only shows how it leans, from {criterion.labels[0]} "
            f"({criterion.scale.low:g}) to {criterion.labels[-1]} ({criterion.scale.high:g})."
        )
        if classifier.calibration.balanced:
            what += " It favours the rarer label, so its confidence in that one can be under a half."
    else:
        what = f"The rating runs {criterion.scale}. Impolite means a rating of {criterion.cuts[0]:g} or less."
    trust = (
        f"On {tested:,} texts that it had not seen, its label was right {held_out[figures.ACCURACY]:.0%} of the time"
    )
    if held_out[figures.TAKEN]:
        trust += f", and {held_out[figures.RIGHT]:.1%} where it was at least {DEFAULT_THRESHOLD:.0%} sure"
    return [what, f"{trust} (kappa {held_out[figures.KAPPA]:.2f})."]


def write_card(
    manifest: ClassifierManifest, learner: Learner, split: Split, found: figures.Figures, baseline: figures.Figures
) -> str:
    public = any(text.source for text in split.test)
    sections = {
        f"# {manifest.name}": " ".join([manifest.description, *manifest.classifier.meaning]),
        "## Use": f"    grade emails.xlsx --rubric politeness --model {manifest.name}",
        "## Figures": figure_tables(found, baseline),
        "## Training": _training(manifest, learner, split),
        "## Data": "\n".join(f"- {credit}" for credit in manifest.data),
        "## Limits": _LIMITS + (_PUBLIC_LIMITS if public else ""),
    }
    return "\n\n".join(f"{title}\n\n{body}" for title, body in sections.items()) + "\n"


def figure_tables(found: figures.Figures, baseline: figures.Figures) -> str:
    tables = []
    for protocol, values in found.items():
        columns = {"This model": values} | ({"Bag of words": baseline[protocol]} if protocol in baseline else {})
        rows = [["Measure", *columns], ["---"] * (1 + len(columns))]
        rows += [[measure, *(written(column[measure]) for column in columns.values())] for measure in values]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        tables.append(f"{heading(protocol)}:\n\n{table}")
    return "\n\n".join(tables)


def heading(protocol: str) -> str:
    return protocol[0].upper() + protocol[1:]


def written(value: float) -> str:
    return "none" if math.isnan(value) else f"{value:.3f}"


def _training(manifest: ClassifierManifest, learner: Learner, split: Split) -> str:
    encoder, teacher = learner.plan.encoder, learner.plan.teacher
    if encoder is None:
        method = "Stems counted by class, stop words left out, and a balanced logistic regression on the sums."
    else:
        weights = " with class weights" if encoder.class_weights else ""
        taught = f" It also learned from the ratings of a tuned `{teacher.name}`." if teacher else ""
        method = f"`{encoder.name}`, tuned{weights} (epochs: {encoder.epochs}) and stored in 8 bits.{taught}"
    extra = f" and {len(learner.rated.extra):,} rated requests" if learner.rated.extra else ""
    return (
        f"{method}\n\nVersion {manifest.version}. Recipe `{manifest.recipe['name']}`, seed {manifest.seed}. "
        f"It learned from {len(split.training):,} texts{extra}, and was calibrated on {len(split.development):,} more. "
        f"The {len(split.test):,} test texts share no group with either, and were scored by the model as stored."
    )
