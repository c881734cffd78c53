"""Follows a recipe from rated texts to a calibrated classifier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.classifier import Classifier
from gradecli.models.classifier_calibration import LabelCalibration
from gradecli.models.classifier_readers import BagOfWords, Reader
from gradecli.text.email_text import email_text
from gradecli.text.languages import ENGLISH, FUNCTION_WORDS, main_languages
from gradecli.text.lexicon import Lexicon
from trainer.politeness.bag_of_words import fit_bag_of_words
from trainer.politeness.calibrating import calibrate
from trainer.politeness.distillation import DistillationSettings, taught_texts
from trainer.politeness.rated import RatedSet, RatedText
from trainer.politeness.synthetic import synthetic_emails
from trainer.politeness.transformer import Transformer, TransformerSettings, tune_transformer
from trainer.recipes import section
from trainer.request import Request
from trainer.resources import english_resources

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
    """A recipe with the command line's changes. Without an encoder it is the bag of words."""

    data: DataSettings
    encoder: TransformerSettings | None
    teacher: TransformerSettings | None
    distillation: DistillationSettings
    seed: int

    @classmethod
    def of(cls, request: Request, recipe: dict[str, Any]) -> "Plan":
        if request.seeds > 1 or request.paper_protocol or request.prompt or request.vectors:
            raise GradeError("--seeds, --paper-protocol, --vectors and --prompt-column are for essays. Leave them out.")
        encoder, teacher = (
            section(recipe, name, TransformerSettings) if name in recipe else None for name in ("encoder", "teacher")
        )
        if encoder:
            encoder = replace(encoder, name=request.encoder or encoder.name, epochs=request.epochs or encoder.epochs)
        elif request.encoder:
            raise GradeError(f"The recipe {recipe['name']} has no encoder. Use --recipe politeness with --encoder.")
        data, distillation = (
            section(recipe, "data", DataSettings),
            section(recipe, "distillation", DistillationSettings),
        )
        return cls(data, encoder, teacher, distillation, request.seed)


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

    def learn(self, training: list[RatedText], development: list[RatedText], work: Path) -> BagOfWords | Transformer:
        plan, criterion = self.plan, self.rated.criterion
        if plan.encoder is None:
            return self.bag_of_words(training)
        synthetic = synthetic_emails(training, plan.seed) if plan.data.synthetic else []
        training, development = self._prepared([*training, *self.rated.extra, *synthetic]), self._prepared(development)
        if plan.teacher:
            unrated = [email_text(text, self.lexicon) for text in self.rated.unrated]
            training = taught_texts(
                plan.teacher, plan.distillation, criterion, training, development, unrated, plan.seed, work / "teacher"
            )
        network = tune_transformer(
            "Classifier", plan.encoder, criterion, training, development, plan.seed, work / "model"
        )
        if self.lexicon:
            network.prune(self.lexicon.words, [text.text for text in training])
        return network

    def export(self, learned: BagOfWords | Transformer, development: Sequence[RatedText], folder: Path) -> None:
        if isinstance(learned, Transformer):
            learned.export(folder, [text.text for text in self._prepared(development)])
        else:
            learned.export(folder)
        if self.lexicon:
            self.lexicon.save(folder)

    def bag_of_words(self, training: Sequence[RatedText]) -> BagOfWords:
        language = self.languages[0] if self.languages else ""
        texts = self._prepared([*training, *self.rated.extra])
        return fit_bag_of_words(texts, self.rated.criterion, language, self._stop_words(language))

    def calibrated(self, reader: Reader, development: Sequence[RatedText]) -> Classifier:
        """Calibrates the reader as it is given, so that an exported one is calibrated with its rounding."""
        criterion = self.rated.criterion
        outputs = np.array([reader.outputs(text.text) for text in self._prepared(development)])
        calibration = calibrate(outputs, development, criterion)
        if isinstance(reader, BagOfWords) and isinstance(calibration, LabelCalibration):
            calibration = replace(calibration, balanced=True)
        return Classifier(reader, calibration, criterion, self.lexicon, self.longest)

    def _prepared(self, texts: Sequence[RatedText]) -> list[RatedText]:
        return [replace(text, text=email_text(text.text, self.lexicon)) for text in texts]

    def _stop_words(self, language: str) -> frozenset[str]:
        """English has NLTK's list, as in the paper. NLTK's other lists are a separate download."""
        if self.plan.data.stop_words:
            return frozenset(Path(self.plan.data.stop_words).read_text(encoding="utf-8-sig").lower().split())
        return self.lexicon.stop_words if self.lexicon else FUNCTION_WORDS.get(language, frozenset())
