"""What to do after a run, with commands that can be pasted."""

import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from gradecli.cli import COMMANDS
from gradecli.reports import wording
from gradecli.reports.overview import Overview
from gradecli.reports.workbook import layout

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/=+-]+")


@dataclass(frozen=True)
class Step:
    advice: str
    command: str = ""
    sheet: str = ""  # where it is done


def next_steps(overview: Overview, report: Path) -> list[Step]:
    info, name, suffix = overview.info, typed_path(report), report.suffix.lower()
    if suffix == ".csv":
        column = f"{info.rubric.lead.name}_teacher"
        advice = f"To use your own marks, type them under {column}, save, and run again with another -o and:"
        return [Step(advice, command_line(["--marks", name]))]
    again = command_line(["grade", *(typed_path(Path(path)) for path in info.inputs), *info.options, "--marks", name])
    feedback = Step("Write a page for each student:", command_line(["grade", "feedback", name]))
    if not overview.scored:
        return [Step("Nothing could be scored. Put right what is listed for each student, and run again.")]
    if suffix == ".jsonl":
        return [feedback]
    if info.rubric.lead.labels:
        return [
            Step("Decide the ones on the Review sheet and save. To bring the summary up to date:", again, layout.REVIEW)
        ]
    if info.scale_kind != "teacher":
        work = wording.piece_of_work(info.rubric)
        return [
            Step(
                f"Mark the {work}s on the Mark first sheet and save. Then align the rest to your marks:",
                again,
                layout.MARK_FIRST,
            )
        ]
    export = ["grade", "export", name, "--into", "GRADEBOOK.csv", "--column", "TITLE", "-o", "upload.csv"]
    return [
        Step(f"Check the Review sheet and save. Then {feedback.advice.lower()}", feedback.command, layout.REVIEW),
        Step("Fill in a copy of your gradebook, giving its file and the assignment's title:", command_line(export)),
    ]


def typed_path(path: Path) -> str:
    """The path as short as it can be from here, and never mistakable for an option or a command."""
    here = Path.cwd()
    written = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return f".{os.sep}{written}" if written.startswith("-") or written in COMMANDS else written


def command_line(words: Iterable[str], *, windows: bool = os.name == "nt") -> str:
    if not windows:
        return shlex.join(words)
    # Double quotes are the only ones that both cmd and PowerShell read.
    return " ".join(
        word if _PLAIN_ON_WINDOWS.fullmatch(word) else '"' + word.replace('"', '""') + '"' for word in words
    )
