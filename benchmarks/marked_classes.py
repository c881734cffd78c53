"""Classes with people's marks, read once, on which `teacher_marks` plays the teacher."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import msgspec
import numpy as np

from gradecli.core.records import Submission
from gradecli.core.rubrics import BUILT_IN
from gradecli.core.run_info import ProfileLayout
from gradecli.marking.profiles import Profiles, layout_of, profile_of, stored_profile
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest, Spoiling
from gradecli.models.parallel import map_chunks
from gradecli.models.traits import Trait
from gradecli.pipeline.markers.essay_scorer import EssayScorer
from trainer.cards.probes import spoilers
from trainer.corpora import read_essays
from trainer.corpora.asap import OUTPUTS, read_asap
from trainer.corpora.corpus import MarkedEssay
from trainer.corpora.splits import grouped, split_essays
from trainer.request import Request

NEW_CRITERIA = ("style", "voice")
SPOILERS = {"shuffled": spoilers.sentences_shuffled, "padded": spoilers.padded_with("empty-topic-sentences")}
_SPOILT = 30  # essays of each class


@dataclass(frozen=True, eq=False)
class Class:
    name: str
    essays: Sequence[MarkedEssay]
    profiles: Profiles
    traits: Mapping[str, Trait]
    spoilings: Mapping[str, Spoiling] = field(default_factory=dict)
    spoilt: Mapping[str, tuple[list[int], Profiles]] = field(default_factory=dict)  # some rows, and their copies

    def some(self, rows: np.ndarray) -> "Class":
        profiles = replace(self.profiles, table=self.profiles.table[rows])
        return replace(self, essays=[self.essays[row] for row in rows], profiles=profiles, spoilt={})


class _Read(msgspec.Struct):
    layout: ProfileLayout
    profiles: dict[str, dict[str, str]]  # by way of spoiling, the empty name being none, and by id


def held_out_classes(
    corpora: Path, corpus: str, bundle: Bundle, *, development: bool, cache: Path | None
) -> list[Class]:
    """A class for each of PERSUADE's prompts. ELLIPSE's are small, so they make one class."""
    split = split_essays(read_essays(Request((corpora / corpus,), Path())))
    groups = grouped(
        split.development if development else split.test, lambda e: e.prompt if corpus == "persuade" else ""
    )
    manifest, classes = bundle.manifest_as(EssayManifest), []
    for prompt, essays in groups.items():
        name = prompt or f"{corpus} {'development' if development else 'test'}"
        read = _read(essays, bundle, cache and cache / f"{bundle.checksum} {name}.json")
        essays = [essay for essay in essays if essay.id in read.profiles[""]]
        spoilt = {}
        for way, copies in read.profiles.items():
            rows = [row for row, essay in enumerate(essays) if essay.id in copies]
            spoilt[way] = rows, Profiles.read(read.layout, (copies[essays[row].id] for row in rows))
        spoilings = manifest.reader.spoilings if manifest.reader else {}
        classes.append(Class(name, essays, spoilt.pop("")[1], manifest.traits, spoilings, spoilt))
    return classes


def asap_classes(corpora: Path, folds: Path) -> Iterator[Class]:
    """Each prompt as the model that left it out judged it. A fold keeps only the traits to learn from."""
    essays = read_asap(corpora / "asap" / "training_set_rel3.tsv", (*OUTPUTS, *NEW_CRITERIA))
    for prompt, members in grouped(essays, lambda essay: essay.prompt).items():
        fold = json.loads((min(folds.glob("seed-*")) / f"fold-{prompt}" / "predictions.json").read_bytes())
        traits = msgspec.convert(fold["traits"], dict[str, Trait])
        fractions = np.column_stack([trait.fraction(np.array(fold["quality"])) for trait in traits.values()])
        layout = ProfileLayout(tuple(traits))
        stored = (stored_profile(layout, row, np.ones(len(row)), [], []) for row in fractions)
        yield Class(f"ASAP {prompt}", members, Profiles.read(layout, stored), traits)


def _read(essays: Sequence[MarkedEssay], bundle: Bundle, cache: Path | None) -> _Read:
    if cache and cache.exists():
        return msgspec.json.decode(cache.read_bytes(), type=_Read)
    scorer, random = EssayScorer(bundle, BUILT_IN["overall"], "auto", "", annotate=False), Random(0)
    sample = random.sample(essays, _SPOILT)
    texts = {way: {essay.id: spoil(essay.text, random) for essay in sample} for way, spoil in SPOILERS.items()}
    read = _Read(ProfileLayout(()), {})
    for way, by_id in ({"": {essay.id: essay.text for essay in essays}} | texts).items():
        for result, reading in map_chunks(scorer.read, (Submission(id=id, text=text) for id, text in by_id.items()), 4):
            if reading:
                read.layout = layout_of(reading, scorer.traits)
                read.profiles.setdefault(way, {})[result.id] = profile_of(reading, scorer.traits)
    if cache:
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(msgspec.json.encode(read))
    return read
