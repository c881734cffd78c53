"""The progress bar, on stderr."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from gradecli.reports.terminal.consoles import stderr


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int | None], None]]:
    console = stderr()
    columns = (title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(title, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total and max(total, done))
