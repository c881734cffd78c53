"""The `grade` command. Each command's file imports what is heavy only when it runs, so that help is instant."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from gradecli.cli.stopping import explaining_failures, showing_warnings_last, unwinding_on_signals
from gradecli.core.commands import COMMANDS
from gradecli.core.errors import GradeError
from gradecli.core.printable import printable


def build_app(command: str) -> typer.Typer:
    """`score` is the command that runs when the first word names no other."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    app.command(no_args_is_help=command == "score", context_settings=settings)(
        import_module(f"gradecli.cli.{command}").command
    )
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words and words[0] in COMMANDS else "score"
    # Each core gets an essay of its own; numpy's threads would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a redirected Windows console cannot hold every name
    try:
        with showing_warnings_last(), unwinding_on_signals(), explaining_failures():
            build_app(command)(words, prog_name="grade" if command == "score" else f"grade {command}")
    except GradeError as error:
        _fail(str(error))


def _fail(message: str) -> None:
    typer.echo(f"Error: {printable(message)}", err=True)
    raise SystemExit(1)
