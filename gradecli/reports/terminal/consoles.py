"""The two output streams. Neither reads markup, so that a student's text stays text."""

from rich.console import Console


def stdout() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def stderr() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False)
