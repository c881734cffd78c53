"""`grade train --from`: keeps all that a reader has learnt to see, and draws its traits toward new marks."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

import msgspec
import numpy as np

from gradecli.core.errors import GradeError
from gradecli.models.bundle import Bundle
from gradecli.models.encoder import FLOAT_GRAPH, INTEGER_GRAPH, TOKENIZER_FILE, WEIGHTS_FILE
from gradecli.models.essay_models import prose_reader
from gradecli.models.essay_network import NETWORK_FILE
from gradecli.models.manifest import EssayManifest, ReaderLayout
from gradecli.models.reader.essay_reader import EssayReader
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import Split, split_essays
from trainer.essays.built import BuiltModel
from trainer.essays.recipe import Recipe
from trainer.lessons.syllabus import Lessons, Syllabus
from trainer.lessons.written import written
from trainer.messages import say
from trainer.reader.evidence import evidence_columns
from trainer.reader.fitted import FittedReader, Stage
from trainer.reader.pairs import make_pairs
from trainer.reader.ridge import Ridges
from trainer.reader.stage import Encoded, encode, inputs_of
from trainer.request import Request


def open_start(model: str) -> Bundle:
    bundle = Bundle.open(model)
    if not isinstance(bundle.manifest, EssayManifest) or not bundle.manifest.reader:
        raise GradeError(f"Training cannot start from '{model}'. Give --from essay, or a model of the essay recipe.")
    return bundle


def continued_recipe(start: Bundle) -> Recipe:
    manifest = start.manifest
    recipe = msgspec.convert(manifest.recipe, Recipe)
    return replace(recipe, version=1, start=f"{manifest.name}, version {manifest.version} ({start.checksum[:8]})")


def resources_of(start: Bundle, *, essays_are_english: bool) -> Path | None:
    if essays_are_english != (start.manifest.language == "English"):
        raise GradeError(
            f"The model '{start.reference}' reads {start.manifest.language}, and these essays seem to be in another "
            "language. Leave out --from, and give an --encoder for theirs."
        )
    return start.folder if essays_are_english else None


@dataclass(frozen=True, eq=False)
class ContinuedBuilder:
    """With `keeps_marks` off, the traits owe nothing to the marks that the bundle learnt from."""

    request: Request
    recipe: Recipe
    essays: list[MarkedEssay]
    start: Bundle
    keeps_marks: bool = True

    def build(
        self, essays: list[MarkedEssay], seed: int, folder: Path, title: str, left_out: Sequence[MarkedEssay] = ()
    ) -> BuiltModel:
        split = split_essays(essays)
        return BuiltModel(FittedReader(self.stage, split.training, title), split)

    @cached_property
    def stage(self) -> Stage:
        manifest, prose = self.start.manifest_as(EssayManifest), prose_reader(self.start.folder)
        layout = cast(ReaderLayout, manifest.reader)
        reader, floats = (EssayReader(self.start, layout, "cpu", prose, floats=floats) for floats in (False, True))

        def read(name: str, texts: Sequence[str]) -> list[Encoded]:
            sentences = (floats if name == "device" else reader).sentences
            return encode(texts, prose, sentences, self.request.work / f"{name}.safetensors")

        def evidence_of(essays: Sequence[Encoded]) -> np.ndarray:
            return np.array([reader.session.run(["evidence"], inputs_of(essay))[0] for essay in essays])

        def write(folder: Path, split: Split) -> ReaderLayout:
            for name in (FLOAT_GRAPH, INTEGER_GRAPH, WEIGHTS_FILE, TOKENIZER_FILE, NETWORK_FILE):
                shutil.copyfile(self.start.folder / name, folder / name)
            return layout

        say(f"Reading {len(self.essays):,} essays and spoilt copies of some, as {manifest.name} reads them.")
        encoded = dict(zip(self.essays, read("essays", [essay.text for essay in self.essays]), strict=True))
        filler = written("empty-sentences", development=True) if layout.padding else []
        pairs = make_pairs(encoded, Syllabus(development=Lessons(filler=filler)), prose, read, evidence_of)
        starts = {
            output: np.array(trait.weights) @ reader.ridges.weights[:, trait.output] / sum(trait.weights)
            for output in layout.outputs
            if self.keeps_marks and (trait := manifest.traits.get(output))
        }
        ridges = Ridges(
            evidence_of(list(encoded.values())),
            {essay: row for row, essay in enumerate(encoded)},
            evidence_columns(encoded[self.essays[0]].vectors.shape[1]),
            pairs,
            starts,
        )
        return Stage(manifest.best_epoch, encoded, reader.ridges.spread, ridges, write)
