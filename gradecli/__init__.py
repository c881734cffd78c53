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

from gradecli.errors import GradeError

if TYPE_CHECKING:
    from gradecli.records import Flag, FlagCode, Result, Score, Status

__all__ = ["Flag", "FlagCode", "GradeError", "Result", "Score", "Status", "grade", "grade_texts"]
__version__ = "0.1.0"


def grade(inputs: str | Path | Iterable[str | Path], **options: Any) -> Iterator["Result"]:
    """Yield a Result for each student in one or more files or folders, in order. Nothing is written.

    `options` are the command's, such as `rubric="overall"` or `scale="0-20"`. A mistake in them raises GradeError.
    """
    from gradecli.run import start_run
    from gradecli.settings import Settings

    paths = [Path(inputs)] if isinstance(inputs, str | os.PathLike) else [Path(path) for path in inputs]
    with start_run(paths, Settings(**options)) as run:
        yield from run


def grade_texts(texts: Iterable[str] | Mapping[str, str], **options: Any) -> Iterator["Result"]:
    """The same for texts in hand, exactly as given. Their ids are the mapping's keys, or else count from 1."""
    from gradecli.records import Submission
    from gradecli.run import mark_submissions
    from gradecli.settings import Settings

    pairs = texts.items() if isinstance(texts, Mapping) else enumerate([texts] if isinstance(texts, str) else texts, 1)
    with mark_submissions((Submission(id=str(id), text=text) for id, text in pairs), Settings(**options)) as run:
        yield from run


def __getattr__(name: str) -> Any:
    """The records load when first used, which keeps `grade --help` quick."""
    if name not in __all__:
        raise AttributeError(f"module 'gradecli' has no attribute '{name}'")
    from gradecli import records

    return getattr(records, name)
