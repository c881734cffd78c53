"""A reader from start to finish: the encoder once, then the traits for the final model and for every fold."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from msgspec.structs import replace

from gradecli.models.essay_network import NETWORK_FILE
from gradecli.models.manifest import ReaderLayout
from gradecli.models.reader.essay_reader import OUTPUTS
from gradecli.models.reader.sentences import SentenceReader
from gradecli.models.session import open_session
from gradecli.text.prose import ProseReader
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import Split, split_essays
from trainer.encoder.tuning import EncoderSettings
from trainer.essays.built import BuiltModel, check_export, of_every_length
from trainer.essays.recipe import Recipe
from trainer.export.onnx_graphs import trace
from trainer.lessons.syllabus import Lessons, Syllabus
from trainer.lessons.tagging import EDITS
from trainer.messages import say
from trainer.reader import limits
from trainer.reader.evidence import EvidenceNetwork, evidence_columns
from trainer.reader.fitted import FittedReader, Stage
from trainer.reader.judge import FARTHEST, Judge
from trainer.reader.outlining import Outlined, OutlineNetwork, learn_outlines
from trainer.reader.pairs import make_pairs
from trainer.reader.ridge import Ridges
from trainer.reader.stage import Encoded, encode, evidence_of, export_encoder, inputs_of
from trainer.reader.steps import essay_labels
from trainer.reader.tuning import pupils, tune
from trainer.request import Request

_SAMPLES = 24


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
        return BuiltModel(FittedReader(self._stage(split), split.training, title), split)

    def _stage(self, split: Split) -> Stage:
        """Only corpora with one rubric tune it, where there are any, so every fold of ASAP can honestly share it."""
        if any(essay.corpus.one_rubric for essay in split.training):
            split = split.only(lambda essay: essay.corpus.one_rubric)
        parts = [[f"{essay.corpus.name} {essay.id}" for essay in part] for part in (split.training, split.test)]
        folder = self.request.work / f"encoder-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"
        if folder not in self._stages:
            self._stages.clear()
            self._stages[folder] = _Tuned(self, split, folder).stage()
        return self._stages[folder]


class _Tuned:
    """A tuned encoder, and what it makes of every essay but the test essays: only the finished bundle reads those."""

    def __init__(self, builder: ReaderBuilder, split: Split, folder: Path) -> None:
        self.split, self.folder, self.files = split, folder, folder / "exported"
        self.prose, self.window, self.seed = builder.prose, builder.settings.window, builder.request.seed
        self.syllabus = builder.syllabus.on_prompts({essay.prompt for essay in split.training})
        learner, self.history = tune(builder.settings, split, self.syllabus, self.prose, self.seed, folder)
        samples = split.training[:: max(len(split.training) // _SAMPLES, 1)]
        export_encoder(learner.encoder, self.window, [self.prose(essay.text) for essay in samples], self.files)
        self.width, learnt = learner.encoder.width, learner.essays
        self.network = EvidenceNetwork(learnt.structure.cpu(), knows_substance=learnt.knows_substance).eval()
        self.edits = EDITS if self.syllabus.training.corrected else ()
        self.sentences, self.floats = (
            SentenceReader(self.files, self.window, self.edits, "cpu", self.prose.lexicon, floats=floats)
            for floats in (False, True)
        )
        test = set(split.test)
        essays = [essay for essay in builder.essays if essay not in test]
        say(f"Reading {len(essays):,} essays and spoilt copies of some, with the encoder as it will ship.")
        self.encoded = dict(zip(essays, self.read("essays", [essay.text for essay in essays]), strict=True))
        self.evidence = evidence_of(list(self.encoded.values()), self.network)
        self.rows = {essay: row for row, essay in enumerate(essays)}
        training = self.evidence[[self.rows[essay] for essay in split.training]]
        self.centre, self.spread = training.mean(0), np.where(training.std(0) > 1e-5, training.std(0), np.inf)
        self.centre[-1], self.spread[-1] = 0, 1  # how far an essay recounts stays a share

    def read(self, name: str, texts: Sequence[str]) -> list[Encoded]:
        sentences = self.floats if name == "device" else self.sentences
        return encode(texts, self.prose, sentences, self.folder / f"{name}.safetensors")

    def stage(self) -> Stage:
        own = {essay: self.encoded[essay] for essay in self.split.training}
        pairs = make_pairs(own, self.syllabus, self.prose, self.read, self._evidence_of)
        ridges = Ridges(self._standardised(self.evidence), self.rows, evidence_columns(self.width), pairs)
        return Stage(self.history.best_epoch, self.encoded, self.spread, ridges, self.write)

    def write(self, folder: Path, split: Split) -> ReaderLayout:
        shutil.copytree(self.files, folder, dirs_exist_ok=True)
        lessons = self.syllabus.development
        honest = [essay for essay in split.development if essay.corpus.one_rubric] or split.development
        torch.manual_seed(self.seed)
        outline, development = OutlineNetwork(self.width), self._outlined("development", honest, lessons)
        if training := self._outlined("training", self.split.training, self.syllabus.training):
            learn_outlines(outline, training, development, self.seed, self.folder / "parts")
        self._export(outline.eval(), folder)
        weights, unlikely = limits.part_limits(development if training else [], outline)
        layout = ReaderLayout(
            outputs=(),
            predictions=0,
            window=self.window,
            evidence=tuple(name for _, name in evidence_columns(self.width) if name),
            part_weights=weights,
            unlikely_parts=unlikely,
            padding=limits.padding_limits([self.encoded[essay] for essay in honest], self.network.structure)
            if self.network.knows_substance
            else None,
        )
        if not self.edits:
            return layout
        return replace(
            layout,
            edits=self.edits,
            error_thresholds=limits.error_thresholds(lessons, self.prose, self.sentences),
            nonsense=limits.nonsense_limits([essay.text for essay in honest], self.prose, self.sentences),
        )

    def _standardised(self, evidence: np.ndarray) -> np.ndarray:
        return ((evidence - self.centre) / self.spread).clip(-FARTHEST, FARTHEST)

    def _evidence_of(self, essays: Sequence[Encoded]) -> np.ndarray:
        return self._standardised(evidence_of(essays, self.network))

    def _outlined(self, name: str, essays: Sequence[MarkedEssay], lessons: Lessons) -> list[Outlined]:
        marked, unmarked = pupils(essays, lessons)
        encoded = [self.encoded[pupil.marked] for pupil in marked if pupil.marked]
        encoded += self.read(f"{name}-arguments", [pupil.text for pupil in unmarked])
        return [
            Outlined(essay, essay_labels(self.prose(pupil.text), pupil.argument).parts)
            for pupil, essay in zip((*marked, *unmarked), encoded, strict=True)
            if pupil.argument
        ]

    def _export(self, outline: OutlineNetwork, folder: Path) -> None:
        judge = Judge(self.network, outline, torch.from_numpy(self.centre), torch.from_numpy(self.spread))
        essays = of_every_length(list(self.encoded), list(map(len, self.encoded.values())))
        inputs = [inputs_of(self.encoded[essay]) for essay in essays]
        tensors = [{name: torch.from_numpy(array) for name, array in own.items()} for own in inputs]
        axes = {name: {0: "sentences"} for name in (*inputs[0], *OUTPUTS[1:])}
        (folder / NETWORK_FILE).write_bytes(trace(judge, tensors[-2], OUTPUTS, axes).SerializeToString())
        session = open_session(folder / NETWORK_FILE, "cpu")
        with torch.no_grad():
            expected = [output.numpy() for own in tensors for output in judge(**own)]
        exported = [output for own in inputs for output in session.run(list(OUTPUTS), own)]
        check_export(*(np.concatenate(outputs, axis=None) for outputs in (exported, expected)))
