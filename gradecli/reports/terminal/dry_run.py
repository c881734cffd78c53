"""Shows what was found in the input, without scoring it."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gradecli.core.printable import printable
from gradecli.core.records import Submission
from gradecli.intake import Intake

_ORDINARY_ROWS = 200  # past these, only work with something to say about it is listed
_OPENING_WORDS = 8


def print_dry_run(intake: Intake, console: Console) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("Student", overflow="fold", max_width=30)
    table.add_column("Words", justify="right")
    table.add_column("Found", overflow="fold")
    counts: Counter[str] = Counter()
    for number, work in enumerate(intake):
        counts[str(work.status or ("read" if work.text else "blank"))] += 1
        if number < _ORDINARY_ROWS or not work.text or work.flags or work.notes:
            table.add_row(_student(work), "" if work.status else f"{len(work.text.split()):,}", _found(work))
    console.print(table)
    total = counts.total()
    if unlisted := total - table.row_count:
        console.print(f"{unlisted:,} more were read with nothing to report.")
    for note in intake.notes:
        console.print(_line(note))
    tally = ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
    console.print(f"{total:,} {'student' if total == 1 else 'students'}: {tally}. Nothing was scored.", style="bold")


def _student(work: Submission) -> Text:
    details = [detail[:100] for detail in (work.name, work.class_name) if detail and detail != work.id]
    return Text("\n").join([_line(work.id[:100], "bold"), *map(_line, details)])


def _found(work: Submission) -> Text:
    words = work.text.split()
    lines = [_line(work.source + (" (late)" if work.late else ""))] if work.source else []
    if work.status:
        lines.append(_line(f"{work.status.capitalize()}: {work.reason}", "red"))
    elif words:
        lines.append(_line(f'"{" ".join(words[:_OPENING_WORDS])[:80]}{" ..." * (len(words) > _OPENING_WORDS)}"', "dim"))
    if work.left_out:
        lines.append(_line(f"Left out: {', '.join(dict.fromkeys(part.kind for part in work.left_out))}."))
    lines += [_line(flag.message, "yellow") for flag in work.flags] + [_line(note) for note in work.notes]
    return Text("\n").join(lines)


def _line(text: str, style: str = "") -> Text:
    return Text(" ".join(printable(text).split()), style)
