"""What a classifier's bundle says about itself: its card, and the sentences that go into each report."""

import math

from gradecli.evaluation.measures.estimates import Estimate
from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import LabelCalibration
from gradecli.models.manifest import ClassifierManifest
from gradecli.pipeline.markers.label_scorer import DEFAULT_THRESHOLD
from trainer.cards import classifier_figures as figures
from trainer.cards.classifier_figures import value_of
from trainer.politeness.learning import Learner
from trainer.politeness.rated import Split

Systems = dict[str, figures.Figures]  # by title
THIS_MODEL = "This model"

_LIMITS = """\
- It judges wording alone. It does not know who wrote to whom, or what went before.
- It follows its raters, and is less reliable on texts unlike those that it learned from. Its confidence holds only
  where each label is about as common as it was there.
- It suggests a label. A person decides under the confidence threshold, and wherever a mark matters."""
_PUBLIC_LIMITS = """
- Its human ratings are of American office emails of about 2000 and of requests on Wikipedia. Raters there found terse
  or careless writing impolite too.
- Keep the weights to non-commercial use: POPQUORN states no licence."""
_UNTESTED = """
- It has not been tested on students' emails."""
_SYNTHETIC_LIMITS = """
- No real student's email has trained or tested it. A language model wrote and rated the students' emails, so they share
  one taste, and few are borderline. Expect lower figures on real ones, and check with `grade evaluate`.
- Sarcasm and threats in friendly words are what it misses most."""
_INTERVALS = (
    "In brackets are 95% intervals: for r and kappa by resampling groups, and for shares Wilson's. A baseline learns "
    "from the rated texts alone, except that for texts of another kind it learns from all that the model did."
)
_BAG_OF_WORDS = "Stems counted by class, stop words left out, and a balanced logistic regression on the sums."
_TF_IDF = "Words, pairs of words and runs of four letters, weighted by TF-IDF, under a linear model."
_DISTILLED = (
    "The {texts:,} rated texts were then dealt into {folds} folds by group. Without each fold in turn, a kernel ridge "
    "over the states of `{teacher}` was fitted, and a copy of the model learned from the other folds and from that "
    "teacher. The stored model is the mean of those copies' weights, and is calibrated on their ratings of the folds "
    "that they had not seen. The cross-validated figures are the copies', in 8 bits, each calibrated on the other "
    "folds. Figures on other texts are the stored model's."
)


def meaning(classifier: Classifier, measures: figures.Measures, tested: int) -> list[str]:
    criterion, held_out = classifier.criterion, {name: value_of(figure) for name, figure in measures.items()}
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


def write_card(manifest: ClassifierManifest, learner: Learner, split: Split | None, systems: Systems) -> str:
    """Without a `split`, the model is the mean of its folds' models."""
    public = any(text.source for text in learner.rated.texts)
    students = _SYNTHETIC_LIMITS if learner.synthetic else _UNTESTED * public
    sections = {
        f"# {manifest.name}": " ".join([manifest.description, *manifest.classifier.meaning]),
        "## Use": f"    grade emails.xlsx --rubric politeness --model {manifest.name}",
        "## Figures": "\n\n".join([_INTERVALS, *(_markdown(*table) for table in figure_tables(systems).items())]),
        "## Training": _training(manifest, learner, split),
        "## Data": "\n".join(f"- {credit}" for credit in manifest.data),
        "## Limits": _LIMITS + students + _PUBLIC_LIMITS * public,
    }
    return "\n\n".join(f"{title}\n\n{body}" for title, body in sections.items()) + "\n"


def figure_tables(systems: Systems) -> dict[str, list[list[str]]]:
    """By title, with their headers first."""
    tables = {}
    for protocol, measures in systems[THIS_MODEL].items():
        columns = {title: found[protocol] for title, found in systems.items() if protocol in found}
        rows = [[measure, *(_written(column[measure]) for column in columns.values())] for measure in measures]
        tables[protocol[0].upper() + protocol[1:]] = [["Measure", *columns], *rows]
    return tables


def _markdown(title: str, rows: list[list[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
    return "\n".join([f"{title}:\n", *lines])


def _written(figure: float | Estimate) -> str:
    if math.isnan(value_of(figure)):
        return "none"
    has_interval = isinstance(figure, Estimate) and not math.isnan(figure.low)
    return f"{value_of(figure):.3f}" + (" ({low:z.3f} to {high:.3f})".format(**vars(figure)) if has_interval else "")


def _training(manifest: ClassifierManifest, learner: Learner, split: Split | None) -> str:
    plan, rated = learner.plan, learner.rated
    others = [f"{len(rated.extra):,} rated requests"] * bool(rated.extra and plan.encoder)
    others += [f"{len(learner.synthetic):,} synthetic emails"] * bool(learner.synthetic and plan.encoder)
    origin = f"Version {manifest.version}. Recipe `{manifest.recipe['name']}`, seed {manifest.seed}."
    if plan.encoder is None:
        method = _TF_IDF if plan.tf_idf else _BAG_OF_WORDS
    else:
        layers = f"The lowest {plan.encoder.layers} layers of " if plan.encoder.layers else ""
        weights = " with class weights" if plan.encoder.class_weights else ""
        method = f"{layers}`{plan.encoder.name}`, tuned{weights} and stored in 8 bits."
    if split is None and plan.teacher:
        first = f" It first learned from {' and '.join(others)}." if others else ""
        taught = _DISTILLED.format(folds=plan.data.folds, texts=len(rated.texts), teacher=plan.teacher.name)
        return f"{method}{first} {taught}\n\n{origin}"
    assert split
    epochs = f" Epochs: {plan.encoder.epochs}." if plan.encoder else ""
    return (
        f"{method}{epochs}\n\n{origin} It learned from {' and '.join([f'{len(split.training):,} texts', *others])}, "
        f"and was calibrated on {len(split.development):,} more. "
        f"The {len(split.test):,} test texts share no group with either, and were scored by the model as stored."
    )
