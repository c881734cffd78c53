"""What `grade train` was asked to do."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    data: tuple[Path, ...]
    output: Path
    recipe: str = "cts"
    epochs: int | None = None
    encoder: str | None = None
    vectors: Path | None = None
    resources: Path | None = None
    seed: int = 12
    resume: bool = False
    cross_validate: bool = False
    seeds: int = 1
    paper_protocol: bool = False
    text: str | None = None
    id: str | None = None
    marks: tuple[str, ...] = ()
    prompt: str | None = None
    ranges: tuple[str, ...] = ()
    corrections: tuple[Path, ...] = ()
    start: str | None = None  # a model to start from

    @property
    def work(self) -> Path:
        """Where checkpoints and out-of-fold predictions are kept: beside the bundle, not in it."""
        return self.output.with_name(self.output.name + ".work")
