"""Grade essays offline.

>>> for result in grade("essays.xlsx", rubric="traits"):
...     print(result.id, result.status, result.scores.get("overall"))
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

# onnxruntime reads this once, when it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

from gradecli.core.errors import GradeError
from gradecli.core.version import __version__ as __version__

if TYPE_CHECKING:
    from gradecli.core.records import Flag, FlagCode, Result, Score, Status

__all__ = ["Flag", "FlagCode", "GradeError", "Result", "Score", "Status", "grade", "grade_texts"]


def grade(inputs: str | Path | Iterable[str | Path], **options: Any) -> Iterator["Result"]:
    """Yield a Result for each student in one or more files or folders, in order. Nothing is written.

    `options` are the command's, such as `rubric="overall"` or `scale="0-20"`. A mistake in them raises GradeError.
    """
    from gradecli.core.settings import Settings
    from gradecli.pipeline.run import start_run

    paths = [Path(inputs)] if isinstance(inputs, str | os.PathLike) else [Path(path) for path in inputs]
    with start_run(paths, Settings(**options)) as run:
        yield from run


def grade_texts(texts: Iterable[str] | Mapping[str, str], **options: Any) -> Iterator["Result"]:
    """The same for texts in hand, exactly as given. Their ids are the mapping's keys, or else count from 1."""
    from gradecli.core.records import Submission
    from gradecli.core.settings import Settings
    from gradecli.pipeline.run import mark_submissions

    pairs = texts.items() if isinstance(texts, Mapping) else enumerate([texts] if isinstance(texts, str) else texts, 1)
    with mark_submissions((Submission(id=str(id), text=text) for id, text in pairs), Settings(**options)) as run:
        yield from run


def __getattr__(name: str) -> Any:
    """The records load when first used, which keeps `grade --help` quick."""
    if name not in __all__:
        raise AttributeError(f"module 'gradecli' has no attribute '{name}'")
    from gradecli.core import records

    return getattr(records, name)
