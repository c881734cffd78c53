"""A reader from start to finish: the encoder once, then the traits for the final model and for every fold."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace

from gradecli.models.essay_network import NETWORK_FILE
from gradecli.models.manifest import ReaderLayout
from gradecli.models.reader.essay_reader import OUTPUTS, describe
from gradecli.models.reader.sentences import SentenceReader
from gradecli.models.session import open_session
from gradecli.models.traits import Trait
from gradecli.text.prose import ProseReader
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split, split_essays
from trainer.encoder.tuning import EncoderSettings
from trainer.essays.built import BuiltModel, check_export, of_every_length
from trainer.essays.recipe import Recipe
from trainer.export.onnx_graphs import trace
from trainer.lessons.syllabus import Syllabus
from trainer.lessons.tagging import EDITS
from trainer.messages import say
from trainer.reader import limits
from trainer.reader.evidence import EvidenceNetwork
from trainer.reader.judge import FARTHEST, Judge
from trainer.reader.pairs import make_pairs
from trainer.reader.ridge import Ridges
from trainer.reader.spoilings import spoilings
from trainer.reader.stage import Encoded, batched, encode, evidence_of, export_encoder
from trainer.reader.tuning import pupils, tune
from trainer.request import Request

_SAMPLES = 24


@dataclass(frozen=True, eq=False)
class Stage:
    """A tuned encoder, and the evidence that it gives of every essay but the test essays."""

    files: Path
    best_epoch: int
    sentences: SentenceReader
    network: EvidenceNetwork
    encoded: dict[MarkedEssay, Encoded]
    centre: np.ndarray
    spread: np.ndarray
    ridges: Ridges

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for _, name in self.ridges.columns if name)


@dataclass(frozen=True, eq=False)
class ReaderBuilder:
    request: Request
    recipe: Recipe
    settings: EncoderSettings
    essays: list[MarkedEssay]
    prose: ProseReader
    syllabus: Syllabus
    _stages: dict[Path, Stage] = field(default_factory=dict)

    def build(
        self, essays: list[MarkedEssay], seed: int, folder: Path, title: str, left_out: Sequence[MarkedEssay] = ()
    ) -> BuiltModel:
        split = split_essays(essays)
        stage, outputs = self._stage(split), outputs_of(split.training)
        say(f"{title}: fitting {len(outputs)} traits to their evidence.")
        return BuiltModel(TrainedReader(self, stage, outputs, stage.ridges.fit(split.training, outputs)), split)

    def _stage(self, split: Split) -> Stage:
        """Only corpora with one rubric tune it, where there are any, so every fold of ASAP can honestly share it."""
        if any(essay.corpus.one_rubric for essay in split.training):
            split = split.only(lambda essay: essay.corpus.one_rubric)
        parts = [[f"{essay.corpus.name} {essay.id}" for essay in part] for part in (split.training, split.test)]
        folder = self.request.work / f"encoder-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"
        if folder not in self._stages:
            self._stages.clear()
            self._stages[folder] = self._new_stage(split, folder)
        return self._stages[folder]

    def _new_stage(self, split: Split, folder: Path) -> Stage:
        files, settings, prose = folder / "exported", self.settings, self.prose
        syllabus = self.syllabus.on_prompts({essay.prompt for essay in split.training})
        learner, history = tune(settings, split, syllabus, prose, self.request.seed, folder)
        samples = split.training[:: max(len(split.training) // _SAMPLES, 1)]
        export_encoder(learner.encoder, settings.window, [prose(essay.text) for essay in samples], files)
        network = EvidenceNetwork(learner.essays.structure.cpu(), knows_substance=learner.essays.knows_substance).eval()
        edits = EDITS if syllabus.training.corrected else ()
        sentences, floats = (
            SentenceReader(files, settings.window, edits, "cpu", prose.lexicon, floats=floats)
            for floats in (False, True)
        )

        def read(name: str, texts: Sequence[str]) -> list[Encoded]:
            return encode(texts, prose, floats if name == "device" else sentences, folder / f"{name}.safetensors")

        test = set(split.test)  # only the finished bundle reads these
        essays = [essay for essay in self.essays if essay not in test]
        say(f"Reading {len(essays):,} essays and spoilt copies of some, with the encoder as it will ship.")
        encoded = dict(zip(essays, read("essays", [essay.text for essay in essays]), strict=True))
        evidence, rows = evidence_of(list(encoded.values()), network), {essay: row for row, essay in enumerate(essays)}
        training = evidence[[rows[essay] for essay in split.training]]
        centre, spread = training.mean(0), np.where(training.std(0) > 1e-5, training.std(0), np.inf)

        def standardised(values: np.ndarray) -> np.ndarray:
            return ((values - centre) / spread).clip(-FARTHEST, FARTHEST)

        own = {essay: encoded[essay] for essay in split.training}
        pairs = make_pairs(own, syllabus, prose, read, lambda copies: standardised(evidence_of(copies, network)))
        with torch.no_grad():
            columns = network(*next(batched([encoded[essays[0]]]))[1:3]).columns()
        ridges = Ridges(standardised(evidence), rows, columns, pairs)
        return Stage(files, history.best_epoch, sentences, network, encoded, centre, spread, ridges)


@dataclass(frozen=True, eq=False)
class TrainedReader:
    builder: ReaderBuilder
    stage: Stage
    outputs: list[str]
    weights: np.ndarray

    @property
    def best_epoch(self) -> int:
        return self.stage.best_epoch

    def predictions(self, essays: Sequence[MarkedEssay]) -> tuple[np.ndarray, np.ndarray]:
        ridges = self.stage.ridges
        evidence = ridges.evidence[[ridges.rows[essay] for essay in essays]]
        novelty = np.sqrt(np.square(evidence[:, : len(self.stage.names)]).mean(1))
        return np.tensordot(evidence, self.weights.astype(np.float32), (1, 2)), novelty

    def described(self, essays: Sequence[MarkedEssay]) -> dict[str, np.ndarray]:
        return describe(torch.stack([self.stage.encoded[essay].facts.sum(0) for essay in essays]).numpy())

    def write(self, folder: Path, lead: Trait, split: Split) -> ReaderLayout:
        stage, prose, lessons = self.stage, self.builder.prose, self.builder.syllabus.development
        for file in stage.files.iterdir():
            shutil.copyfile(file, folder / file.name)
        self._export(folder, lead)
        honest = [essay for essay in split.development if essay.corpus.one_rubric] or split.development
        marked = pupils(honest, lessons)[0]
        arguments = [
            (pupil.argument, stage.encoded[pupil.marked]) for pupil in marked if pupil.argument and pupil.marked
        ]
        weights, unlikely = limits.part_limits(arguments, stage.network.structure, prose)
        layout = ReaderLayout(
            outputs=tuple(self.outputs),
            predictions=len(self.weights),
            window=self.builder.settings.window,
            evidence=stage.names,
            spoilings=spoilings(stage.ridges, self.weights, stage.spread),
            part_weights=weights,
            unlikely_parts=unlikely,
            padding=limits.padding_limits([stage.encoded[essay] for essay in honest], stage.network.structure)
            if stage.network.knows_substance
            else None,
        )
        if not self.builder.syllabus.training.corrected:
            return layout
        return replace(
            layout,
            edits=EDITS,
            error_thresholds=limits.error_thresholds(lessons, prose, stage.sentences),
            nonsense=limits.nonsense_limits([essay.text for essay in honest], prose, stage.sentences),
        )

    def _export(self, folder: Path, lead: Trait) -> None:
        stage = self.stage
        direction = np.array(lead.weights) @ self.weights[:, lead.output] * lead.scale.span
        arrays = {"centre": stage.centre, "spread": stage.spread, "weights": self.weights, "lead": direction}
        judge = Judge(stage.network, len(stage.names), **{name: torch.from_numpy(a) for name, a in arrays.items()})
        essays = of_every_length(list(stage.encoded), list(map(len, stage.encoded.values())))
        inputs = [{name: part.float() for name, part in vars(stage.encoded[essay]).items()} for essay in essays]
        axes = {name: {0: "sentences"} for name in (*inputs[0], *OUTPUTS[3:])}
        (folder / NETWORK_FILE).write_bytes(trace(judge, inputs[-2], OUTPUTS, axes).SerializeToString())
        run = partial(open_session(folder / NETWORK_FILE, "cpu").run, ["quality"])
        exported = [run({name: tensor.numpy() for name, tensor in own.items()})[0] for own in inputs]
        check_export(exported, self.predictions(essays)[0])
