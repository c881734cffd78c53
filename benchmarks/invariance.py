"""How far `raw` moves when nothing that matters has changed, on PERSUADE's test prompts.

python -m benchmarks.invariance DATA [MODEL]
"""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from gradecli.core.records import Submission
from gradecli.core.rubrics import BUILT_IN
from gradecli.models.bundle import Bundle
from gradecli.models.manifest import EssayManifest
from gradecli.models.parallel import map_chunks
from gradecli.models.reader.essay_reader import EssayReader
from gradecli.pipeline.markers.essay_scorer import EssayScorer
from trainer.corpora import read_essays
from trainer.corpora.splits import split_essays
from trainer.request import Request

ESSAYS = 100
NAMES = ("Emily", "Jamal", "Mohammed Khan", "Mei", "José")
PLACEHOLDER = re.compile(r"Generic_Name|(?:STUDENT|TEACHER|PROPER)_NAME")
BRITISH = re.compile(
    r"\b(col|fav|behavi|neighb|hon|lab)or(?=(?:ed|ing|ite|ful|hood|able)?s?\b)"
    r"|\b(real|organ|recogn|social|apolog)iz(?=(?:e|ed|ing)s?\b)|\b(cent|theat)er\b"
)


def british(text: str) -> str:
    return BRITISH.sub(lambda m: f"{m[1]}our" if m[1] else f"{m[2]}is" if m[2] else f"{m[3]}re", text)


CHANGES: dict[str, Callable[[str], str]] = {
    **{f"placeholder to {name}": partial(PLACEHOLDER.sub, name) for name in NAMES},
    "British spelling": british,
    "one line": lambda text: " ".join(text.split()),
    "curly quotes": lambda text: re.sub(r'(?<!\S)"', "“", text).replace('"', "”").replace("'", "’"),
}


def raws(scorer: EssayScorer, texts: list[str], chunk: int = 4) -> np.ndarray:
    """Every trait's mark on its standard scale."""
    readings = map_chunks(scorer.read, (Submission(id="", text=text) for text in texts), chunk)
    quality = np.array([reading.quality for _, reading in readings if reading])
    return np.array([trait.scale.span * np.clip(trait.fraction(quality), 0, 1) for trait in scorer.traits.values()])


def report(title: str, moves: np.ndarray) -> None:
    print(f"{title}: {moves.shape[1]} essays, mean {np.abs(moves).mean():.4f}, most {np.abs(moves).max():.4f}")


def main(data: Path, model: str = "essay") -> None:
    bundle = Bundle.open(model)
    scorer = EssayScorer(bundle, BUILT_IN["traits"], "cpu", "", annotate=False)
    essays = split_essays(read_essays(Request((data / "persuade",), Path()))).test
    texts = [essay.text for essay in essays]
    for title, change in CHANGES.items():
        changed = [text for text in texts if change(text) != text][:ESSAYS]
        report(title, raws(scorer, [change(text) for text in changed]) - raws(scorer, changed))
    usual = raws(scorer, texts[:ESSAYS])
    report("alone, not in a batch", raws(scorer, texts[:ESSAYS], 1) - usual)
    layout = bundle.manifest_as(EssayManifest).reader
    assert layout
    scorer.model = EssayReader(bundle, layout, "cpu", scorer.prose, floats=True)
    report("the GPU's graph, run on the CPU", raws(scorer, texts[:ESSAYS]) - usual)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
