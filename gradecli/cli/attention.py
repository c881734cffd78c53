"""`grade attention`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gradecli.cli import options
from gradecli.core.commands import expand_wildcards
from gradecli.core.errors import GradeError

_PICTURES = (".png", ".svg", ".pdf")


def command(
    inputs: Annotated[list[Path], Argument(metavar="INPUT", help="Essays, in any form that grade reads.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Also plot it, as .png, .svg or .pdf. Needs the train extra."),
    ] = None,
    model: Annotated[str, Option(metavar="NAME|DIR", help="Any model with attention between its traits.")] = "cts",
    text: options.TextColumn = None,
    id: options.IdColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Show how much each trait draws on the others, averaged over some essays, as in the CTS paper.

    \b
      grade attention essays.csv -o attention.png
    """
    from gradecli.core.settings import Settings
    from gradecli.evaluation.attention import mean_attention
    from gradecli.intake import read_submissions
    from gradecli.models.bundle import Bundle
    from gradecli.models.manifest import EssayManifest
    from gradecli.reports.terminal.consoles import stdout
    from gradecli.reports.terminal.printing import new_table, plain, show

    inputs = expand_wildcards(inputs)
    if missing := [path for path in inputs if not path.exists()]:
        raise GradeError(f"There is no file or folder {missing[0]}. Check its name.")
    if output:
        if output.suffix.lower() not in _PICTURES or output.exists():
            raise GradeError(f"Give -o the name of a new file that ends in one of {', '.join(_PICTURES)}.")
        try:
            from gradecli.evaluation.presentation.attention_plot import plot_attention
        except ModuleNotFoundError as error:
            raise GradeError('The plot needs matplotlib. Leave out -o, or run: pip install ".[train]"') from error
    bundle = Bundle.open(model)
    submissions = read_submissions(inputs, Settings(text=text, id=id, sheet=sheet), emails=False)
    weights, count = mean_attention(
        bundle, (work.text for work in submissions if not work.status and work.text.strip())
    )
    traits = bundle.manifest_as(EssayManifest).layout.outputs
    title = f"Trait attention of {bundle.manifest.name}, {count:,} essays"
    table = new_table(title, "Predicted", *(f">{number}" for number in range(1, len(traits) + 1)))
    for row, trait in enumerate(traits):
        percents = ("" if column == row else f"{100 * weight:.0f}" for column, weight in enumerate(weights[row]))
        table.add_row(plain(f"{row + 1} {trait}"), *percents)
    table.caption, table.padding = "Per cent of each row's attention, by numbered trait.", (0, 0, 0, 1)
    show(stdout(), table)
    if output:
        plot_attention(weights, traits, title, output)
