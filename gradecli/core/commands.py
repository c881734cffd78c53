"""The commands' names, and command lines that can be pasted."""

import glob
import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

COMMANDS = ("review", "feedback", "export", "rubric", "evaluate", "models", "train", "attention")
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/=+-]+")


def typed_path(path: Path) -> str:
    """The path as short as it can be from here, and never mistakable for an option or a command."""
    here = Path.cwd()
    written = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return f".{os.sep}{written}" if written.startswith("-") or written in COMMANDS else written


def expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """Windows' shells pass `*.docx` and `~` on as they were typed. What matches nothing is left, to be reported."""
    expanded = []
    for path in paths:
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111 (pathlib's raises for an unknown user)
        matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207
        expanded += [Path(match) for match in matches] or [path]
    return expanded


def command_line(words: Iterable[str], *, windows: bool = os.name == "nt") -> str:
    if not windows:
        return shlex.join(words)
    # Double quotes are the only ones that both cmd and PowerShell read.
    return " ".join(
        word if _PLAIN_ON_WINDOWS.fullmatch(word) else '"' + word.replace('"', '""') + '"' for word in words
    )
