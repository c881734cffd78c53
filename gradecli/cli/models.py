"""`grade models`"""

from typing import Annotated

import typer
from typer import Argument, Option


def command(
    names: Annotated[list[str] | None, Argument(metavar="MODEL", help="Default: every bundled model.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Show what is installed, and how good it is on work that it never saw.

    \b
      grade models
      grade models my-model
    """
    import json

    from gradecli.models.bundle import Bundle, bundled_names
    from gradecli.reports.terminal.consoles import stdout
    from gradecli.reports.terminal.model_list import describe, print_models

    models = [describe(Bundle.open(name)) for name in names or bundled_names()]
    if as_json:
        typer.echo(json.dumps(models, indent=1))
    else:
        print_models(models, stdout())
