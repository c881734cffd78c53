"""`grade train`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gradecli.cli import options
from gradecli.core.commands import expand_wildcards
from gradecli.core.errors import GradeError


def command(
    data: Annotated[list[Path], Option(metavar="PATH...", help="Folders of known corpora, or your own marked tables.")],
    more_data: Annotated[
        list[Path] | None, Argument(metavar="PATH", help="More data, so that --data can take several.")
    ] = None,
    recipe: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE",
            help="cts (the default), essay, answer, politeness, politeness-bow, politeness-tfidf; the CTS paper's "
            "cts-no-attention, paes, hi-att and aes-aug; or a TOML file.",
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="The model's folder.  [default: RECIPE-model]")
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME|DIR", help="A Hugging Face encoder. Alone, it selects the essay recipe.")
    ] = None,
    start: Annotated[
        str | None,
        Option("--from", metavar="MODEL", help="Start from `essay` or another reader, and only refit its marks."),
    ] = None,
    vectors: Annotated[
        Path | None,
        Option(metavar="FILE", help="Word vectors in GloVe's format, for hi-att and aes-aug to start from."),
    ] = None,
    epochs: Annotated[int | None, Option(min=1, metavar="N", help="Passes over the data, for every stage.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="Fixes every random choice.")] = 12,
    resume: Annotated[bool, Option("--resume", help="Carry on from the checkpoints in DIR.work.")] = False,
    cross_validate: Annotated[
        bool, Option("--cross-validate", help="First leave out each prompt in turn, and print the agreement.")
    ] = False,
    seeds: Annotated[int, Option(min=1, metavar="N", help="Cross-validate this many times, for mean and spread.")] = 1,
    paper_protocol: Annotated[
        bool, Option("--paper-protocol", help="Only cross-validate, as the CTS paper did: features scaled by prompt.")
    ] = False,
    resources: Annotated[
        Path | None, Option(metavar="DIR", help="English word lists and tagger to use instead of the bundled ones.")
    ] = None,
    text: options.TextColumn = None,
    id: options.IdColumn = None,
    mark: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="A column of marks, or NAME=COLUMN,COLUMN to average raters. Repeatable."),
    ] = None,
    prompt_column: Annotated[
        str | None, Option("--prompt-column", "--prompt", metavar="COLUMN", help="The column that names each prompt.")
    ] = None,
    ranges: Annotated[
        list[str] | None,
        Option(
            "--range",
            metavar="[NAME=]LOW-HIGH",
            help="The possible marks: of all, a criterion or a prompt. Repeatable.",
        ),
    ] = None,
    corrections: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A filled-in audit sheet, whose marks replace the data's.")
    ] = None,
) -> None:
    """Train a model on marked work, and write it with its card to a folder that --model takes.

    \b
      grade train --data asap/
      grade train --data marked.csv --from essay
      grade train --data marked.csv --mark overall --range 0-20 --encoder FacebookAI/xlm-roberta-base
    """
    from trainer.request import Request

    recipe = recipe or ("essay" if encoder or start else "cts")
    request = Request(
        data=tuple(expand_wildcards((*data, *(more_data or ())))),
        output=(output or Path(f"{Path(recipe).stem}-model")).resolve(),
        recipe=recipe,
        epochs=epochs,
        encoder=encoder,
        vectors=vectors,
        resources=resources,
        seed=seed,
        resume=resume,
        cross_validate=cross_validate or paper_protocol,
        seeds=seeds,
        paper_protocol=paper_protocol,
        text=text,
        id=id,
        marks=tuple(mark or ()),
        prompt=prompt_column,
        ranges=tuple(ranges or ()),
        corrections=tuple(corrections or ()),
        start=start,
    )
    try:
        from trainer.training import train

        train(request)
    except ModuleNotFoundError as error:
        raise GradeError(
            f'Training needs {error.name}. In grade\'s source folder, install the train extra: pip install ".[train]"'
        ) from error
