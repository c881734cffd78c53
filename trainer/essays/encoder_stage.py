"""Tunes an encoder, exports it, and keeps its state for every essay. The rest then trains in minutes."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import track

from gradecli.models.encoder import Encoder
from gradecli.models.parallel import map_chunks
from gradecli.text.lexicon import Lexicon
from gradecli.text.neutral import neutral_text
from gradecli.text.windows import Windower
from trainer.checkpoints import load_tensors, save_tensors
from trainer.corpora.corpus import MarkedEssay, outputs_of
from trainer.corpora.splits import Split
from trainer.encoder.tuning import EncoderSettings, TunedEncoder, tune_encoder
from trainer.export.encoder import align_graphs, export_encoder
from trainer.messages import console, say


@dataclass(frozen=True, eq=False)
class EncoderStage:
    files: Path
    states: np.ndarray


def encoder_stage(
    essays: list[MarkedEssay], split: Split, settings: EncoderSettings, lexicon: Lexicon | None, seed: int, work: Path
) -> EncoderStage:
    """Only corpora with one rubric tune it, where there are any, so every fold of ASAP can honestly share it."""
    if any(essay.corpus.one_rubric for essay in split.training):
        split = split.only(lambda essay: essay.corpus.one_rubric)
    parts = [[f"{essay.corpus.name} {essay.id}" for essay in part] for part in (split.training, split.test)]
    folder = work / f"encoder-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"
    files, cache = folder / "exported", folder / "states.safetensors"
    if not cache.exists():
        export_encoder(_tuned(split, settings, lexicon, seed, folder).encoder, files)
        align_graphs(files, settings.window, [neutral_text(essay.text, lexicon) for essay in split.training], lexicon)
        test = set(split.test)  # only the finished bundle reads these
        rows = [row for row, essay in enumerate(essays) if essay not in test]
        read = _read([essays[row] for row in rows], Encoder(files, settings.window, "cpu", lexicon), lexicon)
        states = np.tile(read.mean(0), (len(essays), 1))
        states[rows] = read
        save_tensors(cache, {"states": torch.from_numpy(states)})
    return EncoderStage(files, load_tensors(cache)[0]["states"].numpy())


def _read(essays: list[MarkedEssay], encoder: Encoder, lexicon: Lexicon | None) -> np.ndarray:
    say(f"Reading {len(essays):,} essays with the encoder as it will ship.")
    read = map_chunks(lambda chunk: [encoder.read(neutral_text(e.text, lexicon)).pooled for e in chunk], essays, 8)
    return np.array(list(track(read, "Encoding", len(essays), console=console, transient=True)))


def _tuned(split: Split, settings: EncoderSettings, lexicon: Lexicon | None, seed: int, folder: Path) -> TunedEncoder:
    torch.manual_seed(seed)
    outputs = outputs_of(split.training)
    network = TunedEncoder(settings, len(outputs))
    windower = Windower(network.encoder.tokenizer, settings.window, lexicon)
    training, development = (
        [(essay, windower(neutral_text(essay.text, lexicon))) for essay in part]
        for part in (split.training, split.development)
    )
    tune_encoder(network, settings, training, development, outputs, seed, folder)
    return network
