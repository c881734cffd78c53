"""The training loop that every network shares."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from rich.progress import Progress, TimeElapsedColumn
from torch import Tensor, nn

from trainer.checkpoints import load_checkpoint, load_tensors, save_checkpoint, save_tensors
from trainer.messages import console, say

BEST_FILE = "best.safetensors"

_SECONDS_BETWEEN_CHECKPOINTS = 120
_WARM_UP = 0.06
Batch = TypeVar("Batch")


@dataclass(frozen=True)
class Task(Generic[Batch]):
    """What to learn: `batches` deals one epoch's examples, and `judge` gives a development figure to raise."""

    name: str
    batches: Callable[[np.random.Generator], Sequence[Batch]]
    loss: Callable[[Batch], Tensor]
    judge: Callable[[], float]
    measure: str = "QWK"
    before_step: Callable[[float], None] = lambda done: None  # is told the fraction of the run that is done


@dataclass
class History:
    epoch: int = 0
    step: int = 0
    figures: list[float] = field(default_factory=list)

    @property
    def best_epoch(self) -> int:
        return int(np.argmax(self.figures)) + 1


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    task: Task,
    *,
    epochs: int,
    seed: int,
    folder: Path,
    decay: bool = True,
) -> History:
    """Train, carrying on from any checkpoint in `folder`, and leave the network at its best epoch."""
    latest, best = folder / "latest.safetensors", folder / BEST_FILE
    history = History(**load_checkpoint(latest, network, optimizer)) if latest.exists() else History()
    rates = [group["lr"] for group in optimizer.param_groups]
    saved = time.monotonic()
    with Progress(*Progress.get_default_columns(), TimeElapsedColumn(), console=console, transient=True) as progress:
        bar = progress.add_task(task.name, total=epochs)
        while history.epoch < epochs:
            started = time.monotonic()
            batches = task.batches(np.random.default_rng([seed, history.epoch]))
            network.train()
            for batch in batches[history.step :]:
                done = history.epoch + (history.step + 0.5) / len(batches)
                for group, rate in zip(optimizer.param_groups, rates, strict=True):
                    group["lr"] = rate * _schedule(done / epochs) if decay else rate
                task.before_step(done / epochs)
                task.loss(batch).backward()
                nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
                optimizer.step()
                optimizer.zero_grad()
                history.step += 1
                progress.update(bar, completed=done)
                if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                    save_checkpoint(latest, network, optimizer, asdict(history))
                    saved = time.monotonic()
                    _report_to_log(task.name, done / epochs, progress.tasks[bar].time_remaining)
            network.eval()
            with torch.no_grad():
                history = History(history.epoch + 1, 0, [*history.figures, task.judge()])
            if history.best_epoch == history.epoch:
                save_tensors(best, network.state_dict())
            save_checkpoint(latest, network, optimizer, asdict(history))
            seconds = time.monotonic() - started
            say(
                f"{task.name}: epoch {history.epoch} of {epochs}, development {task.measure} "
                f"{history.figures[-1]:.3f} ({seconds:.0f} s; {seconds * (epochs - history.epoch) / 60:.0f} min left)"
            )
    network.load_state_dict(load_tensors(best)[0])
    network.eval()
    return history


def batches_by_size(sizes: Sequence[float], batch_size: int, random: np.random.Generator) -> list[list[int]]:
    """Random batches whose members are of similar size, so that little of a batch is padding."""
    order = random.permutation(len(sizes)).tolist()
    pool = batch_size * 12
    order = [
        i for start in range(0, len(order), pool) for i in sorted(order[start : start + pool], key=sizes.__getitem__)
    ]
    batches = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    return [batches[index] for index in random.permutation(len(batches))]


def _schedule(done: float) -> float:
    return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))


def _report_to_log(name: str, done: float, seconds_left: float | None) -> None:
    """A log file gets no live bar, so it gets a line instead."""
    if not console.is_terminal and seconds_left is not None:
        say(f"{name}: {done:.0%}, about {seconds_left / 60:.0f} min left")
