"""Follows a recipe from rated texts to a calibrated classifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import LabelCalibration, Outputs
from gradecli.models.classifier_readers import BagOfWords, Reader, TfIdf
from gradecli.text.email_text import email_text
from gradecli.text.languages import ENGLISH, FUNCTION_WORDS, main_languages
from gradecli.text.lexicon import Lexicon
from trainer.politeness import synthetic
from trainer.politeness.bag_of_words import fit_bag_of_words
from trainer.politeness.calibrating import calibrate
from trainer.politeness.distillation import DistillationSettings, Distiller, Material
from trainer.politeness.rated import RatedSet, RatedText
from trainer.politeness.tf_idf import fit_tf_idf
from trainer.politeness.transformer import Transformer, TransformerSettings, tune_transformer
from trainer.recipes import section
from trainer.request import Request
from trainer.resources import english_resources

Learned = BagOfWords | TfIdf | Transformer

_SHORTEST_LIMIT = 80  # words that are always read as one passage


@dataclass(frozen=True)
class DataSettings:
    development: float = 0.15  # chooses the epoch and calibrates
    test: float = 0.15  # only gives the reported figures
    folds: int = 5
    synthetic: bool = False
    stop_words: str = ""  # a file of them, for the bag of words

    def __post_init__(self) -> None:
        if min(self.development, self.test) <= 0 or self.development + self.test >= 0.9 or self.folds < 2:
            raise GradeError(
                "The recipe's [data] needs development and test shares of about 0.15, and 2 or more folds."
            )


@dataclass(frozen=True)
class Plan:
    """A recipe with the command line's changes. Without an encoder it is one of the two baselines."""

    data: DataSettings
    encoder: TransformerSettings | None
    teacher: TransformerSettings | None
    distillation: DistillationSettings
    seed: int
    tf_idf: bool = False

    @classmethod
    def of(cls, request: Request, recipe: dict[str, Any]) -> "Plan":
        if request.paper_protocol or request.prompt or request.vectors:
            raise GradeError("--paper-protocol, --vectors and --prompt-column are for essays. Leave them out.")
        encoder, teacher = (
            section(recipe, name, TransformerSettings) if name in recipe else None for name in ("encoder", "teacher")
        )
        if encoder:
            encoder = replace(encoder, name=request.encoder or encoder.name, epochs=request.epochs or encoder.epochs)
        elif request.encoder or teacher:
            raise GradeError(f"The recipe {recipe['name']} has no encoder. Use --recipe politeness with --encoder.")
        data, distillation = (
            section(recipe, "data", DataSettings),
            section(recipe, "distillation", DistillationSettings),
        )
        return cls(data, encoder, teacher, distillation, request.seed, bool(recipe.get("tf_idf")))


class Learner:
    def __init__(self, plan: Plan, rated: RatedSet, resources: Path | None) -> None:
        self.plan, self.rated = plan, rated
        written = [text.text for text in rated.texts]
        self.languages = main_languages(written)
        self.lexicon: Lexicon | None = None
        if set(self.languages) <= {ENGLISH} and (english := english_resources(written, resources)):
            self.languages, self.lexicon = (ENGLISH,), Lexicon.load(english)
        lengths = [len(text.text.split()) for text in rated.texts]
        self.longest = max(int(np.percentile(lengths, 99)), _SHORTEST_LIMIT)
        if plan.teacher and not rated.has_ratings:
            raise GradeError("A teacher passes on ratings, and these texts have labels. Use --recipe politeness.")
        if plan.data.synthetic and not (self.lexicon and rated.has_ratings and str(rated.criterion.scale) == "1-5"):
            raise GradeError("The synthetic emails suit only English texts rated 1-5. Use --recipe politeness.")

    @cached_property
    def synthetic(self) -> list[RatedText]:
        return synthetic.synthetic_emails(development=False) if self.plan.data.synthetic else []

    @property
    def others(self) -> list[RatedText]:
        """What an encoder learns from besides the rated texts."""
        return [*self.rated.extra, *synthetic.as_taught(self.synthetic)] if self.plan.encoder else []

    def learn(self, training: list[RatedText], development: list[RatedText], seed: int, work: Path) -> Learned:
        """For a recipe without a teacher."""
        if self.plan.encoder is None:
            return self.tf_idf(training) if self.plan.tf_idf else self.bag_of_words(training)
        texts = self.prepared([*training, *self.others])
        criterion, judged = self.rated.criterion, self.prepared(development)
        return tune_transformer("Classifier", self.plan.encoder, criterion, texts, judged, seed, work / "model")

    def distiller(self, work: Path) -> Distiller | None:
        plan = self.plan
        if plan.teacher is None or plan.encoder is None:
            return None
        material = Material(
            rated=self.prepared(self.rated.texts),
            extra=self.prepared(self.rated.extra),
            unrated=[email_text(text, self.lexicon) for text in self.rated.unrated],
            synthetic=self.prepared(self.synthetic),
            development=self.prepared(synthetic.synthetic_emails(development=True) if self.synthetic else []),
        )
        criterion = self.rated.criterion
        return Distiller(plan.teacher, plan.encoder, plan.distillation, criterion, material, plan.seed, work / "shared")

    def export(self, learned: Learned, training: Sequence[RatedText], folder: Path) -> None:
        if isinstance(learned, Transformer):
            texts = [text.text for text in self.prepared([*training, *self.synthetic])]
            if self.lexicon:
                learned.prune(self.lexicon.words, texts)
            learned.export(folder, texts)
        else:
            learned.export(folder)
        if self.lexicon:
            self.lexicon.save(folder)

    def baselines(self) -> dict[str, Callable[[Sequence[RatedText]], Reader]]:
        """Those to set beside this recipe's model, by title."""
        if self.plan.encoder:
            return {"TF-IDF": self.tf_idf, "Bag of words": self.bag_of_words}
        return {"Bag of words": self.bag_of_words} if self.plan.tf_idf else {}

    def bag_of_words(self, training: Sequence[RatedText]) -> BagOfWords:
        language = self.languages[0] if self.languages else ""
        return fit_bag_of_words(self.prepared(training), self.rated.criterion, language, self._stop_words(language))

    def tf_idf(self, training: Sequence[RatedText]) -> TfIdf:
        return fit_tf_idf(self.prepared(training), self.rated.criterion)

    def read(self, reader: Reader, texts: Sequence[RatedText]) -> Outputs:
        return np.array([reader.outputs(text.text) for text in self.prepared(texts)])

    def calibrated(self, reader: Reader, texts: Sequence[RatedText], outputs: Outputs | None = None) -> Classifier:
        """Calibrates the reader as it is given, so that an exported one is calibrated with its rounding.

        `outputs` stand in for its own, where it has learned from the texts and other models have not.
        """
        criterion = self.rated.criterion
        calibration = calibrate(self.read(reader, texts) if outputs is None else outputs, texts, criterion)
        if isinstance(reader, BagOfWords) and isinstance(calibration, LabelCalibration):
            calibration = replace(calibration, balanced=True)
        return Classifier(reader, calibration, criterion, self.lexicon, self.longest)

    def prepared(self, texts: Sequence[RatedText]) -> list[RatedText]:
        return [replace(text, text=email_text(text.text, self.lexicon)) for text in texts]

    def _stop_words(self, language: str) -> frozenset[str]:
        """English has NLTK's list, as in the paper. NLTK's other lists are a separate download."""
        if self.plan.data.stop_words:
            return frozenset(Path(self.plan.data.stop_words).read_text(encoding="utf-8-sig").lower().split())
        return self.lexicon.stop_words if self.lexicon else FUNCTION_WORDS.get(language, frozenset())
