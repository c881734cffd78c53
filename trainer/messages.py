"""Progress and warnings, on stderr."""

from rich.console import Console

from gradecli.core.printable import printable

console = Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(message: str) -> None:
    console.print(printable(message), soft_wrap=True)
