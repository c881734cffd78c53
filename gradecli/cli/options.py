"""Options that more than one command takes."""

from pathlib import Path
from typing import Annotated

from typer import Option

Rubric = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help="traits (the default), overall, response, language, answer, politeness, or your own grid.",
    ),
]
Prompt = Annotated[
    str | None, Option(metavar="TEXT|FILE", help="The question, or the assignment, to notice work that is off topic.")
]
Answer = Annotated[
    list[str] | None,
    Option(metavar="TEXT|FILE", help="A right answer to the --prompt, or a list of points. Repeatable."),
]
Key = Annotated[
    Path | None, Option(metavar="FILE", help="To mark a whole quiz: a table with its questions, answers and marks.")
]
Scale = Annotated[str | None, Option(metavar="LOW-HIGH", help="Give marks on this scale, such as 0-20 or A-F.")]
Curve = Annotated[bool, Option("--curve", help="Move the class's mean and spread to those of a typical class.")]
Marks = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE",
        help="Align to your own marks: an edited report, a table of marks, or a saved scale. Repeatable.",
    ),
]
Review = Annotated[str | None, Option(metavar="N|P%", help="How many to list for a second look.  [default: 10%]")]
Model = Annotated[str | None, Option(metavar="NAME|DIR", help="One that `grade models` lists, or `grade train` wrote.")]
Device = Annotated[str, Option(metavar="auto|cpu|cuda", help="Where the model runs.")]
Confidence = Annotated[
    float | None,
    Option(metavar="P", help="Below this confidence a person decides.  [default: emails 0.95, short answers 0.8]"),
]
TextColumn = Annotated[str | None, Option("--text", metavar="COLUMN", help="The column that holds the text.")]
IdColumn = Annotated[str | None, Option("--id", metavar="COLUMN", help="The column that identifies each student.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet to read, in a workbook with several.")]
