"""The `.jsonl` report: one line a student."""

import json
from pathlib import Path

from gradecli.core.run_info import Graded
from gradecli.store.named_marks import line_of
from gradecli.store.recognition import FORMAT


def write_jsonl(graded: Graded, path: Path) -> None:
    """The first student's line also has a `run` field. It has no date, so that equal runs give equal files."""
    run = {"format": FORMAT} | {name: value for name, value in graded.info.to_json().items() if name != "created"}
    with path.open("w", encoding="ascii", newline="\n") as file:
        for index, result in enumerate(graded):
            file.write(json.dumps(line_of(result, graded.info.rubric) | ({} if index else {"run": run})) + "\n")
