"""The folder of checkpoints beside a bundle."""

import hashlib
import json
import shutil
from typing import Any

from gradecli.core.errors import GradeError
from trainer.messages import say
from trainer.request import Request

_MARKER = "run.json"


def prepare_work(request: Request) -> None:
    """Clear the last run's checkpoints, unless it is being resumed. A folder that is not ours is never touched."""
    work = request.work
    if work.exists() and not (work / _MARKER).is_file() and (work.is_file() or any(work.iterdir())):
        raise GradeError(f"{work} is in the way: checkpoints go there. Move it, or give -o another name.")
    if request.resume and (work / _MARKER).is_file():
        return
    if request.resume:
        say(f"There are no checkpoints in {work}, so training starts from the beginning.")
    work.mkdir(parents=True, exist_ok=True)
    # Someone may have filled in an audit sheet here.
    for entry in (entry for entry in work.iterdir() if entry.suffix != ".xlsx"):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    (work / _MARKER).write_text("{}", encoding="utf-8")


def check_same_run(request: Request, **parts: Any) -> None:
    """Checkpoints are only good for the data and settings that made them."""
    marker = request.work / _MARKER
    now = {name: hashlib.sha256(repr(part).encode()).hexdigest()[:16] for name, part in parts.items()}
    before = json.loads(marker.read_bytes())
    if changed := [name for name in before if before[name] != now.get(name)]:
        raise GradeError(
            f"The checkpoints in {request.work} were made with different {' and '.join(changed)}. "
            "Give the same as before, or leave out --resume to start again."
        )
    marker.write_text(json.dumps(now), encoding="utf-8")
