"""`grade INPUT...`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gradecli.cli import options
from gradecli.core.commands import expand_wildcards
from gradecli.core.errors import GradeError
from gradecli.core.version import __version__

if TYPE_CHECKING:
    from gradecli.core.settings import Settings


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"grade {__version__}")
        raise typer.Exit


def command(
    inputs: Annotated[list[Path], Argument(metavar="INPUT", help="Tables, documents, folders or zips of work.")],
    rubric: options.Rubric = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT", help="The report: .xlsx (the default), .csv or .jsonl.")
    ] = None,
    prompt: options.Prompt = None,
    answer: options.Answer = None,
    key: options.Key = None,
    genre: Annotated[
        str | None,
        Option(metavar="KIND", help="What the work is, for the feedback: argument, narrative or other."),
    ] = None,
    scale: options.Scale = None,
    curve: options.Curve = False,
    marks: options.Marks = None,
    moderate: Annotated[
        bool, Option("--moderate", help="With several markers, move their own marks to their common scale too.")
    ] = False,
    save_scale: Annotated[
        Path | None, Option(metavar="FILE.json", help="Keep the scale fitted by --marks, for the next class.")
    ] = None,
    previous: Annotated[
        Path | None, Option(metavar="REPORT", help="The last draft's report: keep its scale, and show progress.")
    ] = None,
    accommodations: Annotated[
        Path | None, Option(metavar="FILE", help="A table of students whose spelling or conventions must not count.")
    ] = None,
    review: options.Review = None,
    confidence: options.Confidence = None,
    model: options.Model = None,
    device: options.Device = "auto",
    text: options.TextColumn = None,
    id: options.IdColumn = None,
    sheet: options.Sheet = None,
    keep: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Carry a column into the report. Repeatable.")
    ] = None,
    assignment: Annotated[
        str | None, Option(metavar="NAME", help="Which one, in a download that mixes several.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A class list or gradebook, to show who is missing.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what was found, without scoring.")] = False,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Suggest marks for essays, short answers or emails, offline, in a report that flags what a person should check.

    \b
      grade essays.xlsx --rubric traits
      grade submissions.zip --scale 0-20 --marks submissions.graded.xlsx
      grade quiz.csv --rubric answer --key key.xlsx

    \b
    Other commands, each with its own --help:
      grade review     mark the class in your browser
      grade feedback   write a page for each student
      grade export     put the marks in a copy of your gradebook
      grade rubric     list rubrics, or write one out to edit
      grade evaluate   measure agreement with human marks
      grade models     show what is installed, and how good it is
      grade train      train a model on marked work
      grade attention  show how a model's traits draw on each other
    """
    from gradecli.core.settings import Settings

    settings = Settings(
        rubric=rubric,
        prompt=prompt,
        answer=answer,
        key=key,
        genre=genre,
        scale=scale,
        curve=curve,
        marks=marks,
        moderate=moderate,
        previous=previous,
        accommodations=accommodations,
        review=review,
        model=model,
        device=device,
        confidence=confidence,
        text=text,
        id=id,
        sheet=sheet,
        assignment=assignment,
        keep=tuple(keep or ()),
        roster=roster,
        annotate=output is None or output.suffix.lower() != ".csv",
    )
    inputs = expand_wildcards(inputs)
    if missing := [path for path in inputs if not path.exists()]:
        raise GradeError(f"There is no file or folder {missing[0]}. Check its name, or see `grade --help`.")
    if dry_run:
        _show_intake(inputs, settings)
    else:
        _score(inputs, settings, output, save_scale)


def _show_intake(inputs: list[Path], settings: "Settings") -> None:
    from gradecli.intake import read_submissions
    from gradecli.pipeline.questions import read_questions, wants_answers
    from gradecli.reports.terminal.consoles import stdout
    from gradecli.reports.terminal.dry_run import print_dry_run

    questions = read_questions(settings) if settings.key or (wants_answers(settings) and settings.answers) else ()
    is_whole = wants_answers(settings) or str(settings.rubric).lower() == "politeness"
    print_dry_run(read_submissions(inputs, settings, emails=is_whole, questions=questions), stdout())


def _score(inputs: list[Path], settings: "Settings", output: Path | None, save_scale: Path | None) -> None:
    from contextlib import ExitStack
    from os.path import isfile

    from gradecli.cli.progress import progress_bar
    from gradecli.pipeline.run import start_run
    from gradecli.reports.scale_file import check_scale_destination, write_scale
    from gradecli.reports.terminal.consoles import stderr, stdout
    from gradecli.reports.terminal.summary import print_summary
    from gradecli.reports.write import write_report
    from gradecli.store.destination import choose_destination

    others = [Path(path) for path in settings.other_files if isfile(path)]  # noqa: PTH113 (a prompt may be too long for pathlib)
    destination = choose_destination(inputs, output, others)
    if save_scale:
        check_scale_destination(save_scale, has_marks=bool(settings.marks))
    with ExitStack() as stack:
        with progress_bar("Scoring") as advance:
            run = stack.enter_context(start_run(inputs, settings, advance))
        write_report(run, destination)
        if save_scale:
            stderr().print(write_scale(run.info, save_scale))
        print_summary(run, destination, stdout(), stderr())
