"""An essay recipe, with the command line's changes made to it."""

from dataclasses import dataclass, replace
from typing import Any

from gradecli.core.errors import GradeError
from trainer.encoder.tuning import EncoderSettings
from trainer.essays.networks.trait_scorer import NetworkSettings
from trainer.recipes import section
from trainer.request import Request

# What suits an encoder that nobody has tried here. Larger ones than the recipe's need a gentler rate.
_OTHER_ENCODER_RATE, _OTHER_ENCODER_EPOCHS = 5e-5, 2


@dataclass(frozen=True)
class TrainingSettings:
    epochs: int = 4
    batch_size: int = 32
    rate: float = 0.002
    weight_decay: float = 0.05
    folds_learn_from_others: bool = True  # whether a fold's scorer also trains on the other corpora given


@dataclass(frozen=True)
class Recipe:
    name: str
    description: str
    network: NetworkSettings
    training: TrainingSettings
    encoder: EncoderSettings | None  # a recipe with one trains a reader, which needs neither table above
    version: int = 1
    start: str | None = None  # the name and version of a model that it starts from

    @classmethod
    def of(cls, stored: dict[str, Any], request: Request) -> "Recipe":
        training = section(stored, "training", TrainingSettings)
        encoder = section(stored, "encoder", EncoderSettings) if "encoder" in stored else None
        if request.encoder and not encoder:
            raise GradeError(f"The recipe {stored['name']} has no encoder. Add --recipe essay, or leave out --encoder.")
        if encoder and request.encoder and request.encoder != encoder.name:
            encoder = replace(
                encoder,
                name=request.encoder,
                layers=None,
                freezes=False,
                rate=_OTHER_ENCODER_RATE,
                epochs=_OTHER_ENCODER_EPOCHS,
            )
        if request.epochs:
            training = replace(training, epochs=request.epochs)
            encoder = encoder and replace(encoder, epochs=request.epochs)
        network = section(stored, "network", NetworkSettings)
        if request.vectors and not network.vocabulary:
            raise GradeError(
                f"The recipe {stored['name']} reads no word vectors. Use hi-att or aes-aug with --vectors."
            )
        return cls(stored["name"], stored.get("description", ""), network, training, encoder, stored["version"])
