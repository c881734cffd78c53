"""`grade evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gradecli.cli import options
from gradecli.core.settings import Settings
from gradecli.evaluation.request import SMALLEST_GROUP, Request


def command(
    table: Annotated[Path, Argument(metavar="INPUT", help="A table of texts, with columns of human marks.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write the figures, as .xlsx or .json.")
    ] = None,
    human: Annotated[
        list[str] | None,
        Option(
            metavar="[CRITERION=]COLUMN",
            help="Where the human marks are, if not under the criterion's name. Put commas between raters' columns.",
        ),
    ] = None,
    only: Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Use only these rows. Repeatable.")] = None,
    by: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Compare the groups in this column. Repeatable.")
    ] = None,
    smallest_group: Annotated[int, Option(metavar="N", min=2, help="Hide smaller groups.")] = SMALLEST_GROUP,
    prompt_column: Annotated[
        str | None, Option(metavar="COLUMN", help="The column that names each text's prompt.  [default: prompt]")
    ] = None,
    skip_trained: Annotated[
        bool, Option("--skip-trained", help="Leave out the texts that the model was trained on.")
    ] = False,
    audit: Annotated[
        Path | None, Option(metavar="FILE.xlsx", help="Write the most doubtful human marks out for second marking.")
    ] = None,
    rubric: options.Rubric = None,
    prompt: options.Prompt = None,
    answer: options.Answer = None,
    key: options.Key = None,
    scale: options.Scale = None,
    curve: options.Curve = False,
    marks: options.Marks = None,
    review: Annotated[str | None, Option(hidden=True)] = None,  # changes no figure, but a scoring command may have it
    model: options.Model = None,
    device: options.Device = "auto",
    confidence: options.Confidence = None,
    text: options.TextColumn = None,
    id: options.IdColumn = None,
    sheet: options.Sheet = None,
) -> None:
    """Measure how well the model agrees with the human marks in a table.

    Example: grade evaluate marked.xlsx --rubric overall --by gender -o figures.xlsx
    """
    from gradecli.cli.progress import progress_bar
    from gradecli.evaluation.evaluate import evaluate
    from gradecli.evaluation.presentation.output import check_outputs, write_audit, write_evaluation
    from gradecli.evaluation.presentation.terminal import print_evaluation, print_files, print_warnings
    from gradecli.reports.terminal.consoles import stderr, stdout

    settings = Settings(
        rubric=rubric,
        prompt=prompt,
        answer=answer,
        key=key,
        scale=scale,
        curve=curve,
        marks=marks,
        review=review,
        model=model,
        device=device,
        confidence=confidence,
        text=text,
        id=id,
        sheet=sheet,
    )
    request = Request(
        human=tuple(human or ()),
        prompt_column=prompt_column,
        only=tuple(only or ()),
        by=tuple(by or ()),
        smallest_group=smallest_group,
        skip_trained=skip_trained,
    )
    check_outputs(output, audit, [Path(path) for path in (table, *settings.marks_files, rubric, key) if path])
    with progress_bar("Scoring") as on_progress:
        evaluation = evaluate(table, settings, request, on_progress)
    print_evaluation(evaluation, stdout())
    print_warnings(evaluation, stderr())
    if output:
        write_evaluation(evaluation, output)
    print_files(evaluation, output, audit and write_audit(evaluation, audit), stdout())
