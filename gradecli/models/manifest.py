"""What a bundle's `manifest.json` holds, for each kind of model. docs/formats.md describes it."""

import hashlib
import json
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta, Struct, field

from gradecli.core.rubrics import Rubric
from gradecli.core.scale import Scale
from gradecli.core.version import __version__
from gradecli.models.classifier_calibration import Calibration, LabelCalibration, RatingCalibration
from gradecli.models.population import Population
from gradecli.models.traits import Trait

FORMAT_VERSION = 2  # adds the reader


class Figure(Struct, frozen=True):
    """One measurement of a model, and what it was measured on."""

    measure: str
    value: float
    protocol: str
    interval: tuple[float, float] | None = None  # 95%


class _Manifest(Struct, frozen=True, kw_only=True, tag_field="kind"):
    format_version: int = FORMAT_VERSION
    made_by: str = __version__
    name: str
    version: Annotated[int, Meta(ge=1)] = 1  # of the model: a later one keeps the names and scales of its traits
    description: str
    language: str
    data: tuple[str, ...]  # a credit for each corpus
    recipe: dict[str, Any]  # a record of training, which scoring never reads
    seed: int
    figures: tuple[Figure, ...] = ()
    checksums: dict[str, str] = {}  # by file
    checksum: str = ""


class NetworkLayout(Struct, frozen=True, kw_only=True):
    """What a network over tags and counts takes and gives."""

    features: tuple[str, ...]
    vocabulary: tuple[str, ...]  # empty where it reads tags and not words
    by_sentence: bool
    outputs: tuple[str, ...]
    predictions: int = field(name="opinions")  # of each output
    window: int | None  # the encoder's, in tokens; None without an encoder
    evidence: tuple[float, ...] = ()  # the direction of the encoder's state that raises the overall mark


class PaddingLimits(Struct, frozen=True):
    """An essay is flagged when both this share of its words and this many say nothing."""

    share: float
    words: int


class NonsenseLimits(Struct, frozen=True):
    """Log odds, summed over an essay's stretches of nonsense to flag it, and over one stretch to leave that out."""

    flagged: float
    left_out: float


class Spoiling(Struct, frozen=True):
    """How far one way of spoiling an essay moves what the model gives, on average."""

    quality: tuple[tuple[float, ...], ...]
    evidence: tuple[float, ...]
    state: tuple[float, ...]


class ReaderLayout(Struct, frozen=True, kw_only=True):
    """What a reader takes and gives. What it was never taught is empty."""

    outputs: tuple[str, ...]
    predictions: int  # of each output
    window: int  # the most tokens in a sentence
    evidence: tuple[str, ...]
    edits: tuple[str, ...] = ()
    error_thresholds: dict[str, float] = {}  # by pattern
    part_weights: tuple[float, ...] = ()
    unlikely_parts: tuple[float, ...] = ()  # a kind is missing where no sentence has this probability of it
    padding: PaddingLimits | None = None
    nonsense: NonsenseLimits | None = None
    spoilings: dict[str, Spoiling] = {}  # what nothing learnt from a teacher's marks may reward


class EssayManifest(_Manifest, frozen=True, kw_only=True, tag="essay"):
    """A model that gives marks on a scale."""

    best_epoch: int
    rubric: Rubric
    traits: dict[str, Trait]
    populations: dict[str, Population]
    common_words: str
    common_share: float  # of a typical training text's words that are among those
    network: NetworkLayout | None = None
    reader: ReaderLayout | None = None

    def __post_init__(self) -> None:
        if (self.network is None) == (self.reader is None):
            raise ValueError("An essay model has either a network or a reader")

    @property
    def layout(self) -> NetworkLayout | ReaderLayout:
        return cast(NetworkLayout | ReaderLayout, self.network or self.reader)


class Labelling(Struct, frozen=True, kw_only=True):
    """How a classifier's outputs become labels."""

    labels: tuple[str, ...]
    scale: Scale
    cuts: tuple[float, ...]
    calibration: Calibration
    longest: int  # words
    languages: tuple[str, ...]
    meaning: tuple[str, ...]  # sentences for each report


class ClassifierManifest(_Manifest, frozen=True, kw_only=True, tag="classifier"):
    """A model that gives labels."""

    classifier: Labelling


class AnswerLimits(Struct, frozen=True, kw_only=True):
    threshold: float  # of confidence, under which a person decides
    same: float  # the chance that each is right by the other, from which two answers share a group
    meaning: tuple[str, ...] = ()  # sentences for each report


class AnswerManifest(_Manifest, frozen=True, kw_only=True, tag="answer"):
    """A model that compares a short answer with a model answer."""

    answers: AnswerLimits


Manifest = EssayManifest | ClassifierManifest | AnswerManifest


def manifest_from_json(stored: dict[str, Any]) -> Manifest:
    """Raises `msgspec.ValidationError`, which names the field at fault."""
    return msgspec.convert(stored, Manifest, dec_hook=_calibration)


def manifest_to_json(manifest: Manifest) -> dict[str, Any]:
    return msgspec.to_builtins(manifest, enc_hook=lambda number: number.item())  # training gives numpy's numbers


def manifest_checksum(stored: dict[str, Any]) -> str:
    """Identifies everything that decides a mark. The card and its figures are not part of it.

    It is taken of the JSON as stored, so that a field added to the records changes no earlier bundle's checksum.
    """
    decisive = {name: value for name, value in stored.items() if name not in ("figures", "checksum")}
    return hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()[:12]


def _calibration(_: type, stored: Any) -> Calibration:
    """The two kinds are stored without a tag."""
    if "shifts" in stored:
        return msgspec.convert(stored, LabelCalibration)
    return msgspec.convert(stored, RatingCalibration)
